// What the passes that fill the readback buffer share.
#ifndef PACK_GLSL
#define PACK_GLSL

#include "output.h"
#include "shading/color.glsl"

layout(binding = 0) uniform sampler2D canvas;  // sRGB values times alpha, or else linear light.
layout(binding = 1) writeonly buffer Words {
    uint words[];
};
layout(push_constant) uniform Constants {
    PackBlock frame;
};
layout(constant_id = 0) const bool transparent = false;
layout(constant_id = 1) const bool dither = false;
layout(constant_id = 2) const uint levels = 255;  // How many steps a sample has from 0 to 1.

// Half a level either way, in an ordered 8x8 pattern (Bayer's). It stands still, so video encoders keep it cheaply.
float ditherAt(ivec2 pixel) {
    if (!dither) return 0;
    const uvec3 column = uvec3(pixel.x ^ pixel.y) >> uvec3(0, 1, 2) & 1u;
    const uvec3 row = uvec3(pixel.y) >> uvec3(0, 1, 2) & 1u;
    return ((dot(vec3(2 * column + row), vec3(16, 4, 1)) + 0.5) / 64 - 0.5) / levels;
}

// Straight alpha. Past the edge, the last row or column repeats.
vec4 colorAt(ivec2 pixel) {
    const vec4 color = texelFetch(canvas, min(pixel, frame.size - 1), 0);
    return transparent ? vec4(min(unpremultiply(color), 1), color.a) : vec4(color.rgb, 1);
}

#endif
