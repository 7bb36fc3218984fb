// Where a primitive is not drawn. Only a built-in cutout's kernels, which are compiled with CUTOUT, read a material.
#ifndef HOLES_GLSL
#define HOLES_GLSL

#ifdef CUTOUT
#include "surface.glsl"
#endif

bool isHole(uint id, ivec2 pixel) {
#ifdef CUTOUT
    return albedoOf(surfaceAt(id - item.firstId, pixel, 0)).a < material.cutoff;
#else
    return false;
#endif
}

#endif
