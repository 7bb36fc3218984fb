#pragma once

#include <string>
#include <vector>

#include "shaderlab/shader.hpp"

// The text of the stock shaders. Each file in shaders/unity/stock is ShaderLab for a family of them, with three
// additions, each at the start of a line:
//
//   Shader "NAME"        One for each member.
//   @a|!b @c TEXT        The text is kept for members whose name, in lower case, holds a or lacks b, and holds c. If it
//                        is just "{", that goes for all lines up to "@}".
//   Preset A=1 : B=2 K   A `Preset`. "Queue=N" sets the queue, and a bare word is a keyword.
//
// Their properties may also be `[Data]`, which is never decoded, and have `[Enables(KEYWORD, ...)]`.

namespace wavereel::shaderlab {

struct StockText {
    std::string text;  ///< Plain ShaderLab, with the file's line numbers.
    std::vector<Preset> presets;
};

/// Letter case, spaces and a leading "Legacy Shaders/" do not count. Empty if there is no such shader.
std::string_view fullStockName(std::string_view name);

/// `name` is one that `fullStockName` gave.
StockText stockText(std::string_view name);

}  // namespace wavereel::shaderlab
