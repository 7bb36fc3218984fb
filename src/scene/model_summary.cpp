#include <set>

#include <fmt/core.h>

#include "scene/load.hpp"
#include "scene/scene.hpp"

namespace wavereel {
namespace {

std::string pointText(const glm::vec3& point) {
    // Adding 0 turns -0 into 0.
    return fmt::format("[{:.4g}, {:.4g}, {:.4g}]", point.x + 0.0f, point.y + 0.0f, point.z + 0.0f);
}

std::string materialText(const ModelMaterial& material) {
    std::string text = material.name.empty() ? "(unnamed)" : jsonString(material.name);
    text += material.shading == ModelShading::Pbr ? ": pbr"
                                                  : (material.shading == ModelShading::Unlit ? ": unlit" : ": lambert");
    if (material.alphaMode != AlphaMode::Opaque) {
        text += material.alphaMode == AlphaMode::Cutout ? ", cutout" : ", alpha";
    }
    if (material.colorMap.texture) text += ", textured";
    if (material.doubleSided) text += ", two-sided";
    return text;
}

std::string modelText(const std::string& file, const Model& model) {
    const size_t triangles = model.triangleCount();
    std::string text = fmt::format("{}: {} triangle{}\n", file, triangles, triangles == 1 ? "" : "s");
    text += fmt::format("  bounds {} to {}, size {}\n", pointText(model.bounds.low), pointText(model.bounds.high),
                        pointText(model.bounds.size()));
    for (const ModelMaterial& material : model.materials) {
        text += fmt::format("  material {}\n", materialText(material));
    }
    for (const Clip& clip : model.clips) {
        text += fmt::format("  clip {}: {:.4g} s\n", jsonString(clip.name), clip.duration);
    }
    return text;
}

}  // namespace

std::string describeModels(const Scene& scene) {
    std::string text;
    std::set<const Model*> described;
    for (const Object& object : scene.objects) {
        const Model* model = object.geometry.model.get();
        if (model != nullptr && described.insert(model).second) text += modelText(object.geometry.file, *model);
    }
    return text;
}

}  // namespace wavereel
