#pragma once

#include "shaderlab/hlsl/outline.hpp"

namespace wavereel::shaderlab {

/// The name of both stages' generated entry point, and of the function that they call first.
constexpr std::string_view entryName = "wr_entry";
constexpr std::string_view startName = "wr_start";

struct EntryPoints {
    std::string vertex;
    std::string fragment;
    std::vector<std::string> vertexUses;  ///< Built-in declarations that each text refers to.
    std::vector<std::string> fragmentUses;
};

/// Writes entry points around the user's two functions. The compiler places inputs and outputs by their order and
/// knows few of Cg's semantics, so these give it explicit locations: attributes by meaning, varyings by semantic.
/// `passInstance` tells the fragment stage which copy it belongs to. Throws InputError.
EntryPoints writeEntryPoints(const Outline& outline, const Declaration& vertex, const Declaration& fragment,
                             bool passInstance, bool depthOnly);

}  // namespace wavereel::shaderlab
