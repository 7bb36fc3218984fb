#pragma once

#include <map>
#include <vector>

#include "render/compute/item_traits.hpp"
#include "render/resources/bound_view.hpp"

namespace wavereel {

/// An item as the kernels read it.
struct PlacedItem {
    const DrawItem* item = nullptr;
    gpu::Descriptors descriptors;  ///< Its numbers, mesh and shape, and any boxes.
    bool needsShaping = false;     ///< Its shape is not there until its waves or its vertex stage have run.
    gpu::Slice boxes;              ///< If it is drawn in order.
};

/// Finds room for a view's items, for one frame.
class ItemGeometry {
public:
    /// The most that a target's buffer holds for an item, in its shape and in its boxes.
    static size_t shapeBytes(const DrawItem& item);
    static size_t boxBytes(const DrawItem& item);

    explicit ItemGeometry(const BoundView& view) : view_(view) {}

    /// The items of one target, which must be bound. Their triangles are numbered in this order. All items with the
    /// same waves on the same mesh share a shape, so the first must be shaped before the others are drawn.
    std::vector<PlacedItem> place(const ItemOrder& items);

private:
    PlacedItem place(const DrawItem& item, uint32_t firstId, const gpu::Slice& outputs);

    const BoundView& view_;
    std::map<std::pair<const DeviceMesh*, const Resources*>, gpu::Slice> displaced_;
    int targets_ = 0;
};

/// A small item's triangles are spread thinly over workgroups: they tend to be larger, and a workgroup draws its
/// middling ones in turn while most of the chip would stand idle.
uint32_t trianglesPerGroup(const DrawItem& item);

}  // namespace wavereel
