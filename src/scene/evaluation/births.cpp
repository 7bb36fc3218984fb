#include "scene/evaluation/births.hpp"

#include <algorithm>
#include <cmath>

#include <fmt/format.h>

#include "core/limits.hpp"
#include "scene/evaluation/visibility.hpp"

namespace wavereel {
namespace {

/// A frame that falls on a burst must show it, however the two times were rounded.
constexpr double burstSlack = 1e-9;

/// The times of the births that the rate gives.
Period flowingAt(const Emitter& emitter, double time) {
    const double oldest = time - emitter.rules.lifetime.y;
    return {emitter.prewarm ? oldest : std::max(oldest, emitter.from), std::min(time, emitter.to)};
}

/// The rate's integral since the emitter began. Particle n is born as it reaches n + 1/2.
double flowUntil(const Emitter& emitter, double time) {
    return emitter.rate.integral({time}) - emitter.rate.integral({emitter.from});
}

/// The first particle that is born after the flow has reached this.
double serialAfter(double flow) {
    return std::floor(flow + 0.5);
}

/// Calls `visit(index, round, time)` for each burst that has happened and may still show.
template <class Visit>
void forEachBurst(const Emitter& emitter, double time, const Visit& visit) {
    if (emitter.bursts.empty()) return;
    const double oldest = time + burstSlack - emitter.rules.lifetime.y;
    const auto visitRound = [&](int64_t round, double shift) {
        auto burst = std::ranges::upper_bound(emitter.bursts, oldest - shift, {}, &Burst::time);
        for (; burst != emitter.bursts.end() && burst->time + shift <= time + burstSlack; ++burst) {
            const double at = burst->time + shift;
            const bool hasBegun = emitter.prewarm || at + burstSlack >= emitter.from;
            if (hasBegun && at + burstSlack < emitter.to) visit(burst - emitter.bursts.begin(), round, at);
        }
    };
    if (!emitter.repeat) return visitRound(0, 0);
    const double period = *emitter.repeat;
    const auto first = static_cast<int64_t>(std::floor((oldest - emitter.bursts.back().time) / period));
    const auto last = static_cast<int64_t>(std::ceil((time - emitter.bursts.front().time) / period));
    for (int64_t round = emitter.prewarm ? first : std::max<int64_t>(first, 0); round <= last; ++round)
        visitRound(round, static_cast<double>(round) * period);
}

Birth mixBirths(const Birth& from, const Birth& to, double share) {
    const auto part = static_cast<float>(share);
    const auto mix = [&](auto member) { return from.*member + (to.*member - from.*member) * part; };
    return {
        mix(&Birth::worldFromEmitter), mix(&Birth::velocity), mix(&Birth::speed), mix(&Birth::size), mix(&Birth::color),
        mix(&Birth::otherColor)};
}

/// Whether the second is the mean of the others: to a thousandth, and a hundredth of the change.
template <class Vector>
bool isHalfway(const Vector& from, const Vector& middle, const Vector& to) {
    return glm::length(middle - (from + to) / 2.0f) <= 1e-3f + 0.01f * glm::length(to - from);
}

bool changesEvenly(const Birth& from, const Birth& middle, const Birth& to) {
    const auto isEven = [&](auto member) { return isHalfway(from.*member, middle.*member, to.*member); };
    for (int axis = 0; axis < 4; ++axis) {
        if (!isHalfway(from.worldFromEmitter[axis], middle.worldFromEmitter[axis], to.worldFromEmitter[axis]))
            return false;
    }
    return isEven(&Birth::velocity) && isEven(&Birth::speed) && isEven(&Birth::size) && isEven(&Birth::color) &&
           isEven(&Birth::otherColor);
}

/// All of an emitter's copies give birth at the same times, so each moment of the past is placed once for them all.
class CohortLister {
public:
    CohortLister(const Emitter& emitter, const Scene& scene, const Tracks& tracks, Placer& now, double time)
        : emitter_(emitter), scene_(scene), tracks_(tracks), now_(now), time_(time) {
        for (int copy = 0; copy < emitter.copies; ++copy) {
            if (isVisible(scene, emitter.placement.parent, now.instant(copy))) copies_.push_back(copy);
        }
    }

    Births run() {
        if (copies_.empty()) return {};
        addFlow();
        forEachBurst(emitter_, time_, [&](ptrdiff_t index, int64_t round, double at) {
            const int count = emitter_.bursts[index].count;
            if (count == 0) return;
            const auto age = static_cast<float>(std::max(time_ - at, 0.0));
            // An emitter that jumps with each burst has jumped.
            const std::vector<Birth> births = birthsAt(at + burstSlack);
            // The flow has the even streams.
            const auto stream = 2 * static_cast<uint32_t>(1 + round * std::ssize(emitter_.bursts) + index) + 1;
            for (const int copy : copies_) add({0, stream, 0, age, age, births[copy], births[copy]}, count, copy);
        });
        if (result_.cohorts.empty()) return {};
        for (const glm::mat4& placed : placedNow())
            result_.source += glm::vec3(placed[3]) / static_cast<float>(emitter_.copies);
        return std::move(result_);
    }

private:
    /// An end of a stretch of time.
    struct Moment {
        double time = 0;
        double flow = 0;
        std::vector<Birth> births;  ///< One a copy. Found only where particles are born.
    };

    void add(Cohort cohort, double count, int copy) {
        if (result_.cohorts.size() == limits::cohorts) {
            throw InputError(emitter_.where,
                             fmt::format("at {:g} s, its particles come from more than {} bursts and stretches of "
                                         "path, over the {} copies of its parent; give that fewer, or shorten the "
                                         "particles' lifetime",
                                         time_, limits::cohorts, emitter_.copies));
        }
        constexpr uint32_t streamsApart = 0x9E3779BA;  // Twice an odd number, near the golden share of 2^32.
        cohort.stream += streamsApart * static_cast<uint32_t>(copy);
        cohort.count = static_cast<uint32_t>(std::min<double>(count, UINT32_MAX));
        result_.cohorts.push_back(cohort);
        result_.count += count;
    }

    const std::vector<glm::mat4>& placedNow() {
        if (placedNow_.empty()) placedNow_ = now_.worldFromPlaced(emitter_.placement, emitter_.copies);
        return placedNow_;
    }

    std::vector<glm::mat4> placedAt(double time) const {
        return Placer(scene_, time, tracks_).worldFromPlaced(emitter_.placement, emitter_.copies);
    }

    std::vector<Birth> birthsAt(double time) {
        std::vector<Birth> births;
        births.reserve(emitter_.copies);
        for (const glm::mat4& placed : emitter_.isLocal || !emitter_.birthsDiffer ? placedNow() : placedAt(time)) {
            const Instant instant{time, static_cast<int>(births.size())};
            const glm::mat3 axes(placed);
            const float scale = (glm::length(axes[0]) + glm::length(axes[1]) + glm::length(axes[2])) / 3;
            births.push_back({.worldFromEmitter = placed,
                              .velocity = axes * emitter_.velocity.at(instant),
                              .speed = emitter_.speed.at(instant),
                              .size = emitter_.size.at(instant) * scale,
                              .color = emitter_.color.one.at(instant),
                              .otherColor = emitter_.color.other.at(instant)});
        }
        if (emitter_.inheritedVelocity != 0 && !emitter_.isLocal) inheritVelocities(births, time);
        return births;
    }

    /// That of the slower of the last two steps, since a jump is no speed.
    void inheritVelocities(std::span<Birth> births, double time) const {
        constexpr float step = 1.0f / 256;
        const std::vector<glm::mat4> before = placedAt(time - step);
        const std::vector<glm::mat4> beforeThat = placedAt(time - 2 * step);
        for (const int copy : copies_) {
            const glm::vec3 later(births[copy].worldFromEmitter[3] - before[copy][3]);
            const glm::vec3 earlier(before[copy][3] - beforeThat[copy][3]);
            const glm::vec3 slower = glm::length(later) <= glm::length(earlier) ? later : earlier;
            births[copy].velocity += emitter_.inheritedVelocity * (slower / step);
        }
    }

    Moment momentAt(double time) const { return {time, flowUntil(emitter_, time)}; }

    const Birth& birthOf(Moment& moment, int copy) {
        if (moment.births.empty()) moment.births = birthsAt(moment.time);
        return moment.births[copy];
    }

    /// Time is cut at fixed places, so that a particle keeps its birth from frame to frame.
    void addFlow() {
        constexpr double shortestCell = 1.0 / 16;
        constexpr double mostCells = 256;
        constexpr int mostHalvings = 7;
        const Period period = flowingAt(emitter_, time_);
        if (period.from >= period.to) return;
        Moment from = momentAt(period.from);
        if (!emitter_.birthsDiffer && !emitter_.rate.usesTime()) {
            Moment to = momentAt(period.to);
            return addStretch(from, to, copies_, 0);
        }
        // The margin keeps a lifetime that is a power of two from rounding either way.
        const double fitted = std::exp2(std::ceil(std::log2(0.99 * (period.to - period.from) / mostCells)));
        const double cell = std::max(shortestCell, fitted);
        for (auto next = static_cast<int64_t>(std::floor(period.from / cell)) + 1; from.time < period.to; ++next) {
            Moment to = momentAt(std::min(static_cast<double>(next) * cell, period.to));
            addStretch(from, to, copies_, mostHalvings);
            from = std::move(to);
        }
    }

    /// It is halved for the copies that curve or jump in it.
    void addStretch(Moment& from, Moment& to, std::span<const int> copies, int halvings) {
        to.flow = std::max(to.flow, from.flow);  // Rounding must not take back a birth.
        if (serialAfter(to.flow) == serialAfter(from.flow)) return;
        if (halvings == 0) {
            for (const int copy : copies) addEvenStretch(from, to, copy);
            return;
        }
        Moment middle = momentAt((from.time + to.time) / 2);
        middle.flow = std::clamp(middle.flow, from.flow, to.flow);
        const bool flowsEvenly = std::abs(middle.flow - (from.flow + to.flow) / 2) <= 0.01 * (to.flow - from.flow);
        std::vector<int> uneven;
        for (const int copy : copies) {
            if (flowsEvenly && changesEvenly(birthOf(from, copy), birthOf(middle, copy), birthOf(to, copy))) {
                addEvenStretch(from, to, copy);
            } else {
                uneven.push_back(copy);
            }
        }
        if (uneven.empty()) return;
        addStretch(from, middle, uneven, halvings - 1);
        addStretch(middle, to, uneven, halvings - 1);
    }

    void addEvenStretch(Moment& from, Moment& to, int copy) {
        const double first = serialAfter(from.flow);
        const double count = serialAfter(to.flow) - first;
        const double flowed = to.flow - from.flow;
        const double firstShare = (first + 0.5 - from.flow) / flowed;
        const double lastShare = firstShare + (count - 1) / flowed;
        const auto ageAt = [&](double share) {
            return static_cast<float>(std::max(time_ - std::lerp(from.time, to.time, share), 0.0));
        };
        add({.firstSerial = static_cast<uint32_t>(static_cast<int64_t>(std::fmod(first, 0x1p32))),
             .firstAge = ageAt(firstShare),
             .lastAge = ageAt(lastShare),
             .first = mixBirths(birthOf(from, copy), birthOf(to, copy), firstShare),
             .last = mixBirths(birthOf(from, copy), birthOf(to, copy), lastShare)},
            count, copy);
    }

    const Emitter& emitter_;
    const Scene& scene_;
    const Tracks& tracks_;
    Placer& now_;
    double time_;
    std::vector<int> copies_;  ///< The indices of those that are visible.
    std::vector<glm::mat4> placedNow_;
    Births result_;
};

}  // namespace

double countParticles(const Emitter& emitter, double time) {
    const Period period = flowingAt(emitter, time);
    double count = 0;
    if (period.from < period.to)
        count = serialAfter(flowUntil(emitter, period.to)) - serialAfter(flowUntil(emitter, period.from));
    forEachBurst(emitter, time, [&](ptrdiff_t index, int64_t, double) { count += emitter.bursts[index].count; });
    return count * emitter.copies;
}

Births listBirths(const Emitter& emitter, const Scene& scene, const Tracks& tracks, Placer& now) {
    return CohortLister(emitter, scene, tracks, now, now.time()).run();
}

Births followBirths(const Emitter& emitter, const Scene& scene, const Tracks& tracks, Placer& now, double earlier) {
    Births births = CohortLister(emitter, scene, tracks, now, earlier).run();
    for (Cohort& cohort : births.cohorts) {
        for (float* age : {&cohort.firstAge, &cohort.lastAge}) *age += static_cast<float>(now.time() - earlier);
    }
    return births;
}

}  // namespace wavereel
