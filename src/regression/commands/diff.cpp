#include "regression/commands/diff.hpp"

#include <future>
#include <utility>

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
    const BitDepth depth = bitDepthFor(request.options);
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

        ComparedViews views = comparePictures(std::move(a->picture), std::move(b->picture), request.options);
        const FrameDifference difference{frame, a->file, b->file, views.comparison};
        if (!difference.comparison.passed && result.failedFrames++ == 0) result.firstFailed = difference;
        if (frame == 0 || isWorse(difference.comparison, result.worst.comparison)) {
            result.worst = difference;
            worstA = std::move(views.a);
            worstB = std::move(views.b);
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
