#pragma once

#include "render/compute/sample_target.hpp"
#include "render/resources/rasterizer.hpp"

namespace wavereel {

/// Draws with compute shaders alone (shaders/raster/), giving the hardware's picture. No item may have an obstacle.
class ComputeRasterizer final : public Rasterizer {
public:
    /// All that it will ask for while it draws this plan.
    static void listPipelines(const ViewPlan& plan, gpu::PipelineList& list);

    explicit ComputeRasterizer(const BoundView& view) : view_(view), geometry_(view) {}

    void drawMaps() override;
    void drawPass(const DrawPass& pass) override;
    void drawOpaque(const SamplePass& pass) override;
    void drawBlended(std::span<const DrawItem> items) override;
    void drawLayers(const LayerGroup& group) override;
    gpu::DeviceImage& resolve() override;
    void copyDepth(gpu::DeviceImage& picture) override;
    void accumulate(gpu::DeviceImage& sum, const shader::AccumulateBlock& share) override;

private:
    const BoundView& view_;
    ItemGeometry geometry_;
    std::optional<SampleTarget> scene_;
};

}  // namespace wavereel
