#include "render/shaderlab/texture_cameras.hpp"

#include <algorithm>

#include "render/hardware_rasterizer.hpp"
#include "render/shaderlab/textures.hpp"

namespace wavereel {
namespace {

std::string tagOf(const MaterialState& material, const std::string& tag) {
    if (material.shader) return material.shader->drawn().tag(tag);
    if (tag != "rendertype") return {};
    if (material.blend == Blend::Opaque) return "opaque";
    return material.blend == Blend::Cutout ? "transparentcutout" : "transparent";
}

/// As in Unity, a replacement shader sees the properties of the material that it replaces.
void inheritProperties(const MaterialState& original, ShaderMaterialState& replacement) {
    if (original.shader) {
        for (const auto& [name, value] : original.shader->values) replacement.values.try_emplace(name, value);
        for (const auto& [name, texture] : original.shader->textures) replacement.textures.try_emplace(name, texture);
        for (const shaderlab::Property& property : original.shader->shader->properties) {
            if (property.type == shaderlab::PropertyType::Texture) continue;
            replacement.values.try_emplace(property.name, ShaderValueState{{property.value}, property.srgb});
        }
        replacement.keywords.insert(original.shader->keywords.begin(), original.shader->keywords.end());
        return;
    }
    replacement.values.try_emplace("_Color", ShaderValueState{{original.color}, true});
    replacement.values.try_emplace("_Cutoff", ShaderValueState{{glm::vec4(original.cutoff, 0, 0, 0)}});
    if (original.layers.empty()) return;
    const TextureState& layer = original.layers.front();
    const glm::mat3x2& place = layer.sampleFromUv;
    replacement.textures.try_emplace("_MainTex",
                                     ShaderTextureState{.images = std::make_shared<const ImageStack>(1, layer.texture),
                                                        .tilingAndOffset = {place[0].x, place[1].y, place[2]},
                                                        .wrap = layer.wrapU,
                                                        .filter = layer.filter});
}

/// A material that no SubShader matches is left without a shader.
MaterialState replaced(const MaterialState& original, const TextureCameraState& camera) {
    ShaderMaterialState replacement = *camera.replacement;
    if (const std::string& tag = camera.replacementTag; !tag.empty()) {
        const std::string value = tagOf(original, tag);
        const std::vector<shaderlab::SubShader>& choices = replacement.shader->subShaders;
        const auto match =
            std::ranges::find(choices, value, [&](const shaderlab::SubShader& choice) { return choice.tag(tag); });
        if (value.empty() || match == choices.end()) return {};
        replacement.subShader = match - choices.begin();
    }
    inheritProperties(original, replacement);
    return {.queue = original.queue, .shader = std::make_shared<const ShaderMaterialState>(std::move(replacement))};
}

SceneState sceneSeenBy(const TextureCameraState& camera, SceneState state) {
    state.camera = camera.lens;
    state.shaders = nullptr;
    state.toneMapping = ToneMapping::None;
    state.dither = false;
    state.transparent = false;
    if (camera.background) state.background = {.color = *camera.background};
    if (camera.replacement) {
        state.projectors.clear();
        for (MaterialState& material : state.materials) material = replaced(material, camera);
    }
    std::erase_if(state.objects, [&](const ObjectState& object) {
        const bool inLayers = camera.layers.empty() || std::ranges::count(camera.layers, object.layer) > 0;
        return !inLayers || (camera.replacement && !state.materials[object.material].shader);
    });

    // Spares the shadow maps that nothing would read.
    const auto isLit = [](const shaderlab::SubShader& subShader) {
        return std::ranges::count(subShader.passes, shaderlab::PassKind::ForwardBase, &shaderlab::Pass::kind) > 0;
    };
    if (camera.format == CameraFormat::Depth ||
        (camera.replacement && std::ranges::none_of(camera.replacement->shader->subShaders, isLit))) {
        for (LightState& light : state.lights) light.shadows = ShadowMode::None;
    }
    return state;
}

VkFormat formatOf(const TextureCameraState& camera, const ViewPlan& plan) {
    switch (camera.format) {
        case CameraFormat::Bytes: return VK_FORMAT_R8G8B8A8_UNORM;
        case CameraFormat::Half: return VK_FORMAT_R16G16B16A16_SFLOAT;
        case CameraFormat::Depth: return VK_FORMAT_R32_SFLOAT;
        case CameraFormat::Color: break;
    }
    return colorFormatOf(plan);
}

}  // namespace

CameraPictures drawTextureCameras(HardwareRasterizer& rasterizer, RenderContext& context, gpu::Commands& commands,
                                  const SceneState& state) {
    CameraPictures pictures;
    if (!state.shaders) return pictures;
    for (const TextureCameraState& camera : state.shaders->cameras) {
        const SceneState seen = sceneSeenBy(camera, state);
        ViewPlan plan(seen, {}, camera.size);
        // Alpha here is data, so the colour is not multiplied by it.
        const Color& background = seen.background.color;
        plan.clearColor = camera.format == CameraFormat::Color ? toWorkingSpace(background, plan.space) : background;

        const bool depthOnly = camera.format == CameraFormat::Depth;
        const VkFormat format = formatOf(camera, plan);
        BoundView view = rasterizer.prepareView(commands, plan, pictures, depthOnly);
        view.colorFormat = format;
        gpu::DeviceImage& drawn = depthOnly ? rasterizer.drawOpaque(commands, view, HardwareRasterizer::Opaque::Solids)
                                            : rasterizer.drawColor(commands, view, {.samples = camera.samples}, {});
        pictures[camera.name] =
            &copyPicture(context, commands, drawn, pictureSpec("the camera " + camera.name, camera.size, format),
                         RowOrderChange::TurnOver);
    }
    return pictures;
}

}  // namespace wavereel
