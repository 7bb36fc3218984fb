#pragma once

#include <vector>

#include "assets/fbx/document.hpp"

namespace wavereel {

/// One number over time, in seconds: keys joined by steps, straight lines or cubics. Before and after them it is level.
class FbxCurve {
public:
    /// Throws InputError.
    FbxCurve(const FbxObject& source, const FbxDocument& document);

    /// Without decoding anything. It is more where one of the curve's lists is longer than its keys need.
    static size_t statedKeyCount(const FbxObject& source);

    size_t keyCount() const { return keys_.size(); }

    /// These need a key.
    double firstTime() const { return keys_.front().time; }
    double lastTime() const { return keys_.back().time; }
    double at(double time) const;

    /// Adds, in order, the times inside a range whose values, joined by straight lines, follow the curve. With
    /// `alsoAlongLines` they follow what depends on it in any smooth way, as a rotation does on its angle.
    /// It gives up once there are more than `most`.
    void addSampleTimes(double start, double stop, bool alsoAlongLines, size_t most, std::vector<double>& times) const;

private:
    enum class Span { Hold, HoldNext, Line, Cubic };

    /// With the span to the next key. A weight is how far along the span a tangent reaches.
    struct Key {
        double time = 0;
        float value = 0;
        Span span = Span::Line;
        float slopeIn = 0;
        float slopeOut = 0;
        float weightIn = 1 / 3.0f;
        float weightOut = 1 / 3.0f;
    };

    void readSpans(const FbxRecord& record, const FbxFile& file);
    float automaticSlope(size_t index, bool mayOvershoot) const;

    std::vector<Key> keys_;
};

}  // namespace wavereel
