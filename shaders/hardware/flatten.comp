#version 460

// Blends each pixel's kept fragments, and leaves the result in the store for lay.frag.

#include "layers/flatten.glsl"
#include "shading/color.glsl"

layout(local_size_x = FLATTEN_SIDE, local_size_y = FLATTEN_SIDE) in;

// A fragment shader is not told which of its samples failed the depth test.
#ifdef MULTISAMPLED
const uint samples = 4;
layout(set = 1, binding = SOLID_DEPTH_BINDING) uniform sampler2DMS solidDepth;
#else
const uint samples = 1;
#endif

void main() {
    const ivec2 pixel = band.corner + ivec2(gl_GlobalInvocationID.xy);
    if (!inBand(pixel)) return;
    const uvec2 cell = cellOf(pixel);
    const uint count = takeCount(cell);
    uint distinct = 0;
    if (count > 0) {
        vec4 solidDepths = vec4(0);
#ifdef MULTISAMPLED
        for (int index = 0; index < samples; ++index) solidDepths[index] = texelFetch(solidDepth, pixel, index).r;
#endif
        const mat4 colors = flatten(cell, count, samples, solidDepths);
        distinct = samples == 1 || colors == mat4(colors[0], colors[0], colors[0], colors[0]) ? 1 : samples;
        for (uint index = 0; index < distinct; ++index)
            storePart(cell, index, colorPart, packColor(min(colors[index], vec4(largestHalf))));
    }
    FLAT_COUNT(cell) = distinct;
}
