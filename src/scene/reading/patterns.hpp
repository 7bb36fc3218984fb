#pragma once

#include "assets/image/texture.hpp"

namespace wavereel {

enum class Pattern { Grid, Checker, Noise, Bumps, Ring, PaleChecker, GreyChecker, Glow, Spot, Disc };

/// An image that needs no file and tiles. Each is made once.
std::shared_ptr<const Texture> patternTexture(Pattern pattern);

}  // namespace wavereel
