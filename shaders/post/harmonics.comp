#version 460

// The sky's light as spherical harmonics. A thread takes one channel.

#include "shading/sky.glsl"

#include "shading/harmonics.h"

layout(local_size_x = 3) in;
layout(set = 1, binding = 0) writeonly buffer Channels {
    HarmonicsBlock channels[3];
};
layout(push_constant) uniform Constants {
    float scale;
};

const int columns = 64;
const int rows = columns / 2;

void main() {
    const uint channel = gl_LocalInvocationID.x;
    const float level = max(log2(max(view.skyTexelsAround, 1) / columns), 0);
    HarmonicsBlock sum = HarmonicsBlock(vec4(0), vec4(0), vec3(0), 0);
    for (int index = 0; index < columns * rows; ++index) {
        const vec3 direction = panoramaDirection(ivec2(index % columns, index / columns), columns);
        const float light = sharpSky(direction, level)[channel];
        const float share = length(direction.xz) * sin(pi / columns) / columns;
        sum = withLightFrom(sum, direction, scale * share * (HAS(FLAG_LINEAR) ? light : decodeSrgb(light)));
    }
    channels[channel] = sum;
}
