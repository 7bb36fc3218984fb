#include "render/plan/probes.hpp"

#include <algorithm>
#include <bit>

#include <fmt/format.h>

#include "render/plan/shader_sky.hpp"
#include "render/plan/shaderlab/textures.hpp"
#include "render/plan/texture_cameras.hpp"

namespace wavereel {
namespace {

constexpr int leastCubeSide = 1 << (PROBE_LEVELS - 1);

gpu::ImageSpec cubeSpec(std::string name, int side) {
    return {.name = std::move(name),
            .width = side,
            .height = side,
            .format = VK_FORMAT_R16G16B16A16_SFLOAT,
            .levels = side == 1 ? 1 : PROBE_LEVELS,
            .layers = 6,
            .shape = gpu::ImageShape::Cube};
}

gpu::ImageSpec skyCubeSpec(BackgroundType sky) {
    return cubeSpec("the sky's cube", sky == BackgroundType::Color ? 1 : (sky == BackgroundType::Gradient ? 64 : 128));
}

const CubePicture& givenCubeOf(const SceneState& state, int probe) {
    return probe < 0 ? state.reflections.cube : state.probes[probe].cube;
}

gpu::ImageSpec probeCubeSpec(const SceneState& state, int probe) {
    constexpr unsigned mostGivenSide = 256;
    const auto& faces = givenCubeOf(state, probe).faces;
    const int side =
        faces ? static_cast<int>(std::min(std::bit_floor<unsigned>(faces->front()->image.size.width), mostGivenSide))
              : state.probes[probe].resolution;
    return cubeSpec(probe < 0 ? "the scene's cube" : "the probe " + state.probes[probe].name,
                    std::max(side, leastCubeSide));
}

/// In it, things reflect only the sky and given cubes.
SceneState sceneSeenFrom(const ProbeState& probe, const TextureCameraState& camera, const SceneState& whole) {
    SceneState state = sceneSeenBy(camera, whole);
    state.cameraLayers = probe.layers;
    state.background.backdrop = probe.backdrop;
    for (ProbeState& other : state.probes) {
        if (!other.cube.faces) other.box = {};
    }
    // Its pictures are small, and there are six of them.
    for (LightState& light : state.lights)
        light.shadowResolution = std::min(light.shadowResolution, std::max(4 * probe.resolution, 512));
    return state;
}

void planFaces(ViewPlan& plan, const ProbeState& probe, bool checksLoops, std::list<ViewPlan>& views) {
    for (int face = 0; face < 6; ++face) {
        const auto camera = std::make_shared<const TextureCameraState>(
            TextureCameraState{.name = fmt::format("for face {} of a probe", face),
                               .lens = {.worldFromView = cubeFaceView(face, probe.position),
                                        .fovDegrees = 90,
                                        .near = probe.near,
                                        .far = probe.far},
                               .size = {probe.resolution, probe.resolution},
                               .format = CameraFormat::Half});
        plan.probeCameras.push_back(camera);
        views.emplace_back(plan.cameraStates.emplace_back(sceneSeenFrom(probe, *camera, *plan.state)),
                           ViewSettings{.size = camera->size,
                                        .passes = {{.samples = 1}},
                                        .checksLoops = checksLoops,
                                        .textureCamera = camera.get(),
                                        .isReflection = true});
    }
}

ProbePlan emptyProbe(const SceneState& state, int probe) {
    const gpu::ImageSpec cube = probeCubeSpec(state, probe);
    return {.cube = cube, .panoramas = panoramaSpecs("a probe", 4 * cube.width)};
}

}  // namespace

gpu::ImageSpec requestCube(ViewPlan& plan, const DrawBatch& batch) {
    if (!reflectsProbe(plan, batch)) return plan.skyCube.emplace(skyCubeSpec(plan.state->background.type));
    plan.reflected.insert(batch.probe);
    return probeCubeSpec(*plan.state, batch.probe);
}

shader::ProbeBlock probeBlockOf(const ViewPlan& plan, const DrawBatch& batch) {
    constexpr float farAway = 1e6f;
    if (batch.probe < 0)
        return {glm::vec3(0), plan.state->reflections.intensity, {glm::vec3(-farAway), 1}, glm::vec4(farAway)};
    // As in Unity, the box grows to hold the object, whose rays would otherwise start outside it.
    const ProbeState& probe = plan.state->probes[batch.probe];
    Bounds box = probe.box;
    box.add(batch.bounds);
    return {probe.position, probe.intensity, {box.low, 1}, {box.high, 1}};
}

uint32_t probeFlagsOf(const ViewPlan& plan, const DrawBatch& batch) {
    const bool boxed = batch.probe >= 0 && plan.state->probes[batch.probe].boxProjection;
    return (reflectsProbe(plan, batch) ? FLAG_PROBE : 0) | (boxed ? FLAG_BOXED : 0);
}

void planProbes(ViewPlan& plan, bool checksLoops) {
    const SceneState& state = *plan.state;
    const auto collectRequests = [&] {
        for (const ViewPlan* view : plan.innerViews())
            plan.reflected.insert(view->reflected.begin(), view->reflected.end());
    };
    collectRequests();
    for (const int probe : plan.reflected) {
        if (givenCubeOf(state, probe).faces) continue;
        planFaces(plan, state.probes[probe], checksLoops, plan.probes.emplace_back(emptyProbe(state, probe)).views);
    }
    collectRequests();
    for (const int probe : plan.reflected) {
        const auto& [faces, srgb] = givenCubeOf(state, probe);
        if (!faces) continue;
        plan.probes.emplace_front(emptyProbe(state, probe)).given =
            givenTexture(faces, shaderlab::TextureKind::Cube, srgb && state.colorSpace == ColorSpace::Linear, false);
    }
}

}  // namespace wavereel
