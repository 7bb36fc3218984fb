#pragma once

#include "shaderlab/hlsl/outline.hpp"
#include "shaderlab/program.hpp"

namespace wavereel::shaderlab {

/// A stage as plain HLSL with no macros, includes or Cg left in it, and the place that each of its lines came from.
struct StageText {
    std::string code;
    std::vector<SourceLocation> lines;
};

struct Translation {
    StageText vertex;
    StageText fragment;
    Program program;  ///< All but its stages.
};

/// A uniform's member in its stage's block has this before its name, unless it is an array.
constexpr std::string_view uniformPrefix = "wr_u";

/// Keeps of each stage only what its function leads to. `vertex` and `fragment` are the names in the pragmas, and
/// `origin` is blamed for faults in text that is not the user's. Throws InputError.
Translation translate(const Outline& outline, const Token& vertex, const Token& fragment, const Token& origin,
                      bool depthOnly);

}  // namespace wavereel::shaderlab
