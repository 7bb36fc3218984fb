#pragma once

#include "render/plan/view_plan.hpp"
#include "scene/state/shader_state.hpp"

// The images that ShaderLab programs sample.

namespace wavereel {

/// A normal map that has no alpha of its own gets x there, which is where shaders for Unity's desktop formats read it.
StoredTexture givenTexture(const std::shared_ptr<const ImageStack>& images, shaderlab::TextureKind kind, bool srgb,
                           bool normalMap);

/// "white", "black", "red" or "bump"; grey for any other name.
SolidTexture defaultTexture(std::string_view name, shaderlab::TextureKind kind, ColorSpace space);

/// The tables that Unity offers under this slot's name, if it is one of them.
std::optional<TextureBinding> lookupTable(const shaderlab::TextureSlot& slot, bool underSpot);

/// Unity reads a free-standing sampler's state from words in its name.
gpu::SamplerSpec samplerNamed(const std::string& name);

}  // namespace wavereel
