#include "regression/comparison/sum_grid.hpp"

#include <bit>
#include <cstdlib>

namespace wavereel {

SumGrid::SumGrid(Size picture, unsigned cellSide)
    : picture_(picture),
      shift_(std::countr_zero(cellSide)),
      cells_{((picture.width - 1) >> shift_) + 1, ((picture.height - 1) >> shift_) + 1},
      sums_(cells_.area()) {}

SumGrid::Window SumGrid::heaviestWindow(int side) const {
    Region best = clipped({0, 0, side >> shift_, side >> shift_}, cells_);
    int bestSum = 0;
    std::vector<int> columns(cells_.width);  // Each one's sum over the window's rows.
    for (int bottom = 0; bottom < cells_.height; ++bottom) {
        const int16_t* entering = &sums_[static_cast<size_t>(bottom) * cells_.width];
        for (int x = 0; x < cells_.width; ++x) columns[x] += entering[x];
        const int top = bottom + 1 - best.height;
        if (top < 0) continue;

        int sum = 0;
        for (int x = 0; x < best.width - 1; ++x) sum += columns[x];
        for (int left = 0; left + best.width <= cells_.width; ++left) {
            sum += columns[left + best.width - 1];
            if (std::abs(sum) > bestSum) {
                bestSum = std::abs(sum);
                best.x = left;
                best.y = top;
            }
            sum -= columns[left];
        }
        const int16_t* leaving = &sums_[static_cast<size_t>(top) * cells_.width];
        for (int x = 0; x < cells_.width; ++x) columns[x] -= leaving[x];
    }
    const Region region = clipped({best.x << shift_, best.y << shift_, side, side}, picture_);
    return {region, static_cast<double>(bestSum) / (region.width * region.height)};
}

}  // namespace wavereel
