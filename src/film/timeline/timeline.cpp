#include "film/timeline/timeline.hpp"

#include <algorithm>
#include <cmath>
#include <map>
#include <set>

#include <fmt/format.h>

#include "core/limits.hpp"
#include "film/timeline/soundtrack.hpp"
#include "film/timeline/video_sound.hpp"

namespace wavereel {
namespace {

std::shared_ptr<const LoadedScene> loadShot(const Shot& shot, double startTime, const Scene& film,
                                            const std::vector<Override>& last, const ReelContext& context) {
    LoadOptions options;
    for (const Marker& marker : film.markers) options.markers.given.push_back(marker.shifted(shot.from - startTime));
    for (const auto* overrides : {&film.presentation.shotOverrides, &shot.overrides, &last}) {
        options.overrides.insert(options.overrides.end(), overrides->begin(), overrides->end());
    }
    std::shared_ptr<const LoadedScene> loaded = context.scenes.load(shot.scene, std::move(options));
    if (!loaded->scene().presentation.shots.empty()) {
        throw InputError(fmt::format("\"{}\" is a film; a shot takes a scene", shot.scene.string()));
    }
    return loaded;
}

/// 0 at `distance` 0, and 1 from `length` on; 1 everywhere without a length.
float rampOver(double distance, int64_t length) {
    return length == 0 ? 1 : static_cast<float>(std::clamp(distance / static_cast<double>(length), 0.0, 1.0));
}

}  // namespace

Timeline::Timeline(const std::shared_ptr<const LoadedScene>& scene, double latestTime, ReelContext& context)
    : fps_(context.fps), frameCount_(scene->scene().output.frames()) {
    const double end =
        std::max({latestTime, scene->scene().output.duration.forTiming(), frameTime(frameCount_ - 1, fps_)});
    const double until = std::min(end, context.lastTime);
    entries_.push_back({.composition = {scene, until, graphics_, context}, .length = frameCount_});
    collectTracks(context);
}

Timeline::Timeline(const Scene& film, const std::vector<Override>& overrides, double latestTime, ReelContext& context)
    : fps_(context.fps) {
    const Presentation& presentation = film.presentation;
    if (presentation.hasDuration) latestTime = std::max(latestTime, film.output.duration.forTiming());
    for (const Shot& shot : presentation.shots) {
        const double runOnUntil = &shot == &presentation.shots.back() ? latestTime : 0;
        const double startTime = frameTime(startOfNext(shot), fps_);
        context.attempt(shot.where, [&] {
            addShot(shot, loadShot(shot, startTime, film, overrides, context), runOnUntil, context);
        });
    }
    if (entries_.size() == presentation.shots.size()) refuseUnmetOverrides(film, context);
    if (presentation.hasDuration) frameCount_ = film.output.frames();
    collectTracks(context);
}

int64_t Timeline::freeFrames() const {
    return entries_.back().length - (entries_.size() > 1 ? entries_.back().fadeIn : 0);
}

int64_t Timeline::startOfNext(const Shot& shot) const {
    if (entries_.empty()) return 0;
    const Entry& before = entries_.back();
    return before.start + before.length - std::min<int64_t>(std::llround(shot.fade * fps_.value()), freeFrames());
}

void Timeline::addShot(const Shot& shot, const std::shared_ptr<const LoadedScene>& loaded, double runOnUntil,
                       ReelContext& context) {
    const int64_t start = startOfNext(shot);
    double to = shot.to.value_or(loaded->scene().output.duration.forTiming());
    if (shot.until) {
        const int64_t end = firstFrameFrom(*shot.until, fps_);
        if (end <= start) {
            throw InputError(fmt::format(R"("until" is {:g} s, but the shots before put this one's start at {:g} s)",
                                         *shot.until, frameTime(start, fps_)));
        }
        to = shot.from + frameTime(end - start, fps_);
    }
    if (to <= shot.from) {
        throw InputError(shot.to
                             ? std::string(R"("to" must be later than "from")")
                             : fmt::format(R"(the scene ends at {} s, not after "from"; give the shot a "to")", to));
    }
    const auto framesIn = [&](double seconds) { return std::llround(seconds * fps_.value()); };
    if (std::max(shot.fade, shot.fadeOut) > to - shot.from) {
        throw InputError(fmt::format("a fade is longer than its shot, which lasts {:g} s", to - shot.from));
    }
    const int64_t length = wavereel::frameCount(to - shot.from, fps_);
    int64_t fadeIn = framesIn(shot.fade);
    if (!entries_.empty()) {
        // Only two shots show at once. Rounding each length to frames may lose one, which is no mistake.
        const int64_t free = freeFrames();
        if (fadeIn > free + 1) {
            throw InputError(fmt::format(R"("fade" is longer than the {:g} s that the shot before has left for it)",
                                         frameTime(free, fps_)));
        }
        fadeIn = std::min<int64_t>(fadeIn, free);
    }
    if (start + length > limits::frames)
        throw InputError(fmt::format("the film passes the limit of {} frames", limits::frames));

    const double shown = std::max(frameTime(length, fps_), runOnUntil - frameTime(start, fps_));
    const double asked = context.lastTime - frameTime(start, fps_);
    const bool isReached = asked > -frameTime(1, fps_);
    const double until = isReached ? shot.from + std::clamp(asked, 0.0, shown) : 0;
    entries_.push_back({{loaded, until, graphics_, context}, shot.from, start, length, fadeIn, framesIn(shot.fadeOut)});
    frameCount_ = start + length;
    if (!shot.chapter.empty()) tracks_.chapters.push_back({frameTime(start, fps_), shot.chapter});
}

/// A film's `set` may name what only some of its scenes have. What none has is a slip, which any of them can describe.
void Timeline::refuseUnmetOverrides(const Scene& film, const ReelContext& context) const {
    for (const Override& change : film.presentation.shotOverrides) {
        const auto passedOver = [&](const Entry& entry) {
            return std::ranges::count(entry.composition.scene().presentation.unmetPaths, change.path) > 0;
        };
        if (!std::ranges::all_of(entries_, passedOver)) continue;
        context.attempt(change.value.keyLocation(), [&] {
            context.scenes.load(film.presentation.shots.front().scene,
                                {.overrides = {{change.path, change.value}}, .markers = {.given = film.markers}});
        });
    }
}

void Timeline::collectTracks(const ReelContext& context) {
    for (size_t index = 0; index < entries_.size(); ++index) {
        const Entry& entry = entries_[index];
        const bool last = index + 1 == entries_.size();
        const int64_t length = last ? frameCount_ - entry.start : entry.length;
        const Excerpt excerpt{
            .period = {entry.from, entry.from + frameTime(length, fps_)},
            .shift = frameTime(entry.start, fps_) - entry.from,
            .fadeIn = frameTime(entry.fadeIn, fps_),
            .fadeOut = frameTime(std::max(entry.fadeOut, last ? 0 : entries_[index + 1].fadeIn), fps_)};
        addSounds(tracks_, entry.composition.scene().presentation.audio, excerpt, context);
        addVideoSounds(tracks_, entry.composition.scene().presentation, excerpt, context);
        addSubtitles(tracks_, entry.composition.subtitles(), excerpt);
    }
}

std::vector<GraphicsInShots> Timeline::graphicsInShots() {
    std::vector<GraphicsInShots> scenes;
    std::map<const Graphics*, size_t> places;
    for (Entry& entry : entries_) {
        Graphics& graphics = entry.composition.graphics();
        const auto [place, isNew] = places.try_emplace(&graphics, scenes.size());
        if (isNew) scenes.push_back({.graphics = &graphics});
        const int64_t length = &entry == &entries_.back() ? frameCount_ - entry.start : entry.length;
        scenes[place->second].shots.push_back(
            {{entry.from, entry.from + frameTime(length, fps_)}, frameTime(entry.start, fps_) - entry.from});
    }
    return scenes;
}

bool Timeline::transparent() const {
    return std::ranges::any_of(entries_, [](const Entry& entry) { return entry.composition.scene().transparent; });
}

std::vector<int64_t> Timeline::cutPoints() const {
    std::set<int64_t> points;
    for (const Entry& entry : entries_)
        points.insert({entry.start, entry.start + entry.fadeIn, entry.start + entry.length});
    return {points.upper_bound(0), points.lower_bound(frameCount_)};
}

void Timeline::addTo(FramePlan& plan, double seconds) const {
    // A frame's time is taken back to its number, from which a shot's time follows the same way wherever it lies.
    const std::optional<int64_t> frame = frameShowing(seconds, fps_);
    const double position = frame ? static_cast<double>(*frame) : seconds * fps_.value();

    for (size_t index = 0; index < entries_.size(); ++index) {
        const Entry& entry = entries_[index];
        const Entry* next = index + 1 < entries_.size() ? &entries_[index + 1] : nullptr;
        const double local = position - static_cast<double>(entry.start);
        if ((index > 0 && local < 0) || (next && local >= static_cast<double>(entry.length))) continue;

        const float opacity =
            rampOver(local, entry.fadeIn) * rampOver(static_cast<double>(entry.length - 1) - local, entry.fadeOut);
        const float covered =
            next && next->fadeIn > 0 ? rampOver(position - static_cast<double>(next->start), next->fadeIn) : 0;
        const double time = frame ? timeAfter(entry.from, *frame - entry.start, fps_)
                                  : entry.from + seconds - frameTime(entry.start, fps_);
        if (opacity > 0) entry.composition.addTo(plan, time, opacity, opacity * (1 - covered));
    }
}

int64_t Timeline::planningBytes() const {
    int64_t most = 0;
    int64_t before = 0;
    for (const Entry& entry : entries_) {
        const int64_t own = entry.composition.planningBytes();
        most = std::max(most, own + (entry.fadeIn > 0 ? before : 0));
        before = own;
    }
    return most;
}

Hash Timeline::hash(FrameRange frames) const {
    Hash hash = hashNumbers(frames.count());
    for (const Entry& entry : entries_) {
        const int64_t end = &entry == &entries_.back() ? frames.last : entry.start + entry.length - 1;
        const FrameRange local{std::max(frames.first, entry.start) - entry.start,
                               std::min(frames.last, end) - entry.start};
        if (local.count() <= 0) continue;
        const bool fadesIn = local.first < entry.fadeIn;
        const bool fadesOut = entry.fadeOut > 0 && local.last >= entry.length - entry.fadeOut;
        hash = hash.then(entry.composition.hash({entry.from, local, fps_}));
        hash = hash.then(hashNumbers(entry.start + local.first - frames.first, fadesIn ? entry.fadeIn : 0,
                                     fadesOut ? entry.fadeOut : 0, fadesOut ? entry.length : 0));
    }
    return hash;
}

}  // namespace wavereel
