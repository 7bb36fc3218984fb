#pragma once

#include "render/compute/batch_geometry.hpp"
#include "render/compute/kernels.hpp"
#include "render/resources/rasterizer.hpp"
#include "shaders/raster/raster.h"

namespace wavereel {

/// Draws with compute shaders alone (shaders/raster/), giving the hardware's picture. Every item's program must run in
/// compute.
class ComputeRasterizer final : public Rasterizer {
public:
    /// The first thing that a device lacks for this view's buffers and picture; empty if there is none.
    static std::string lacks(const gpu::PhysicalDevice& device, const ViewPlan& plan);

    /// All that it will ask for while it draws this plan.
    static void listPipelines(const ViewPlan& plan, gpu::PipelineList& list);

    explicit ComputeRasterizer(const BoundView& view) : view_(view), commands_(view.commands), geometry_(view) {}

    void drawMaps() override;
    void drawOpaque(const SamplePass& pass) override;
    void drawBlended(std::span<const DrawItem> items) override;
    gpu::DeviceImage& resolve() override;
    void accumulate(gpu::DeviceImage& sum, const shader::AccumulateBlock& share) override;

private:
    gpu::Slice buffer(const char* name, size_t bytes) const;
    uint32_t tagOf(const DrawItem& item, uint32_t targetTag) const;

    void bind(const gpu::PipelineSpec& kernel, const DrawItem* item = nullptr);
    // `operations` are those of all the threads together, beyond what any thread takes.
    void runOver(const Region& area, Size group, double operations = 0);
    void runOverTarget(Size group, double operations = 0);
    void runOverItem(const DrawItem& item, Size group, double operations);
    void runGroups(size_t groups, double operations);

    void scan(std::span<const DrawItem> items, uint32_t targetTag);
    bool mergeCutouts(std::span<const DrawItem> items, uint32_t targetTag);
    void resolveInto(gpu::DeviceImage& picture, bool summed, const shader::AccumulateBlock& share);

    const BoundView& view_;
    gpu::Commands& commands_;
    BatchGeometry geometry_;

    // Of the target being drawn.
    Kernels kernels_;
    gpu::Descriptors descriptors_;
    shader::RasterBlock block_{};
};

}  // namespace wavereel
