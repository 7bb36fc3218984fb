#include "gpu/splitting.hpp"

#include <algorithm>

#include <gtest/gtest.h>

namespace wavereel::test {
namespace {

bool coverEachCellOnce(const std::vector<Region>& tiles, Size grid) {
    std::vector<int> counts(grid.area());
    for (const Region& tile : tiles) {
        if (tile.width <= 0 || tile.height <= 0 || clipped(tile, grid) != tile) return false;
        for (int cell = 0; cell < tile.width * tile.height; ++cell)
            ++counts[(tile.y + cell / tile.width) * grid.width + tile.x + cell % tile.width];
    }
    return std::ranges::count(counts, 1) == std::ssize(counts);
}

bool drawEachTriangleInOrder(const std::vector<gpu::DrawRange>& ranges, const gpu::DrawRange& whole) {
    double drawn = 0;
    for (const gpu::DrawRange& range : ranges) {
        const double start =
            static_cast<double>(range.firstCopy - whole.firstCopy) * whole.triangles + range.firstTriangle;
        if (start != drawn || (range.copies > 1 && range.triangles != whole.triangles)) return false;
        drawn += range.count();
    }
    return drawn == whole.count();
}

TEST(Splitting, TilesCoverTheGridWithinTheirSize) {
    for (const Size grid : {Size{1, 1}, {240, 135}, {65535, 2}, {7, 300}}) {
        for (const double most : {0.1, 5.0, 240.0, 1000.0, 1e30}) {
            const std::vector<Region> tiles = gpu::scatteredTiles(grid, most);
            EXPECT_TRUE(coverEachCellOnce(tiles, grid));
            EXPECT_TRUE(std::ranges::all_of(
                tiles, [&](Region tile) { return tile.width * tile.height <= std::max(most, 1.0); }));
        }
    }
}

TEST(Splitting, TheFirstTilesLeaveNoWideGap) {
    const std::vector<Region> bands = gpu::scatteredTiles({10, 500}, 10);
    for (int count = 4; count < 500; count *= 2) {
        std::vector<int> rows{0, 500};
        for (int index = 0; index < count; ++index) rows.push_back(bands[index].y);
        std::ranges::sort(rows);
        for (size_t index = 1; index < rows.size(); ++index) EXPECT_LE(rows[index] - rows[index - 1], 3 * 500 / count);
    }
}

TEST(Splitting, TimedSubmissionsGrowSlowlyAndShrinkAtOnce) {
    const gpu::Budget budget{.seconds = 1};
    EXPECT_EQ(budget.tilesAfter(8, 0), 16u);
    EXPECT_EQ(budget.tilesAfter(8, 0.001), 16u);
    EXPECT_EQ(budget.tilesAfter(8, 1), 8u);
    EXPECT_EQ(budget.tilesAfter(8, 4), 2u);
    EXPECT_EQ(budget.tilesAfter(8, 100), 1u);
}

TEST(Splitting, ManyTrianglesGoInRangesAndNoneIsDrawnTwice) {
    const gpu::DrawCost cost{.perTriangle = 1000, .perPixel = 1000, .pixels = 1e6, .area = {0, 0, 1000, 1000}};
    for (const gpu::DrawRange whole : {gpu::DrawRange{0, 50'000'000, 0, 3}, {0, 1001, 5, 1'000'000}}) {
        const gpu::DrawPieces pieces = gpu::splitDraw(whole, cost, {1000, 1000}, {});
        EXPECT_TRUE(drawEachTriangleInOrder(pieces.ranges, whole));
        EXPECT_EQ(pieces.tiles.size(), 1u);
        for (const gpu::DrawRange& range : pieces.ranges)
            EXPECT_LE(cost.total(range.count()), gpu::Budget().operations);
    }
}

TEST(Splitting, CostlyPixelsGoInTilesThatDivideTheirAreaAndReachTheEdges) {
    const gpu::DrawCost cost{.perPixel = 1e6, .pixels = 300 * 200, .area = {101, 53, 300, 200}};
    const gpu::DrawPieces pieces = gpu::splitDraw({.triangles = 2}, cost, {1001, 703}, {});
    EXPECT_EQ(pieces.ranges.size(), 1u);
    EXPECT_TRUE(coverEachCellOnce(pieces.tiles, {1001, 703}));
    for (const Region& tile : pieces.tiles) {
        const Region inArea = clipped({tile.x - 101, tile.y - 53, tile.width, tile.height}, {300, 200});
        EXPECT_LE(cost.perPixel * inArea.width * inArea.height, gpu::Budget().operations);
    }
}

TEST(Splitting, ManyLayersOnFewPixelsGoInRanges) {
    const gpu::DrawRange whole{0, 2, 0, 1'000'000};
    const gpu::DrawCost cost{.perPixel = 1000, .pixels = 4096 * 1e6, .area = {0, 0, 64, 64}};
    const gpu::DrawPieces pieces = gpu::splitDraw(whole, cost, {64, 64}, {});
    EXPECT_TRUE(drawEachTriangleInOrder(pieces.ranges, whole));
    EXPECT_LE(pieces.operations, gpu::Budget().operations);
}

}  // namespace
}  // namespace wavereel::test
