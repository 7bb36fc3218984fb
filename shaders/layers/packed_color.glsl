// A colour in two words, for the layer store and the compute rasteriser's samples.
#ifndef PACKED_COLOR_GLSL
#define PACKED_COLOR_GLSL

#include "layers.h"

layout(constant_id = CONSTANT_PACKS_SHORTS) const bool packsShorts = false;  // Otherwise half floats.

uvec2 packColor(vec4 color) {
    if (packsShorts) return uvec2(packUnorm2x16(color.rg), packUnorm2x16(color.ba));
    return uvec2(packHalf2x16(color.rg), packHalf2x16(color.ba));
}

vec4 unpackColor(uvec2 words) {
    if (packsShorts) return vec4(unpackUnorm2x16(words.x), unpackUnorm2x16(words.y));
    return vec4(unpackHalf2x16(words.x), unpackHalf2x16(words.y));
}

#endif
