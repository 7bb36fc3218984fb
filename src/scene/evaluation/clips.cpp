#include "scene/evaluation/clips.hpp"

#include <algorithm>
#include <cmath>

namespace wavereel {
namespace {

double secondsPlayed(const Object& object, Instant instant) {
    return object.clipOffset.exact(instant) + object.clipSpeed.integral(instant);
}

ClipTime clipTimeOf(const Object& object, int clip, Instant instant) {
    const Model& model = *object.geometry.model;
    const double from = object.clipFrom;
    const double length = std::max(object.clipTo.value_or(model.clips[clip].duration) - from, 0.0);
    const bool wraps = object.clipLoops && length > 0;
    const auto passOf = [&](double played) { return wraps ? std::floor(played / length) : 0; };
    const auto inClip = [&](double played) { return from + std::clamp(played - length * passOf(played), 0.0, length); };

    const double played = secondsPlayed(object, instant);
    if (!instant.frameTime) return {clip, inClip(played)};
    const double byFrame = secondsPlayed(object, {*instant.frameTime, instant.copy});
    if (passOf(played) == passOf(byFrame)) return {clip, inClip(played), inClip(byFrame)};
    const double last = (from + length) * (1 - 1e-6);  // Before a step that ends the clip.
    if (posesMatch(model, clip, from, last)) return {clip, inClip(played)};
    return {clip, played < byFrame ? from : last, inClip(byFrame)};
}

}  // namespace

std::vector<std::shared_ptr<const Mesh>> posedParts(const Object& object, Instant instant) {
    std::vector<ClipTime> times;
    times.reserve(object.clips.size());
    for (const int clip : object.clips) times.push_back(clipTimeOf(object, clip, instant));
    return pose(*object.geometry.model, times);
}

}  // namespace wavereel
