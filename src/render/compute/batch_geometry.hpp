#pragma once

#include <map>
#include <vector>

#include "render/bound_view.hpp"

namespace wavereel {

/// A view's batches as the compute kernels read them, for one submission.
class BatchGeometry {
public:
    /// A mesh with waves, which displace.comp has to run over before anything else reads it.
    struct Displacement {
        uint32_t batch;  ///< The first that draws it.
        size_t vertexCount;
    };

    BatchGeometry(RenderContext& context, gpu::Commands& commands, const BoundView& view);

    /// Its numbers, mesh and shape. Only for a batch that is in view or in a map.
    const gpu::Descriptors& of(uint32_t batch) const { return descriptors_.at(batch); }

    const std::vector<Displacement>& displacements() const { return displacements_; }

private:
    std::map<uint32_t, gpu::Descriptors> descriptors_;
    std::vector<Displacement> displacements_;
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
