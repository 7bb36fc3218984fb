#pragma once

#include <optional>

#include <glm/vec2.hpp>

#include "scene/importing/curves.hpp"

// The numbers and colours of a ParticleSystem. Each is a constant or a curve, or lies at random between two of either.
// A curve runs from 0 to 1: over the system's duration, or over a particle's life.

namespace wavereel::importing {

class ParticleNumber {
public:
    ParticleNumber(const unity::Value& value, double fallback = 0);

    bool isCurve() const { return isCurve_; }
    bool isRandom() const { return isRandom_; }

    /// Its two ends, in no order.
    glm::dvec2 at(double share) const;
    double meanAt(double share) const { return (at(share).x + at(share).y) / 2; }

    /// Over the whole curve: the means of the two ends, the lesser first; and their own mean.
    glm::dvec2 range() const;
    double mean() const { return (range().x + range().y) / 2; }
    bool isZero() const { return range() == glm::dvec2(0); }

    /// Shares, from 0 to 1, between which straight lines follow it. They are few enough for a ramp.
    std::vector<double> shares() const;

private:
    ClipCurve low_;
    ClipCurve high_;
    glm::dvec2 scales_{0};
    bool isCurve_ = false;
    bool isRandom_ = false;
};

class ParticleColor {
public:
    /// Unless it `isSrgb`, its numbers are linear light, and are encoded here.
    ParticleColor(const unity::Value& value, bool isSrgb);

    bool isCurve() const { return mode_ == Gradient || mode_ == TwoGradients; }
    bool isRandom() const { return mode_ >= TwoColors; }
    bool isPalette() const { return mode_ == Palette; }

    /// One of its two ends, 0 or 1. Those of a palette are its gradient's.
    glm::dvec4 at(double share, int end, bool justBefore = false) const;

    /// Those of its keys, with 0 and 1.
    std::vector<double> shares() const;

private:
    enum Mode : uint8_t { OneColor, Gradient, TwoColors, TwoGradients, Palette };

    const unity::Value& value_;
    int64_t mode_;
    bool isSrgb_;
};

/// One number, or a range.
Json rangeJson(const glm::dvec2& range);

/// The mean of its ends, times a factor, as a ramp.
Json rampJson(const ParticleNumber& number, double factor = 1);
Json rampJson(const ParticleColor& color, const glm::dvec4& factor = glm::dvec4(1));

}  // namespace wavereel::importing
