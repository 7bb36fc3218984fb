#pragma once

#include "scene/state/shader_state.hpp"

namespace wavereel {

constexpr size_t mostSlices = 256;

enum class Pattern { Grid, Checker, Noise, Bumps, Ring };

/// An image that needs no file and tiles: a coloured grid, black and white squares, grey clouds, their normal map, or
/// a dark ring on clear white.
std::shared_ptr<const Texture> patternTexture(Pattern pattern);

/// The faces of a cube from one image, as Unity's importer takes them: a 2:1 panorama, a 4:3 or 3:4 cross, a 6:1 or
/// 1:6 strip, or a square for every face. Throws InputError for any other shape.
ImageStack cubeFaces(const std::shared_ptr<const Texture>& texture);

/// An image cut into `grid` columns and rows, from the top left. Throws InputError if it has too few pixels.
ImageStack slicesOf(const Texture& texture, glm::ivec2 grid);

}  // namespace wavereel
