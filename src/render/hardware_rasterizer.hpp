#pragma once

#include "render/builtin_material.hpp"
#include "render/rasterizer.hpp"

namespace wavereel {

/// Draws with the device's own graphics pipeline.
class HardwareRasterizer final : public Rasterizer {
public:
    explicit HardwareRasterizer(RenderContext& context);

    BoundView drawMaps(gpu::Commands& commands, const ViewPlan& plan) override;
    gpu::DeviceImage& drawColor(gpu::Commands& commands, const BoundView& view, const SamplePass& pass,
                                PassOrder order) override;

private:
    /// The pipeline of a built-in material, but for its shaders.
    gpu::GraphicsSpec specOf(const BoundView& view, const DrawBatch& batch, const DrawState& state,
                             const gpu::TargetFormats& formats) const;
    void drawBatch(gpu::Commands& commands, const BoundView& view, const DrawBatch& batch,
                   const gpu::GraphicsSpec& spec, const shader::PassBlock& block);

    void drawTile(gpu::Commands& commands, const BoundView& view, const Tile& tile, const gpu::TargetFormats& formats);
    void drawSky(gpu::Commands& commands, const BoundView& view, const gpu::TargetFormats& formats);
    void drawObjects(gpu::Commands& commands, const BoundView& view, const SamplePass& pass,
                     const gpu::TargetFormats& formats);

    RenderContext& context_;
    const gpu::Layout& layout_;
};

}  // namespace wavereel
