#pragma once

#include <algorithm>
#include <array>
#include <memory>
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
};

/// A number that is not constant: keys or an expression.
class Curve {
public:
    struct Traits {
        bool usesTime = false;
        bool usesCopy = false;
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

private:
    Traits traits_;
};

class AnimatedNumber {
public:
    AnimatedNumber(double constant = 0) : constant_(constant) {}
    explicit AnimatedNumber(std::shared_ptr<const Curve> curve) : curve_(std::move(curve)) {}

    bool isConstant() const { return curve_ == nullptr; }
    Curve::Traits traits() const { return curve_ ? curve_->traits() : Curve::Traits{}; }
    bool usesTime() const { return traits().usesTime; }
    bool usesCopy() const { return traits().usesCopy; }

    double exact(Instant instant) const { return curve_ ? curve_->at(instant) : constant_; }
    float at(Instant instant) const { return static_cast<float>(exact(instant)); }

    /// As in `Curve`.
    void fill(Instant first, std::span<double> values) const {
        if (usesCopy()) return curve_->fill(first, values);
        std::ranges::fill(values, exact(first));
    }
    double integral(Instant instant) const { return curve_ ? curve_->integral(instant) : constant_ * instant.time; }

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
