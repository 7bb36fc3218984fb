#pragma once

#include "render/resources/bound_view.hpp"
#include "shaders/post/output.h"

namespace wavereel {

/// A way to turn one view's items into samples. After the maps, each sample pass is `drawOpaque`, any number of
/// `drawBlended` and `drawLayers`, and then `resolve` or `accumulate`.
class Rasterizer {
public:
    virtual ~Rasterizer() = default;

    /// Leaves the atlas ready to be sampled.
    virtual void drawMaps() = 0;

    /// Its items must be bound.
    virtual void drawPass(const DrawPass& pass) = 0;

    /// Draws the plan's opaque items, and its sky or its clear colour wherever they leave a sample uncovered.
    virtual void drawOpaque(const SamplePass& pass) = 0;

    /// Draws over the samples, in order.
    virtual void drawBlended(std::span<const DrawItem> items) = 0;

    /// Draws over the samples, in each one's own depth order.
    virtual void drawLayers(const LayerGroup& group) = 0;

    /// The mean of each pixel's samples. If the plan has grabs, drawing may go on afterwards.
    virtual gpu::DeviceImage& resolve() = 0;

    /// The depth of each pixel's first sample, for a grab. It leaves `picture` ready to be sampled.
    virtual void copyDepth(gpu::DeviceImage& picture) = 0;

    /// Tone-maps each sample and adds its share to `sum`. With bloom, a second call adds their excess to another.
    virtual void accumulate(gpu::DeviceImage& sum, const shader::AccumulateBlock& share) = 0;
};

}  // namespace wavereel
