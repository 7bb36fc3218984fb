#include "film/drawing/stroke.hpp"

#include <algorithm>
#include <cmath>

#include <glm/common.hpp>
#include <glm/geometric.hpp>

#include "core/bounds.hpp"

namespace wavereel {
namespace {

/// Raises each pixel's alpha to its coverage by one segment. The image holds all that lies within `width` / 2 + 1 of
/// it.
void coverSegment(Image& image, glm::vec2 from, glm::vec2 to, float width) {
    const float radius = std::max(width, 1.0f) / 2;
    const float reach = radius + 0.5f;                    // To the centre of a pixel that is touched.
    const float fullAlpha = 255 * std::min(width, 1.0f);  // A line thinner than a pixel is fainter.
    const float dx = to.x - from.x;
    const float dy = to.y - from.y;
    const float inverseSquare = 1 / std::max(dx * dx + dy * dy, 1e-12f);
    const int lastRow = static_cast<int>(std::max(from.y, to.y) + radius);
    for (int row = static_cast<int>(std::min(from.y, to.y) - radius); row <= lastRow; ++row) {
        // Only the part of the segment that is within reach of this row.
        const float y = static_cast<float>(row) + 0.5f - from.y;
        const bool isLevel = std::abs(dy) < 1e-3f;
        const float first = isLevel ? 0 : dx * std::clamp((y - reach) / dy, 0.0f, 1.0f);
        const float last = isLevel ? dx : dx * std::clamp((y + reach) / dy, 0.0f, 1.0f);
        const int lastColumn = static_cast<int>(from.x + std::max(first, last) + radius);
        for (int column = static_cast<int>(from.x + std::min(first, last) - radius); column <= lastColumn; ++column) {
            const float x = static_cast<float>(column) + 0.5f - from.x;
            const float along = std::clamp((x * dx + y * dy) * inverseSquare, 0.0f, 1.0f);
            const float offX = x - along * dx;
            const float offY = y - along * dy;
            const float coverage = std::min(reach - std::sqrt(offX * offX + offY * offY), 1.0f);
            if (coverage <= 0) continue;
            uint8_t* pixel = image.at(column, row);
            pixel[0] = pixel[1] = pixel[2] = 255;
            pixel[3] = std::max(pixel[3], static_cast<uint8_t>(coverage * fullAlpha));
        }
    }
}

}  // namespace

Stroke strokeOf(std::span<const Polyline> lines, float width) {
    FlatBounds bounds;
    for (const Polyline& line : lines) bounds.add(line);
    if (bounds.empty() || width <= 0) return {};

    const float margin = width / 2 + 2;
    const glm::vec2 origin = glm::floor(bounds.low - margin);
    const glm::ivec2 size = glm::ceil(bounds.high + margin) - origin;
    auto image = std::make_shared<Image>(Size{size.x, size.y});
    for (const Polyline& line : lines) {
        for (size_t end = 1; end < line.size(); ++end)
            coverSegment(*image, line[end - 1] - origin, line[end] - origin, width);
    }
    return {origin, std::move(image)};
}

std::vector<Polyline> dashesOf(std::span<const Polyline> lines, float dash) {
    std::vector<Polyline> dashes;
    for (const Polyline& line : lines) {
        if (line.empty()) continue;
        bool isDown = true;
        float left = dash;  // Of this dash or gap.
        dashes.push_back({line.front()});
        for (size_t end = 1; end < line.size(); ++end) {
            const float length = glm::distance(line[end - 1], line[end]);
            while (left < length) {
                const glm::vec2 turn = glm::mix(line[end - 1], line[end], left / length);
                (isDown ? dashes.back() : dashes.emplace_back()).push_back(turn);
                isDown = !isDown;
                left += dash;
            }
            left -= length;
            if (isDown) dashes.back().push_back(line[end]);
        }
    }
    return dashes;
}

}  // namespace wavereel
