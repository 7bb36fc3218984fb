#pragma once

#include "gpu/physical_device.hpp"
#include "render/plan/view_plan.hpp"

namespace wavereel {

/// The pipelines of shaders/raster, each specialised for one kind of target and for an item. Those that shade have the
/// item's own stage linked in, unless it is of a built-in material. Any thread may call anything.
class Kernels {
public:
    /// The first thing that a device lacks to run them for built-in materials; empty if there is none.
    static std::string lacks(const gpu::PhysicalDevice& device);

    /// Likewise, to run them with this program's stages.
    static std::string lacks(const gpu::PhysicalDevice& device, const gpu::Program& linked);

    Kernels() = default;  ///< For a target of depths alone.
    Kernels(VkFormat color, int samples, bool packsShorts = false);

    bool hasColor() const { return hasColor_; }

    gpu::PipelineSpec clear() const { return specOf(programOf("clear.comp")); }

    /// For the waves of a built-in material, or for a vertex stage.
    static gpu::PipelineSpec shape(const DrawItem& item);

    gpu::PipelineSpec scan(const DrawItem& item) const;

    /// For a cutout, or without one for all that is not.
    gpu::PipelineSpec merge(const DrawItem* cutout) const;

    gpu::PipelineSpec classify(const DrawItem* sky, bool keepsDepths) const;
    gpu::PipelineSpec shade(const DrawItem& item) const;
    gpu::PipelineSpec measure(const DrawItem& item) const;
    static gpu::PipelineSpec extent() { return {&programOf("extent.comp")}; }
    gpu::PipelineSpec ordered(const DrawItem& item) const;
    gpu::PipelineSpec rank(const DrawItem& item) const;
    gpu::PipelineSpec keep(const DrawItem& item) const;
    gpu::PipelineSpec flatten() const { return specOf(programOf("layers.comp")); }
    gpu::PipelineSpec screen(const DrawItem& item) const;
    gpu::PipelineSpec resolve() const { return specOf(programOf("resolve.comp")); }
    gpu::PipelineSpec accumulate(const ViewPlan& plan, bool sumsExcess) const;
    gpu::PipelineSpec resolveDepth() const;

private:
    /// `kernel` must be a literal.
    static const gpu::Program& programOf(std::string_view kernel);

    gpu::PipelineSpec specOf(const gpu::Program& program, gpu::Constants constants = {}, uint32_t traits = 0) const;

    bool hasColor_ = false;
    uint32_t samples_ = 1;
    uint32_t targetFormat_ = 0;
    bool packsShorts_ = false;
};

}  // namespace wavereel
