#include "regression/comparison/neighborhoods.hpp"

#include <algorithm>

namespace wavereel {

Neighborhoods::Neighborhoods(const Image& image, int reach) : image_(image), reach_(reach) {}

void Neighborhoods::moveToRow(int y) {
    if (y == y_) return;
    y_ = y;
    gather(low_, [](uint8_t one, uint8_t other) { return std::min(one, other); });
    gather(high_, [](uint8_t one, uint8_t other) { return std::max(one, other); });
}

template <typename Pick>
void Neighborhoods::gather(std::vector<uint8_t>& row, Pick pick) {
    const auto [width, height] = image_.size;
    columns_.assign(image_.at(0, y_), image_.at(0, y_) + static_cast<size_t>(width) * 4);
    for (int y = std::max(y_ - reach_, 0); y <= std::min(y_ + reach_, height - 1); ++y) {
        std::transform(columns_.begin(), columns_.end(), image_.at(0, y), columns_.begin(), pick);
    }
    row = columns_;
    for (int step = 1; step <= std::min(reach_, width - 1); ++step) {
        const int bytes = step * 4;
        std::transform(row.begin() + bytes, row.end(), columns_.begin(), row.begin() + bytes, pick);
        std::transform(row.begin(), row.end() - bytes, columns_.begin() + bytes, row.begin(), pick);
    }
}

}  // namespace wavereel
