#pragma once

#include <array>
#include <optional>
#include <span>
#include <string>
#include <string_view>

namespace wavereel {

/// How a value goes from one key to the next.
struct Ease {
    enum class Family {
        Linear,
        Smooth,
        Step,
        Sine,
        Quad,
        Cubic,
        Quart,
        Quint,
        Expo,
        Circ,
        Back,
        Elastic,
        Bounce,
        Bezier
    };

    /// Where the family's slow part lies: at the start, the end or both.
    enum class Ends { In, Out, InOut };

    Family family = Family::Linear;
    Ends ends = Ends::In;
    std::array<double, 4> handles{};  ///< A Bezier's x1, y1, x2 and y2. Each x is from 0 to 1.

    /// The part of the way that is gone after a part of the time. It starts at 0, and may overshoot either end.
    double at(double part) const;

    /// The integral of `at` from 0; nothing for a curve that is left to quadrature.
    std::optional<double> integral(double part) const;
};

/// "linear", "in_out_sine" and so on.
std::span<const std::string> easeNames();
std::optional<Ease> easeNamed(std::string_view name);

}  // namespace wavereel
