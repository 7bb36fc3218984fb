#include "regression/commands/diff.hpp"

#include <algorithm>
#include <bit>
#include <cmath>
#include <future>
#include <tuple>

#include <fmt/format.h>

#include "core/atomic_file.hpp"
#include "core/error.hpp"
#include "core/paths.hpp"
#include "core/text.hpp"
#include "media/picture/png.hpp"
#include "regression/commands/frame_source.hpp"
#include "regression/comparison/heat_map.hpp"

namespace wavereel {
namespace {

/// Decodes the next frame on another thread while this one is compared.
class ReadAhead {
public:
    ReadAhead(const std::filesystem::path& path, BitDepth depth) : source_(path, depth) { start(); }

    std::optional<Rational> fps() const { return source_.fps(); }

    std::optional<SourceFrame> next() {
        std::optional<SourceFrame> frame = coming_.valid() ? coming_.get() : std::nullopt;
        if (frame) start();
        return frame;
    }

private:
    void start() { coming_ = std::async(std::launch::async, &FrameSource::next, &source_); }

    FrameSource source_;
    std::future<std::optional<SourceFrame>> coming_;  // Last, so that its thread ends before the source does.
};

float channelOf(const SourceFrame& frame, size_t at) {
    return frame.deep.rgba.empty() ? static_cast<float>(frame.image.rgba[at]) / 255 : frame.deep.rgba[at];
}

/// Rounds both frames to 8 bits anew, so that a channel differs there exactly where any of its bits does: what would
/// round away becomes one level.
void keepFineDifferences(SourceFrame& a, SourceFrame& b) {
    if (a.image.size != b.image.size || (a.deep.rgba.empty() && b.deep.rgba.empty())) return;
    const auto rounded = [](float value) { return std::lrint(255 * (value > 0 ? std::min(value, 1.0f) : 0)); };
    for (size_t at = 0; at < a.image.rgba.size(); ++at) {
        const float valueA = channelOf(a, at);
        const float valueB = channelOf(b, at);
        a.image.rgba[at] = rounded(valueA);
        b.image.rgba[at] = rounded(valueB);
        const bool differs = std::bit_cast<uint32_t>(valueA) != std::bit_cast<uint32_t>(valueB);
        if (differs && a.image.rgba[at] == b.image.rgba[at]) b.image.rgba[at] ^= 1;
    }
}

bool isWorse(const Comparison& one, const Comparison& other) {
    const auto badness = [](const Comparison& c) { return std::tuple(!c.passed, !c.sameSize(), c.score, c.worstMean); };
    return badness(one) > badness(other);
}

void checkHeatMapPath(const DiffRequest& request) {
    const std::string name = request.heatMap.string();
    if (lowercase(request.heatMap.extension().string()) != ".png") {
        throw InputError(fmt::format("the heat map \"{}\" must end in .png", name));
    }
    for (const std::filesystem::path& input : {request.a, request.b}) {
        if (liesWithin(request.heatMap, input)) {
            throw InputError(fmt::format("the heat map \"{}\" would change the input \"{}\"", name, input.string()));
        }
    }
}

}  // namespace

DiffResult diffFrames(const DiffRequest& request) {
    if (!request.heatMap.empty()) checkHeatMapPath(request);
    const BitDepth depth = request.options.tolerance == 0 ? BitDepth::Full : BitDepth::Eight;
    ReadAhead sourceA(request.a, depth);
    ReadAhead sourceB(request.b, depth);
    DiffResult result{.fpsA = sourceA.fps(), .fpsB = sourceB.fps()};
    Image worstA;
    Image worstB;
    for (int64_t frame = 0;; ++frame) {
        std::optional<SourceFrame> a = sourceA.next();
        std::optional<SourceFrame> b = sourceB.next();
        if (frame == 0 && !(a && b)) {
            throw InputError(fmt::format("\"{}\" holds no pictures", (a ? request.b : request.a).string()));
        }
        if (a) ++result.framesA;
        if (b) ++result.framesB;
        if (!a && !b) break;
        if (!a || !b) continue;

        keepFineDifferences(*a, *b);
        const FrameDifference difference{frame, a->file, b->file, compare(a->image, b->image, request.options)};
        if (!difference.comparison.passed && result.failedFrames++ == 0) result.firstFailed = difference;
        if (frame == 0 || isWorse(difference.comparison, result.worst.comparison)) {
            result.worst = difference;
            worstA = std::move(a->image);
            worstB = std::move(b->image);
        }
    }

    if (!request.heatMap.empty()) {
        Image map = drawHeatMap(worstA, worstB, request.options);
        const Comparison& worst = result.worst.comparison;
        if (!worst.passed && worst.sameSize()) outline(map, worst.worstWindow);
        writeFileAtomically(request.heatMap, encodePng(map.view()));
    }
    return result;
}

}  // namespace wavereel
