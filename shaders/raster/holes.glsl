// Where a primitive is not drawn. Only a built-in cutout's kernels, which are compiled with CUTOUT, read a material.
#ifndef HOLES_GLSL
#define HOLES_GLSL

#include "primitive.glsl"

#ifdef CUTOUT
#include "cutting.glsl"
#endif

// As `depthsOf`, without the samples in holes.
vec4 solidDepthsOf(Primitive primitive, ivec2 pixel) {
    vec4 depths = depthsOf(primitive, pixel);
#ifdef CUTOUT
    if (!anyCovered(depths)) return depths;
    const uint triangle = primitive.id - item.firstId;
    const Surface surface = surfaceAt(triangle, pixel, coveredBy(depths));
    vec4 albedo = albedoOf(surface);
    const uint solid = cutHoles(triangle, pixel, surface, albedo);
    depths = mix(vec4(-1), depths, bvec4(solid & uvec4(1, 2, 4, 8)));
#endif
    return depths;
}

#endif
