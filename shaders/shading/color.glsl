#ifndef COLOR_GLSL
#define COLOR_GLSL

#include "interface.h"

#include "formulas.h"

const float largestHalf = 65504;
const float mostLight = 1e30;  // Sums of this much are still finite.

vec3 unpremultiply(vec4 c) {
    return c.a > 0 ? c.rgb / c.a : vec3(0);
}

vec4 madeFinite(vec4 color) {
    return clamp(mix(color, vec4(0), isnan(color)), -mostLight, mostLight);
}

// Both are premultiplied. What passes the alpha, as a glow does, is light that covers nothing.
vec4 lightFromSrgb(vec4 color) {
    const vec3 covering = min(color.rgb, color.a);
    const vec3 added = linearFromSrgb(color.rgb) - linearFromSrgb(covering);
    return vec4(linearFromSrgb(unpremultiply(vec4(covering, color.a))) * color.a + added, color.a);
}

// Narkowicz's fit of the ACES filmic curve; 0.6 undoes the exposure that is built into it.
vec3 aces(vec3 x) {
    const vec3 y = 0.6 * x;
    return y * (2.51 * y + 0.03) / (y * (2.43 * y + 0.59) + 0.14);
}

// Hable's filmic curve ("Uncharted 2: HDR Lighting", 2010), with the numbers of Unity's Neutral.
vec3 filmic(vec3 x) {
    const float a = 0.2, b = 0.29, c = 0.24, d = 0.272, e = 0.02, f = 0.3;
    return (x * (a * x + c * b) + d * e) / (x * (a * x + b) + d * f) - e / f;
}

vec3 neutral(vec3 x) {
    const vec3 scale = 1 / filmic(vec3(5.3));
    return max(scale * filmic(scale * x), 0);
}

// Takes a premultiplied colour of any brightness to 0..1.
vec4 toneMap(vec4 premultiplied, uint curve, float exposure) {
    if (curve == TONE_NONE) return premultiplied;
    const float alpha = clamp(premultiplied.a, 0, 1);
    const vec3 x = clamp(unpremultiply(vec4(premultiplied.rgb, alpha)) * exposure, 0, 1e4);
    const vec3 mapped = curve == TONE_CLAMP      ? x
                        : curve == TONE_REINHARD ? x / (1 + x)
                        : curve == TONE_NEUTRAL  ? neutral(x)
                                                 : aces(x);
    return vec4(min(mapped, 1) * alpha, alpha);
}

// Stands in for `toneMap` in a frame that holds light.
vec4 exposed(vec4 light, float exposure) {
    return madeFinite(vec4(light.rgb * exposure, light.a));
}

// The light above a threshold, with its hue. One NaN would spread over the whole picture, so it counts as black.
vec4 excessOf(vec4 light, float threshold, float most) {
    const vec3 color = clamp(mix(light.rgb, vec3(0), isnan(light.rgb)), 0, 6e4);
    const float brightest = max(max(color.r, color.g), max(color.b, 1e-6));
    return vec4(color * (clamp(brightest - threshold, 0, most) / brightest), 0);
}

#endif
