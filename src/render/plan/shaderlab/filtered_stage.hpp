#pragma once

#include <span>

#include "render/plan/draw_item.hpp"

namespace wavereel {

/// How a draw's fragment stage is to read its textures. The masks have a bit for each of
/// `shaderlab::Program::textures`.
struct Filtering {
    uint32_t images = 0;       ///< It is a 2D image from a file or a simulation, or an array of them.
    uint32_t anisotropic = 0;  ///< Its sampler is.
    bool multisampled = false;

    static Filtering of(std::span<const TextureBinding> textures, bool multisampled);
    auto operator<=>(const Filtering&) const = default;
};

/// A user's fragment stage, changed to read images as built-in materials do: with anisotropic taps, and with the inputs
/// that give their coordinates taken at the centroid. Derivatives still compare the centres of pixels.
/// The result's code is `stage`'s own if nothing changes, and otherwise lives as long as the process.
gpu::ShaderStage filteredStage(const gpu::ShaderStage& stage, const Filtering& filtering);

}  // namespace wavereel
