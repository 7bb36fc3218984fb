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
    std::map<StageKind, StageText> stages;
    Program program;  ///< All but its stages.
};

/// A uniform's member in its stage's block has this before its name, unless it is an array.
constexpr std::string_view uniformPrefix = "wr_u";

/// Keeps of each stage only what its function leads to. `functions` are the names in the pragmas, and
/// `origin` is blamed for faults in text that is not the user's. Throws InputError.
Translation translate(const Outline& outline, const std::map<StageKind, Token>& functions, const Token& origin,
                      bool depthOnly);

}  // namespace wavereel::shaderlab
