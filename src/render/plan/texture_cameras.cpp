#include "render/plan/texture_cameras.hpp"

#include <algorithm>

#include "render/plan/screen_passes.hpp"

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

bool showsPictureOf(const TextureCameraState& camera, const MaterialState& material) {
    return material.shader && std::ranges::any_of(material.shader->textures, [&](const auto& named) {
               return named.second.camera == camera.name;
           });
}

}  // namespace

SceneState sceneSeenBy(const TextureCameraState& camera, SceneState state) {
    state.camera = camera.lens;
    state.cameraLayers = {};
    state.background.backdrop.reset();
    state.shaders = nullptr;
    state.toneMapping = ToneMapping::None;
    state.bloom.reset();
    state.dither = false;
    state.transparent = false;
    if (camera.background) state.background = {.color = *camera.background};
    if (camera.lens.mirror) {  // What shows its picture is the mirror itself.
        std::erase_if(state.objects, [&](const ObjectState& object) {
            return showsPictureOf(camera, state.materials[object.material]);
        });
    }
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
        return std::ranges::any_of(subShader.passes, [](const shaderlab::Pass& pass) { return pass.mode->isLit(); });
    };
    if (camera.replacement && std::ranges::none_of(camera.replacement->shader->subShaders, isLit)) {
        for (LightState& light : state.lights) light.shadows = ShadowMode::None;
    }
    return state;
}

VkFormat clampedFormat(ColorSpace space, bool isDeep) {
    if (isDeep) return VK_FORMAT_R16G16B16A16_UNORM;
    return space == ColorSpace::Linear ? VK_FORMAT_R8G8B8A8_SRGB : VK_FORMAT_R8G8B8A8_UNORM;
}

gpu::ImageSpec textureOf(const TextureCameraState& camera, ColorSpace space, bool isDeep) {
    const VkFormat formats[] = {clampedFormat(space, isDeep), VK_FORMAT_R8G8B8A8_UNORM, VK_FORMAT_R16G16B16A16_SFLOAT,
                                VK_FORMAT_R32_SFLOAT};
    return pictureSpec("the camera " + camera.name, camera.size, formats[static_cast<int>(camera.format)]);
}

}  // namespace wavereel
