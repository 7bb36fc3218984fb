#pragma once

#include <cstdint>
#include <vector>

#include "core/image.hpp"

// How a draw or dispatch that is too long for one submission is cut into pieces. Nothing here needs a device.
//
// Work is counted in operations: additions of floats, or whatever takes a card as long. An H100's graphics pipeline,
// which has only a sliver of the chip, does about 10^12 a second, and a desktop card ten to fifty times as many.

namespace wavereel::gpu {

/// How much goes into one submission.
struct Budget {
    /// One second, half of the shortest usual watchdog, on a card fifty times slower than that pipeline.
    double operations = 2e10;
    double seconds = 0.03;       ///< What is aimed at where submissions are timed.
    double leastThreads = 4096;  ///< Fewer leave even a small card idle, and so end no sooner.

    /// With 0 it has no bounds.
    Budget dividedBy(double divisor) const;

    /// How many tiles the next submission takes, after one with `count` of them that took so long.
    size_t tilesAfter(size_t count, double secondsTaken) const;
};

/// The most that a draw is expected to take.
struct DrawCost {
    double perTriangle = 0;
    double perPixel = 0;
    double pixels = 0;          ///< That its triangles cover, each layer counted.
    double edgePixels = 0;      ///< That are shaded beside them, since pixels go in squares of four.
    Region area;                ///< Of the viewport, where they are expected.
    double primitivesEach = 1;  ///< That one triangle may become.

    double total(double triangles) const { return triangles * perTriangle + (pixels + edgePixels) * perPixel; }
};

/// A run of triangles, of each of a run of copies.
struct DrawRange {
    uint32_t firstTriangle = 0;
    uint32_t triangles = 1;
    uint32_t firstCopy = 0;
    uint32_t copies = 1;

    double count() const { return static_cast<double>(triangles) * copies; }
};

/// Each range, in order, is drawn in each tile. Vertices and copies keep their numbers, but PrimitiveId does not.
struct DrawPieces {
    std::vector<DrawRange> ranges;
    std::vector<Region> tiles;  ///< They cover the viewport.
    double operations = 0;      ///< Of one piece.
};

DrawPieces splitDraw(const DrawRange& whole, const DrawCost& cost, Size viewport, const Budget& budget);

/// Rectangles that cover a grid, each of at most `mostCells` but at least one. They are in a scattered order, so that
/// those at the start are a fair sample of the rest.
std::vector<Region> scatteredTiles(Size grid, double mostCells);

}  // namespace wavereel::gpu
