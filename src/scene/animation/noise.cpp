#include "scene/animation/noise.hpp"

#include <array>
#include <bit>
#include <cmath>
#include <cstdint>

namespace wavereel {
namespace {

/// SplitMix64 of a number's bits and those so far.
uint64_t scrambled(double number, uint64_t earlier = 0) {
    uint64_t bits =
        (std::bit_cast<uint64_t>(number + 0.0) ^ earlier) + 0x9E3779B97F4A7C15;  // Adding 0 turns -0 into 0.
    bits = (bits ^ (bits >> 30)) * 0xBF58476D1CE4E5B9;
    bits = (bits ^ (bits >> 27)) * 0x94D049BB133111EB;
    return bits ^ (bits >> 31);
}

/// One of the four numbers from -1 to 1 that 64 bits hold.
double signedQuarter(uint64_t bits, int quarter) {
    return (static_cast<double>((bits >> (16 * quarter)) & 0xFFFF) - 32767.5) * 0x1p-15;
}

/// A corner's say at a distance from 0 to 1. Its first two derivatives vanish at both ends.
double cornerWeight(double distance) {
    const double x = 1 - distance;
    return x * x * x * (x * (6 * x - 15) + 10);
}

}  // namespace

double randomFrom(double seed) {
    return std::isfinite(seed) ? static_cast<double>(scrambled(seed) >> 11) * 0x1p-53 : seed;
}

// Each point of the lattice has a value and a slope. With slopes alone, noise(i) would be 0 for every copy; with values
// alone, noise(t) would come to rest at each second.
double noiseAt(double x, double y, double z) {
    const std::array point{x, y, z};
    double sum = 0;
    for (int corner = 0; corner < 8; ++corner) {
        std::array<double, 3> offset{};
        double weight = 1;
        uint64_t bits = 0;
        for (int axis = 0; axis < 3; ++axis) {
            const double cell = std::floor(point[axis]);
            const int side = (corner >> axis) & 1;
            offset[axis] = point[axis] - cell - side;
            weight *= cornerWeight(std::abs(offset[axis]));
            bits = scrambled(cell + side, bits);
        }
        double value = 1.25 * signedQuarter(bits, 3);
        for (int axis = 0; axis < 3; ++axis) value += 1.5 * signedQuarter(bits, axis) * offset[axis];
        sum += weight * value;
    }
    return sum / std::sqrt(1 + sum * sum);
}

}  // namespace wavereel
