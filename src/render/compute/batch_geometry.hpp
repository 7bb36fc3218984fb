#pragma once

#include <map>
#include <vector>

#include "render/resources/bound_view.hpp"

namespace wavereel {

/// For each batch that is in view or in a map, one of its items; in the order of the batches.
std::vector<const DrawItem*> oneItemPerBatch(const ViewPlan& plan);

inline bool hasWaves(const DrawItem& item) {
    return item.constants[CONSTANT_WAVE_COUNT] > 0;
}

/// A view's batches as the compute kernels read them, for one submission.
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

inline size_t totalTriangles(const DrawBatch& batch) {
    return batch.object->mesh->triangleCount() * batch.copyCount;
}

/// A small batch's triangles are spread thinly over workgroups: they tend to be larger, and a workgroup draws its
/// middling ones in turn while most of the chip would stand idle.
uint32_t trianglesPerGroup(const DrawBatch& batch);

/// Pixels that a batch may reach: the first, and how many.
struct ScreenArea {
    glm::ivec2 corner{0};
    Size size;
};

ScreenArea screenAreaOf(const DrawBatch& batch, const glm::mat4& clipFromWorld, Size target);

}  // namespace wavereel
