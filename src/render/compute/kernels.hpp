#pragma once

#include "render/plan/view_plan.hpp"

namespace wavereel {

inline bool isCutout(const DrawItem& item) {
    return item.constants[CONSTANT_BLEND] == BLEND_CUTOUT;
}

/// The pipelines of shaders/raster, each specialised for one kind of target and for an item.
class Kernels {
public:
    static Kernels forMaps() { return {}; }
    static Kernels forScene(const ViewPlan& plan);

    gpu::PipelineSpec clear() const;
    gpu::PipelineSpec displace(const DrawItem& item) const;
    gpu::PipelineSpec scan(const DrawItem& item) const;

    /// For a cutout, or without one for all that is not.
    gpu::PipelineSpec merge(const DrawItem* cutout) const;

    gpu::PipelineSpec classify(const ViewPlan& plan) const;
    gpu::PipelineSpec shade(const DrawItem& item) const;
    gpu::PipelineSpec measure() const;
    gpu::PipelineSpec blend(const DrawItem& item) const;
    gpu::PipelineSpec resolve(bool summed) const;

private:
    gpu::PipelineSpec specOf(const gpu::Program& kernel, gpu::Constants constants = {}, bool usesDepths = false) const;

    bool depthOnly_ = true;
    uint32_t samples_ = 1;
    uint32_t targetFormat_ = 0;
};

}  // namespace wavereel
