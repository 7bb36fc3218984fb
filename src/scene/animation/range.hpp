#pragma once

namespace wavereel {

/// The values that a number may take.
struct Range {
    /// Beyond any real use, and small enough that a float can hold the product of three.
    static constexpr double largest = 1e12;

    double low = -largest;
    double high = largest;
    bool excludesLow = false;

    bool contains(double value) const { return (excludesLow ? value > low : value >= low) && value <= high; }

    /// The nearest value inside.
    double clamp(double value) const {
        constexpr double margin = 1e-6;
        if (value > high) return high;
        return contains(value) ? value : low + (excludesLow ? margin : 0);
    }
};

constexpr Range between(double low, double high) {
    return {.low = low, .high = high};
}

constexpr Range atLeast(double low) {
    return {.low = low};
}

constexpr Range above(double low, double high = Range::largest) {
    return {.low = low, .high = high, .excludesLow = true};
}

}  // namespace wavereel
