#include "regression/comparison.hpp"

#include <algorithm>
#include <cmath>
#include <cstring>
#include <limits>
#include <span>

#include <fmt/core.h>

#include "core/error.hpp"
#include "regression/visible_color.hpp"

namespace wavereel {
namespace {

// The rule's numbers, in levels and pixels. docs/regression.md explains them and says how they were measured.
constexpr int roundingLevels = 1;    // What any pixel may be off by.
constexpr int filteringDivisor = 8;  // A pixel may also be off by its neighbourhood's contrast over this.
constexpr int movedEdgeCap = 24;     // The most that a pixel weighs if its neighbours had such a colour before.
constexpr int strayPixelCap = 64;    // The most that any other pixel weighs.
constexpr int detailSide = 8;        // The window that finds shapes,
constexpr double detailLimit = 2.5;  // and the mean weight that it may have.
constexpr int cellSide = 4;          // The step between tint windows.
constexpr int tintSide = 16;         // The window that finds a shift of colour,
constexpr double tintLimit = 2.5;    // the mean signed difference that it may have,
constexpr int tintPixelCap = 8;      // and the most that one pixel adds to that.

/// The least and the greatest of each channel among a pixel and its eight neighbours.
struct Neighborhood {
    Channels low{255, 255, 255, 255};
    Channels high{};

    Neighborhood(const Image& image, int x, int y) {
        const Region around = clipped({x - 1, y - 1, 3, 3}, image.size);
        for (int row = around.y; row < around.y + around.height; ++row) {
            for (int column = around.x; column < around.x + around.width; ++column) {
                const Channels color = visibleColor(image.at(column, row));
                for (size_t c = 0; c < 4; ++c) {
                    low[c] = std::min(low[c], color[c]);
                    high[c] = std::max(high[c], color[c]);
                }
            }
        }
    }

    int contrast(size_t c) const { return high[c] - low[c]; }
    int distanceTo(size_t c, int value) const { return std::max({0, low[c] - value, value - high[c]}); }
};

/// How strongly one pixel speaks for a real change. The caps let a few flipped pixels pass, but never a row of them.
int weighPixel(const Image& a, const Image& b, int x, int y) {
    const Channels colorA = visibleColor(a.at(x, y));
    const Channels colorB = visibleColor(b.at(x, y));
    const Neighborhood aroundA(a, x, y);
    const Neighborhood aroundB(b, x, y);
    int weight = 0;
    for (size_t c = 0; c < 4; ++c) {
        // The lesser contrast, so that a thing that only one picture has cannot excuse itself.
        const int forgiven = roundingLevels + std::min(aroundA.contrast(c), aroundB.contrast(c)) / filteringDivisor;
        const int novelty = std::max(aroundA.distanceTo(c, colorB[c]), aroundB.distanceTo(c, colorA[c]));
        const int cap = std::clamp(novelty, movedEdgeCap, strayPixelCap);
        weight = std::max(weight, std::min(std::abs(colorA[c] - colorB[c]) - forgiven, cap));
    }
    return weight;
}

int cellsAcross(int pixels) {
    return (pixels + cellSide - 1) / cellSide;
}

/// All that one pass over both pictures learns.
struct Differences {
    Size size;
    std::vector<uint8_t> levels;                 ///< For each pixel, as it is.
    std::vector<uint8_t> weights;                ///< For each pixel, after `weighPixel`.
    std::vector<std::array<int16_t, 4>> shifts;  ///< For each cell, the signed sum of each channel.
    std::array<int64_t, 4> squares{};
    int64_t differingPixels = 0;

    explicit Differences(Size pictureSize)
        : size(pictureSize),
          levels(size.area()),
          weights(size.area()),
          shifts(Size{cellsAcross(size.width), cellsAcross(size.height)}.area()) {}

    size_t indexOf(int x, int y) const { return static_cast<size_t>(y) * size.width + x; }

    void add(const Image& a, const Image& b, int x, int y, bool exact) {
        const Channels colorA = visibleColor(a.at(x, y));
        const Channels colorB = visibleColor(b.at(x, y));
        auto& shift = shifts[static_cast<size_t>(y / cellSide) * cellsAcross(size.width) + x / cellSide];
        int level = 0;
        for (size_t c = 0; c < 4; ++c) {
            const int visible = colorB[c] - colorA[c];
            const int difference = exact ? b.at(x, y)[c] - a.at(x, y)[c] : visible;
            level = std::max(level, std::abs(difference));
            squares[c] += difference * difference;
            shift[c] = static_cast<int16_t>(shift[c] + std::clamp(visible, -tintPixelCap, tintPixelCap));
        }
        levels[indexOf(x, y)] = static_cast<uint8_t>(level);
        if (level > 0) ++differingPixels;
        if (level > roundingLevels) weights[indexOf(x, y)] = static_cast<uint8_t>(weighPixel(a, b, x, y));
    }
};

/// 1 for each pixel that is not ignored.
std::vector<uint8_t> comparedPixels(Size size, std::span<const Region> ignore) {
    std::vector<uint8_t> compared(size.area(), 1);
    for (const Region& whole : ignore) {
        const Region region = clipped(whole, size);
        for (int y = region.y; y < region.y + region.height; ++y) {
            std::fill_n(compared.begin() + static_cast<ptrdiff_t>(y) * size.width + region.x, region.width, 0);
        }
    }
    return compared;
}

Differences findDifferences(const Image& a, const Image& b, std::span<const uint8_t> compared, bool exact) {
    Differences differences(a.size);
    for (int y = 0; y < a.size.height; ++y) {
        if (std::memcmp(a.at(0, y), b.at(0, y), static_cast<size_t>(a.size.width) * 4) == 0) continue;
        for (int x = 0; x < a.size.width; ++x) {
            if (std::memcmp(a.at(x, y), b.at(x, y), 4) != 0 && compared[differences.indexOf(x, y)] != 0) {
                differences.add(a, b, x, y, exact);
            }
        }
    }
    return differences;
}

struct WindowMean {
    Region region;
    double mean = 0;
};

/// The detail window, at any position, in which `values` are greatest.
WindowMean heaviestWindow(std::span<const uint8_t> values, Size size) {
    Region best = clipped({0, 0, detailSide, detailSide}, size);
    int bestSum = 0;
    std::vector<int> columns(size.width);  // Each one's sum over the window's rows.
    for (int y = 0; y < size.height; ++y) {
        const uint8_t* entering = &values[static_cast<size_t>(y) * size.width];
        for (int x = 0; x < size.width; ++x) columns[x] += entering[x];
        const int top = y + 1 - best.height;
        if (top < 0) continue;

        int sum = 0;
        for (int x = 0; x < best.width - 1; ++x) sum += columns[x];
        for (int left = 0; left + best.width <= size.width; ++left) {
            sum += columns[left + best.width - 1];
            if (sum > bestSum) {
                bestSum = sum;
                best.x = left;
                best.y = top;
            }
            sum -= columns[left];
        }
        const uint8_t* leaving = &values[static_cast<size_t>(top) * size.width];
        for (int x = 0; x < size.width; ++x) columns[x] -= leaving[x];
    }
    return {best, static_cast<double>(bestSum) / (best.width * best.height)};
}

/// The tint window in which one channel has moved furthest in one direction. Noise cancels there; a tint adds up.
WindowMean mostTintedWindow(const Differences& differences) {
    const Size grid{cellsAcross(differences.size.width), cellsAcross(differences.size.height)};
    const Region span = clipped({0, 0, tintSide / cellSide, tintSide / cellSide}, grid);
    WindowMean best;
    for (int top = 0; top + span.height <= grid.height; ++top) {
        for (int left = 0; left + span.width <= grid.width; ++left) {
            Channels sums{};
            for (int y = top; y < top + span.height; ++y) {
                for (int x = left; x < left + span.width; ++x) {
                    const auto& shift = differences.shifts[static_cast<size_t>(y) * grid.width + x];
                    for (size_t c = 0; c < 4; ++c) sums[c] += shift[c];
                }
            }
            const int sum = std::max({std::abs(sums[0]), std::abs(sums[1]), std::abs(sums[2]), std::abs(sums[3])});
            const Region region = clipped({left * cellSide, top * cellSide, tintSide, tintSide}, differences.size);
            const double mean = static_cast<double>(sum) / (region.width * region.height);
            if (mean > best.mean) best = {region, mean};
        }
    }
    return best;
}

double peakSignalToNoise(const std::array<int64_t, 4>& squares, int64_t pixels) {
    const auto sum = static_cast<double>(squares[0] + squares[1] + squares[2] + squares[3]);
    if (sum == 0) return std::numeric_limits<double>::infinity();
    return 10 * std::log10(255.0 * 255.0 * static_cast<double>(pixels * (squares[3] > 0 ? 4 : 3)) / sum);
}

void inspectWorstWindow(const Image& a, const Image& b, const Differences& differences, Comparison& comparison) {
    const Region& window = comparison.worstWindow;
    Comparison::Pixel& pixel = comparison.worstPixel;
    int sum = 0;
    int largest = -1;
    for (int y = window.y; y < window.y + window.height; ++y) {
        for (int x = window.x; x < window.x + window.width; ++x) {
            const int level = differences.levels[differences.indexOf(x, y)];
            sum += level;
            if (level <= largest) continue;
            largest = level;
            pixel = {.x = x, .y = y};
        }
    }
    std::copy_n(a.at(pixel.x, pixel.y), 4, pixel.a.begin());
    std::copy_n(b.at(pixel.x, pixel.y), 4, pixel.b.begin());
    comparison.worstMean = static_cast<double>(sum) / (window.width * window.height);
}

}  // namespace

Region clipped(const Region& region, Size size) {
    const auto within = [](int64_t value, int limit) { return static_cast<int>(std::clamp<int64_t>(value, 0, limit)); };
    const int left = within(region.x, size.width);
    const int top = within(region.y, size.height);
    const int right = within(int64_t{region.x} + region.width, size.width);
    const int bottom = within(int64_t{region.y} + region.height, size.height);
    return {left, top, std::max(0, right - left), std::max(0, bottom - top)};
}

Comparison compare(const Image& a, const Image& b, const CompareOptions& options) {
    Comparison comparison{.sizeA = a.size, .sizeB = b.size};
    if (!comparison.sameSize()) return comparison;

    const std::vector<uint8_t> compared = comparedPixels(a.size, options.ignore);
    const int64_t pixels = std::ranges::count(compared, 1);
    if (pixels == 0) {
        throw InputError(fmt::format("the ignored regions cover all {}x{} pixels, so nothing would be compared",
                                     a.size.width, a.size.height));
    }
    const bool exact = options.tolerance == 0;
    const Differences differences = findDifferences(a, b, compared, exact);
    comparison.differingPixels = differences.differingPixels;
    comparison.psnr = peakSignalToNoise(differences.squares, pixels);
    comparison.passed = comparison.identical();
    if (comparison.identical()) return comparison;

    const WindowMean detail = heaviestWindow(differences.weights, a.size);
    const WindowMean tint = mostTintedWindow(differences);
    comparison.score = std::max(detail.mean / detailLimit, tint.mean / tintLimit);
    comparison.passed = !exact && comparison.score <= options.tolerance;
    if (exact || comparison.score == 0) {
        comparison.worstWindow = heaviestWindow(differences.levels, a.size).region;
    } else {
        comparison.worstWindow = detail.mean / detailLimit >= tint.mean / tintLimit ? detail.region : tint.region;
    }
    inspectWorstWindow(a, b, differences, comparison);
    return comparison;
}

std::string describe(const Comparison& comparison) {
    if (!comparison.sameSize()) {
        return fmt::format("the sizes differ: {}x{} and {}x{}", comparison.sizeA.width, comparison.sizeA.height,
                           comparison.sizeB.width, comparison.sizeB.height);
    }
    if (comparison.identical()) return "identical";
    const Region& window = comparison.worstWindow;
    return fmt::format("score {:.2f}: the {}x{} window at {},{} is off by {:.1f} levels; PSNR {:.1f} dB; {} {}",
                       comparison.score, window.width, window.height, window.x, window.y, comparison.worstMean,
                       comparison.psnr, comparison.differingPixels,
                       comparison.differingPixels == 1 ? "pixel differs" : "pixels differ");
}

}  // namespace wavereel
