#ifndef COLOR_GLSL
#define COLOR_GLSL

#include "interface.h"

#include "formulas.h"

vec3 unpremultiply(vec4 c) {
    return c.a > 0 ? c.rgb / c.a : vec3(0);
}

// Takes a premultiplied colour of any brightness to 0..1.
vec4 toneMap(vec4 premultiplied, uint curve, float exposure) {
    if (curve == TONE_NONE) return premultiplied;
    const float alpha = clamp(premultiplied.a, 0, 1);
    const vec3 x = clamp(unpremultiply(vec4(premultiplied.rgb, alpha)) * exposure, 0, 1e4);
    // Narkowicz's fit of the ACES filmic curve; 0.6 undoes the exposure that is built into it.
    const vec3 y = 0.6 * x;
    const vec3 mapped = curve == TONE_REINHARD ? x / (1 + x) : y * (2.51 * y + 0.03) / (y * (2.43 * y + 0.59) + 0.14);
    return vec4(min(mapped, 1) * alpha, alpha);
}

#endif
