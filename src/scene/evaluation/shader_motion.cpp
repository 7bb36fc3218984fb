#include "scene/evaluation/shader_motion.hpp"

#include <fmt/format.h>
#include <glm/ext/matrix_transform.hpp>
#include <glm/matrix.hpp>

#include "assets/mesh/tangents.hpp"
#include "scene/evaluation/materials.hpp"
#include "scene/state/shader_inputs.hpp"
#include "scene/state/shader_passes.hpp"

namespace wavereel {

std::unique_ptr<ShaderMotion> ShaderMotion::of(const Scene& scene, const ShaderSettings& settings, Instant instant,
                                               std::shared_ptr<const Mesh> mesh, const glm::mat4& worldFromObject,
                                               const std::function<LensState()>& camera) {
    const ShaderMaterialState material = evaluateShaderSettings(settings, scene, instant);
    const shaderlab::Pass* pass = surfacePassOf(material);
    if (pass == nullptr) return nullptr;
    // The variant that loading has compiled.
    const ColorSpace space = scene.output.colorSpace;
    shaderlab::Variant variant{pass->mode->keywordsUnder({.shadowed = true}), space == ColorSpace::Gamma};
    variant.keywords.insert(material.keywords.begin(), material.keywords.end());
    auto motion = std::make_unique<ShaderMotion>(material, pass->program(variant), space, std::move(mesh));
    motion->bind(material, space, instant, worldFromObject, camera);
    return motion;
}

ShaderMotion::ShaderMotion(const ShaderMaterialState& material, const shaderlab::Program& program, ColorSpace space,
                           std::shared_ptr<const Mesh> mesh)
    : program_(program),
      mesh_(std::move(mesh)),
      images_(material, program, space),
      host_(program, images_, [this](uint32_t vertex) { return attributesOf(vertex); }) {
    if (host_.dependsOnAttribute(shaderlab::Attribute::Tangent)) tangents_ = tangentsOf(*mesh_);
    for (size_t slot = 0; slot < program.textures.size(); ++slot) {
        if (!images_.has(slot) && host_.dependsOnTexture(slot))
            unknowns_.push_back(fmt::format("the texture {}", program.textures[slot].name));
    }
    if (!host_.isComplete()) unknowns_.emplace_back("lighting or arithmetic that only a device has");
}

void ShaderMotion::bind(const ShaderMaterialState& material, ColorSpace space, Instant instant,
                        const glm::mat4& worldFromObject, const std::function<LensState()>& camera) {
    UniformValues values = propertyUniforms(material, space);
    addTimeUniforms(instant.time, values);

    // There is no projection, so that a position in clip space is one in the view's.
    constexpr std::array cameraNames{"_WorldSpaceCameraPos", "_ProjectionParams",   "unity_MatrixV",
                                     "unity_MatrixInvV",     "unity_CameraToWorld", "unity_WorldToCamera"};
    const bool seesCamera =
        std::ranges::any_of(cameraNames, [&](const char* name) { return host_.dependsOnUniform(name); });
    const LensState lens = seesCamera ? camera() : LensState();
    worldFromClip_ = glm::scale(lens.worldFromView, {1, 1, -1});
    addLensUniforms(lens, values);
    values.set("unity_MatrixV", glm::inverse(worldFromClip_));
    values.set("unity_MatrixInvV", worldFromClip_);
    values.set("wr_ClipFromView", glm::mat4(1));
    values.set("wr_ViewFromClip", glm::mat4(1));
    host_.setPass(glm::inverse(worldFromClip_), instant.copy);
    addMeshUniforms(mesh_->bounds, values);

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
    attributes[next++] = tangents_.empty() ? glm::vec4(0) : tangents_[vertex];
    attributes[next] = mesh.colors.empty() ? Color(1) : mesh.colors[vertex];
    return attributes;
}

std::optional<glm::vec3> ShaderMotion::pointOf(const glm::uvec3& vertices, const glm::vec3& weights) {
    const std::optional<glm::vec4> clip = host_.clipPosition(vertices, weights);
    if (!clip) return std::nullopt;
    const glm::vec3 point = worldFromClip_ * (*clip / clip->w);
    return std::isfinite(point.x + point.y + point.z) ? std::optional(point) : std::nullopt;
}

}  // namespace wavereel
