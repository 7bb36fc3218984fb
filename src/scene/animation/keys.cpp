#include "scene/animation/keys.hpp"

#include <algorithm>
#include <bit>
#include <cmath>

#include "scene/animation/integrator.hpp"

namespace wavereel {
namespace {

/// A frame that falls on a key must show that key, although 0.3 is a little less than 3 x 0.1 in doubles.
constexpr double keySlack = 1e-9;

/// For each key, how many jumps there are up to it.
std::vector<uint32_t> countJumps(const Keys& keys) {
    std::vector<uint32_t> jumps{0};
    for (size_t key = 1; key < keys.times.size(); ++key) {
        const bool isJump = keys.easeTo(key).family == Ease::Family::Step || keys.times[key] == keys.times[key - 1];
        jumps.push_back(jumps.back() + (isJump ? 1 : 0));
    }
    return jumps;
}

Curve::Traits traitsOf(const Keys& keys) {
    Curve::Traits traits{.usesTime = true, .mayJump = keys.loop == Loop::Repeat || countJumps(keys).back() > 0};
    for (const AnimatedNumber& value : keys.values) {
        traits.mayJump = traits.mayJump || value.traits().mayJump;
        traits.usesCopy = traits.usesCopy || value.usesCopy();
        traits.cost = std::max(traits.cost, 8 + 2 * value.traits().cost);
    }
    return traits;
}

bool hasClosedIntegral(const Keys& keys) {
    for (size_t key = 1; key < keys.times.size(); ++key) {
        if (!keys.easeTo(key).integral(1)) return false;
    }
    return std::ranges::all_of(keys.values, &AnimatedNumber::isConstant);
}

class KeyedCurve final : public Curve {
public:
    explicit KeyedCurve(Keys keys) : Curve(traitsOf(keys)), keys_(std::move(keys)), jumps_(countJumps(keys_)) {
        if (!hasClosedIntegral(keys_)) return;
        areas_.push_back(0);
        for (size_t key = 0; key + 1 < keys_.times.size(); ++key) areas_.push_back(areas_.back() + areaAfter({key, 1}));
    }

    double at(Instant instant) const override {
        const Place place = find(fold(instant.time).time);
        const double from = keys_.values[place.key].exact(instant);
        const double weight = keys_.easeTo(place.key + 1).at(place.part);
        if (weight == 0) return from;
        return keys_.range.clamp(std::lerp(from, keys_.values[place.key + 1].exact(instant), weight));
    }

    void fill(Instant first, std::span<double> values) const override {
        for (double& value : values) value = at({first.time, first.copy++});
    }

    double integral(Instant instant) const override {
        return areas_.empty() ? integrator_.integrate(*this, instant) : areaTo(instant.time) - areaTo(0);
    }

    uint64_t pieceAt(Instant instant) const override {
        const Folded folded = fold(instant.time);
        const Place place = find(folded.time);
        uint64_t piece = joinPieces(std::bit_cast<uint64_t>(folded.passes), jumps_[place.key]);
        for (size_t key = place.key; key < std::min(place.key + 2, jumps_.size()); ++key)
            piece = joinPieces(piece, keys_.values[key].pieceAt(instant));
        return piece;
    }

private:
    /// A time among the keys that shows what a later one does.
    struct Folded {
        double time = 0;
        double passes = 0;  ///< Whole passes over the keys before it.
        bool backwards = false;
    };

    struct Place {
        size_t key = 0;
        double part = 0;  ///< Of the way to the next key; 0 at the last.
    };

    Folded fold(double time) const {
        const double first = keys_.times.front();
        const double period = keys_.times.back() - first;
        if (keys_.loop == Loop::None || period <= 0 || time <= first) return {time};
        const double passes = std::floor((time - first + keySlack) / period);
        const double into = std::clamp(time - first - passes * period, 0.0, period);
        const bool backwards = keys_.loop == Loop::PingPong && std::fmod(passes, 2) == 1;
        return {first + (backwards ? period - into : into), passes, backwards};
    }

    Place find(double time) const {
        const std::vector<double>& times = keys_.times;
        const size_t next = std::ranges::upper_bound(times, time + keySlack) - times.begin();
        if (next == 0) return {};
        if (next == times.size()) return {next - 1};
        return {next - 1, std::max(0.0, (time - times[next - 1]) / (times[next] - times[next - 1]))};
    }

    double valueOf(size_t key) const { return keys_.values[key].exact({}); }

    /// The integral from a place's key to the place.
    double areaAfter(Place place) const {
        if (place.part == 0) return 0;
        const double from = valueOf(place.key);
        const double rise = valueOf(place.key + 1) - from;
        const double width = keys_.times[place.key + 1] - keys_.times[place.key];
        return width * (from * place.part + rise * *keys_.easeTo(place.key + 1).integral(place.part));
    }

    /// The integral from the first key's time.
    double areaTo(double time) const {
        const Folded folded = fold(time);
        const Place place = find(folded.time);
        const double held = folded.time - std::clamp(folded.time, keys_.times.front(), keys_.times.back());
        const double area = areas_[place.key] + areaAfter(place) + held * valueOf(place.key);
        return folded.passes * areas_.back() + (folded.backwards ? areas_.back() - area : area);
    }

    Keys keys_;
    std::vector<uint32_t> jumps_;
    std::vector<double> areas_;  ///< The integral up to each key; empty if it has no closed form.
    Integrator integrator_;
};

}  // namespace

AnimatedNumber animate(Keys keys) {
    const AnimatedNumber first = keys.values.front();
    const auto equalsFirst = [&](const AnimatedNumber& each) {
        return each.isConstant() && each.exact({}) == first.exact({});
    };
    if (keys.values.size() == 1 || std::ranges::all_of(keys.values, equalsFirst)) return keys.values.front();
    return AnimatedNumber(std::make_shared<KeyedCurve>(std::move(keys)));
}

}  // namespace wavereel
