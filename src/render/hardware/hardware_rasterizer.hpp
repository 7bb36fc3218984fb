#pragma once

#include "render/hardware/draws.hpp"
#include "render/resources/rasterizer.hpp"

namespace wavereel {

/// Draws with the device's own graphics pipeline.
class HardwareRasterizer final : public Rasterizer {
public:
    /// All that it will ask for while it draws this plan.
    static void listPipelines(const ViewPlan& plan, const RenderContext& context, gpu::PipelineList& list);

    explicit HardwareRasterizer(const BoundView& view) : view_(view) {}

    void drawMaps() override;
    void drawPass(const DrawPass& pass) override;
    void drawOpaque(const SamplePass& pass) override;
    void drawBlended(std::span<const DrawItem> items) override;
    void drawLayers(const LayerGroup& group) override;
    gpu::DeviceImage& resolve() override;
    void copyDepth(gpu::DeviceImage& picture) override;
    void accumulate(gpu::DeviceImage& sum, const shader::AccumulateBlock& share) override;

private:
    void pause();

    const BoundView& view_;
    gpu::Targets targets_;
    DrawTarget target_;
    shader::PassBlock block_{};
};

}  // namespace wavereel
