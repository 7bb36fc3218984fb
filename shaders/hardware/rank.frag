#version 460

// The first drawing of layers: notes how deep each fragment lies.

#include "layers/collect.glsl"

layout(early_fragment_tests) in;

void main() {
    const ivec2 pixel = ivec2(gl_FragCoord.xy);
    if (!gl_HelperInvocation && inBand(pixel)) rankFragment(pixel, gl_FragCoord.z);
}
