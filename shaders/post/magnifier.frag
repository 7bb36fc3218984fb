#version 460

// A square of enlarged pixels with their values, and under it the values of the middle one.

#include "canvas.glsl"
#include "marks.h"

layout(push_constant) uniform Constants {
    MagnifierBlock lens;
};
layout(binding = 0) uniform sampler2D captured;
layout(binding = 1) uniform sampler2D glyphs;  // A row of small ones, and under it one of large ones.
layout(location = 0) out vec4 fragment;

// The ink of a channel's value at a pixel, which is measured from the number's middle.
float inkOf(float value, ivec2 pixel, bool isLarge) {
    const ivec2 glyph = max(isLarge ? lens.largeGlyph : lens.smallGlyph, 1);
    const bool inBytes = lens.values == VALUES_BYTES;
    const int decimals = inBytes ? 0 : isLarge ? 3 : 2;
    const float shown = lens.values == VALUES_LINEAR ? linearFromSrgb(vec3(value)).r : value;
    const int number = int(shown * (inBytes ? 255 : isLarge ? 1000 : 100) + 0.5);
    const int count = inBytes ? 1 + int(number > 9) + int(number > 99) : decimals + 2;

    const ivec2 size = glyph * ivec2(count, 1);
    const ivec2 inner = pixel + size / 2;
    if (any(lessThan(inner, ivec2(0))) || any(greaterThanEqual(inner, size))) return 0;
    const int fromRight = count - 1 - inner.x / glyph.x;
    const int powers[4] = {1, 10, 100, 1000};
    const int digit = number / powers[inBytes ? fromRight : min(fromRight, decimals)] % 10;
    const int index = !inBytes && fromRight == decimals ? MAGNIFIER_GLYPHS - 1 : digit;
    const int top = isLarge ? lens.smallGlyph.y : 0;
    return texelFetch(glyphs, ivec2(index * glyph.x + inner.x % glyph.x, top + inner.y), 0).a;
}

vec4 cellAt(ivec2 pixel, int middle) {
    const ivec2 cell = pixel / lens.cell;
    const ivec2 inner = pixel % lens.cell;
    vec4 color = texelFetch(captured, cell, 0);
    const vec4 ink = vec4(vec3(dot(color.rgb, vec3(0.2126, 0.7152, 0.0722)) > 0.5 ? 0 : 1), 1);

    if (lens.smallGlyph.y > 0 && color.a > 0) {
        const ivec2 fromCenter = inner - lens.cell / 2;
        const bool isGrey = color.r == color.g && color.g == color.b;
        const int channel = isGrey ? 1 : clamp(int(floor(float(fromCenter.y) / lens.smallGlyph.y + 1.5)), 0, 2);
        color = mix(color, ink, inkOf(color[channel], fromCenter - ivec2(0, (channel - 1) * lens.smallGlyph.y), false));
    }
    if (lens.cell >= 4 * lens.rule && any(lessThan(inner, lens.rule * min(cell, 1)))) color = mix(color, ink, 0.25);

    const ivec2 beyond = max(middle * lens.cell - pixel, pixel + 1 - lens.rule - (middle + 1) * lens.cell);
    const int ring = max(beyond.x, beyond.y);
    return ring > -lens.rule && ring <= lens.rule ? mix(color, vec4(lens.accent.rgb, 1), lens.accent.a) : color;
}

vec4 footerAt(ivec2 pixel, int middle) {
    const vec3 tints[3] = {vec3(1, 0.5, 0.47), vec3(0.5, 0.92, 0.55), vec3(0.5, 0.72, 1)};
    const vec4 color = texelFetch(captured, ivec2(middle), 0);
    const int channel = min(3 * pixel.x / lens.size.x, 2);
    const ivec2 center = ivec2((2 * channel + 1) * lens.size.x / 6, (lens.size.x + lens.size.y) / 2);
    return vec4(tints[channel], 1) * color.a * inkOf(color[channel], pixel - center, true);
}

void main() {
    const ivec2 pixel = clamp(ivec2(gl_FragCoord.xy) - lens.origin, ivec2(0), lens.size - 1);
    const int middle = textureSize(captured, 0).x / 2;
    fragment = onCanvas(pixel.y < lens.size.x ? cellAt(pixel, middle) : footerAt(pixel, middle)) * lens.opacity;
}
