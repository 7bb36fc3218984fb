#pragma once

#include "render/compute/item_geometry.hpp"
#include "render/compute/kernels.hpp"
#include "shaders/raster/raster.h"

namespace wavereel {

class LayerStore;
using PlacedItems = std::span<const PlacedItem>;

/// Runs kernels for one target. It puts no barrier between steps, so that those of several targets can run at once.
class Dispatcher {
public:
    /// All that `shape`, `scan` and `mergeCutouts` ask for of the unordered items, and the other steps of the rest.
    static void listPipelines(const Kernels& kernels, const ItemOrder& items, gpu::PipelineList& list);

    Dispatcher(const BoundView& view, const Kernels& targetKernels, Size size);

    /// Before any step.
    void beginPass(const shader::PassBlock& pass);

    /// Runs waves and vertex stages. Returns whether there were any.
    bool shape(PlacedItems items);

    /// Draws their small primitives, and lists the large ones.
    void scan(PlacedItems items);

    /// Draws the large primitives of those that are cutouts. Returns whether there were any.
    bool mergeCutouts(PlacedItems items);

    // The three steps of items that are drawn in order.
    void measure(PlacedItems items);
    void findExtents(PlacedItems items);
    void drawInOrder(const PlacedItem& placed);

    /// In place of the last two, for one drawing of a layer group's item. Returns whether it may reach the band.
    bool drawInBand(const gpu::PipelineSpec& kernel, const PlacedItem& placed, const LayerStore& store,
                    const Region& band);

    /// With the item's geometry alone, or also with all that its shaders read.
    void bind(const gpu::PipelineSpec& kernel);
    void bindGeometry(const gpu::PipelineSpec& kernel, const PlacedItem& placed);
    void bindShading(const gpu::PipelineSpec& kernel, const PlacedItem& placed);

    // `operations` are those of all the threads together, beyond what any thread takes.
    void runOver(const Region& area, Size group, double operations = 0);
    void runOverTarget(Size group, double operations = 0);
    void runOverItem(const DrawItem& item, Size group, double operations);

    /// Of finding which samples they cover.
    static double coverageOperations(PlacedItems items);

    const Kernels kernels;
    gpu::Descriptors descriptors;  ///< The target's, for every kernel.
    shader::RasterBlock block;     ///< Its tag is the target's.

private:
    Size size() const { return {block.size.x, block.size.y}; }
    uint32_t tagOf(const DrawItem& item) const;
    void runGroups(size_t groups, double operations);

    const BoundView& view_;
    gpu::Commands& commands_;
};

/// The list of large primitives, and its start, which must be zeros before a scan.
constexpr size_t largeIndexBytes = 16 + size_t{2} * STRIPS * MOST_LARGE_PRIMITIVES / 8;
constexpr size_t largeListBytes = largeIndexBytes + size_t{MOST_LARGE_PRIMITIVES} * LARGE_PRIMITIVE_BYTES;

}  // namespace wavereel
