#include "render/plan/view_block.hpp"

#include <algorithm>
#include <numbers>

#include <glm/trigonometric.hpp>

#include "core/limits.hpp"
#include "render/plan/ambient.hpp"
#include "render/plan/shader_sky.hpp"
#include "render/plan/texture_cameras.hpp"
#include "shaders/shading/formulas.h"

namespace wavereel {
namespace {

static_assert(limits::lights == MAX_LIGHTS && limits::shadowedLights == MAX_SHADOWED_LIGHTS &&
              limits::projectors == MAX_PROJECTORS && limits::waves == MAX_WAVES);
static_assert(static_cast<uint32_t>(FogMode::Exp) == FOG_EXP &&
              static_cast<uint32_t>(CookieType::Image) == COOKIE_IMAGE &&
              static_cast<uint32_t>(BackgroundType::Gradient) == SKY_GRADIENT &&
              static_cast<uint32_t>(BackgroundType::Environment) == SKY_PANORAMA &&
              static_cast<uint32_t>(ViewMode::Cascades) == INSPECT_CASCADES);

const glm::mat4 cookieFromClip{{0.5, 0, 0, 0}, {0, 0.5, 0, 0}, {0, 0, 1, 0}, {0.5, 0.5, 0, 1}};

glm::vec3 lightOf(const Color& color, float intensity, ColorSpace space) {
    return glm::vec3(toWorkingSpace(color, space)) * intensity;
}

float coneCoreOf(const LightState& light) {
    constexpr float sharpest = 0.999f;
    return light.innerAngleDegrees ? std::min(*light.innerAngleDegrees / light.angleDegrees, sharpest) : CONE_CORE;
}

shader::LightCookieBlock cookieBlockOf(const LightState& light) {
    if (light.cookie < 0 || light.type == LightType::Point) return {.layer = -1};
    const ViewCamera lens({.worldFromView = light.worldFromLight,
                           .fovDegrees = light.angleDegrees,
                           .orthoSize = light.type == LightType::Directional ? light.cookieSize / 2 : 0},
                          1);
    return {.cookieFromWorld = cookieFromClip * lens.clipFromWorld, .layer = static_cast<float>(light.cookie)};
}

void describeLights(ViewPlan& plan) {
    const std::vector<LightState>& lights = plan.state->lights;
    int nextShadowed = 0;
    int nextPlain = static_cast<int>(std::ranges::count_if(plan.maps.lights, &LightMaps::kind));
    for (size_t index = 0; index < lights.size(); ++index) {
        const LightState& light = lights[index];
        const LightMaps& maps = plan.maps.lights[index];
        const int slot = plan.lightSlots.emplace_back(maps.kind != 0 ? nextShadowed++ : nextPlain++);
        const uint32_t isLocal = light.type == LightType::Directional ? 0 : 1;
        plan.block.lights[slot] = {
            .color = lightOf(light.color, light.intensity, plan.space),
            .inverseRange = 1 / light.range,
            .position = light.worldFromLight[3],
            .halfAngle = light.type == LightType::Spot ? glm::radians(light.angleDegrees) / 2 : 0,
            .forward = light.worldFromLight[2],
            .shadowStrength = light.shadowStrength,
            .firstTile = maps.firstTile,
            .tileCount = maps.tileCount,
            .shadowKind = maps.kind,
            .isLocal = isLocal,
            .coneCore = coneCoreOf(light)};
        plan.block.lightCookies[slot] = cookieBlockOf(light);
        plan.constants[CONSTANT_LOCAL_LIGHTS] |= isLocal << slot;
        if (maps.kind != 0) plan.constants[CONSTANT_SHADOW_KINDS] |= maps.kind << 4 * slot;
    }
    if (plan.state->lightCookies) plan.constants[CONSTANT_FLAGS] |= FLAG_COOKIES;
    plan.block.lightCount = static_cast<int>(lights.size());
    plan.constants[CONSTANT_LIGHT_COUNT] = static_cast<uint32_t>(lights.size());
}

/// Resamples the alpha along an image's middle row.
void storeFalloff(shader::ProjectorBlock& block, const Image& image) {
    const int last = image.size.width - 1;
    for (int step = 0; step < FALLOFF_STEPS; ++step) {
        const double x = std::clamp<double>((step + 0.5) * image.size.width / FALLOFF_STEPS - 0.5, 0, last);
        const auto alpha = [&](int column) { return image.at(std::min(column, last), image.size.height / 2)[3]; };
        const double mixed = std::lerp(alpha(static_cast<int>(x)), alpha(static_cast<int>(x) + 1), x - std::floor(x));
        block.falloff[step / 16][step / 4 % 4] |= static_cast<uint32_t>(std::lround(mixed)) << 8 * (step % 4);
    }
}

void describeProjector(ViewPlan& plan, size_t index) {
    const ProjectorState& projector = plan.state->projectors[index];
    const ProjectorMaps& maps = plan.maps.projectors[index];
    const ViewCamera lens(projector.lens, 1);
    const float length = lens.lens.far - lens.lens.near;
    shader::ProjectorBlock& block = plan.block.projectors[index];
    block = {.cookieFromWorld = cookieFromClip * lens.clipFromWorld,
             .reach = (lens.depthPlane() - glm::vec4(0, 0, 0, lens.lens.near)) / length,
             .source = lens.source(),
             .color = lightOf(projector.color, 1, plan.space),
             .strength = projector.strength,
             .silhouetteTile = maps.silhouetteTile,
             .occlusionTile = maps.occlusionTile,
             .casterReach = (maps.casterDepth - lens.lens.near) / length,
             .falloffSlope = projector.falloff == Falloff::Linear ? -1.0f : 0.0f};
    if (projector.falloff == Falloff::Image) storeFalloff(block, projector.falloffImage->image);

    const uint32_t kind = static_cast<uint32_t>(projector.cookie) | (projector.additive ? PROJECTOR_ADDITIVE : 0) |
                          (projector.falloff == Falloff::Image ? PROJECTOR_FALLOFF_IMAGE : 0);
    plan.constants[CONSTANT_PROJECTOR_KINDS] |= kind << 4 * index;
    if (projector.material < 0) plan.constants[CONSTANT_PROJECTORS] |= 1u << index;
    if (maps.occlusionTile >= 0) plan.constants[CONSTANT_OCCLUDED_PROJECTORS] |= 1u << index;
}

void describeSky(ViewPlan& plan) {
    const BackgroundState& sky = plan.state->background;
    shader::ViewBlock& block = plan.block;
    plan.constants[CONSTANT_SKY] = sky.type == BackgroundType::Shader ? SKY_PANORAMA : static_cast<uint32_t>(sky.type);

    // Parallel rays would all see one point of the sky, so such a camera sees it as a 60 degree lens would.
    const ViewCamera& camera = plan.camera;
    const glm::vec2 spread =
        camera.halfExtent * (camera.parallel() ? std::numbers::inv_sqrt3_v<float> / camera.halfExtent.y : 1);
    const glm::mat4& axes = camera.lens.worldFromView;
    block.skyFromClip = {axes[0] * spread.x, axes[1] * spread.y, axes[2], glm::vec4(0)};

    if (sky.type == BackgroundType::Gradient) {
        const std::array colors{sky.bottom, sky.horizon, sky.top};
        for (size_t i = 0; i < colors.size(); ++i)
            block.skyColors[i] = {lightOf(colors[i], sky.intensity, plan.space), 1};
    }
    if (plan.constants[CONSTANT_SKY] == SKY_PANORAMA) {
        const float turn = glm::radians(sky.rotationDegrees);
        const float pixelAngle = 2 * spread.y / static_cast<float>(plan.size.height);
        block.skyColors[0] = glm::vec4(sky.intensity);
        block.skyTurn = {std::cos(turn), std::sin(turn)};
        block.skyTexelsAround = static_cast<float>(sky.environment ? sky.environment->image.size.width : skyLightWidth);
        block.skyLevel =
            std::max(0.0f, std::log2(pixelAngle * block.skyTexelsAround / (2 * std::numbers::pi_v<float>)));
    }

    gpu::Provenance& provenance = plan.skyProvenance.emplace();
    provenance.add(sky.type, plan.space, block.skyColors, block.skyTurn, block.harmonics);
    provenance.addConstant(sky.environment);
}

/// The depth view spans the scene at rest, so that its greys do not pump as things move.
glm::vec2 inspectedDepths(const ViewPlan& plan) {
    const LensState& lens = plan.camera.lens;
    const Bounds seen = plan.state->restBounds.transformed(plan.camera.viewFromWorld);
    const float nearest = std::clamp(seen.low.z, lens.near, lens.far);
    const float farthest = std::clamp(seen.high.z, lens.near, lens.far);
    if (farthest <= nearest) return {lens.near, 1 / (lens.far - lens.near)};
    return {nearest, 1 / (farthest - nearest)};
}

/// Eight bits a channel where that is enough: it clamps as the picture will, and is the fastest.
VkFormat colorFormatOf(const ViewPlan& plan, bool keepsBrightLight, const TextureCameraState* camera) {
    if (camera != nullptr) return textureOf(*camera, plan.space, plan.isDeep).format;
    if (keepsBrightLight) return plan.isDeep ? VK_FORMAT_R32G32B32A32_SFLOAT : VK_FORMAT_R16G16B16A16_SFLOAT;
    // Dividing by a small alpha, and dithering, both need the bits below the eighth.
    return clampedFormat(plan.space, plan.isDeep || plan.transparent || plan.state->dither);
}

void describeLook(ViewPlan& plan, const ViewSettings& settings) {
    const SceneState& state = *plan.state;
    const TextureCameraState* camera = settings.textureCamera;
    const Color behind = state.background.backdrop.value_or(state.background.color);
    if (plan.mode == ViewMode::Color || plan.mode == ViewMode::Cascades) plan.space = state.colorSpace;
    if (plan.mode == ViewMode::Depth) plan.clearColor = glm::vec4(1);
    if (plan.mode == ViewMode::Wireframe) plan.clearColor = {0.06f, 0.07f, 0.09f, 1};
    bool effectsSeeLight = false;
    if (plan.mode == ViewMode::Color) {
        const glm::vec4 background = glm::clamp(toWorkingSpace(behind, plan.space), 0.0f, 1.0f);
        plan.clearColor = {glm::vec3(background) * background.a, background.a};
        plan.transparent = state.transparent;
        plan.constants[CONSTANT_FOG] = static_cast<uint32_t>(state.fog.mode);
        effectsSeeLight = plan.space == ColorSpace::Linear && state.shaders && !state.shaders->effects.empty();
        const bool mapsTones = state.toneMapping != ToneMapping::None;
        (effectsSeeLight ? plan.effectsToneMapping : plan.toneMapping) =
            state.bloom && !mapsTones ? ToneMapping::Clamp : state.toneMapping;
        if (mapsTones) plan.exposure = state.exposure;
        plan.bloom = state.bloom;
        plan.keepsLight = holdsLight(settings.output) && camera == nullptr;
    }
    if (camera != nullptr) {  // A texture's alpha is data, so the colour is not multiplied by it.
        const bool isLight = camera->format == CameraFormat::Color || settings.isReflection;
        plan.clearColor = isLight ? toWorkingSpace(behind, plan.space) : behind;
    }
    // In gamma mode the clamp is part of how things blend, so it stays even where the frame holds light.
    const bool keepsBrightLight = effectsSeeLight || plan.toneMapping != ToneMapping::None ||
                                  (plan.keepsLight && plan.space == ColorSpace::Linear);
    plan.colorFormat = colorFormatOf(plan, keepsBrightLight, camera);
    if (!plan.showsMap()) plan.constants[CONSTANT_INSPECT] = static_cast<uint32_t>(plan.mode);
    if (plan.space == ColorSpace::Linear) plan.constants[CONSTANT_FLAGS] |= FLAG_LINEAR;
    if (plan.colorFormat == VK_FORMAT_R16G16B16A16_SFLOAT || plan.colorFormat == VK_FORMAT_R32G32B32A32_SFLOAT)
        plan.constants[CONSTANT_FLAGS] |= FLAG_UNCLAMPED;
}

glm::vec4 fogParametersOf(const FogState& fog) {
    constexpr float ln2 = std::numbers::ln2_v<float>;
    const float length = fog.end - fog.start;
    return {fog.density / std::sqrt(ln2), fog.density / ln2, -1 / length, fog.end / length};
}

}  // namespace

void describeView(ViewPlan& plan, const ViewSettings& settings) {
    const SceneState& state = *plan.state;
    shader::ViewBlock& block = plan.block;
    describeLook(plan, settings);
    describeLights(plan);
    describeAmbient(plan);
    describeSky(plan);
    for (size_t index = 0; index < state.projectors.size(); ++index) describeProjector(plan, index);
    for (size_t index = 0; index < plan.maps.tiles.size(); ++index) block.tiles[index] = plan.maps.tiles[index].block;

    block.eye = plan.camera.source();
    block.depthPlane = plan.camera.depthPlane();
    block.fogColor = toWorkingSpace(state.fog.color, plan.space);
    block.fog = fogParametersOf(state.fog);
    block.inspectedDepths = inspectedDepths(plan);
    if (plan.mode == ViewMode::Cascades) block.inspectedLight = plan.lightSlots[plan.subject];
}

}  // namespace wavereel
