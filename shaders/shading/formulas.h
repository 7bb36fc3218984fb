// The formulas that built-in materials, Unity's includes and the host all need. Like interface.h it compiles as C++,
// GLSL and HLSL, so it keeps to what they share: no vector made from one number, no `*` on matrices, and in the part
// that C++ reads, single floats.
#ifndef WAVEREEL_FORMULAS_H
#define WAVEREEL_FORMULAS_H

#define FALLOFF_CURVE 25.0f  // A lamp's light falls as 1 / (1 + this x reach^2).
#define CONE_CORE 0.8f       // The share of a spot's angle that is fully lit, unless it has an inner one.

#ifdef __cplusplus
#include <glm/common.hpp>

#define FORMULA inline
namespace wavereel::shader {
using glm::clamp, glm::smoothstep;
#else
#define FORMULA
#endif

/// `reach` is the distance from a lamp as a share of its range. The light fades out over the last fifth.
FORMULA float rangeFade(float reach) {
    return clamp(5.0f * (1.0f - reach), 0.0f, 1.0f);
}

FORMULA float distanceFalloff(float reach) {
    return 1.0f / (1.0f + FALLOFF_CURVE * reach * reach);
}

/// `spread` is the angle from a spot's axis as a share of its half angle, and `core` is where the fade begins.
FORMULA float coneFade(float spread, float core) {
    return 1.0f - smoothstep(core, 1.0f, spread);
}

#ifdef __cplusplus
}  // namespace wavereel::shader
#else

/// The share of its own colour that a point keeps at some depth in the fog. `fog` is `ViewBlock::fog`.
float fogClearness(uint mode, vec4 fog, float depth) {
    if (mode == FOG_NONE) return 1;
    if (mode == FOG_LINEAR) return fog.w + fog.z * depth;
    return exp2(mode == FOG_EXP ? -fog.y * depth : -fog.x * depth * fog.x * depth);
}

/// Where a probe's cube is as blurred as a surface of this roughness wants: Unity's curve.
float probeLevelOf(float roughness) {
    return (PROBE_LEVELS - 1) * roughness * (1.7 - 0.7 * roughness);
}

/// A ray from a point in a box, made just long enough to leave it.
vec3 rayToWalls(vec3 ray, vec3 start, vec3 low, vec3 high) {
    const vec3 ahead = step(0.0 * ray, ray);
    const vec3 lengths = (ahead * (high - start) + (1 - ahead) * (start - low)) / max(abs(ray), 1e-9);
    return ray * min(lengths.x, min(lengths.y, lengths.z));
}

/// The transfer functions of IEC 61966-2-1.
float decodeSrgb(float value) {
    const float curve = pow(abs(value + 0.055) / 1.055, 2.4);
    return value <= 0.04045 ? value / 12.92 : curve;
}

float encodeSrgb(float value) {
    const float curve = 1.055 * pow(abs(value), 1 / 2.4) - 0.055;
    return value <= 0.0031308 ? 12.92 * value : curve;
}

vec3 linearFromSrgb(vec3 color) {
    return vec3(decodeSrgb(color.r), decodeSrgb(color.g), decodeSrgb(color.b));
}

vec3 srgbFromLinear(vec3 color) {
    return vec3(encodeSrgb(color.r), encodeSrgb(color.g), encodeSrgb(color.b));
}

/// BT.709's weights.
float luminance(vec3 color) {
    return dot(color, vec3(0.2126, 0.7152, 0.0722));
}

/// A number below 1 as digits in base 255, most significant first.
vec4 packFourDigits(float value) {
    const vec4 digits = fract(value * vec4(1, 255, 255 * 255, 255 * 255 * 255));
    return digits - digits.yzww / 255;
}

vec2 packTwoDigits(float value) {
    const vec2 digits = fract(value * vec2(1, 255));
    return vec2(digits.x - digits.y / 255, digits.y);
}

/// A stereographic projection, scaled to keep normals that face a little away from a 16:9 camera.
#define STEREOGRAPHIC_REACH 1.7777

vec2 packViewNormal(vec3 normal) {
    return 0.5 + 0.5 * normal.xy / (max(1 + normal.z, 1e-6) * STEREOGRAPHIC_REACH);
}

vec3 unpackViewNormal(vec2 texel) {
    const vec2 onPlane = (2 * texel - 1) * STEREOGRAPHIC_REACH;
    return vec3(onPlane, 1) * 2 / (1 + dot(onPlane, onPlane)) - vec3(0, 0, 1);
}

#endif
#endif
