#version 460

// The sky's light as spherical harmonics. A workgroup takes one channel, and a thread one column of a panorama.

#include "output.h"
#include "shading/sky.glsl"

#include "shading/harmonics.h"

layout(local_size_x = HARMONICS_COLUMNS) in;
layout(set = 1, binding = 0) writeonly buffer Channels {
    HarmonicsBlock channels[3];
};
layout(push_constant) uniform Constants {
    float scale;
};

const int rows = HARMONICS_COLUMNS / 2;

shared HarmonicsBlock columns[HARMONICS_COLUMNS];

void main() {
    const uint column = gl_LocalInvocationID.x;
    const uint channel = gl_WorkGroupID.y;
    const float level = max(log2(max(view.skyTexelsAround, 1) / HARMONICS_COLUMNS), 0);
    HarmonicsBlock sum = HarmonicsBlock(vec4(0), vec4(0), vec3(0), 0);
    for (int row = 0; row < rows; ++row) {
        const vec3 direction = panoramaDirection(ivec2(column, row), HARMONICS_COLUMNS);
        const float light = sharpSky(direction, level)[channel];
        const float share = length(direction.xz) * sin(pi / HARMONICS_COLUMNS) / HARMONICS_COLUMNS;
        sum = withLightFrom(sum, direction, scale * share * (HAS(FLAG_LINEAR) ? light : decodeSrgb(light)));
    }
    columns[column] = sum;
    barrier();
    if (column != 0) return;
    for (int other = 1; other < HARMONICS_COLUMNS; ++other) {
        sum.low += columns[other].low;
        sum.high += columns[other].high;
        sum.last += columns[other].last;
    }
    channels[channel] = sum;
}
