#include "film/code/code_focus.hpp"

#include <algorithm>
#include <cmath>

#include "film/drawing/canvas.hpp"
#include "film/loading/frame_span.hpp"

namespace wavereel {
namespace {

constexpr double codeStepSeconds = 0.9;
constexpr double highlightSeconds = 0.4;  // To move from one place to the next.
constexpr double secondsToReadRow = 0.3;

/// What may move the focus. Those of one moment take effect in this order.
struct FocusCue {
    enum class Cause { Step, Pointer, Highlight };

    double at = 0;
    Cause cause = Cause::Step;
    size_t index = 0;

    auto operator<=>(const FocusCue&) const = default;
};

std::vector<FocusCue> focusCuesOf(const CodeOverlay& code) {
    using enum FocusCue::Cause;
    std::vector<FocusCue> cues;
    for (size_t index = 1; index < code.steps.size(); ++index) cues.push_back({code.steps[index].at, Step, index});
    for (size_t index = 0; index < code.highlight.size(); ++index)
        cues.push_back({code.highlight[index].at, Highlight, index});
    for (size_t index = 0; index < code.pointers.size(); ++index)
        cues.push_back({std::max(code.pointers[index].showing.period.from, 0.0), Pointer, index});
    std::ranges::sort(cues, std::less());
    return cues;
}

/// The rows of a page that are in sight.
struct ScrollWindow {
    int top = 0;
    int rows = 0;

    /// It scrolls only when the rows near an edge, and then brings them to the middle.
    void reveal(RowRange wanted) {
        const int end = wanted.last + 1;
        if (wanted.first - 1 >= top && end + 1 <= top + rows) return;
        top = std::min(wanted.first, static_cast<int>(std::lround((wanted.first + end - rows) / 2.0)));
    }

    /// Keeps the first line in sight that stays where it is.
    void follow(const CodePage& earlier, const Listing& listing, const CodePage& page) {
        const auto kept = std::ranges::find_if(listing.lines, [&](const CodeLine& line) {
            return line.before >= 0 && earlier.lineRows[line.before] >= top;
        });
        if (top == 0 || kept == listing.lines.end()) {
            top = 0;
        } else {
            top += page.lineRows[kept - listing.lines.begin()] - earlier.lineRows[kept->before];
        }
    }
};

/// The rows that a step has changed; of more than fit in sight, the most that do.
std::optional<RowRange> changedRows(const CodePage& page, int visibleRows) {
    std::vector<int> rows;
    for (const CodeMark& mark : page.marks) {
        const int count = mark.move.fate == Fate::Comes ? mark.rows : 1;
        for (int row = 0; row < count; ++row) rows.push_back(static_cast<int>(mark.move.to.y) + row);
    }
    std::ranges::sort(rows);
    rows.erase(std::unique(rows.begin(), rows.end()), rows.end());
    std::optional<RowRange> best;
    ptrdiff_t most = 0;
    for (auto first = rows.begin(); first != rows.end(); ++first) {
        const auto end = std::lower_bound(first, rows.end(), *first + visibleRows);
        if (end - first <= most) continue;
        most = end - first;
        best = {*first, *std::prev(end)};
    }
    return best;
}

/// From the first to the last of some lines that the next step still shows.
std::optional<RowRange> linesAfterStep(RowRange lines, const Listing& listing) {
    std::optional<RowRange> after;
    for (int index = 0; index < std::ssize(listing.lines); ++index) {
        const int before = listing.lines[index].before;
        if (before >= lines.first && before <= lines.last) after = RowRange{after ? after->first : index, index};
    }
    return after;
}

}  // namespace

double arrivalSeconds(std::span<const CodeStep> steps, size_t step) {
    return step + 1 < steps.size() ? std::min(codeStepSeconds, steps[step + 1].at - steps[step].at) : codeStepSeconds;
}

FocusTrack::FocusTrack(const CodeOverlay& code, const Listings& listings, std::span<const CodePage> pages,
                       int visibleRows) {
    if (pages.size() == 1 && code.highlight.empty() && (code.pointers.empty() || pages[0].rows() <= visibleRows)) {
        turnPages(code.period, pages[0].rows(), visibleRows);
        return;
    }
    size_t step = 0;
    ScrollWindow window{.rows = visibleRows};
    std::optional<RowRange> lit;
    CodeFocus focus;
    for (const FocusCue& cue : focusCuesOf(code)) {
        if (cue.cause == FocusCue::Cause::Step) step = cue.index;
        const CodePage& page = pages[step];
        const auto rowsOf = [&](RowRange lines) {
            return RowRange{page.lineRows[lines.first], page.lineRows[lines.last + 1] - 1};
        };
        if (cue.cause == FocusCue::Cause::Step) {
            window.follow(pages[step - 1], listings.steps[step], page);
            if (lit) lit = linesAfterStep(*lit, listings.steps[step]);
            if (const std::optional<RowRange> changed = changedRows(page, visibleRows)) window.reveal(*changed);
        } else if (cue.cause == FocusCue::Cause::Highlight) {
            lit = listings.highlights[cue.index];
            if (lit) window.reveal(rowsOf(*lit));
        } else if (const int line = listings.steps[step].pointerLines[cue.index]; line >= 0) {
            window.reveal(rowsOf({line, line}));
        }
        window.top = std::clamp(window.top, 0, std::max(0, page.rows() - visibleRows));
        focus.scroll = static_cast<float>(window.top);
        focus.strength = lit ? 1 : 0;
        if (lit) focus.top = static_cast<float>(rowsOf(*lit).first);
        if (lit) focus.bottom = static_cast<float>(rowsOf(*lit).last + 1);
        if (!stops_.empty() && stops_.back().to == focus && cue.cause == FocusCue::Cause::Pointer) continue;
        const bool isWithStep = step > 0 && cue.at == code.steps[step].at;
        moveTo(cue.at, isWithStep ? slidingShare * arrivalSeconds(code.steps, step) : highlightSeconds, focus);
        if (step == 0 && cue.at <= 0 && cue.at == stops_.front().at)
            stops_ = {{cue.at, highlightSeconds, focus, focus}};
    }
}

void FocusTrack::moveTo(double time, double seconds, const CodeFocus& focus) {
    const CodeFocus from = at(time);
    if (!stops_.empty() && stops_.back().at == time) stops_.pop_back();
    stops_.push_back({time, seconds, from, focus});
}

void FocusTrack::turnPages(const Period& period, int rows, int visibleRows) {
    const int hidden = rows - visibleRows;
    if (hidden <= 0) return;
    const int stride = std::max(1, visibleRows * 2 / 3);
    const int turns = (hidden + stride - 1) / stride;
    const double start = std::isfinite(period.from) ? period.from : 0;
    const double wait = std::min(secondsToReadRow * stride, std::max(period.to - start, 0.0) / (turns + 1));
    for (int turn = 1; turn <= turns; ++turn) {
        const int top = hidden * turn / turns;
        moveTo(start + turn * wait, std::min(codeStepSeconds, wait / 2), {.scroll = static_cast<float>(top)});
    }
}

CodeFocus FocusTrack::at(double time) const {
    if (stops_.empty()) return {};
    const Stop& stop = *inForceAt(stops_, time, &Stop::at);
    if (time <= stop.at) return stop.from;
    if (time >= stop.at + stop.seconds) return stop.to;
    const float progress = eased((time - stop.at) / stop.seconds);
    const auto mixed = [](float from, float to, float share) { return from + (to - from) * share; };
    // A highlight that appears does so in its place.
    const float moved = stop.from.strength > 0 ? progress : 1;
    return {mixed(stop.from.top, stop.to.top, moved), mixed(stop.from.bottom, stop.to.bottom, moved),
            mixed(stop.from.strength, stop.to.strength, progress), mixed(stop.from.scroll, stop.to.scroll, progress)};
}

Hash FocusTrack::hash() const {
    Hash hash;
    for (const auto& [at, seconds, from, to] : stops_)
        hash = hash.then(hashNumbers(at, seconds, to.top, to.bottom, to.strength, to.scroll));
    return hash;
}

}  // namespace wavereel
