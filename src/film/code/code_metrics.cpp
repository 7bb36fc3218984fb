#include "film/code/code_metrics.hpp"

#include <algorithm>
#include <cmath>

namespace wavereel {
namespace {

constexpr float codeLineHeight = 1.5f;
constexpr int rowsWithHighlight = 16;

// Sizes of an em, in units.
constexpr float largestCode = 22;
constexpr float wrappedCode = 16;    // Code that wraps or scrolls anyway has this size.
constexpr float unwrappedCode = 14;  // It gets this small if then no line need wrap.
constexpr float smallestCode = 12;   // And this small if then nothing need scroll by itself.

/// Of the longest step, counted up to `most`.
int rowsAtWidth(std::span<const Listing> steps, int columns, int most) {
    int longest = 1;
    for (const Listing& listing : steps) {
        int rows = 0;
        for (const CodeLine& line : listing.lines) {
            // Wrapping takes time, and a line that alone is too long settles the matter.
            const bool isHuge = std::ssize(line.words) > int64_t{most} * columns;
            rows += isHuge ? most : static_cast<int>(wrapLine(fittedTo(line, columns), columns).size());
            if (rows >= most) return most;
        }
        longest = std::max(longest, rows);
    }
    return longest;
}

/// The pitch is rounded last, so that the same rows show at any resolution.
CodeMetrics withRows(CodeMetrics metrics, int rows, const CodeRoom& room) {
    const float pitch = codeLineHeight * metrics.size;
    const bool mayRoundUp = std::round(pitch) * static_cast<float>(rows) <= room.size.y;
    metrics.pitch = std::max(1.0f, mayRoundUp ? std::round(pitch) : std::floor(pitch));
    metrics.rows = rows;
    return metrics;
}

}  // namespace

CodeMetrics fitCode(const CodeOverlay& code, std::span<const Listing> steps, const CodeRoom& room) {
    int widest = 1;
    int lastNumber = 1;
    for (const Listing& listing : steps) {
        for (const CodeLine& line : listing.lines) {
            widest = std::max(widest, line.columns());
            lastNumber = std::max(lastNumber, line.number);
        }
    }
    const int gutter = 2 + static_cast<int>(std::to_string(lastNumber).size());
    const auto sizeForColumns = [&](int columns) {
        return std::max(0.1f, room.size.x / (room.advanceInEms * static_cast<float>(gutter + columns)));
    };
    const auto metricsAt = [&](float size) {
        constexpr float rounding = 0.01f;
        const float advance = room.advanceInEms * size;
        const int columns = static_cast<int>(room.size.x / advance + rounding) - gutter;
        return CodeMetrics{.size = size,
                           .advance = advance,
                           .gutter = gutter,
                           .columns = std::max(columns, fewestCodeColumns),
                           .rows = std::max(1, static_cast<int>(room.size.y / (codeLineHeight * size)))};
    };

    const float wrapped = std::min(wrappedCode * room.unit, sizeForColumns(fewestCodeColumns));
    const float whole = std::min(largestCode * room.unit, sizeForColumns(widest));
    const float start = whole >= std::min(unwrappedCode * room.unit, wrapped) ? whole : wrapped;
    const bool hasSteps = steps.size() > 1;
    const bool isLed = hasSteps || !code.highlight.empty();  // It is told where to scroll.
    const int most = code.rows.value_or(isLed && !hasSteps ? rowsWithHighlight : 1000);
    const float smallest = std::min(start, (isLed && !code.rows ? unwrappedCode : smallestCode) * room.unit);
    for (int trial = 0;; ++trial) {
        const float size = start - 0.25f * room.unit * static_cast<float>(trial);
        if (size < 0.999f * smallest) break;
        const CodeMetrics metrics = metricsAt(size);
        const int wanted = rowsAtWidth(steps, metrics.columns, std::min(most, metrics.rows + 1));
        if (wanted > metrics.rows) continue;
        return withRows(metrics, wanted, room);
    }
    const CodeMetrics metrics = metricsAt(std::min(start, wrapped));
    return withRows(metrics, std::min(metrics.rows, most), room);
}

}  // namespace wavereel
