#include "gpu/splitting.hpp"

#include <algorithm>
#include <cmath>
#include <numeric>

namespace wavereel::gpu {
namespace {

/// A tile's edges lie on this grid, which is also that of lavapipe's bins. Inside a bin, Mesa 22.3 lets some samples of
/// the row above a scissor through, and they would be blended twice.
constexpr int cellSide = 64;
constexpr int cellPixels = cellSide * cellSide;

/// About `count` of them, in the order of drawing.
std::vector<DrawRange> rangesOf(const DrawRange& whole, double count) {
    const double each = std::ceil(whole.count() / std::max(std::ceil(count), 1.0));
    const auto triangles = static_cast<uint32_t>(std::clamp<double>(each, 1, whole.triangles));
    const auto copies = static_cast<uint32_t>(std::max(each / whole.triangles, 1.0));
    std::vector<DrawRange> ranges;
    for (uint32_t copy = 0; copy < whole.copies; copy += copies) {
        for (uint32_t triangle = 0; triangle < whole.triangles; triangle += triangles) {
            ranges.push_back({whole.firstTriangle + triangle, std::min(triangles, whole.triangles - triangle),
                              whole.firstCopy + copy, std::min(copies, whole.copies - copy)});
        }
    }
    return ranges;
}

/// They divide `area`, and the outer ones reach to the viewport's edges.
std::vector<Region> tilesOver(const Region& area, double mostPixels, Size viewport) {
    const int left = area.x / cellSide;
    const int top = area.y / cellSide;
    const Size grid{(area.x + area.width - 1) / cellSide - left + 1, (area.y + area.height - 1) / cellSide - top + 1};
    const auto edge = [](int cell, int first, int count, int end) {
        return cell == 0 ? 0 : cell == count ? end : (first + cell) * cellSide;
    };
    std::vector<Region> tiles = scatteredTiles(grid, mostPixels / cellPixels);
    for (Region& tile : tiles) {
        const int x = edge(tile.x, left, grid.width, viewport.width);
        const int y = edge(tile.y, top, grid.height, viewport.height);
        tile = {x, y, edge(tile.x + tile.width, left, grid.width, viewport.width) - x,
                edge(tile.y + tile.height, top, grid.height, viewport.height) - y};
    }
    return tiles;
}

}  // namespace

Budget Budget::dividedBy(double divisor) const {
    if (divisor == 0) return {INFINITY, INFINITY, INFINITY};
    return {operations / divisor, seconds / divisor, leastThreads / divisor};
}

size_t Budget::tilesAfter(size_t count, double secondsTaken) const {
    return std::max<size_t>(1, static_cast<size_t>(std::min(seconds / secondsTaken, 2.0) * static_cast<double>(count)));
}

DrawPieces splitDraw(const DrawRange& whole, const DrawCost& cost, Size viewport, const Budget& budget) {
    if (whole.count() == 0) return {};
    const double total = cost.total(whole.count());
    // However costly, the vertices of so few triangles all run at once.
    const double perTriangle =
        std::min(cost.perTriangle, 3 * cost.primitivesEach * budget.operations / budget.leastThreads);
    const double forVertices = whole.count() * perTriangle / budget.operations;
    DrawPieces pieces;
    // Ranges do nothing twice, whereas each tile runs all the vertices. But one triangle may cover every pixel.
    if (cost.pixels * cost.perPixel <= budget.operations / 2) {
        const double forPixels = cost.total(0) / budget.operations;
        pieces = {rangesOf(whole, 2 * (forVertices + forPixels)), {{0, 0, viewport.width, viewport.height}}};
    } else {
        // A mesh that may lie anywhere is expected to cover part of its area, and no tile must count on that.
        const double area = static_cast<double>(cost.area.width) * cost.area.height;
        const double layers = std::max((cost.pixels + cost.edgePixels) / area, 1.0);
        const double forLayers = layers * std::min(cost.perPixel * cellPixels / budget.operations, 1.0 / 8);
        pieces.ranges = rangesOf(whole, std::max(forVertices, forLayers));
        const double layersEach = std::max(layers / static_cast<double>(pieces.ranges.size()), 1.0);
        const double pixels = budget.operations / (layersEach * cost.perPixel);
        pieces.tiles = tilesOver(cost.area, pixels, viewport);
    }
    pieces.operations = total / static_cast<double>(pieces.ranges.size() * pieces.tiles.size());
    return pieces;
}

std::vector<Region> scatteredTiles(Size grid, double mostCells) {
    const auto width = static_cast<int>(std::clamp<double>(mostCells, 1, grid.width));
    const auto height = static_cast<int>(std::clamp<double>(mostCells / grid.width, 1, grid.height));
    const int64_t columns = (grid.width + width - 1) / width;
    const int64_t count = columns * ((grid.height + height - 1) / height);
    // Steps by the golden ratio leave no wide gap, however few have been taken.
    int64_t stride = std::lround(0.618 * static_cast<double>(count));
    while (std::gcd(stride, count) != 1) ++stride;

    std::vector<Region> tiles;
    for (int64_t step = 0; step < count; ++step) {
        const int64_t number = (count / 2 + step * stride) % count;
        const auto x = static_cast<int>(number % columns * width);
        const auto y = static_cast<int>(number / columns * height);
        tiles.push_back({x, y, std::min(width, grid.width - x), std::min(height, grid.height - y)});
    }
    return tiles;
}

}  // namespace wavereel::gpu
