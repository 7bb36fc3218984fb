#include "scene/evaluation/shader_motion.hpp"

#include <fmt/format.h>
#include <glm/ext/matrix_transform.hpp>
#include <glm/matrix.hpp>

#include "assets/mesh/tangents.hpp"
#include "scene/description/shader_settings.hpp"
#include "scene/evaluation/materials.hpp"
#include "scene/state/projection.hpp"
#include "scene/state/shader_passes.hpp"

namespace wavereel {
namespace {

/// With its source, if that is drawn on the device.
std::string describeTexture(const ShaderMaterialState& material, const std::string& name) {
    if (const auto found = material.textures.find(name); found != material.textures.end()) {
        const ShaderTextureState& given = found->second;
        if (!given.camera.empty()) return fmt::format("the picture of the camera {} in {}", given.camera, name);
        if (given.images && given.images->front()->drawn)
            return fmt::format("{} in {}", given.images->front()->name, name);
    }
    return fmt::format("the texture {}", name);
}

}  // namespace

std::unique_ptr<ShaderMotion> ShaderMotion::of(const Scene& scene, const ShaderSettings& settings, Instant instant,
                                               std::shared_ptr<const Mesh> mesh, const glm::mat4& worldFromObject,
                                               const ShaderCamera& camera) {
    const ShaderMaterialState material = evaluateShaderSettings(settings, scene, instant);
    const shaderlab::Pass* pass = surfacePassOf(material);
    if (pass == nullptr) return nullptr;
    const ColorSpace space = scene.output.colorSpace;
    shaderlab::Variant variant{pass->mode->keywordsUnder({.shadowed = true}), space == ColorSpace::Gamma};
    variant.keywords.insert(material.keywords.begin(), material.keywords.end());
    auto motion = std::make_unique<ShaderMotion>(material, pass->program(variant), space, std::move(mesh));

    UniformValues values = propertyUniforms(material, space);
    addTimeUniforms(instant.time, values);
    addMeshUniforms(motion->mesh_->bounds, values);
    motion->setCamera(camera, scene.output.size, instant.copy, values);
    motion->bind(values, worldFromObject);
    motion->listUnknownUniforms(settings, values);
    return motion;
}

ShaderMotion::ShaderMotion(const ShaderMaterialState& material, const shaderlab::Program& program, ColorSpace space,
                           std::shared_ptr<const Mesh> mesh)
    : program_(program),
      mesh_(std::move(mesh)),
      images_(material, program, space),
      host_(program, images_, [this](uint32_t vertex) { return attributesOf(vertex); }) {
    if (host_.dependsOnAttribute(shaderlab::Attribute::Tangent)) tangents_ = sharedTangentsOf(mesh_);
    for (size_t slot = 0; slot < program.textures.size(); ++slot) {
        if (!images_.has(slot) && host_.dependsOnTexture(slot))
            unknowns_.push_back(describeTexture(material, program.textures[slot].name));
    }
    if (!host_.isComplete()) unknowns_.emplace_back("lighting or arithmetic that only a device has");
}

void ShaderMotion::setCamera(const ShaderCamera& camera, Size picture, int copy, UniformValues& values) {
    constexpr std::array cameraNames{"_WorldSpaceCameraPos", "_ProjectionParams",   "unity_MatrixV",
                                     "unity_MatrixInvV",     "unity_CameraToWorld", "unity_WorldToCamera",
                                     "wr_ClipFromView",      "wr_ViewFromClip"};
    const bool seesCamera =
        camera.isForScreen || host_.altersClipPosition() ||
        std::ranges::any_of(cameraNames, [&](const char* name) { return host_.dependsOnUniform(name); });
    // Clip space is then the world's, so that not even rounding ties a rider to the camera.
    if (!seesCamera) return host_.setPass(glm::mat4(1), copy);

    const LensState lens = camera.find();
    const glm::vec2 halfExtent =
        halfExtentOf(lens, static_cast<float>(picture.width) / static_cast<float>(picture.height));
    const glm::mat4 projection = projectionOf(lens, halfExtent);
    hasPerspective_ = lens.orthoSize == 0;
    worldFromClip_ = hasPerspective_ ? glm::scale(lens.worldFromView, glm::vec3(halfExtent, 1))
                                     : lens.worldFromView * glm::inverse(projection);
    addLensUniforms(lens, values);
    const glm::mat4 worldFromView = glm::scale(lens.worldFromView, {1, 1, -1});  // Unity's view space.
    const glm::mat4 clipFromView = glm::scale(projection, {1, 1, -1});
    values.set("unity_MatrixV", glm::inverse(worldFromView));
    values.set("unity_MatrixInvV", worldFromView);
    values.set("wr_ClipFromView", clipFromView);
    values.set("wr_ViewFromClip", glm::inverse(clipFromView));
    host_.setPass(clipFromView * glm::inverse(worldFromView), copy);
}

void ShaderMotion::listUnknownUniforms(const ShaderSettings& settings, const UniformValues& values) {
    constexpr std::array<std::string_view, 5> renderersOwn{"unity_", "_ScreenParams", "_ZBufferParams",
                                                           "_WorldSpaceLightPos0", "_LightColor0"};
    for (const std::shared_ptr<const shaderlab::Stage>& stage : program_.stages) {
        if (stage->kind == shaderlab::StageKind::Fragment) continue;
        for (const shaderlab::Uniform& uniform : stage->uniforms) {
            const auto begins = [&](std::string_view start) { return uniform.name.starts_with(start); };
            if (std::ranges::any_of(renderersOwn, begins) && values.find(uniform.name) == nullptr &&
                host_.dependsOnUniform(uniform.name))
                unknowns_.push_back(uniform.name);
        }
    }
    for (const ShaderValue& value : settings.values) {
        if (value.camera && host_.dependsOnUniform(value.name))
            unknowns_.push_back(fmt::format("the camera matrix {}", value.name));
    }
}

void ShaderMotion::bind(const UniformValues& values, const glm::mat4& worldFromObject) {
    const std::array placement = placementOf(worldFromObject);
    host_.bind(shaderlab::instancesBinding, std::as_bytes(std::span(placement)));
    for (const std::shared_ptr<const shaderlab::Stage>& stage : program_.stages) {
        if (stage->kind == shaderlab::StageKind::Fragment) continue;
        const std::vector<glm::vec4> block = uniformBlock(*stage, {&values});
        host_.bind(shaderlab::uniformsBinding(stage->kind), std::as_bytes(std::span(block)));
        for (const shaderlab::BufferLayout& layout : stage->buffers) {
            const std::string& name = program_.buffers[layout.binding - shaderlab::firstBufferBinding];
            host_.bind(layout.binding, bufferBytes(layout, name, values));
        }
    }
}

shaderlab::HostProgram::Attributes ShaderMotion::attributesOf(uint32_t vertex) const {
    const Mesh& mesh = *mesh_;
    shaderlab::HostProgram::Attributes attributes{glm::vec4(mesh.positions[vertex], 1),
                                                  glm::vec4(mesh.normals[vertex], 1)};
    auto next = static_cast<size_t>(shaderlab::Attribute::Uv);
    glm::vec2 uv(0);
    for (const std::vector<glm::vec2>* set : {&mesh.uvs, &mesh.uvs2, &mesh.uvs3, &mesh.uvs4}) {
        if (!set->empty()) uv = (*set)[vertex];
        attributes[next++] = glm::vec4(uv, 0, 1);
    }
    attributes[next++] = tangents_ ? (*tangents_)[vertex] : glm::vec4(0);
    attributes[next] = mesh.colors.empty() ? Color(1) : mesh.colors[vertex];
    return attributes;
}

std::optional<glm::vec3> ShaderMotion::pointOf(const glm::uvec3& vertices, const glm::vec3& weights) {
    const std::optional<glm::vec4> clip = host_.clipPosition(vertices, weights);
    if (!clip) return std::nullopt;
    const glm::vec3 point =
        worldFromClip_ * (hasPerspective_ ? glm::vec4(clip->x, clip->y, clip->w, 1) : *clip / clip->w);
    return std::isfinite(point.x + point.y + point.z) ? std::optional(point) : std::nullopt;
}

}  // namespace wavereel
