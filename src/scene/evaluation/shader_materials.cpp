#include <algorithm>

#include "scene/description/shader_settings.hpp"
#include "scene/evaluation/evaluate.hpp"
#include "scene/evaluation/materials.hpp"
#include "scene/evaluation/simulations.hpp"
#include "scene/state/mirror.hpp"

namespace wavereel {
namespace {

LensState textureCameraLens(const TextureCamera& camera, const Scene& scene, Placer& placer) {
    if (camera.mirror < 0) return evaluateLens(camera.lens, camera.placement, placer);
    static const Mesh none;
    const LensState viewer = evaluateCamera(scene.camera, placer);
    const Geometry& geometry = scene.objects[camera.mirror].geometry;
    const MeshPlane plane(geometry.parts.empty() ? none : *geometry.parts.front());
    return mirroredLens(viewer, plane.placed(placer.worldFromObject(camera.mirror).front(), viewer));
}

CameraMatrixState evaluateCameraMatrix(const CameraMatrix& matrix, const Scene& scene, const Tracks& tracks,
                                       Instant instant) {
    if (instant.frameTime) *instant.frameTime -= matrix.delay;
    Placer placer(scene, instant.time - matrix.delay, tracks, instant.frameTime);
    CameraMatrixState state{.kind = matrix.kind, .inverse = matrix.inverse, .openGl = matrix.openGl};
    if (matrix.camera < 0) {
        state.lens = evaluateCamera(scene.camera, placer);
    } else {
        const TextureCamera& camera = scene.cameras[matrix.camera];
        state.lens = textureCameraLens(camera, scene, placer);
        if (camera.mirror < 0)
            state.aspect = static_cast<float>(camera.size.width) / static_cast<float>(camera.size.height);
    }
    return state;
}

}  // namespace

ShaderMaterialState evaluateShaderMaterial(const ShaderSettings& settings, const Scene& scene, const Tracks& tracks,
                                           Instant instant) {
    ShaderMaterialState state = evaluateShaderSettings(settings, scene, instant);
    for (const ShaderValue& value : settings.values) {
        if (value.camera) state.values[value.name].camera = evaluateCameraMatrix(*value.camera, scene, tracks, instant);
    }
    return state;
}

ShaderMaterialState evaluateShaderSettings(const ShaderSettings& settings, const Scene& scene, Instant instant) {
    ShaderMaterialState state{.shader = settings.shader, .keywords = keywordsAt(settings, instant)};
    const auto fps = static_cast<float>(scene.output.fps.value());
    state.values["unity_DeltaTime"].rows = {{1 / fps, fps, 1 / fps, fps}};
    for (const ShaderValue& value : settings.values) {
        ShaderValueState& now = state.values[value.name];
        now = {.srgb = value.srgb};
        for (const AnimatedVec4& row : value.rows) now.rows.push_back(row.at(instant));
    }
    for (const ShaderTexture& texture : settings.textures) {
        const double frameTime = instant.frameTime.value_or(instant.time);
        state.textures[texture.name] = {.images = texture.imagesAt ? texture.imagesAt(frameTime) : texture.images,
                                        .camera = texture.camera >= 0 ? scene.cameras[texture.camera].name : "",
                                        .where = texture.where,
                                        .tilingAndOffset = {texture.tiling.at(instant), texture.offset.at(instant)},
                                        .wrap = texture.wrap,
                                        .wrapV = texture.wrapV,
                                        .filter = texture.filter,
                                        .mipmaps = texture.mipmaps,
                                        .coverageCutoff = texture.coverageCutoff,
                                        .srgb = texture.srgb};
    }
    return state;
}

shaderlab::RenderState ShaderMaterialState::stateOf(const shaderlab::Pass& pass) const {
    try {
        return pass.settings.resolve([&](const std::string& name) {
            const auto given = values.find(name);
            if (given != values.end() && !given->second.rows.empty()) return given->second.rows[0].x;
            const shaderlab::Property* property = shader->findProperty(name);
            return property != nullptr ? property->value.x : 0;
        });
    } catch (const InputError& failure) {
        throw InputError(pass.where, failure.diagnostics().front().message);
    }
}

std::set<std::string> keywordsAt(const ShaderSettings& settings, Instant instant) {
    std::set<std::string> keywords = settings.keywords;
    for (const shaderlab::Property& property : settings.shader->properties) {
        // A keyword that is named outright beats its property's choice among the same set.
        const auto named = [&](const std::string& keyword) { return settings.keywords.contains(keyword); };
        if (property.keywords.empty() || std::ranges::any_of(property.keywords, named)) continue;
        const auto given = std::ranges::find(settings.values, property.name, &ShaderValue::name);
        const bool isGiven = given != settings.values.end() && !given->rows.empty();
        keywords.insert(keywordOf(property, isGiven ? given->rows[0].parts[0].at(instant) : property.value.x));
    }
    keywords.erase("");
    return keywords;
}

std::shared_ptr<const ShaderSceneState> evaluateShaderScene(const Scene& scene, const Tracks& tracks, Instant instant) {
    if (scene.cameras.empty() && scene.camera.effects.empty() && scene.simulations.empty()) return nullptr;
    auto state = std::make_shared<ShaderSceneState>();
    Placer placer(scene, instant.time, tracks, instant.frameTime);
    for (const TextureCamera& camera : scene.cameras) {
        TextureCameraState& now = state->cameras.emplace_back();
        now = {.name = camera.name,
               .lens = textureCameraLens(camera, scene, placer),
               .size = camera.size,
               .format = camera.format,
               .samples = camera.samples,
               .layers = camera.layers,
               .replacementTag = camera.replacementTag};
        if (camera.background) now.background = camera.background->at(instant);
        if (camera.replacement) now.replacement = evaluateShaderMaterial(*camera.replacement, scene, tracks, instant);
    }
    for (const Effect& effect : scene.camera.effects) {
        state->effects.push_back({evaluateShaderMaterial(*effect.material, scene, tracks, instant), effect.passes,
                                  effect.from, effect.into, effect.downsample});
    }
    state->simulations = evaluateSimulations(scene, tracks, placer.time());
    return state;
}

}  // namespace wavereel
