#include "regression/diff.hpp"

#include <future>
#include <tuple>

#include <fmt/core.h>

#include "core/atomic_file.hpp"
#include "core/error.hpp"
#include "core/text.hpp"
#include "media/png.hpp"
#include "regression/checkout.hpp"
#include "regression/frame_source.hpp"
#include "regression/heat_map.hpp"

namespace wavereel {
namespace {

/// Decodes the next frame on another thread while this one is compared.
class ReadAhead {
public:
    explicit ReadAhead(const std::filesystem::path& path) : source_(openFrames(path)), fps_(source_->fps()) { start(); }

    std::optional<Rational> fps() const { return fps_; }
    int64_t framesTaken() const { return taken_; }

    std::optional<SourceFrame> next() {
        std::optional<SourceFrame> frame = coming_.valid() ? coming_.get() : std::nullopt;
        if (frame) {
            ++taken_;
            start();
        }
        return frame;
    }

private:
    void start() { coming_ = std::async(std::launch::async, &FrameSource::next, source_.get()); }

    std::unique_ptr<FrameSource> source_;
    std::optional<Rational> fps_;
    int64_t taken_ = 0;
    std::future<std::optional<SourceFrame>> coming_;  // Last, so that its thread ends before the source does.
};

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
    ReadAhead sourceA(request.a);
    ReadAhead sourceB(request.b);
    DiffResult result{.fpsA = sourceA.fps(), .fpsB = sourceB.fps()};
    Image worstA;
    Image worstB;
    for (int64_t frame = 0;; ++frame) {
        std::optional<SourceFrame> a = sourceA.next();
        std::optional<SourceFrame> b = sourceB.next();
        if (frame == 0 && !(a && b)) {
            throw InputError(fmt::format("\"{}\" holds no pictures", (a ? request.b : request.a).string()));
        }
        if (!a && !b) break;
        if (!a || !b) continue;

        const FrameDifference difference{frame, a->file, b->file, compare(a->image, b->image, request.options)};
        if (!difference.comparison.passed && result.failedFrames++ == 0) result.firstFailed = difference;
        if (frame == 0 || isWorse(difference.comparison, result.worst.comparison)) {
            result.worst = difference;
            worstA = std::move(a->image);
            worstB = std::move(b->image);
        }
    }
    result.framesA = sourceA.framesTaken();
    result.framesB = sourceB.framesTaken();

    if (!request.heatMap.empty()) {
        Image map = drawHeatMap(worstA, worstB, request.options);
        const Comparison& worst = result.worst.comparison;
        if (!worst.passed && worst.sameSize()) outline(map, worst.worstWindow);
        writeFileAtomically(request.heatMap, encodePng(map.view()));
    }
    return result;
}

}  // namespace wavereel
