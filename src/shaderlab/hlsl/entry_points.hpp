#pragma once

#include "shaderlab/hlsl/outline.hpp"
#include "shaderlab/program.hpp"

namespace wavereel::shaderlab {

/// The name of each stage's generated entry point, and of the function that it calls first.
constexpr std::string_view entryName = "wr_entry";
constexpr std::string_view startName = "wr_start";

struct EntryPoint {
    std::string text;
    std::string streamText;         ///< It goes before the first function that takes a stream.
    std::vector<std::string> uses;  ///< Declarations that these refer to, beside the stage's own function.
    bool givesColor = false;
    int primitivesEach = 1;  ///< The most that it makes of one.
};

/// Writes entry points around the user's functions. The compiler places inputs and outputs by their order and
/// knows few of Cg's semantics, so these give it explicit locations: attributes by meaning, varyings by semantic.
/// Throws InputError.
std::map<StageKind, EntryPoint> writeEntryPoints(const Outline& outline,
                                                 const std::map<StageKind, const Declaration*>& functions,
                                                 bool depthOnly);

}  // namespace wavereel::shaderlab
