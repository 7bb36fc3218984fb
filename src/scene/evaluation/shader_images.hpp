#pragma once

#include "scene/state/shader_state.hpp"
#include "shaderlab/host/machine.hpp"

namespace wavereel {

/// A material's textures, sampled on the host as a device samples them. Cubes, and pictures that the renderer draws,
/// have their property's default colour.
class ShaderImages final : public shaderlab::HostTextures {
public:
    ShaderImages(const ShaderMaterialState& material, const shaderlab::Program& program, ColorSpace space);

    /// Whether the host has what the renderer would bind to this place in `Program::textures`.
    bool has(size_t slot) const { return slots_[slot].isKnown; }

    glm::vec4 sample(uint32_t image, uint32_t sampler, const glm::vec3& at, float level) const override;
    glm::vec4 fetch(uint32_t image, const glm::ivec3& texel, int level) const override;
    glm::ivec3 size(uint32_t image, int level) const override;

private:
    struct Slot {
        std::shared_ptr<const ImageStack> images;
        TextureKind kind = TextureKind::Flat;
        Color color{0};  ///< Without images.
        bool srgb = false;
        bool redInAlpha = false;
        bool isKnown = true;
        TextureSettings sampling;
    };

    glm::vec4 sampleLevel(uint32_t image, const TextureSettings& sampling, const glm::vec3& at, int level) const;

    std::vector<Slot> slots_;
};

}  // namespace wavereel
