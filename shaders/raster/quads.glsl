// A stage takes derivatives by comparing the pixels of a square of four. So where it takes any, the four threads of
// such a quad shade each triangle together, whether it covers their own pixels or not. Otherwise each goes its own way.
#ifndef QUADS_GLSL
#define QUADS_GLSL

#include "kernel.glsl"

// The thread's pixel, in a workgroup that is so many wide.
ivec2 placeInGroup(uint width) {
#ifdef LINKED
    const uint thread = gl_SubgroupID * gl_SubgroupSize + gl_SubgroupInvocationID;
#else
    const uint thread = gl_LocalInvocationIndex;
#endif
    return ivec2(thread / 4 % (width / 2) * 2 + thread % 2, thread / (2 * width) * 2 + thread / 2 % 2);
}

#ifdef LINKED
#define ACROSS_QUAD(combine, value)                                \
    if (IS(TRAIT_DERIVATIVES)) {                                   \
        value = combine(value, subgroupQuadSwapHorizontal(value)); \
        value = combine(value, subgroupQuadSwapVertical(value));   \
    }
#else
#define ACROSS_QUAD(combine, value)
#endif

uint quadMin(uint value) {
    ACROSS_QUAD(min, value)
    return value;
}

uint quadOr(uint bits) {
#define EITHER(a, b) (a | b)
    ACROSS_QUAD(EITHER, bits)
    return bits;
}

bool quadAny(bool yes) {
    return quadOr(uint(yes)) != 0;
}

#endif
