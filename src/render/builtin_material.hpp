#pragma once

#include <array>

#include "gpu/pipelines.hpp"
#include "render/plan/sampling.hpp"
#include "render/plan/view_plan.hpp"

// A built-in material in the shaders' terms. Both rasterisers draw from these.

namespace wavereel {

struct TextureSlot {
    const TextureState* state = nullptr;  ///< Null if the material leaves the slot empty.
    bool isColor = false;                 ///< Otherwise data, which is never decoded.
    bool premultiplied = false;
};

std::array<TextureSlot, SLOT_COUNT> textureSlotsOf(const MaterialState& material);

shader::MaterialBlock materialBlockOf(const MaterialState& material, ColorSpace space);

/// How a batch is drawn in one pass.
struct DrawState {
    Variant variant{};
    Cull cull = Cull::None;
    bool writesDepth = true;

    uint32_t blend() const { return variant[CONSTANT_BLEND]; }
    bool blends() const { return blend() > BLEND_CUTOUT; }
};

/// In a view that shows data, every batch is solid.
DrawState colorDrawState(const ViewPlan& plan, const DrawBatch& batch, const SamplePass& pass);

/// For depth maps: both sides, with the holes of a cutout or alpha material.
DrawState depthDrawState(const DrawBatch& batch);

/// The fixed-function twin of what shaders/shade.glsl expects, for a BLEND_ mode.
gpu::BlendState blendStateOf(uint32_t blend);

}  // namespace wavereel
