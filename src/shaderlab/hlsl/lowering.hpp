#pragma once

#include "shaderlab/text/tokens.hpp"

namespace wavereel::shaderlab {

/// Respells the objects that the entry points and the renderer stand in for:
///
///     InputPatch<T, 3> name      an array, with InputPatch for a qualifier; and likewise OutputPatch
///     stream.Append(vertex)      wr_append(stream, vertex); and RestartStrip is wr_restart
///     image.SampleCmp(state, ..) wr_compare(image, state, ..), with a plain sampler, since no picture is in a depth
///     format Buffer<T>                  StructuredBuffer<T>
///
/// Throws InputError.
void lowerObjects(Tokens& tokens);

}  // namespace wavereel::shaderlab
