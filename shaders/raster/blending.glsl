// Vulkan's blending, and what its targets do to a colour.
#ifndef BLENDING_GLSL
#define BLENDING_GLSL

#include "kernel.glsl"

#include "shading/color.glsl"

layout(constant_id = CONSTANT_BLENDING) const uint blending = 0;

uint blendSetting(int index) {
    return blending >> 4 * index & 15u;
}

vec4 inTargetsRange(vec4 color) {
    if (targetFormat >= TARGET_FLOAT) return color;
    return targetFormat == TARGET_HALVES ? clamp(color, -largestHalf, largestHalf) : clamp(color, 0, 1);
}

// A target of bytes rounds after each blend, and over many layers that adds up.
vec4 asStored(vec4 color) {
    color = inTargetsRange(color);
    if (targetFormat == TARGET_BYTES) return round(color * 255) / 255;
    if (targetFormat != TARGET_SRGB_BYTES) return color;
    return vec4(linearFromSrgb(round(srgbFromLinear(color.rgb) * 255) / 255), round(color.a * 255) / 255);
}

// A VkBlendFactor. Each odd one is 1 minus the one before it.
vec4 blendFactor(uint factor, vec4 source, vec4 target) {
    const uint sourceAlphaSaturate = 14;
    if (factor == sourceAlphaSaturate) return vec4(vec3(min(source.a, 1 - target.a)), 1);
    const vec4 even[] = {vec4(0), source, target, source.aaaa, target.aaaa};
    return factor % 2 == 0 ? even[factor / 2] : 1 - even[factor / 2];
}

// A VkBlendOp, for the colour (0) or the alpha (1).
vec4 blendedAs(int part, vec4 source, vec4 target) {
    const vec4 a = source * blendFactor(blendSetting(2 * part), source, target);
    const vec4 b = target * blendFactor(blendSetting(2 * part + 1), source, target);
    const vec4 results[] = {a + b, a - b, b - a, min(source, target), max(source, target)};
    return results[blendSetting(4 + part)];
}

vec4 blended(vec4 source, vec4 target) {
    source = inTargetsRange(source);
    const vec4 result = vec4(blendedAs(0, source, target).rgb, blendedAs(1, source, target).a);
    return mix(target, result, bvec4(blendSetting(6) & uvec4(1, 2, 4, 8)));
}

#endif
