#pragma once

#include <vector>

#include "scene/document/json.hpp"
#include "unity/serialized/value.hpp"

namespace wavereel::importing {

/// One number's curve in an animation clip: cubic pieces between keys.
class ClipCurve {
public:
    /// From a list of keyframes. `part` names the member to take if their values are vectors.
    explicit ClipCurve(const unity::Value& keyframes, std::string_view part = {});

    bool isEmpty() const { return keys_.empty(); }
    std::vector<double> times() const;

    /// Outside the keys the nearest holds. Where it jumps, `justBefore` gives the value that it leaves.
    double at(double time, bool justBefore = false) const;

private:
    struct Key {
        double time = 0;
        double value = 0;
        double inSlope = 0;  ///< Infinite for a step.
        double outSlope = 0;
        double inWeight = 0;  ///< How far its handle reaches, as a part of the time to the neighbouring key.
        double outWeight = 0;
    };

    std::vector<Key> keys_;
};

/// How a clip is played.
struct Playback {
    double length = 0;  ///< In the clip's own seconds.
    double speed = 1;   ///< Not 0.
    std::string loop;   ///< As the scene's keys spell it; empty to play once.
};

struct Sample {
    double time = 0;
    double value = 0;
};

/// Points from 0 to `length`, between which straight lines stay within a thousandth of the curve's range.
std::vector<Sample> flatten(const ClipCurve& curve, double length);

/// A scene's keys, or a plain number if the samples have one value.
Json keysJson(std::vector<Sample> samples, const Playback& playback);

}  // namespace wavereel::importing
