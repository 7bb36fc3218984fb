#pragma once

#include "gpu/physical_device.hpp"
#include "render/plan/view_plan.hpp"

namespace wavereel {

inline bool isCutout(const DrawItem& item) {
    return item.constants[CONSTANT_BLEND] == BLEND_CUTOUT;
}

/// The pipelines of shaders/raster, each specialised for one kind of target and for an item.
class Kernels {
public:
    /// The first thing that a device lacks to run them all; empty if there is none.
    static std::string lacks(const gpu::PhysicalDevice& device);

    Kernels() = default;                     ///< For depth maps.
    explicit Kernels(const ViewPlan& plan);  ///< For a view's samples.

    gpu::PipelineSpec clear() const { return specOf("clear.comp"); }
    gpu::PipelineSpec displace(const DrawItem& item) const;
    gpu::PipelineSpec scan(const DrawItem& item) const;

    /// For a cutout, or without one for all that is not.
    gpu::PipelineSpec merge(const DrawItem* cutout) const;

    gpu::PipelineSpec classify(const ViewPlan& plan) const;
    gpu::PipelineSpec shade(const DrawItem& item) const;
    gpu::PipelineSpec measure() const { return specOf("measure.comp"); }
    gpu::PipelineSpec blend(const DrawItem& item) const;
    gpu::PipelineSpec resolve(bool summed) const { return specOf(summed ? "resolve_sum.comp" : "resolve.comp"); }

private:
    /// `kernel` must be a literal.
    gpu::PipelineSpec specOf(std::string_view kernel, gpu::Constants constants = {}, bool usesDepths = false) const;

    bool depthOnly_ = true;
    uint32_t samples_ = 1;
    uint32_t targetFormat_ = 0;
};

}  // namespace wavereel
