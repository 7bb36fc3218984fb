#pragma once

#include "scene/evaluation/moving_surface.hpp"
#include "scene/evaluation/shader_images.hpp"
#include "scene/state/shader_inputs.hpp"
#include "shaderlab/host/host_program.hpp"

namespace wavereel {

/// Where a ShaderLab material draws one copy of a mesh at one instant. It runs the pass's own SPIR-V on the host, so
/// the answer needs no device and is the same with any. For one thread.
class ShaderMotion {
public:
    /// Null if the material draws no surface.
    static std::unique_ptr<ShaderMotion> of(const Scene& scene, const ShaderSettings& settings, Instant instant,
                                            std::shared_ptr<const Mesh> mesh, const glm::mat4& worldFromObject,
                                            const ShaderCamera& camera);

    ShaderMotion(const ShaderMaterialState& material, const shaderlab::Program& program, ColorSpace space,
                 std::shared_ptr<const Mesh> mesh);
    ShaderMotion(const ShaderMotion&) = delete;
    ShaderMotion& operator=(const ShaderMotion&) = delete;

    /// In the world, as `HostProgram::clipPosition` gives it. Nothing if it is not finite either.
    std::optional<glm::vec3> pointOf(const glm::uvec3& vertices, const glm::vec3& weights);

    /// What moves the surface and is known only on a device, in words for a message.
    const std::vector<std::string>& unknowns() const { return unknowns_; }

private:
    void setCamera(const ShaderCamera& camera, Size picture, int copy, UniformValues& values);
    void bind(const UniformValues& values, const glm::mat4& worldFromObject);
    void listUnknownUniforms(const ShaderSettings& settings, const UniformValues& values);
    shaderlab::HostProgram::Attributes attributesOf(uint32_t vertex) const;

    const shaderlab::Program& program_;
    std::shared_ptr<const Mesh> mesh_;
    std::shared_ptr<const std::vector<glm::vec4>> tangents_;  ///< Null if they have no say.
    ShaderImages images_;
    shaderlab::HostProgram host_;
    glm::mat4 worldFromClip_{1};
    bool hasPerspective_ = false;  ///< Then `worldFromClip_` takes x, y, w and 1, since shaders meddle with z.
    std::vector<std::string> unknowns_;
};

}  // namespace wavereel
