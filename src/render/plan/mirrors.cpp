#include "render/plan/mirrors.hpp"

#include <algorithm>

#include <fmt/format.h>
#include <glm/matrix.hpp>

#include "core/limits.hpp"
#include "render/plan/refraction.hpp"
#include "render/plan/screen_passes.hpp"
#include "render/plan/texture_cameras.hpp"
#include "scene/state/mirror.hpp"

namespace wavereel {
namespace {

gpu::ImageSpec pictureOf(const MirrorPlan& mirror, bool bent) {
    const gpu::ImageSpec plain = textureOf(*mirror.camera, ColorSpace::Linear, false);
    return bent ? withMipmaps(plain) : plain;
}

bool isTurnedAway(const ViewPlan& plan, const DrawBatch& batch) {
    const MaterialState& material = *batch.material;
    if (material.shader || !material.waves.empty() || !batch.isSheet) return false;
    const bool seesFront = facing(batch.plane, plan.camera.lens) == batch.plane;
    return material.cull == (seesFront ? Cull::Front : Cull::Back);
}

/// A picture that is bent or blurred has no use for the finest edges.
void coarsenShadows(SceneState& state) {
    constexpr int leastResolution = 512;
    for (LightState& light : state.lights)
        light.shadowResolution =
            std::max(light.shadowResolution / 2, std::min(light.shadowResolution, leastResolution));
}

/// The largest that any mirror in a plane asks for.
Size pictureSizeIn(const ViewPlan& plan, const glm::vec4& plane) {
    float scale = 0;
    for (const DrawBatch& batch : plan.draws.batches) {
        if (batch.material->reflection == Reflection::Planar && areOnePlane(batch.plane, plane))
            scale = std::max(scale, batch.material->reflectionScale);
    }
    const glm::ivec2 size = glm::round(scale * glm::vec2(plan.size.width, plan.size.height));
    return {std::max(size.x, 1), std::max(size.y, 1)};
}

MirrorPlan& mirrorIn(ViewPlan& plan, const DrawBatch& batch) {
    const auto known = std::ranges::find_if(
        plan.mirrors, [&](const MirrorPlan& mirror) { return areOnePlane(*mirror.camera->lens.mirror, batch.plane); });
    if (known != plan.mirrors.end()) return *known;
    if (plan.mirrors.size() == limits::mirrors) {
        throw InputError(
            fmt::format(R"(at {:g} s, "{}" brings the planes of the mirrors in view past the limit of {}; )"
                        R"(give some of them a probe in place of "reflection": "planar")",
                        plan.state->time, batch.object->name, limits::mirrors));
    }
    const TextureCameraState camera{.name = fmt::format("for mirror {}", plan.mirrors.size()),
                                    .lens = mirroredLens(plan.camera.lens, batch.plane),
                                    .size = pictureSizeIn(plan, batch.plane),
                                    .format = CameraFormat::Half};
    return plan.mirrors.emplace_back(MirrorPlan{std::make_shared<const TextureCameraState>(camera)});
}

}  // namespace

bool showsReflection(const ViewPlan& plan, const DrawBatch& batch) {
    return batch.material->reflection == Reflection::Planar && !plan.isReflection && !batch.object->particles &&
           !isTurnedAway(plan, batch);
}

gpu::ImageSpec requestReflection(ViewPlan& plan, const DrawBatch& batch, bool bent) {
    MirrorPlan& mirror = mirrorIn(plan, batch);
    (bent ? mirror.isBent : mirror.isPlain) = true;
    return pictureOf(mirror, bent);
}

void planMirrorViews(ViewPlan& plan, const ViewSettings& settings) {
    for (const MirrorPlan& mirror : plan.mirrors) {
        SceneState& state = plan.cameraStates.emplace_back(sceneSeenBy(*mirror.camera, *plan.state));
        state.cameraLayers = plan.state->cameraLayers;
        if (!mirror.isPlain) coarsenShadows(state);
        plan.textureCameras.emplace_back(
            state,
            ViewSettings{.size = mirror.camera->size,
                         .passes = {{.samples = plan.passes[0].samples}},
                         .checksLoops = settings.checksLoops,
                         .textureCamera = mirror.camera.get(),
                         .earlierCameras = plan.state->shaders ? plan.state->shaders->cameras : settings.earlierCameras,
                         .isReflection = true,
                         .mirror = &mirror,
                         .aspect = plan.camera.aspect(),
                         .output = settings.output});
    }
}

void planMirrorPictures(ViewPlan& plan, const MirrorPlan& mirror) {
    if (mirror.isPlain) plan.effects.push_back(turnRound(plan, ScenePicture{}, pictureOf(mirror, false)));
    if (!mirror.isBent) return;
    const glm::vec4 plane = *plan.camera.lens.mirror;
    const glm::dmat4 worldFromClip = glm::inverse(glm::dmat4(plan.camera.clipFromWorld));
    const glm::dvec4 one = glm::dvec4(0, 0, 0, 1) * worldFromClip;
    const glm::dvec4 height = glm::dvec4(plane) * worldFromClip / double{heightOver(-plane, plan.camera)};
    plan.effects.push_back(
        turnRoundWithNearness(plan, requestSolidDepth(plan), {one, one + height}, pictureOf(mirror, true)));
}

bool liesInMirror(const ViewCamera& camera, const DrawBatch& batch) {
    return camera.lens.mirror && batch.material->reflection == Reflection::Planar &&
           areOnePlane(*camera.lens.mirror, batch.plane);
}

float heightOver(const glm::vec4& plane, const ViewCamera& camera) {
    const float height = glm::dot(plane, camera.source()) * (camera.parallel() ? 2 * camera.halfExtent.y : 1);
    return std::max(height, 1e-6f);
}

}  // namespace wavereel
