#pragma once

#include <array>
#include <cstdint>
#include <string>
#include <vector>

#include "core/image.hpp"

namespace wavereel {

struct CompareOptions {
    /// The highest score that passes. 1 forgives what another driver changes; 0 forgives nothing, not even the colour
    /// of an invisible pixel.
    double tolerance = 1;
    std::vector<Region> ignore;
};

/// How two pictures differ. Levels are steps of 1/255 in a pixel's most different channel. Ignored pixels count
/// nowhere, and with pictures of two sizes nothing is measured.
struct Comparison {
    struct Pixel {
        int x = 0;
        int y = 0;
        std::array<uint8_t, 4> a{};
        std::array<uint8_t, 4> b{};
    };

    bool passed = false;
    Size sizeA;
    Size sizeB;
    int64_t differingPixels = 0;
    double psnr = 0;  ///< Decibels, over colour and, if it differs, alpha. Infinite for equal pictures.

    double score = 0;  ///< The worst window's difference, as a multiple of what another driver may change.
    Region worstWindow;
    double worstMean = 0;  ///< Its mean difference in levels, with nothing forgiven.
    Pixel worstPixel;      ///< Its most different pixel.
    std::string seen;      ///< Where or how all that was found, if not in the pictures as they look: "3 stops darker".

    bool sameSize() const { return sizeA == sizeB; }
    bool identical() const { return sameSize() && differingPixels == 0; }
};

/// Judges two pictures by the rule in docs/regression.md. Their order does not change the verdict.
/// Throws InputError if the ignored regions leave nothing to compare.
Comparison compare(const Image& a, const Image& b, const CompareOptions& options = {});

/// One line for people: "score 21.5: the 8x8 window at 208,226 is off by 86.0 levels; PSNR 45.1 dB; 243 pixels differ".
std::string describe(const Comparison& comparison);

}  // namespace wavereel
