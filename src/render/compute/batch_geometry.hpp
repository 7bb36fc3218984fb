#pragma once

#include <map>
#include <vector>

#include "render/plan/screen_area.hpp"
#include "render/resources/bound_view.hpp"

namespace wavereel {

/// For each batch that is in view or in a map, one of its items; in the order of the batches.
std::vector<const DrawItem*> oneItemPerBatch(const ViewPlan& plan);

inline bool hasWaves(const DrawItem& item) {
    return item.constants[CONSTANT_WAVE_COUNT] > 0;
}

/// A view's batches as the compute kernels read them, for one frame.
class BatchGeometry {
public:
    explicit BatchGeometry(const BoundView& view);

    /// Its numbers, mesh and shape.
    const gpu::Descriptors& of(const DrawItem& item) const { return descriptors_.at(item.batch); }

    /// An item for each mesh with waves, which displace.comp has to run over before anything else reads it.
    const std::vector<const DrawItem*>& displaced() const { return displaced_; }

private:
    std::map<const DrawBatch*, gpu::Descriptors> descriptors_;
    std::vector<const DrawItem*> displaced_;
};

/// A small batch's triangles are spread thinly over workgroups: they tend to be larger, and a workgroup draws its
/// middling ones in turn while most of the chip would stand idle.
uint32_t trianglesPerGroup(const DrawBatch& batch);

}  // namespace wavereel
