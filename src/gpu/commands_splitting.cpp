// The part of `Commands` that keeps each submission within its budget.

#include <algorithm>

#include "core/regions.hpp"
#include "gpu/commands.hpp"

namespace wavereel::gpu {
namespace {

Region regionOf(const VkViewport& viewport) {
    return {static_cast<int>(viewport.x), static_cast<int>(std::min(viewport.y, viewport.y + viewport.height)),
            static_cast<int>(viewport.width), static_cast<int>(std::abs(viewport.height))};
}

}  // namespace

void Commands::draw(const DrawRange& whole, const Slice& indices, const DrawCost& cost,
                    const std::function<void(const DrawRange&)>& prepare) {
    const auto record = [&](const DrawRange& range) {
        if (prepare) prepare(range);
        if (indices.buffer == nullptr) {
            vkCmdDraw(buffer(), 3 * range.triangles, range.copies, 3 * range.firstTriangle, range.firstCopy);
            return;
        }
        vkCmdBindIndexBuffer(buffer(), indices.buffer, indices.offset, VK_INDEX_TYPE_UINT32);
        vkCmdDrawIndexed(buffer(), 3 * range.triangles, range.copies, 3 * range.firstTriangle, 0, range.firstCopy);
    };
    if (const double total = cost.total(whole.count()); total <= budget_.operations) {
        spend(total);
        return record(whole);
    }
    const Region all = bound_.scissor;
    const Region viewport = regionOf(bound_.viewport);
    DrawPieces pieces = splitDraw(whole, cost, {viewport.width, viewport.height}, budget_);
    for (Region& tile : pieces.tiles)
        tile = sharedPart({viewport.x + tile.x, viewport.y + tile.y, tile.width, tile.height}, all);
    std::erase_if(pieces.tiles, [](const Region& tile) { return tile.width <= 0 || tile.height <= 0; });
    for (const DrawRange& range : pieces.ranges) {
        recordTiles(pieces.tiles, pieces.operations, [&](const Region& tile) {
            setScissor(tile);
            record(range);
        });
    }
    setScissor(all);
}

void Commands::dispatch(Size threads, Size group, double perThread) {
    const Size groups{(threads.width + group.width - 1) / group.width,
                      (threads.height + group.height - 1) / group.height};
    const auto groupThreads = static_cast<double>(group.area());
    const double total = perThread * groupThreads * static_cast<double>(groups.area());
    if (groups.area() == 0) return;
    if (total <= budget_.operations) {
        spend(total);
        return vkCmdDispatch(buffer(), groups.width, groups.height, 1);
    }
    const std::vector<Region> tiles =
        scatteredTiles(groups, std::max(budget_.operations / perThread, budget_.leastThreads) / groupThreads);
    recordTiles(tiles, total / static_cast<double>(tiles.size()), [&](const Region& tile) {
        vkCmdDispatchBase(buffer(), tile.x, tile.y, 0, tile.width, tile.height, 1);
    });
}

void Commands::dispatchUpTo(const Slice& groups, Size threads, Size group, double perThread) {
    const double total = perThread * static_cast<double>(threads.area());
    if (total > budget_.operations) return dispatch(threads, group, perThread);
    spend(total);
    vkCmdDispatchIndirect(buffer(), groups.buffer, groups.offset);
}

// An estimate is an upper bound for a slow card, and often a hundred times too high. So where there are many tiles,
// submissions are timed, and each takes up to twice the tiles of the last. The tiles so far are a sample of the rest:
// a costly patch that all of them missed is small, and gets only a tile or two of the next submission.
void Commands::recordTiles(std::span<const Region> tiles, double each,
                           const std::function<void(const Region&)>& record) {
    constexpr size_t mostUntimed = 4;
    if (tiles.size() <= mostUntimed) {
        for (const Region& tile : tiles) {
            spend(each);
            record(tile);
        }
        return;
    }
    const auto run = [&] {
        double seconds = 0;
        interrupt([&] { seconds = submissions_.runAndGoOn(); });
        return seconds;
    };
    run();  // Earlier work, of other frames too, must not be timed.
    for (size_t count = 1; !tiles.empty();) {
        count = std::min(count, tiles.size());
        for (const Region& tile : tiles.first(count)) record(tile);
        tiles = tiles.subspan(count);
        count = budget_.tilesAfter(count, run());
    }
}

void Commands::endPass() {
    if (submissions_.count() > 0 && spent_ > 0) interrupt([&] { submissions_.submitAndGoOn(); });
}

void Commands::makeRoom(double operations) {
    const bool mayStop = !drawing_ || targets_.keepSamples;
    if (spent_ > 0 && spent_ + operations > budget_.operations && mayStop)
        interrupt([&] { submissions_.submitAndGoOn(); });
}

void Commands::spend(double operations) {
    makeRoom(operations);
    spent_ += operations;
}

/// Barriers reach across submissions, but nothing that is bound does.
void Commands::interrupt(const std::function<void()>& submit) {
    const bool wasDrawing = drawing_;
    const Bound was = bound_;
    if (wasDrawing) endDrawing();
    submit();
    spent_ = 0;
    bound_ = {};

    if (wasDrawing) {
        targets_.clearColor.reset();
        targets_.clearDepth = false;
        beginRendering();
        applyViewport(was.viewport);
        setScissor(was.scissor);
    }
    if (was.pipeline == nullptr) return;
    bind(*was.pipeline, was.dynamic.value_or(DynamicState{}));
    if (was.set != nullptr) bindSet(was.set);
    push(was.pushed);
    if (was.constantBytes > 0) pushBytes(std::span(was.constants).first(was.constantBytes));
    if (wasDrawing && was.streamCount > 0) bindVertices(std::span(was.streams).first(was.streamCount));
}

}  // namespace wavereel::gpu
