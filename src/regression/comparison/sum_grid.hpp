#pragma once

#include <cstdint>
#include <vector>

#include "core/image.hpp"

namespace wavereel {

/// Sums of a small number for each pixel of a picture, over square cells.
class SumGrid {
public:
    struct Window {
        Region region;
        double mean = 0;  ///< Without its sign.
    };

    /// `cellSide` is a power of two, and a cell's sum must fit in 16 bits.
    SumGrid(Size picture, unsigned cellSide);

    void add(int x, int y, int value) { sums_[indexOf(x, y)] += static_cast<int16_t>(value); }

    /// The sum of the cell that holds a pixel.
    int at(int x, int y) const { return sums_[indexOf(x, y)]; }

    /// Of all windows of whole cells, `side` pixels across or as large as the picture allows, the first whose sum is
    /// furthest from zero.
    Window heaviestWindow(int side) const;

private:
    size_t indexOf(int x, int y) const { return static_cast<size_t>(y >> shift_) * cells_.width + (x >> shift_); }

    Size picture_;
    int shift_;
    Size cells_;
    std::vector<int16_t> sums_;
};

}  // namespace wavereel
