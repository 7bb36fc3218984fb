#pragma once

#include "core/image.hpp"
#include "regression/comparison/comparison.hpp"

namespace wavereel {

/// `a` in dark grey, with each differing pixel coloured by its difference: blue at 2 levels, then purple, red, and
/// yellow from 64. Ignored regions are hatched. With two sizes it spans both, and what only one covers is yellow.
Image drawHeatMap(const Image& a, const Image& b, const CompareOptions& options);

/// Draws a white line around `region`, just outside it.
void outline(Image& image, const Region& region);

}  // namespace wavereel
