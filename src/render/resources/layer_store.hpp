#pragma once

#include "render/resources/bound_view.hpp"
#include "shaders/layers/layers.h"

namespace wavereel {

/// Room for the fragments of a layer group (shaders/layers/store.glsl). It holds one band of rows at a time, so its
/// size has a bound whatever the picture's. All groups share it.
class LayerStore {
public:
    /// Empties it. Call it outside `beginDrawing`.
    LayerStore(const BoundView& view, const LayerGroup& group);

    /// They cover the group's area, and each starts on the grid of `FLATTEN_SIDE`.
    std::span<const Region> bands() const { return bands_; }

    gpu::Descriptors descriptorsOf(const Region& band) const;

    /// The part of a band that an item may reach.
    Region areaOf(const DrawItem& item, const Region& band) const;

    /// What the item costs in one band.
    gpu::DrawCost costOf(const DrawItem& item, const Region& band) const;

    /// Of blending a pixel's fragments, in the operations of gpu/splitting.hpp.
    static constexpr double flatteningOperations = 3000;

private:
    const BoundView& view_;
    std::vector<Region> bands_;
    uint32_t planeLength_ = 0;
    gpu::Slice store_;
};

}  // namespace wavereel
