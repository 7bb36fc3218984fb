#include "render/plan/shaderlab/uniforms.hpp"

#include <algorithm>
#include <cstring>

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

glm::vec4 storedAs(const shaderlab::Uniform& uniform, const glm::vec4& value) {
    return uniform.integer ? glm::intBitsToFloat(glm::ivec4(glm::clamp(value, -2e9f, 2e9f))) : value;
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
    values.set("_WorldSpaceCameraPos", glm::vec4(camera.position(), 1));
    values.set("_ProjectionParams", glm::vec4(1, lens.near, lens.far, 1 / lens.far));
    values.set("_ScreenParams", glm::vec4(size, 1.0f + 1.0f / size));
    values.set("_ZBufferParams", glm::vec4(span, 1, span / lens.far, 1 / lens.far));
    values.set("unity_OrthoParams", glm::vec4(camera.halfExtent, 0, camera.parallel() ? 1 : 0));
    values.set("wr_PlainDepth", camera.plainDepth());
    values.set("wr_PlainTerms", glm::vec4(camera.plainProjection()[3][2], -camera.plainProjection()[2][2], 0, 0));
    values.set("unity_CameraProjection", projection);
    values.set("unity_CameraInvProjection", preciseInverse(projection));
    values.set("unity_CameraToWorld", lens.worldFromView);
    values.set("unity_WorldToCamera", camera.viewFromWorld);
    values.set("unity_CameraWorldClipPlanes", clipPlanesOf(camera));
}

}  // namespace

void UniformValues::setTextureSize(const std::string& name, Size size) {
    const glm::vec2 texels(size.width, size.height);
    set(name + "_TexelSize", glm::vec4(1.0f / texels, texels));
}

const std::vector<glm::vec4>* UniformValues::find(const std::string& name) const {
    const auto found = rows_.find(name);
    return found == rows_.end() ? nullptr : &found->second;
}

BufferBinding packUniforms(const shaderlab::Stage& stage, std::initializer_list<const UniformValues*> layers) {
    std::vector<glm::vec4> block(stage.uniformBytes / sizeof(glm::vec4) + 1, glm::vec4(0));
    for (const shaderlab::Uniform& uniform : stage.uniforms) {
        const std::vector<glm::vec4>* rows = nullptr;
        for (const UniformValues* layer : layers) {
            if (rows == nullptr && layer != nullptr) rows = layer->find(uniform.name);
        }
        glm::vec4* target = &block[uniform.offset / sizeof(glm::vec4)];
        if (rows == nullptr) {
            // A texture that is left alone is neither tiled nor scaled.
            if (uniform.name.ends_with("_ST") || uniform.name.ends_with("_HDR")) *target = {1, 1, 0, 0};
            continue;
        }
        const size_t givenRows = uniform.rows > 1 ? 4 : 1;
        for (size_t element = 0; element < std::min<size_t>(uniform.count, rows->size() / givenRows); ++element) {
            for (size_t row = 0; row < uniform.rows; ++row) {
                *target++ = storedAs(uniform, (*rows)[element * givenRows + row]);
            }
        }
    }
    return {shaderlab::uniformsBinding(stage.kind), bufferOf<glm::vec4>(block)};
}

BufferBinding packBuffer(const shaderlab::BufferLayout& layout, const std::string& name, const UniformValues& values) {
    std::vector<std::byte> bytes(layout.stride);
    for (const shaderlab::Uniform& field : layout.fields) {
        const std::vector<glm::vec4>* rows = values.find(field.name.empty() ? name : name + "." + field.name);
        const size_t count = rows != nullptr ? rows->size() / field.rows : 0;
        bytes.resize(std::max(bytes.size(), count * layout.stride));
        for (size_t row = 0; row < count * field.rows; ++row) {
            const glm::vec4 value = storedAs(field, (*rows)[row]);
            const size_t offset =
                row / field.rows * layout.stride + field.offset + row % field.rows * sizeof(glm::vec4);
            std::memcpy(&bytes[offset], &value, field.width * sizeof(float));
        }
    }
    return {layout.binding, std::make_shared<const std::vector<std::byte>>(std::move(bytes)), true};
}

UniformValues sceneUniforms(const ViewPlan& plan) {
    UniformValues values;
    const double time = plan.state->time;
    const glm::dvec4 angles = time * glm::dvec4(0.125, 0.25, 0.5, 1);
    values.set("_Time", glm::vec4(time / 20, time, 2 * time, 3 * time));
    values.set("_SinTime", glm::vec4(glm::sin(angles)));
    values.set("_CosTime", glm::vec4(glm::cos(angles)));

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
    UniformValues values;
    const auto decoded = [&](const glm::vec4& row, bool srgb) {
        return srgb ? toWorkingSpace(row, plan.state->colorSpace) : row;
    };
    for (const auto* properties : {&material.shader->borrowedProperties, &material.shader->properties}) {
        for (const shaderlab::Property& property : *properties)
            values.set(property.name, decoded(property.value, property.srgb));
    }
    for (const auto& [name, value] : material.values) {
        std::vector<glm::vec4> rows = value.rows;
        for (glm::vec4& row : rows) row = decoded(row, value.srgb);
        values.set(name, std::move(rows));
        if (value.camera) values.set(name, matrixOf(*value.camera, plan));
    }
    for (const auto& [name, texture] : material.textures) {
        values.set(name + "_ST", texture.tilingAndOffset);
        if (texture.images) values.setTextureSize(name, texture.images->front()->image.size);
    }
    return values;
}

}  // namespace wavereel
