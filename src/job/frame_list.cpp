#include "job/frame_list.hpp"

#include <algorithm>
#include <queue>
#include <tuple>

#include <fmt/format.h>

#include "core/error.hpp"

namespace wavereel {
namespace {

constexpr size_t mostAlternations = 1'000'000;

FrameRun runUpTo(FrameRun run, int64_t frame) {
    run.last = std::min(run.last, frame);
    run.last -= (run.last - run.first) % run.step;
    return run;
}

/// Gives the run that begins first, and among those the one with the shortest step.
class RunQueue {
public:
    bool empty() const { return runs_.empty(); }
    const FrameRun& next() const { return runs_.top(); }

    FrameRun take() {
        const FrameRun run = runs_.top();
        runs_.pop();
        return run;
    }

    void add(const FrameRun& run) { runs_.push(runUpTo(run, run.last)); }

    /// Puts back what a taken run has after a frame that is not before its first.
    void addRest(const FrameRun& run, int64_t frame) {
        if (frame >= run.last) return;
        if (++rests_ > mostAlternations) {
            throw InputError(fmt::format("the ranges of --frames take turns more than {} times; overlap them less",
                                         mostAlternations));
        }
        runs_.push({runUpTo(run, frame).last + run.step, run.last, run.step});
    }

private:
    struct BeginsLater {
        bool operator()(const FrameRun& a, const FrameRun& b) const {
            return std::tie(a.first, a.step) > std::tie(b.first, b.step);
        }
    };

    std::priority_queue<FrameRun, std::vector<FrameRun>, BeginsLater> runs_;
    size_t rests_ = 0;
};

}  // namespace

FrameList::FrameList(FrameRange frames) : runs_{{frames.first, frames.last}}, firstIndices_{0} {}

FrameList::FrameList(std::span<const FrameRun> runs) {
    RunQueue queue;
    for (const FrameRun& run : runs) queue.add(run);
    while (!queue.empty()) {
        const FrameRun run = queue.take();
        // The others give up the frames that this one has too: all at once, if they keep in step with it.
        while (!queue.empty() && run.contains(queue.next().first)) {
            const FrameRun other = queue.take();
            queue.addRest(other, other.step % run.step == 0 ? run.last : other.first);
        }
        const FrameRun alone = runUpTo(run, queue.empty() ? run.last : queue.next().first - 1);
        firstIndices_.push_back(runs_.empty() ? 0 : count());
        runs_.push_back(alone);
        queue.addRest(run, alone.last);
    }
}

int64_t FrameList::operator[](int64_t index) const {
    const auto place = std::ranges::upper_bound(firstIndices_, index) - 1;
    const FrameRun& run = runs_[place - firstIndices_.begin()];
    return run.first + (index - *place) * run.step;
}

bool FrameList::contains(int64_t frame) const {
    const auto run = std::ranges::lower_bound(runs_, frame, {}, &FrameRun::last);
    return run != runs_.end() && run->contains(frame);
}

std::vector<FrameRange> FrameList::coveringRanges(size_t most) const {
    std::vector<FrameRange> ranges;
    for (const FrameRun& run : runs_) {
        const int64_t length = run.step == 1 ? run.count() : 1;
        for (int64_t index = 0; index < run.count(); index += length) {
            if (ranges.size() == most) return {span()};
            const int64_t first = run.first + index * run.step;
            ranges.push_back({first, first + length - 1});
        }
    }
    return ranges;
}

}  // namespace wavereel
