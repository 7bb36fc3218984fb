// A cutout's holes, as the samples that its fragment leaves out.
#ifndef HARDWARE_HOLES_GLSL
#define HARDWARE_HOLES_GLSL

#include "pass.glsl"
#include "shading/cutout.glsl"
#include "tag.glsl"

// False if none is left.
bool cutHoles(Surface surface, inout vec4 albedo) {
    const uint samples = HAS(FLAG_MULTISAMPLED) ? 4 : 1;
    const vec4 thresholds = thresholdsAt(ivec2(gl_FragCoord.xy), tag.x, tag.y, samples, pass.ditherOrigin);
    const uint solid = cutOut(surface, samples, thresholds, albedo);
    gl_SampleMask[0] = int(solid);
    return (solid & surface.covered) != 0;
}

#endif
