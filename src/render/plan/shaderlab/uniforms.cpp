#include "render/plan/shaderlab/uniforms.hpp"

#include <algorithm>

#include <glm/matrix.hpp>
#include <glm/trigonometric.hpp>

#include "render/plan/ambient.hpp"
#include "render/plan/probes.hpp"
#include "shaders/shading/formulas.h"

namespace wavereel {
namespace {

/// From our reversed depth to OpenGL's, which runs from -1 at the near plane to 1.
const glm::mat4 openGlFromClip{{1, 0, 0, 0}, {0, 1, 0, 0}, {0, 0, -2, 0}, {0, 0, 1, 1}};

glm::mat4 preciseInverse(const glm::mat4& matrix) {
    return glm::mat4(glm::inverse(glm::dmat4(matrix)));
}

glm::mat4 frustumCornerRays(const ViewCamera& camera) {
    const auto ray = [&](float x, float y) {
        return camera.lens.worldFromView *
               glm::vec4(camera.parallel() ? glm::vec2(0) : camera.halfExtent * glm::vec2(x, y), 1, 0);
    };
    return glm::transpose(glm::mat4(ray(-1, -1), ray(1, -1), ray(1, 1), ray(-1, 1)));
}

glm::mat4 matrixOf(const CameraMatrixState& wanted, const ViewPlan& plan) {
    const ViewCamera camera(wanted.lens, wanted.aspect.value_or(plan.camera.aspect()));
    const float zScale = wanted.openGl ? 0.5f : 1;
    const glm::mat4 textureFromClip{{0.5, 0, 0, 0}, {0, 0.5, 0, 0}, {0, 0, zScale, 0}, {0.5, 0.5, 1 - zScale, 1}};
    // A mirror's picture is turned round once it is drawn.
    glm::mat4 depth = wanted.openGl ? openGlFromClip : glm::mat4(1);
    if (wanted.lens.mirror) depth[0][0] = -1;
    glm::mat4 matrix(1);
    switch (wanted.kind) {
        case CameraMatrixKind::View: matrix = flippedZ() * camera.viewFromWorld; break;
        case CameraMatrixKind::Projection: matrix = depth * camera.clipFromView * flippedZ(); break;
        case CameraMatrixKind::ViewProjection: matrix = depth * camera.clipFromWorld; break;
        case CameraMatrixKind::Texture: matrix = textureFromClip * depth * camera.clipFromWorld; break;
        case CameraMatrixKind::FrustumCorners: matrix = frustumCornerRays(camera); break;
    }
    return wanted.inverse ? preciseInverse(matrix) : matrix;
}

std::vector<glm::vec4> clipPlanesOf(const ViewCamera& camera) {
    const Frustum frustum(camera.clipFromWorld);
    std::vector<glm::vec4> planes(frustum.planes.begin(), frustum.planes.end());
    for (glm::vec4& plane : planes) plane /= glm::length(glm::vec3(plane));
    return planes;
}

void addCameraUniforms(const ViewPlan& plan, UniformValues& values) {
    const ViewCamera& camera = plan.camera;
    const LensState& lens = camera.lens;
    const glm::vec2 size(plan.size.width, plan.size.height);
    const float span = lens.far / std::max(lens.near, 1e-6f) - 1;
    const glm::mat4 projection = openGlFromClip * camera.clipFromView * flippedZ();
    addLensUniforms(lens, values);
    values.set("_ScreenParams", glm::vec4(size, 1.0f + 1.0f / size));
    values.set("_ZBufferParams", glm::vec4(span, 1, span / lens.far, 1 / lens.far));
    values.set("unity_OrthoParams", glm::vec4(camera.halfExtent, 0, camera.parallel() ? 1 : 0));
    values.set("wr_PlainDepth", camera.plainDepth());
    values.set("wr_PlainTerms", glm::vec4(camera.plainProjection()[3][2], -camera.plainProjection()[2][2], 0, 0));
    values.set("unity_CameraProjection", projection);
    values.set("unity_CameraInvProjection", preciseInverse(projection));
    values.set("unity_CameraWorldClipPlanes", clipPlanesOf(camera));
}

}  // namespace

BufferBinding packUniforms(const shaderlab::Stage& stage, std::initializer_list<const UniformValues*> layers) {
    return {shaderlab::uniformsBinding(stage.kind), bufferOf<glm::vec4>(uniformBlock(stage, layers))};
}

BufferBinding packBuffer(const shaderlab::BufferLayout& layout, const std::string& name, const UniformValues& values) {
    return {layout.binding, std::make_shared<const std::vector<std::byte>>(bufferBytes(layout, name, values)), true};
}

UniformValues sceneUniforms(const ViewPlan& plan) {
    UniformValues values;
    addTimeUniforms(plan.state->time, values);
    values.set("unity_FogColor", plan.block.fogColor);
    values.set("unity_FogParams", plan.block.fog);
    const auto [top, horizon, bottom] = ambientColorsOf(plan);
    values.set("unity_AmbientSky", glm::vec4(top, 1));
    values.set("unity_AmbientEquator", glm::vec4(horizon, 1));
    values.set("unity_AmbientGround", glm::vec4(bottom, 1));
    addCameraUniforms(plan, values);
    return values;
}

UniformValues viewUniforms(const glm::mat4& worldFromView, const glm::mat4& clipFromView, int bottom) {
    UniformValues values;
    values.set("unity_MatrixV", flippedZ() * rigidInverse(worldFromView));
    values.set("unity_MatrixInvV", worldFromView * flippedZ());
    values.set("wr_ClipFromView", clipFromView * flippedZ());
    values.set("wr_ViewFromClip", preciseInverse(clipFromView * flippedZ()));
    values.set("wr_Rows", glm::vec4(bottom, bottom > 0 ? -1 : 1, 0, 0));
    return values;
}

int mainLightOf(const ViewPlan& plan, uint32_t darkLights) {
    int chosen = -1;
    float brightest = -1;
    for (int index = 0; index < std::ssize(plan.state->lights); ++index) {
        const shader::LightBlock& light = plan.block.lights[plan.lightSlots[index]];
        const float brightness = glm::dot(light.color, glm::vec3(0.3f, 0.59f, 0.11f));
        if (light.isLocal != 0 || (darkLights >> index & 1) != 0 || brightness <= brightest) continue;
        chosen = index;
        brightest = brightness;
    }
    return chosen;
}

UniformValues lightUniforms(const ViewPlan& plan, int light) {
    UniformValues values;
    if (light < 0) {
        values.set("_WorldSpaceLightPos0", glm::vec4(0, 1, 0, 0));
        values.set("wr_Light", glm::vec4(-1, 0, plan.block.lightCount, 0));
        return values;
    }
    const LightState& state = plan.state->lights[light];
    const shader::LightBlock& block = plan.block.lights[plan.lightSlots[light]];
    const bool sun = state.type == LightType::Directional;
    // Its unit is the range. Under a spot, xy / w runs from -0.5 to 0.5 across the cone.
    glm::mat4 fromLight(glm::mat3(sun ? 1 : block.inverseRange));
    if (state.type == LightType::Spot) {
        fromLight[2][3] = 2 * std::tan(block.halfAngle) * block.inverseRange;
        fromLight[3][3] = 0;
    }
    values.set("_LightColor0", glm::vec4(block.color, state.intensity));
    values.set("_WorldSpaceLightPos0", sun ? glm::vec4(-block.forward, 0) : glm::vec4(block.position, 1));
    values.set("_LightPositionRange", glm::vec4(block.position, block.inverseRange));
    values.set("_LightShadowData", glm::vec4(1 - block.shadowStrength, 0, 0, 0));
    values.set("unity_WorldToLight", fromLight * rigidInverse(state.worldFromLight));
    values.set("wr_Light",
               glm::vec4(plan.lightSlots[light], block.halfAngle, plan.block.lightCount - 1, block.coneCore));
    return values;
}

UniformValues lightArrayUniforms(const ViewPlan& plan, uint32_t darkSlots) {
    constexpr size_t count = 8;
    std::vector<shader::LightBlock> lights;
    for (int slot = 0; slot < plan.block.lightCount; ++slot) {
        if ((darkSlots >> slot & 1) == 0) lights.push_back(plan.block.lights[slot]);
    }
    std::ranges::stable_sort(lights, {}, &shader::LightBlock::isLocal);
    lights.resize(count, {.inverseRange = 1, .forward = {0, 0, 1}});

    const glm::mat4 viewFromWorld = flippedZ() * plan.camera.viewFromWorld;
    std::vector<glm::vec4> colors;
    std::vector<glm::vec4> positions;
    std::vector<glm::vec4> falloffs;
    std::vector<glm::vec4> axes;
    for (const shader::LightBlock& light : lights) {
        const float squared = light.inverseRange * light.inverseRange;
        const float rim = light.halfAngle > 0 ? std::cos(light.halfAngle) : -1;
        const float sharpness =
            light.halfAngle > 0 ? 1 / std::max(std::cos(light.coneCore * light.halfAngle) - rim, 1e-6f) : 1;
        colors.emplace_back(light.color, 1);
        axes.push_back(viewFromWorld * glm::vec4(-light.forward, 0));
        positions.push_back(light.isLocal != 0 ? viewFromWorld * glm::vec4(light.position, 1) : axes.back());
        falloffs.emplace_back(rim, sharpness, light.isLocal != 0 ? FALLOFF_CURVE * squared : 0, 1 / squared);
    }
    UniformValues values;
    values.set("unity_LightColor", std::move(colors));
    values.set("unity_LightPosition", std::move(positions));
    values.set("unity_LightAtten", std::move(falloffs));
    values.set("unity_SpotDirection", std::move(axes));
    return values;
}

void addProbeUniforms(const ViewPlan& plan, const DrawBatch& batch, UniformValues& values) {
    const shader::ProbeBlock probe = probeBlockOf(plan, batch);
    const bool boxed = (probeFlagsOf(plan, batch) & FLAG_BOXED) != 0;
    values.set("unity_SpecCube0_HDR", glm::vec4(probe.intensity, 1, 0, 0));
    values.set("unity_SpecCube0_ProbePosition", glm::vec4(probe.position, boxed ? 1 : 0));
    values.set("unity_SpecCube0_BoxMin", probe.low);
    values.set("unity_SpecCube0_BoxMax", probe.high);
}

void addProjectorUniforms(const ViewPlan& plan, int projector, UniformValues& values) {
    const shader::ProjectorBlock& block = plan.block.projectors[projector];
    const glm::mat4 cookieRows = glm::transpose(block.cookieFromWorld);
    values.set("wr_ProjectorFromWorld",
               glm::transpose(glm::mat4(cookieRows[0], cookieRows[1], block.reach, cookieRows[3])));
    values.set("wr_ProjectorClipFromWorld",
               glm::transpose(glm::mat4(block.reach, glm::vec4(0, 0, 0, 0.5), block.reach, glm::vec4(0, 0, 0, 1))));
}

UniformValues materialUniforms(const ShaderMaterialState& material, const ViewPlan& plan) {
    UniformValues values = propertyUniforms(material, plan.state->colorSpace);
    for (const auto& [name, value] : material.values) {
        if (value.camera) values.set(name, matrixOf(*value.camera, plan));
    }
    return values;
}

}  // namespace wavereel
