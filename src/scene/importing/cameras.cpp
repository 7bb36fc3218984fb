#include "scene/importing/cameras.hpp"

#include <algorithm>

#include "scene/document/scene_limits.hpp"
#include "scene/importing/colors.hpp"
#include "scene/importing/json_values.hpp"

namespace wavereel::importing {
namespace {

/// Unity draws cameras in the order of their depth, so the last that covers and clears the screen is the one seen.
auto prominenceOf(const Node& node) {
    const Part& camera = *node.find("Camera");
    const unity::Value& view = camera["m_NormalizedViewPortRect"];
    const Part* urp = urpDataOf(node);
    const bool covers = view["width"].number(1) >= 1 && view["height"].number(1) >= 1;
    const bool clears = camera["m_ClearFlags"].integer(1) <= 2 && (urp == nullptr || !(*urp)["m_CameraType"].flag());
    return std::tuple(camera["m_TargetDisplay"].integer() == 0, covers && clears, camera["m_Depth"].number(),
                      (*node.object)["m_TagString"].text == "MainCamera");
}

}  // namespace

const Part* urpDataOf(const Node& camera) {
    return camera.findScriptWith("m_RenderShadows");
}

bool clearsToSky(const Part& camera) {
    return camera["m_ClearFlags"].integer(1) == 1;
}

Cameras::Cameras(Conversion& conversion) : conversion_(conversion) {
    UniqueNames names;
    std::set<std::filesystem::path> drawn;
    for (const Node& node : conversion.hierarchy.nodes()) {
        const Part* camera = node.find("Camera");
        if (camera == nullptr) continue;
        conversion.leftOut.use(urpDataOf(node));
        const Asset texture = conversion.assetAt(*camera, (*camera)["m_TargetTexture"]);
        if (!texture.isPresent()) {  // Unity forgets a target that is lost.
            if (main_ == nullptr || prominenceOf(node) > prominenceOf(*main_)) main_ = &node;
        } else if (textureCameras_.size() < limits::textureCameras && drawn.insert(texture.file).second) {
            textureCameras_.push_back({&node, texture, names.take(node.name)});
            conversion.materials.addCamera(texture.file, textureCameras_.back().name);
        }
    }
}

int64_t Cameras::layerBits() const {
    const auto bitsOf = [](const Node& node) { return (*node.find("Camera"))["m_CullingMask"]["m_Bits"].integer(-1); };
    int64_t bits = main_ != nullptr ? bitsOf(*main_) : -1;
    for (const TextureCamera& camera : textureCameras_) bits |= bitsOf(*camera.node);
    return bits;
}

Json Cameras::lensEntry(const Node& node, const Part& lens, double usualFar) {
    Json entry = conversion_.placedAt(node, lens);
    const bool isCamera = lens.type() == "Camera";
    const auto putMoving = [&](const char* key, const char* field, double usual, Range range) {
        const double rest = range.clamp(lens[field].number(usual));
        Json value = conversion_.animation.number(node, field, rest, range);
        if (value.number != usual || key == std::string_view("ortho_size")) put(entry, key, std::move(value));
        return rest;
    };
    const bool isOrthographic = lens[isCamera ? "orthographic" : "m_Orthographic"].flag();
    if (isOrthographic) {
        putMoving("ortho_size", isCamera ? "orthographic size" : "m_OrthographicSize", 5, above(0));
    } else {
        putMoving("fov", isCamera ? "field of view" : "m_FieldOfView", 60, between(1e-3, 179));
    }
    const double near = putMoving("near", isCamera ? "near clip plane" : "m_NearClipPlane", 0.1,
                                  between(isOrthographic ? -1e11 : 1e-5, 1e11));
    putMoving("far", isCamera ? "far clip plane" : "m_FarClipPlane", usualFar,
              atLeast(near + 1e-3 * std::max(std::abs(near), 1.0)));
    return entry;
}

Json Cameras::mainEntry() {
    const Part& camera = *main_->find("Camera");
    Json entry = lensEntry(*main_, camera, 1000);
    // A camera that has no place of its own would be framed.
    if (entry.find("position") == nullptr) put(entry, "frame", flagJson(false));
    if (std::optional<Json> layers = conversion_.layers.within(camera["m_CullingMask"]))
        put(entry, "layers", std::move(*layers));
    return entry;
}

Json Cameras::textureEntries() {
    Json entries = objectJson();
    for (const auto& [node, texture, name] : textureCameras_) {
        if (!conversion_.shownTextures.contains(texture.file)) continue;
        const Part& camera = *node->find("Camera");
        Json& entry = put(entries, name, lensEntry(*node, camera, 1000));
        conversion_.attempt(camera, [&, &target = texture] {
            const unity::Value& saved = conversion_.files.fieldsOf(target);
            const auto side = [&](const char* field) {
                return std::clamp<int64_t>(saved[field].integer(256), 1, 8192);
            };
            put(entry, "size", vectorJson({side("m_Width"), side("m_Height"), 0, 0}, 2));
            if (saved["m_AntiAliasing"].integer() <= 1) put(entry, "antialias", flagJson(false));
        });
        if (std::optional<Json> layers = conversion_.layers.within(camera["m_CullingMask"], false)) {
            // Here an empty list would mean everything.
            if (layers->items.empty()) layers->items.push_back(textJson(conversion_.layers.addEmpty()));
            put(entry, "layers", std::move(*layers));
        }
        if (!clearsToSky(camera))
            put(entry, "background", colorJson(glm::min(camera["m_BackGroundColor"].vector(), 1.0)));
    }
    return entries;
}

Json Cameras::projectorEntries() {
    Json entries = objectJson();
    UniqueNames names;
    for (const Node& node : conversion_.hierarchy.nodes()) {
        const Part* projector = node.find("Projector");
        if (projector == nullptr || entries.items.size() == limits::projectors) continue;
        const Asset material = conversion_.assetAt(*projector, (*projector)["m_Material"]);
        if (material.isNull()) continue;
        conversion_.attempt(*projector, [&] {
            const std::string materialName = conversion_.materialOf(material).name;
            Json& entry = put(entries, names.take(node.name), lensEntry(node, *projector, 10));
            put(entry, "material", textJson(materialName));
            if ((*projector)["m_AspectRatio"].number(1) != 1)
                conversion_.leftOut.add(node, "its projector's aspect ratio");
            putUnlessEmpty(entry, "ignore",
                           conversion_.layers.named((*projector)["m_IgnoreLayers"]["m_Bits"].integer()));
        });
    }
    return entries;
}

}  // namespace wavereel::importing
