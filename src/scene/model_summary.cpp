#include <algorithm>
#include <cmath>
#include <set>

#include <fmt/format.h>

#include "scene/description/scene.hpp"
#include "scene/load.hpp"

namespace wavereel {
namespace {

std::string pointText(const glm::dvec3& point, int digits) {
    // Adding 0 turns -0 into 0.
    return fmt::format("[{1:.{0}g}, {2:.{0}g}, {3:.{0}g}]", digits, point.x + 0.0, point.y + 0.0, point.z + 0.0);
}

std::string boundsText(const Model& model) {
    constexpr int digits = 4;
    const glm::dvec3 origin(model.origin);
    const glm::dvec3 size(model.bounds.size());
    // Far out, it takes more to tell one side of the model from the other.
    const int more =
        origin == glm::dvec3(0)
            ? 0
            : static_cast<int>(std::clamp(std::log10(glm::length(origin) / glm::length(size)) + 1, 0.0, 10.0));
    return fmt::format("bounds {} to {}, size {}", pointText(origin + glm::dvec3(model.bounds.low), digits + more),
                       pointText(origin + glm::dvec3(model.bounds.high), digits + more), pointText(size, digits));
}

std::string materialText(const ModelMaterial& material) {
    std::string text = material.name.empty() ? "(unnamed)" : jsonString(material.name);
    text += material.shading == Shading::Pbr ? ": pbr" : (material.shading == Shading::Unlit ? ": unlit" : ": lambert");
    if (material.blend != Blend::Opaque) text += material.blend == Blend::Cutout ? ", cutout" : ", alpha";
    if (material.colorMap.texture) text += ", textured";
    if (glm::vec3(material.pbr.emission) != glm::vec3(0)) text += ", emissive";
    if (material.pbr.transmission.share > 0) text += ", transmissive";
    if (material.doubleSided) text += ", two-sided";
    return text;
}

std::string nodesText(const Model& model) {
    constexpr size_t mostNamed = 100;
    std::string names;
    size_t count = 0;
    for (const std::string& name : model.meshNames) {
        if (!name.empty() && ++count <= mostNamed) names += (count > 1 ? ", " : "") + jsonString(name);
    }
    if (count > mostNamed) names += fmt::format(" and {} more", count - mostNamed);
    return count == 0 ? "" : fmt::format("  node{} {}\n", count == 1 ? "" : "s", names);
}

std::string modelText(const Geometry& geometry) {
    const Model& model = *geometry.model;
    const std::optional<std::string>& node = geometry.choice.node;
    const std::string file = node ? fmt::format("{}, node {}", geometry.file, jsonString(*node)) : geometry.file;
    const size_t triangles = model.triangleCount();
    std::string text = fmt::format("{}: {} triangle{}\n", file, triangles, triangles == 1 ? "" : "s");
    text += fmt::format("  {}\n", boundsText(model));
    for (const ModelMaterial& material : model.materials) {
        text += fmt::format("  material {}\n", materialText(material));
    }
    for (const Clip& clip : model.clips) {
        text += fmt::format("  clip {}: {:.4g} s\n", jsonString(clip.name), clip.duration);
    }
    return text + nodesText(model);
}

}  // namespace

std::string describeModels(const Scene& scene) {
    std::string text;
    std::set<const Model*> described;
    for (const Object& object : scene.objects) {
        const Model* model = object.geometry.model.get();
        if (model != nullptr && described.insert(model).second) text += modelText(object.geometry);
    }
    return text;
}

}  // namespace wavereel
