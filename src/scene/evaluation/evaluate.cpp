#include "scene/evaluation/evaluate.hpp"

#include <algorithm>
#include <cmath>
#include <map>
#include <tuple>

#include "scene/evaluation/clips.hpp"
#include "scene/evaluation/materials.hpp"
#include "scene/evaluation/particles.hpp"
#include "scene/evaluation/prepare.hpp"
#include "scene/evaluation/rotation.hpp"
#include "scene/evaluation/visibility.hpp"
#include "scene/state/shader_state.hpp"

namespace wavereel {
namespace {

/// Animation may take the far end of a range to its near one, or past it.
float keptBeyond(float far, float near) {
    return std::max(far, near + 1e-4f * std::max(std::abs(near), 1e-3f));
}

std::optional<Color> colorIfAny(const std::optional<AnimatedColor>& color, Instant instant) {
    return color ? std::optional<Color>(color->at(instant)) : std::nullopt;
}

BackgroundState evaluateBackground(const Scene& scene, const Tracks& tracks, Instant instant) {
    const Background& background = scene.background;
    if (background.shader) {
        return {.type = BackgroundType::Shader,
                .shader = std::make_shared<const ShaderMaterialState>(
                    evaluateShaderMaterial(*background.shader, scene, tracks, instant)),
                .backdrop = colorIfAny(background.backdrop, instant)};
    }
    const Color top = background.top.at(instant);
    const Color bottom = background.bottom.at(instant);
    return {.type = background.type,
            .color = background.color.at(instant),
            .top = top,
            .horizon = background.horizon ? background.horizon->at(instant) : 0.5f * (top + bottom),
            .bottom = bottom,
            .environment = background.environment,
            .rotationDegrees = static_cast<float>(std::fmod(background.rotation.exact(instant, 360), 360)),
            .intensity = background.intensity.at(instant),
            .backdrop = colorIfAny(background.backdrop, instant)};
}

AmbientState evaluateAmbient(const Ambient& ambient, Instant instant) {
    const Color top = (ambient.top ? *ambient.top : ambient.color).at(instant);
    const Color bottom = (ambient.bottom ? *ambient.bottom : ambient.color).at(instant);
    return {.type = ambient.type,
            .top = top,
            .horizon = colorIfAny(ambient.horizon, instant).value_or(0.5f * (top + bottom)),
            .bottom = bottom,
            .intensity = ambient.intensity.at(instant)};
}

ProbeState evaluateProbe(const Probe& probe, Placer& placer) {
    const Instant instant = placer.instant();
    const glm::vec3 position(placer.worldFromView(probe.placement)[3]);
    const glm::vec3 center = position + probe.center.at(instant);
    const glm::vec3 reach = probe.size.at(instant) / 2.0f;
    return {.name = probe.name,
            .position = position,
            .box = {center - reach, center + reach},
            .intensity = probe.intensity.at(instant),
            .boxProjection = probe.boxProjection,
            .importance = probe.importance,
            .cube = probe.cube,
            .near = probe.near,
            .far = probe.far,
            .resolution = probe.resolution,
            .layers = probe.layers,
            .backdrop = colorIfAny(probe.backdrop, instant)};
}

FogState evaluateFog(const Fog& fog, Instant instant) {
    const float start = fog.start.at(instant);
    return {.mode = fog.mode,
            .color = fog.color.at(instant),
            .start = start,
            .end = keptBeyond(fog.end.at(instant), start),
            .density = fog.density.at(instant)};
}

std::optional<BloomState> evaluateBloom(const std::optional<Bloom>& bloom, Instant instant) {
    if (!bloom) return std::nullopt;
    return BloomState{.threshold = bloom->threshold.at(instant),
                      .clamp = bloom->clamp.at(instant),
                      .intensity = bloom->intensity.at(instant),
                      .spread = bloom->spread.at(instant),
                      .tint = bloom->tint.at(instant)};
}

glm::vec3 orbitPivot(const Placement& placement, Placer& placer) {
    if (placement.aim == Aim::Point) return placer.measured(placement.aimValue.exact(placer.instant()));
    const int object = placement.aim == Aim::Object ? placement.aimObject : placement.parent;
    return object >= 0 ? placer.positionOf(object) : placer.measured(glm::dvec3(0));
}

LightState evaluateLight(const Light& light, int cookiesBefore, Placer& placer) {
    const Instant instant = placer.instant();
    return {
        .name = light.name,
        .type = light.type,
        .worldFromLight = placer.worldFromView(light.placement),
        .color = light.color.at(instant),
        .intensity = light.intensity.at(instant),
        .range = light.range.at(instant),
        .angleDegrees = light.angle.at(instant),
        .innerAngleDegrees = light.innerAngle ? std::optional(light.innerAngle->at(instant)) : std::nullopt,
        .size = light.size.at(instant),
        .shadows = light.shadows.mode,
        .shadowResolution = light.shadows.resolution,
        .shadowStrength = light.shadows.strength.at(instant),
        .shadowDistance = light.shadows.distance ? std::optional(light.shadows.distance->at(instant)) : std::nullopt,
        .layers = light.layers,
        .cookie = light.cookie ? cookiesBefore : -1,
        .cookieSize = light.cookieSize.at(instant)};
}

ProjectorState evaluateProjector(const Projector& projector, Placer& placer) {
    const Instant instant = placer.instant();
    return {.name = projector.name,
            .lens = evaluateLens(projector.lens, projector.placement, placer),
            .cookie = projector.cookie,
            .cookieImage = projector.cookieImage,
            .falloff = projector.falloff,
            .falloffImage = projector.falloffImage,
            .strength = projector.strength.at(instant),
            .color = projector.color.at(instant),
            .additive = projector.additive,
            .occlusion = projector.occlusion && projector.material < 0,
            .resolution = projector.resolution,
            .material = projector.material};
}

/// Fills a state's materials and objects.
class ObjectEvaluator {
public:
    ObjectEvaluator(const Scene& scene, const Tracks& tracks, Placer& placer, SceneState& state)
        : scene_(scene), tracks_(tracks), placer_(placer), state_(state) {
        state.materials.reserve(scene.materials.size() + scene.modelMaterials.size());
        for (const Material& material : scene.materials) addMaterial(material, 0, glm::vec3(0));
        state.materials.insert(state.materials.end(), scene.modelMaterials.begin(), scene.modelMaterials.end());
        state.objects.reserve(scene.batches.size());
    }

    void add(const Batch& batch) {
        if (batch.parts.empty()) return;
        if (batch.fixed) {
            state_.objects.insert(state_.objects.end(), batch.parts.begin(), batch.parts.end());
            return;
        }
        std::vector<glm::mat4> copies;
        copies.reserve(batch.copies);
        for (const int each : batch.objects) appendVisible(each, copies);
        if (copies.empty()) return;

        const Object& object = scene_.objects[batch.objects[0]];
        std::vector<ObjectState> parts = batch.parts;
        if (!object.clips.empty()) poseParts(object, 0, parts);
        if (shiftsMaterial(scene_, object)) setMaterial(object, 0, parts);
        const bool ownMaterials = materialsUseCopy(scene_, object);
        if (!ownMaterials && !object.posesDiffer()) return addParts(parts, std::move(copies));

        auto placed = copies.begin();
        for (int copy = 0; copy < object.count; ++copy) {
            if (!isVisible(scene_, batch.objects[0], placer_.instant(copy))) continue;
            if (copy > 0 && object.posesDiffer()) poseParts(object, copy, parts);
            if (copy > 0 && ownMaterials) setMaterial(object, copy, parts);
            addParts(parts, {*placed++});
        }
    }

    void addApart(const Batch& batch) {
        Batch lone{.parts = batch.parts};
        for (ObjectState& part : lone.parts) part.worldFromObject.clear();
        for (const int each : batch.objects) {
            lone.objects = {each};
            lone.copies = scene_.objects[each].count;
            for (ObjectState& part : lone.parts) part.name = scene_.objects[each].name;
            add(lone);
        }
    }

private:
    void appendVisible(int object, std::vector<glm::mat4>& copies) {
        if (!visibilityUsesCopy(scene_, object)) {
            if (isVisible(scene_, object, placer_.instant())) placer_.append(object, copies);
            return;
        }
        const size_t first = copies.size();
        placer_.append(object, copies);
        size_t kept = first;
        for (int copy = 0; copy < scene_.objects[object].count; ++copy) {
            if (isVisible(scene_, object, placer_.instant(copy))) copies[kept++] = copies[first + copy];
        }
        copies.resize(kept);
    }

    void addMaterial(const Material& material, int copy, const glm::vec3& origin) {
        const Instant instant = placer_.instant(copy);
        state_.materials.push_back(evaluateMaterial(material, instant, origin));
        if (!material.shader) return;
        state_.materials.back().shader = std::make_shared<const ShaderMaterialState>(
            evaluateShaderMaterial(material.shaderAt(instant), scene_, tracks_, instant));
    }

    void setMaterial(const Object& object, int copy, std::vector<ObjectState>& parts) {
        const Model* shifter = shiftsMaterial(scene_, object) ? object.geometry.model.get() : nullptr;
        const std::vector<Surface> surfaces = object.surfaces();
        for (size_t index = 0; index < parts.size(); ++index) {
            const int material = surfaces[index].material;
            const auto [known, isNew] =
                ownMaterials_.try_emplace({material, copy, shifter}, static_cast<int>(state_.materials.size()));
            if (isNew) addMaterial(scene_.materials[material], copy, object.geometry.origin());
            parts[index].material = known->second;
        }
    }

    void poseParts(const Object& object, int copy, std::vector<ObjectState>& parts) const {
        const Model& model = *object.geometry.model;
        const std::vector<std::shared_ptr<const Mesh>> meshes = posedParts(object, placer_.instant(copy));
        const std::vector<Surface> surfaces = object.surfaces();
        for (size_t index = 0; index < parts.size(); ++index) {
            const size_t part = surfaces[index].part;
            parts[index].posed = meshes[part] != model.parts[part].mesh;
            parts[index].mesh = meshes[part];
        }
    }

    void addParts(std::span<const ObjectState> parts, std::vector<glm::mat4> copies) {
        for (const ObjectState& part : parts.first(parts.size() - 1)) {
            state_.objects.emplace_back(part).worldFromObject = copies;
        }
        state_.objects.emplace_back(parts.back()).worldFromObject = std::move(copies);
    }

    const Scene& scene_;
    const Tracks& tracks_;
    Placer& placer_;
    SceneState& state_;
    std::map<std::tuple<int, int, const Model*>, int> ownMaterials_;  ///< By material, copy and far model.
};

/// Those that hang on a hidden object keep their places in the state's lists, which others refer to.
void switchOffHidden(const Scene& scene, Instant instant, SceneState& state) {
    for (size_t index = 0; index < scene.lights.size(); ++index) {
        if (!isVisible(scene, scene.lights[index].placement.parent, instant)) state.lights[index].intensity = 0;
    }
    for (size_t index = 0; index < scene.projectors.size(); ++index) {
        if (isVisible(scene, scene.projectors[index].placement.parent, instant)) continue;
        for (ObjectState& object : state.objects) object.ignoredBy |= static_cast<uint8_t>(1U << index);
    }
}

/// All but its materials and objects.
SceneState evaluateSetting(const Scene& scene, const Tracks& tracks, Placer& placer) {
    const Instant instant = placer.instant();
    SceneState state{.time = instant.time,
                     .colorSpace = scene.output.colorSpace,
                     .toneMapping = scene.output.toneMapping,
                     .exposure = scene.output.exposure.at(instant),
                     .bloom = evaluateBloom(scene.output.bloom, instant),
                     .dither = scene.output.dither,
                     .transparent = scene.transparent,
                     .background = evaluateBackground(scene, tracks, instant),
                     .ambient = evaluateAmbient(scene.ambient, instant),
                     .reflections = {scene.reflections.cube, scene.reflections.intensity.at(instant)},
                     .fog = scene.fog ? evaluateFog(*scene.fog, instant) : FogState(),
                     .camera = evaluateCamera(scene.camera, placer),
                     .cameraLayers = scene.camera.layers,
                     .lightCookies = scene.lightCookies,
                     .restBounds = scene.restBounds,
                     .shaders = evaluateShaderScene(scene, tracks, instant)};
    int cookies = 0;
    for (const Light& light : scene.lights) {
        state.lights.push_back(evaluateLight(light, cookies, placer));
        if (light.cookie) ++cookies;
    }
    for (const Probe& probe : scene.probes) state.probes.push_back(evaluateProbe(probe, placer));
    for (const Projector& projector : scene.projectors) {
        state.projectors.push_back(evaluateProjector(projector, placer));
    }
    return state;
}

SceneState evaluateWhole(const Scene& scene, const Tracks& tracks, Placer placer, bool apart) {
    SceneState state = evaluateSetting(scene, tracks, placer);
    ObjectEvaluator objects(scene, tracks, placer, state);
    for (const Batch& batch : scene.batches) apart ? objects.addApart(batch) : objects.add(batch);
    (apart ? addParticlesApart : addParticles)(scene, tracks, placer, state);
    switchOffHidden(scene, placer.instant(), state);
    return state;
}

}  // namespace

LensState evaluateLens(const Lens& lens, const Placement& placement, Placer& placer) {
    constexpr float nearestPerspective = 1e-9f;
    const Instant instant = placer.instant();
    const float near = lens.orthoSize ? lens.near.at(instant) : std::max(lens.near.at(instant), nearestPerspective);
    return {.worldFromView = placer.worldFromView(placement),
            .fovDegrees = lens.fov.at(instant),
            .orthoSize = lens.orthoSize ? lens.orthoSize->at(instant) : 0,
            .near = near,
            .far = keptBeyond(lens.far.at(instant), near)};
}

LensState evaluateCamera(const Camera& camera, Placer& placer) {
    LensState lens = evaluateLens(camera.lens, camera.placement, placer);
    if (!camera.orbit) return lens;
    const glm::vec3 pivot = orbitPivot(camera.placement, placer);
    const glm::mat3 turn = rotationFromEuler({0, std::fmod(camera.orbit->integral(placer.instant()), 360), 0});
    const glm::vec3 position = pivot + turn * (glm::vec3(lens.worldFromView[3]) - pivot);
    lens.worldFromView = glm::mat4(turn * glm::mat3(lens.worldFromView));
    lens.worldFromView[3] = glm::vec4(position, 1);
    return lens;
}

SceneState evaluate(const Scene& scene, double time, const Tracks& tracks, std::optional<double> frameTime) {
    return evaluateWhole(scene, tracks, Placer(scene, time, tracks, frameTime), false);
}

SceneState evaluateApart(const Scene& scene, double time, const Tracks& tracks, std::optional<double> frameTime) {
    return evaluateWhole(scene, tracks, Placer(scene, time, tracks, frameTime), true);
}

}  // namespace wavereel
