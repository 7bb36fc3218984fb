#pragma once

#include <algorithm>
#include <array>
#include <cstdint>
#include <memory>
#include <optional>
#include <span>
#include <utility>

#include <glm/vec2.hpp>
#include <glm/vec3.hpp>
#include <glm/vec4.hpp>

// Values that may change over time and from copy to copy. They are immutable, cheap to copy and safe to use from
// several threads. Asking for a value throws InputError where an expression has no finite one.

namespace wavereel {

/// An expression's `t` and `i`.
struct Instant {
    double time = 0;
    int copy = 0;
    /// While a shutter is open, the time of its frame. A value that jumps between the two times stays on that side.
    std::optional<double> frameTime;

    Instant forCopy(int other) const { return {time, other, frameTime}; }
};

/// A number that is not constant: keys or an expression.
class Curve {
public:
    struct Traits {
        bool usesTime = false;
        bool usesCopy = false;
        bool mayJump = false;
        int cost = 0;  ///< About how many operations one value takes.
    };

    explicit Curve(Traits traits) : traits_(traits) {}
    virtual ~Curve() = default;

    const Traits& traits() const { return traits_; }

    virtual double at(Instant instant) const = 0;

    /// The values for `first.copy` and the copies after it.
    virtual void fill(Instant first, std::span<double> values) const = 0;

    /// The integral from time 0. It depends on the instant alone, not on what was asked before.
    virtual double integral(Instant instant) const = 0;

    /// Names the stretch of time that the instant lies in. The curve can jump only where this changes.
    virtual uint64_t pieceAt(Instant instant) const = 0;

    /// The instant nearest to this one that no jump parts from its frame's time, which the functions above ignore. A
    /// jump by a multiple of `period` is none.
    Instant onFramesSide(Instant instant, double period) const;

private:
    Traits traits_;
};

/// One name for the pieces of two curves together.
constexpr uint64_t joinPieces(uint64_t first, uint64_t second) {
    const uint64_t mixed = (first + 1) * 0x9E3779B97F4A7C15;
    return (mixed ^ mixed >> 29) + second;
}

class AnimatedNumber {
public:
    AnimatedNumber(double constant = 0) : constant_(constant) {}
    explicit AnimatedNumber(std::shared_ptr<const Curve> curve) : curve_(std::move(curve)) {}

    bool isConstant() const { return curve_ == nullptr; }
    Curve::Traits traits() const { return curve_ ? curve_->traits() : Curve::Traits{}; }
    bool usesTime() const { return traits().usesTime; }
    bool usesCopy() const { return traits().usesCopy; }

    /// `period` is for an angle or the like, which means the same again after that much.
    double exact(Instant instant, double period = 0) const {
        if (!curve_) return constant_;
        return curve_->at(instant.frameTime ? curve_->onFramesSide(instant, period) : instant);
    }
    float at(Instant instant) const { return static_cast<float>(exact(instant)); }

    /// As in `Curve`.
    void fill(Instant first, std::span<double> values, double period = 0) const;
    double integral(Instant instant) const {
        return curve_ ? curve_->integral({instant.time, instant.copy}) : constant_ * instant.time;
    }
    uint64_t pieceAt(Instant instant) const { return traits().mayJump ? curve_->pieceAt(instant) : 0; }

private:
    double constant_ = 0;
    std::shared_ptr<const Curve> curve_;
};

template <int Size>
struct AnimatedVector {
    using Value = glm::vec<Size, float>;

    std::array<AnimatedNumber, Size> parts;

    AnimatedVector() = default;
    template <class Real>
    AnimatedVector(const glm::vec<Size, Real>& constant) {
        for (int index = 0; index < Size; ++index) parts[index] = constant[index];
    }

    Value at(Instant instant) const { return Value(exact(instant)); }

    glm::vec<Size, double> exact(Instant instant) const {
        glm::vec<Size, double> value{};
        for (int index = 0; index < Size; ++index) value[index] = parts[index].exact(instant);
        return value;
    }

    bool usesTime() const { return std::ranges::any_of(parts, &AnimatedNumber::usesTime); }
    bool usesCopy() const { return std::ranges::any_of(parts, &AnimatedNumber::usesCopy); }
};

using AnimatedVec2 = AnimatedVector<2>;
using AnimatedVec3 = AnimatedVector<3>;
using AnimatedVec4 = AnimatedVector<4>;
using AnimatedColor = AnimatedVector<4>;

}  // namespace wavereel
