// The pattern in which a cutout covers a share of the samples. Each device has its own for alpha to coverage.
#ifndef DITHER_GLSL
#define DITHER_GLSL

#include "variant.glsl"

uint scramble(uint bits) {
    bits = (bits ^ bits >> 16) * 0x9E3779B1u;
    bits = (bits ^ bits >> 15) * 0x85EBCA6Bu;
    return bits ^ bits >> 16;
}

// For each sample, the share from which it is covered. They are a step apart, and within that step neighbouring pixels
// differ as the R2 sequence does (Roberts, 2018). All is in whole numbers, so that every device agrees.
// Each triangle, known by its copy among the view's and its first vertex, has its own pattern, or a fence behind a
// fence would cover the same samples and add nothing. It keeps that pattern as it moves, or its edges would flicker.
vec4 thresholdsAt(ivec2 pixel, uint copy, uint vertex, uint samples, vec2 origin) {
    const uint seed = scramble(scramble(copy + 1) + vertex);
    uvec2 place = uvec2(pixel - ivec2(floor(origin)));
    if (BIT(seed, 0)) place = place.yx;
    if (BIT(seed, 1)) place.x = -place.x;
    const uint within = place.x * 0xC13FA9A9u + place.y * 0x91E10DA5u + seed + (uint(fract(origin.x) * 65536) << 16);
    const uvec4 steps = (scramble(within) + uvec4(0, 1, 2, 3)) % samples;
    return (vec4(steps) + (float(within >> 16) + 0.5) / 65536) / samples;
}

#endif
