#pragma once

#include "shaderlab/text/tokens.hpp"

namespace wavereel::shaderlab {

/// Respells the objects that the entry points and the renderer stand in for:
///
/// - `InputPatch<T, 3> name` is an array with InputPatch for a qualifier, and likewise OutputPatch;
/// - `stream.Append(vertex)` is `wr_append(stream, vertex)`, and RestartStrip is `wr_restart`;
/// - `image.SampleCmp(state, ...)` is `wr_compare(image, state, ...)`, since no picture is in a depth format;
/// - `Buffer<T>` is `StructuredBuffer<T>`.
///
/// Throws InputError.
void lowerObjects(Tokens& tokens);

}  // namespace wavereel::shaderlab
