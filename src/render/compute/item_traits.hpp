#pragma once

#include "render/compute/stage_function.hpp"
#include "render/plan/draw_item.hpp"

// What the compute rasteriser asks of an item.

namespace wavereel {

constexpr size_t groupsOf(size_t count, size_t group) {
    return (count + group - 1) / group;
}

inline bool isCutout(const DrawItem& item) {
    return item.constants[CONSTANT_BLEND] == BLEND_CUTOUT;
}

inline bool hasWaves(const DrawItem& item) {
    return item.constants[CONSTANT_WAVE_COUNT] > 0;
}

/// Whether its program's own stages are linked into the kernels.
inline bool isLinked(const DrawItem& item) {
    return !item.program->isInKernels;
}

inline bool hasVertexStage(const DrawItem& item) {
    return isLinked(item) && item.batch != nullptr;
}

/// Of a linked item.
inline const StageFunction& fragmentFunctionOf(const DrawItem& item) {
    return functionOf(item.program->code.stages.back());
}

/// Through all its copies.
size_t trianglesOf(const DrawItem& item);
size_t verticesOf(const DrawItem& item);

/// How many boxes each pixel reads to find its triangles, if the item is drawn in order.
double searchesOf(const DrawItem& item);

/// Its TRAIT_ bits.
uint32_t traitsOf(const DrawItem& item);

/// A target's items, as they are drawn. First come those of which the nearest triangle wins each sample, where that can
/// be told without running a linked stage: all their triangles may be drawn at once. The rest go one by one.
struct ItemOrder {
    std::vector<const DrawItem*> all;
    size_t unorderedCount = 0;
    std::span<const LayerGroup> layerGroups;  ///< Among the ordered ones.

    /// For a target with colour, where only the first `opaqueCount` may need no order.
    static ItemOrder ofColor(std::span<const DrawItem> items, size_t opaqueCount);

    /// For one without, where the order among items never matters.
    static ItemOrder ofDepth(std::span<const DrawItem> items);

    /// For one without depth, which looks through no boxes.
    static ItemOrder ofScreen(std::span<const DrawItem> items);

    std::span<const DrawItem* const> unordered() const { return std::span(all).first(unorderedCount); }
    std::span<const DrawItem* const> ordered() const { return std::span(all).subspan(unorderedCount); }
};

}  // namespace wavereel
