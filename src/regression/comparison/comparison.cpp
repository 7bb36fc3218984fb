#include "regression/comparison/comparison.hpp"

#include <algorithm>
#include <cmath>
#include <cstring>
#include <limits>
#include <span>

#include <fmt/format.h>

#include "core/error.hpp"
#include "regression/comparison/neighborhoods.hpp"
#include "regression/comparison/sum_grid.hpp"
#include "regression/comparison/visible_color.hpp"

namespace wavereel {
namespace {

// The rule's numbers, in levels and pixels. docs/regression.md explains them and says how they were measured.
constexpr int roundingLevels = 1;
constexpr int tunedSide = 720;  // Shadow and texture texels grow with a picture, so past this the rule grows too.
constexpr int cellSide = 4;     // The step between tint windows, and between drift windows.

/// One of the four ways to look at a difference: the mean over a window of what each pixel contributes.
struct Measure {
    int side = 0;
    int pixelCap = 0;  ///< It lets a few flipped pixels pass, but never a row of them.
    double limit = 0;
};
constexpr Measure shapeMeasure{.side = 8, .pixelCap = 24, .limit = 2};
constexpr Measure tintMeasure{.side = 16, .pixelCap = 6, .limit = 2.5};
constexpr Measure driftMeasure{.side = 32, .pixelCap = 24, .limit = 1.5};
constexpr Measure strokeMeasure{.side = 4, .pixelCap = 96, .limit = 13};
constexpr int strokeReach = 3;
constexpr int strokeLevels = 80;
constexpr int strokeSide = 540;  // Lettering grows with a picture, and past this the shape measure sees it well.
constexpr int newColorCap = 64;  // The shape measure's cap for a colour that the other picture has nowhere near.

int ruleScale(Size size) {
    return (std::min(size.width, size.height) + tunedSide - 1) / tunedSide;
}

/// A picture as the rule sees it.
struct Seen {
    const Image& stored;
    Image visible;
    Neighborhoods around;  ///< In `visible`.

    explicit Seen(const Image& image) : stored(image), visible(image), around(visible, ruleScale(image.size)) {
        for (size_t at = 0; at < visible.rgba.size(); at += 4) {
            if (visible.rgba[at + 3] != 255) std::ranges::copy(visibleColor(&image.rgba[at]), &visible.rgba[at]);
        }
    }

    int contrast(int x, size_t c) const { return around.high(x)[c] - around.low(x)[c]; }
    int distanceTo(int x, size_t c, int value) const {
        return std::max(around.low(x)[c] - value, value - around.high(x)[c]);
    }

    /// Whether the row rises and falls back near this pixel, or the reverse, as across small lettering. An edge only
    /// rises or only falls, and a large picture has no small lettering.
    bool hasStroke(int x, int y) const {
        if (std::min(visible.size.width, visible.size.height) > strokeSide) return false;
        const uint8_t* first = visible.at(std::max(x - strokeReach, 0), y);
        const uint8_t* last = visible.at(std::min(x + strokeReach, visible.size.width - 1), y);
        for (size_t c = 0; c < 4; ++c) {
            int travel = 0;
            for (const uint8_t* pixel = first; pixel != last; pixel += 4) travel += std::abs(pixel[c + 4] - pixel[c]);
            if (travel - std::abs(last[c] - first[c]) >= 2 * strokeLevels) return true;
        }
        return false;
    }
};

/// What is left of one pixel's difference once its surroundings have excused what they can.
struct PixelWeights {
    int shape = 0;   ///< Beyond an edge moving by half a pixel.
    int drift = 0;   ///< Beyond an edge moving by an eighth of one.
    int stroke = 0;  ///< All of it, but only among thin strokes, whose contrast would otherwise excuse any change.
};

PixelWeights weighPixel(Seen& a, Seen& b, int x, int y) {
    const uint8_t* colorA = a.visible.at(x, y);
    const uint8_t* colorB = b.visible.at(x, y);
    a.around.moveToRow(y);
    b.around.moveToRow(y);
    PixelWeights weights;
    for (size_t c = 0; c < 4; ++c) {
        const int difference = std::abs(colorA[c] - colorB[c]) - roundingLevels;
        // The lesser, so that a thing that only one picture has cannot excuse itself.
        const int contrast = std::min(a.contrast(x, c), b.contrast(x, c));
        const int novelty = std::max(a.distanceTo(x, c, colorB[c]), b.distanceTo(x, c, colorA[c]));
        const int shapeCap = std::clamp(novelty, shapeMeasure.pixelCap, newColorCap);
        weights.shape = std::max(weights.shape, std::min(difference - contrast / 2, shapeCap));
        weights.drift = std::max(weights.drift, std::min(difference - contrast / 8, driftMeasure.pixelCap));
        weights.stroke = std::max(weights.stroke, std::min(difference, strokeMeasure.pixelCap));
    }
    if (!a.hasStroke(x, y) || !b.hasStroke(x, y)) weights.stroke = 0;
    return weights;
}

/// All that one pass over both pictures learns.
struct Differences {
    int scale;
    SumGrid levels;  ///< With nothing forgiven.
    SumGrid shapes;
    SumGrid strokes;
    SumGrid drifts;
    std::vector<SumGrid> tints;  ///< Signed, one for each channel: noise cancels, and a tint adds up.
    std::array<int64_t, 4> squares{};
    int64_t differingPixels = 0;

    explicit Differences(Size size)
        : scale(ruleScale(size)),
          levels(size, 1),
          shapes(size, 1),
          strokes(size, 1),
          drifts(size, cellSide),
          tints(4, drifts) {}

    void add(Seen& a, Seen& b, int x, int y, bool exact) {
        int level = 0;
        for (size_t c = 0; c < 4; ++c) {
            const int visible = b.visible.at(x, y)[c] - a.visible.at(x, y)[c];
            const int difference = exact ? b.stored.at(x, y)[c] - a.stored.at(x, y)[c] : visible;
            level = std::max(level, std::abs(difference));
            squares[c] += difference * difference;
            tints[c].add(x, y, std::clamp(visible, -tintMeasure.pixelCap, tintMeasure.pixelCap));
        }
        levels.add(x, y, level);
        if (level > 0) ++differingPixels;
        if (level <= roundingLevels) return;
        const PixelWeights weights = weighPixel(a, b, x, y);
        shapes.add(x, y, weights.shape);
        strokes.add(x, y, weights.stroke);
        drifts.add(x, y, weights.drift);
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
    if (a == b) return differences;
    Seen seenA(a);
    Seen seenB(b);
    for (int y = 0; y < a.size.height; ++y) {
        if (std::memcmp(a.at(0, y), b.at(0, y), static_cast<size_t>(a.size.width) * 4) == 0) continue;
        for (int x = 0; x < a.size.width; ++x) {
            if (std::memcmp(a.at(x, y), b.at(x, y), 4) != 0 &&
                compared[static_cast<size_t>(y) * a.size.width + x] != 0) {
                differences.add(seenA, seenB, x, y, exact);
            }
        }
    }
    return differences;
}

/// Sets the score, and the window that has it.
void scoreWindows(const Differences& differences, Comparison& comparison) {
    const auto consider = [&](const SumGrid& grid, const Measure& measure, int scale) {
        const auto [region, mean] = grid.heaviestWindow(measure.side * scale);
        if (mean / measure.limit <= comparison.score) return;
        comparison.score = mean / measure.limit;
        comparison.worstWindow = region;
    };
    consider(differences.shapes, shapeMeasure, 1);
    consider(differences.strokes, strokeMeasure, 1);
    for (const SumGrid& tint : differences.tints) consider(tint, tintMeasure, differences.scale);
    consider(differences.drifts, driftMeasure, differences.scale);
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
            const int level = differences.levels.at(x, y);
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

    scoreWindows(differences, comparison);
    comparison.passed = !exact && comparison.score <= options.tolerance;
    if (exact || comparison.score == 0) {
        comparison.worstWindow = differences.levels.heaviestWindow(shapeMeasure.side).region;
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
    return fmt::format("score {:.2f}: {}the {}x{} window at {},{} is off by {:.1f} levels; PSNR {:.1f} dB; {} {}",
                       comparison.score, comparison.seen.empty() ? "" : comparison.seen + ", ", window.width,
                       window.height, window.x, window.y, comparison.worstMean, comparison.psnr,
                       comparison.differingPixels, comparison.differingPixels == 1 ? "pixel differs" : "pixels differ");
}

}  // namespace wavereel
