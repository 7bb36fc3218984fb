#include "render/compute/dispatcher.hpp"

#include <algorithm>

#include "core/regions.hpp"
#include "render/plan/layer_groups.hpp"
#include "render/plan/screen_area.hpp"
#include "render/resources/layer_store.hpp"

namespace wavereel {
namespace {

static_assert(ORDERED_SIDE * ORDERED_SIDE == SCAN_GROUP && ORDERED_SIDE == FLATTEN_SIDE);
static_assert(MOST_LARGE_PRIMITIVES == 4 * 32 * BIN_SIDE * BIN_SIDE, "a bin's thread keeps its share in four words");
static_assert(BAND_BINDING == LARGE_BINDING && STORE_BINDING == KEYS_BINDING);

// In the operations of gpu/splitting.hpp.
constexpr double perThread = 100;
constexpr double perPixelCovered = 100;

double setUpOperations(const DrawItem& item) {
    return static_cast<double>(trianglesOf(item)) * item.cost.perTriangle;
}

/// Each thread shades every triangle over its pixel, after a search through the boxes of their runs.
double orderedOperations(const DrawItem& item, const gpu::DrawCost& cost) {
    return (cost.pixels + cost.edgePixels) * (cost.perPixel + perPixelCovered) +
           searchesOf(item) * perPixelCovered * cost.area.width * cost.area.height;
}

double perThreadOf(Size threads, double operations) {
    return perThread + operations / static_cast<double>(std::max<size_t>(threads.area(), 1));
}

}  // namespace

void Dispatcher::listPipelines(const Kernels& kernels, const ItemOrder& items, gpu::PipelineList& list) {
    for (const DrawItem* item : items.all) {
        if (hasWaves(*item) || hasVertexStage(*item)) list.add(Kernels::shape(*item));
    }
    for (const DrawItem* item : items.unordered()) {
        list.add(kernels.scan(*item));
        if (isCutout(*item)) list.add(kernels.merge(item));
    }
    for (size_t index = items.unorderedCount; index < items.all.size(); ++index) {
        const DrawItem& item = *items.all[index];
        list.add(kernels.measure(item));
        if (isLayered(items.layerGroups, index)) {
            for (const gpu::PipelineSpec& kernel : {kernels.rank(item), kernels.keep(item), kernels.flatten()})
                list.add(kernel);
        } else {
            list.add(Kernels::extent());
            list.add(kernels.ordered(item));
        }
    }
}

Dispatcher::Dispatcher(const BoundView& view, const Kernels& targetKernels, Size size)
    : kernels(targetKernels),
      block{.size = {size.width, size.height}, .up = 1},
      view_(view),
      commands_(view.commands) {}

void Dispatcher::beginPass(const shader::PassBlock& pass) {
    block.clipFromWorld = pass.clipFromWorld;
    block.parameters = {pass.shadingShift, pass.ditherOrigin};
    descriptors.update(gpu::Descriptors().uniform(PASS_BINDING, commands_.stream(std::as_bytes(std::span(&pass, 1)))));
}

bool Dispatcher::shape(PlacedItems items) {
    for (const PlacedItem& placed : items) {
        if (!placed.needsShaping) continue;
        const DrawItem& item = *placed.item;
        const size_t vertices = verticesOf(item) / (isLinked(item) ? 1 : item.copyCount);
        bindShading(Kernels::shape(item), placed);
        runGroups(groupsOf(vertices, SCAN_GROUP), static_cast<double>(vertices) * item.cost.perTriangle);
    }
    return std::ranges::any_of(items, &PlacedItem::needsShaping);
}

void Dispatcher::scan(PlacedItems items) {
    for (const PlacedItem& placed : items) {
        const DrawItem& item = *placed.item;
        if (isCutout(item)) {
            bindShading(kernels.scan(item), placed);
        } else {
            bindGeometry(kernels.scan(item), placed);
        }
        const uint32_t targetTag = std::exchange(block.tag, tagOf(item));
        runGroups(groupsOf(trianglesOf(item), trianglesPerGroup(item)),
                  setUpOperations(item) + coverageOperations({&placed, 1}));
        block.tag = targetTag;
    }
}

bool Dispatcher::mergeCutouts(PlacedItems items) {
    bool any = false;
    for (const PlacedItem& placed : items) {
        const DrawItem& item = *placed.item;
        if (!isCutout(item)) continue;
        bindShading(kernels.merge(&item), placed);
        const uint32_t targetTag = std::exchange(block.tag, tagOf(item));
        runOverItem(item, {BIN_SIDE, BIN_SIDE}, item.cost.pixels * item.cost.perPixel);
        block.tag = targetTag;
        any = true;
    }
    return any;
}

/// A cutout's large primitives need its material, so they get a tag of their own; all others share their target's.
uint32_t Dispatcher::tagOf(const DrawItem& item) const {
    const auto batch = static_cast<uint32_t>(item.batch - view_.plan.draws.batches.data());
    return block.tag + (isCutout(item) ? (batch + 1) * MAX_TILES : 0);
}

void Dispatcher::measure(PlacedItems items) {
    for (const PlacedItem& placed : items) {
        bindGeometry(kernels.measure(*placed.item), placed);
        runGroups(groupsOf(trianglesOf(*placed.item), SCAN_GROUP), setUpOperations(*placed.item));
    }
}

void Dispatcher::findExtents(PlacedItems items) {
    for (const PlacedItem& placed : items) {
        bindGeometry(Kernels::extent(), placed);
        runGroups(1, static_cast<double>(trianglesOf(*placed.item)));
    }
}

void Dispatcher::drawInOrder(const PlacedItem& placed) {
    bindShading(kernels.ordered(*placed.item), placed);
    commands_.pushConstants(block);
    commands_.dispatchUpTo(placed.boxes, size(), {ORDERED_SIDE, ORDERED_SIDE},
                           orderedOperations(*placed.item, placed.item->cost) / static_cast<double>(size().area()));
}

bool Dispatcher::drawInBand(const gpu::PipelineSpec& kernel, const PlacedItem& placed, const LayerStore& store,
                            const Region& band) {
    const DrawItem& item = *placed.item;
    const Region area = store.areaOf(item, band);
    if (pixelsIn(area) == 0) return false;
    bindShading(kernel, placed);
    commands_.push(store.descriptorsOf(band));
    runOver(fromGridCorner(area, ORDERED_SIDE), {ORDERED_SIDE, ORDERED_SIDE},
            orderedOperations(item, store.costOf(item, band)));
    return true;
}

void Dispatcher::bind(const gpu::PipelineSpec& kernel) {
    view_.use(kernel);
    commands_.push(descriptors);
}

void Dispatcher::bindGeometry(const gpu::PipelineSpec& kernel, const PlacedItem& placed) {
    bind(kernel);
    commands_.push(placed.descriptors);
}

void Dispatcher::bindShading(const gpu::PipelineSpec& kernel, const PlacedItem& placed) {
    bindGeometry(kernel, placed);
    commands_.push(view_.descriptorsOf(*placed.item));
}

double Dispatcher::coverageOperations(PlacedItems items) {
    double pixels = 0;
    for (const PlacedItem& placed : items) pixels += placed.item->cost.pixels;
    return pixels * perPixelCovered;
}

void Dispatcher::runOver(const Region& area, Size group, double operations) {
    const Size threads{area.width, area.height};
    block.corner = {area.x, area.y};
    commands_.pushConstants(block);
    commands_.dispatch(threads, group, perThreadOf(threads, operations));
}

void Dispatcher::runOverTarget(Size group, double operations) {
    runOver({0, 0, block.size.x, block.size.y}, group, operations);
}

void Dispatcher::runOverItem(const DrawItem& item, Size group, double operations) {
    if (!item.batch->staysInBounds) return runOverTarget(group, operations);
    const Region area = screenAreaOf(*item.batch, block.clipFromWorld, size());
    runOver(fromGridCorner(area, BIN_SIDE), group, operations);  // Aligned rows are read in fewer transactions.
}

void Dispatcher::runGroups(size_t groups, double operations) {
    const size_t rows = groupsOf(groups, 65535);
    block.groupsPerRow = static_cast<uint32_t>(groupsOf(groups, rows));
    runOver({0, 0, static_cast<int>(block.groupsPerRow * SCAN_GROUP), static_cast<int>(rows)}, {SCAN_GROUP, 1},
            operations);
}

}  // namespace wavereel
