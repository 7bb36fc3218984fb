#pragma once

#include "core/paths.hpp"
#include "shaderlab/hlsl/translate.hpp"
#include "shaderlab/spirv/compiler.hpp"

namespace wavereel::shaderlab {

/// Compiles a stage, unless this process or `cacheFolder()` already has the result for the same text. A cache that is
/// damaged or cannot be written only costs time. Any thread may call this. Throws InputError at the user's line.
std::shared_ptr<const Stage> compileStage(const StageText& text, StageKind kind);

}  // namespace wavereel::shaderlab
