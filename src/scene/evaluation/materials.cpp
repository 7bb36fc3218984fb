#include "scene/evaluation/materials.hpp"

#include <cmath>
#include <numbers>

#include "scene/description/shader_settings.hpp"

namespace wavereel {
namespace {

/// In double precision, so that the hundredth hour is as exact as the first second.
float reduced(double value, double period) {
    return static_cast<float>(value - period * std::floor(value / period));
}

TextureState evaluateLayer(const TextureLayer& layer, Instant instant) {
    if (!layer.texture) return {};
    const double period = layer.wrap == Wrap::Clamp ? 0 : (layer.wrap == Wrap::Mirror ? 2 : 1);
    glm::vec2 shift;
    for (int axis = 0; axis < 2; ++axis) {
        const double moved =
            layer.offset.parts[axis].exact(instant, period) + layer.scroll.parts[axis].integral(instant);
        shift[axis] = period > 0 ? reduced(moved, period) : static_cast<float>(moved);
    }
    const glm::vec2 tiling = layer.tiling.at(instant);
    return {.texture = layer.video ? layer.video(instant.frameTime.value_or(instant.time)) : layer.texture,
            .sampleFromUv = glm::mat3x2(glm::vec2(tiling.x, 0), glm::vec2(0, tiling.y), shift),
            .uvSet = layer.uvSet,
            .combine = layer.combine,
            .wrapU = layer.wrap,
            .wrapV = layer.wrap,
            .filter = layer.filter};
}

std::vector<TextureState> evaluateLayers(const std::vector<TextureLayer>& layers, Instant instant) {
    std::vector<TextureState> states;
    states.reserve(layers.size());
    for (const TextureLayer& layer : layers) states.push_back(evaluateLayer(layer, instant));
    return states;
}

HeightRampState evaluateRamp(const HeightRamp& ramp, Instant instant, double originHeight) {
    const auto from = static_cast<float>(ramp.from.exact(instant) - originHeight);
    const auto to = static_cast<float>(ramp.to.exact(instant) - originHeight);
    return {.from = from,
            .to = to != from ? to : from + 1e-6f * (1 + std::abs(from)),
            .low = ramp.colors[0].at(instant),
            .high = ramp.colors[1].at(instant)};
}

PbrState evaluatePbr(const Pbr& pbr, Instant instant) {
    return {.metallic = pbr.metallic.at(instant),
            .roughness = pbr.roughness.at(instant),
            .metallicRoughness = evaluateLayer(pbr.metallicRoughness, instant),
            .normalMap = evaluateLayer(pbr.normalMap, instant),
            .normalScale = pbr.normalScale.at(instant),
            .occlusionMap = evaluateLayer(pbr.occlusionMap, instant),
            .occlusionStrength = pbr.occlusionStrength.at(instant),
            .emission = pbr.emission.at(instant),
            .emissionIntensity = pbr.emissionIntensity.at(instant),
            .emissionMap = evaluateLayer(pbr.emissionMap, instant)};
}

TransmissionState evaluateTransmission(const Transmission& transmission, Instant instant) {
    TransmissionState state{.share = transmission.share.at(instant),
                            .shareMap = evaluateLayer(transmission.shareMap, instant),
                            .ior = transmission.ior.at(instant),
                            .thicknessMap = evaluateLayer(transmission.thicknessMap, instant),
                            .attenuationColor = transmission.attenuationColor.at(instant),
                            .attenuationDistance = transmission.attenuationDistance.at(instant),
                            .deepDistance = transmission.deepDistance.at(instant)};
    if (transmission.thickness) state.thickness = transmission.thickness->at(instant);
    if (transmission.deepColor) state.deepColor = transmission.deepColor->at(instant);
    return state;
}

FoamState evaluateFoam(const Foam& foam, Instant instant) {
    return {.width = foam.width.at(instant),
            .color = foam.color.at(instant),
            .size = foam.size.at(instant),
            .phase = reduced(foam.speed.integral(instant), foamPeriod),
            .pattern = evaluateLayer(foam.pattern, instant)};
}

/// Unity's Geometry, AlphaTest and Transparent queues.
int usualQueue(Blend blend) {
    if (blend == Blend::Opaque) return 2000;
    return blend == Blend::Cutout ? 2450 : 3000;
}

}  // namespace

std::vector<WaveState> evaluateWaves(const Material& material, Instant instant, const glm::dvec3& origin) {
    std::vector<WaveState> waves;
    waves.reserve(material.waves.size());
    for (const Wave& wave : material.waves) {
        const double atOrigin = wave.type == WaveType::Radial
                                    ? 0
                                    : wave.frequency.exact(instant) * glm::dot(wave.direction.exact(instant), origin);
        waves.push_back(
            {.type = wave.type,
             .amplitude = wave.amplitude.at(instant),
             .frequency = wave.frequency.at(instant),
             .phase = reduced(wave.phase.exact(instant, 2 * std::numbers::pi) + wave.speed.integral(instant) + atOrigin,
                              2 * std::numbers::pi),
             .steepness = wave.steepness.at(instant),
             .axis = wave.axis.at(instant),
             .direction = wave.direction.at(instant),
             .center = wave.center.exact(instant) - origin});
    }
    return waves;
}

MaterialState evaluateMaterial(const Material& material, Instant instant, const glm::dvec3& origin) {
    // A catcher is the ground, so whatever else is blended goes over it.
    int queue = material.shadowCatcher ? lastOpaqueQueue + 1 : usualQueue(material.blend);
    if (material.shader) {
        const ShaderSettings& settings = material.shaderAt(instant);
        queue = settings.queue.value_or(settings.shader->drawn().queue);
    }
    MaterialState state{.shading = material.shading,
                        .color = material.color.at(instant),
                        .intensity = material.intensity.at(instant),
                        .layers = evaluateLayers(material.layers, instant),
                        .splatControl = evaluateLayer(material.splat.control, instant),
                        .splatLayers = evaluateLayers(material.splat.layers, instant),
                        .lightmap = evaluateLayer(material.lightmap.layer, instant),
                        .lightmapIntensity = material.lightmap.intensity.at(instant),
                        .waves = evaluateWaves(material, instant, origin),
                        .blend = material.blend,
                        .cutoff = material.cutoff.at(instant),
                        .queue = material.queue.value_or(queue),
                        .cull = material.cull,
                        .shadowScale = material.shadowScale.at(instant),
                        .shadowCatcher = material.shadowCatcher};
    if (material.heightRamp) state.heightRamp = evaluateRamp(*material.heightRamp, instant, origin.y);
    if (material.shading == Shading::Pbr) {
        state.pbr = evaluatePbr(material.pbr, instant);
        state.pbr.transmission = evaluateTransmission(material.transmission, instant);
    }
    if (material.shading == Shading::Pbr || material.shader) state.reflection = material.reflection;
    state.reflectionScale = material.reflectionScale;
    if (material.foam && !material.shadowCatcher) state.foam = evaluateFoam(*material.foam, instant);
    // Foam lies around what has been drawn before it.
    if (material.foam && !material.queue) state.queue = std::max(state.queue, lastOpaqueQueue);
    if (transmits(state) && !material.queue) state.queue = usualQueue(Blend::Alpha);
    return state;
}

MaterialState materialOf(const ModelMaterial& material) {
    // Only `pbr` gives off light, and at full roughness it is nearly `lambert`.
    const bool glows = material.shading == Shading::Lambert && glm::vec3(material.pbr.emission) != glm::vec3(0);
    MaterialState state{.shading = glows ? Shading::Pbr : material.shading,
                        .color = material.color,
                        .blend = material.blend,
                        .cutoff = material.cutoff,
                        .queue = usualQueue(material.blend),
                        .cull = material.doubleSided ? Cull::None : Cull::Back};
    if (material.colorMap.texture) state.layers.push_back(material.colorMap);
    if (state.shading == Shading::Pbr) state.pbr = material.pbr;
    if (glows) state.pbr.roughness = 1;
    if (transmits(state)) state.queue = usualQueue(Blend::Alpha);
    return state;
}

}  // namespace wavereel
