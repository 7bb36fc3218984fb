// The second drawing of layers: a fragment goes into the store, and only one that is not kept goes on to the target.
#ifndef KEEP_GLSL
#define KEEP_GLSL

#include "layers/collect.glsl"
#include "tag.glsl"

layout(early_fragment_tests) in;

bool keep(vec4 color, uint covered) {
    const vec2 slope = vec2(dFdx(gl_FragCoord.z), dFdy(gl_FragCoord.z));
    const ivec2 pixel = ivec2(gl_FragCoord.xy);
    return gl_HelperInvocation || !inBand(pixel) ||
           keepFragment(pixel, LayerFragment(color, gl_FragCoord.z, slope, covered, tag.x, tag.y));
}

#endif
