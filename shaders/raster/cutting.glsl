// A built-in cutout's holes, as hardware/holes.glsl finds them.
#ifndef CUTTING_GLSL
#define CUTTING_GLSL

#include "surface.glsl"

#include "shading/cutout.glsl"

// As `cutOut`.
uint cutHoles(uint triangle, ivec2 pixel, Surface surface, inout vec4 albedo) {
    uint copy;
    const uint vertex = verticesOf(triangle, copy).x;
    const vec4 thresholds =
        thresholdsAt(raster.atlasOrigin + pixel, item.firstCopy + copy, vertex, sampleCount, raster.parameters.zw);
    return cutOut(surface, sampleCount, thresholds, albedo);
}

#endif
