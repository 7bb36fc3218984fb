#include "scene/importing/curves.hpp"

#include <algorithm>
#include <cmath>
#include <numeric>

#include "scene/importing/json_values.hpp"

namespace wavereel::importing {
namespace {

double bezier(double a, double b, double c, double d, double part) {
    const double rest = 1 - part;
    return rest * rest * (rest * a + 3 * part * b) + part * part * (3 * rest * c + part * d);
}

double finiteOrZero(double number) {
    return std::isfinite(number) ? number : 0;
}

/// Appends the points between two, and then the second.
void subdivide(const ClipCurve& curve, Sample from, Sample to, double tolerance, int depth, std::vector<Sample>& out) {
    const auto strays = [&](double part) {
        return std::abs(curve.at(std::lerp(from.time, to.time, part)) - std::lerp(from.value, to.value, part)) >
               tolerance;
    };
    if (depth == 0 || !(strays(0.25) || strays(0.5) || strays(0.75))) return out.push_back(to);
    const double time = std::midpoint(from.time, to.time);
    const Sample middle{time, curve.at(time)};
    subdivide(curve, from, middle, tolerance, depth - 1, out);
    subdivide(curve, middle, to, tolerance, depth - 1, out);
}

}  // namespace

ClipCurve::ClipCurve(const unity::Value& keyframes, std::string_view part) {
    for (const unity::Value& frame : keyframes.items) {
        const auto number = [&](const char* name) { return (part.empty() ? frame[name] : frame[name][part]).number(); };
        const auto weight = [&](const char* name, int64_t bit) {
            return (frame["weightedMode"].integer() & bit) != 0 ? std::clamp(number(name), 0.0, 1.0) : 1.0 / 3;
        };
        keys_.push_back({finiteOrZero(frame["time"].number()), finiteOrZero(number("value")), number("inSlope"),
                         number("outSlope"), weight("inWeight", 1), weight("outWeight", 2)});
    }
    std::ranges::stable_sort(keys_, {}, &Key::time);
}

std::vector<double> ClipCurve::times() const {
    std::vector<double> times(keys_.size());
    std::ranges::transform(keys_, times.begin(), &Key::time);
    return times;
}

double ClipCurve::at(double time, bool justBefore) const {
    const auto next = justBefore ? std::ranges::lower_bound(keys_, time, {}, &Key::time)
                                 : std::ranges::upper_bound(keys_, time, {}, &Key::time);
    if (next == keys_.begin()) return keys_.empty() ? 0 : next->value;
    const Key& from = next[-1];
    if (next == keys_.end() || std::isinf(from.outSlope) || std::isinf(next->inSlope)) return from.value;
    if (time == next->time || time == from.time) return time == from.time ? from.value : next->value;

    // Weights bend the curve's time too, which only ever grows along it.
    const double span = next->time - from.time;
    double part = 0.5;
    for (int halving = 2; halving < 40; ++halving) {
        const bool isEarly = bezier(0, from.outWeight, 1 - next->inWeight, 1, part) * span < time - from.time;
        part += std::ldexp(isEarly ? 1 : -1, -halving);
    }
    return bezier(from.value, from.value + from.outSlope * from.outWeight * span,
                  next->value - next->inSlope * next->inWeight * span, next->value, part);
}

std::vector<Sample> flatten(const ClipCurve& curve, double length) {
    constexpr int deepest = 6;
    std::vector<double> times = curve.times();
    std::erase_if(times, [&](double time) { return time <= 0 || time >= length; });
    times.insert(times.begin(), 0);
    times.push_back(length);
    times.erase(std::ranges::unique(times).begin(), times.end());

    std::vector<double> values;
    for (size_t index = 0; index < times.size(); ++index) {
        values.push_back(curve.at(times[index]));
        if (index > 0) values.push_back(curve.at(std::lerp(times[index - 1], times[index], 0.25)));
    }
    const auto [lowest, highest] = std::ranges::minmax(values);
    const double tolerance = std::max(1e-3 * (highest - lowest), 1e-6 * std::abs(highest));

    std::vector<Sample> samples{{0, curve.at(0)}};
    for (size_t index = 1; index < times.size(); ++index) {
        const double time = times[index];
        subdivide(curve, samples.back(), {time, curve.at(time, true)}, tolerance, deepest, samples);
        if (curve.at(time) != samples.back().value) samples.push_back({time, curve.at(time)});
    }
    return samples;
}

Json keysJson(std::vector<Sample> samples, const Playback& playback) {
    if (playback.speed < 0) std::ranges::reverse(samples);
    Json keys = listJson();
    const auto valueAt = [&](size_t index) { return numberJson(samples[index].value).number; };
    for (size_t index = 0; index < samples.size(); ++index) {
        const bool isInside = index > 0 && index + 1 < samples.size();
        if (isInside && valueAt(index - 1) == valueAt(index) && valueAt(index + 1) == valueAt(index)) continue;
        const double time = playback.speed < 0 ? playback.length - samples[index].time : samples[index].time;
        keys.items.push_back(vectorJson({time / std::abs(playback.speed), samples[index].value, 0, 0}, 2));
    }
    if (keys.items.size() <= 2 && valueAt(0) == valueAt(samples.size() - 1)) return numberJson(valueAt(0));
    Json keyed = objectJson();
    put(keyed, "keys", std::move(keys));
    if (!playback.loop.empty()) put(keyed, "loop", textJson(playback.loop));
    return keyed;
}

}  // namespace wavereel::importing
