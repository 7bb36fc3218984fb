#pragma once

#include "shaderlab/hlsl/outline.hpp"
#include "shaderlab/programs/pragmas.hpp"
#include "shaderlab/shader.hpp"

// A surface shader is a recipe for passes. Their code is shaders/unity/WavereelSurface.cginc, fitted to the user's
// structs and functions by macros that are written here.

namespace wavereel::shaderlab {

/// The LightModes of the passes that it makes, in order.
std::vector<std::string_view> surfacePasses(const SurfaceOptions& options);

/// The blending that its options ask of a pass.
void applySurfaceState(const SurfaceOptions& options, const LightMode& mode, StateSettings& settings);

std::vector<KeywordSet> surfaceKeywords(const SurfaceOptions& options, const LightMode& mode);

/// The text that goes before the user's.
std::string surfacePrologue(const SurfaceOptions& options);

/// The text that goes after it, defining the `surfaceFunctions`. Throws InputError.
std::string surfaceEpilogue(const SurfaceOptions& options, const Outline& outline);

std::map<StageKind, Token> surfaceFunctions(const SurfaceOptions& options);

}  // namespace wavereel::shaderlab
