#pragma once

#include <cstdint>
#include <vector>

#include "core/image.hpp"

namespace wavereel {

/// For the pixels of one row, the least and the greatest of each channel in the square around each. Whole rows cost far
/// less than single pixels, since their loops are vectorised.
class Neighborhoods {
public:
    /// The squares extend `reach` pixels each way, or to the picture's edge. `image` must outlive this.
    Neighborhoods(const Image& image, int reach);

    /// Costs nothing if this is the row already.
    void moveToRow(int y);

    /// Four channels each.
    const uint8_t* low(int x) const { return &low_[static_cast<size_t>(x) * 4]; }
    const uint8_t* high(int x) const { return &high_[static_cast<size_t>(x) * 4]; }

private:
    template <typename Pick>
    void gather(std::vector<uint8_t>& row, Pick pick);

    const Image& image_;
    int reach_;
    int y_ = -1;
    std::vector<uint8_t> low_;
    std::vector<uint8_t> high_;
    std::vector<uint8_t> columns_;
};

}  // namespace wavereel
