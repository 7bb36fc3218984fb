#version 460

// Blends each pixel's kept fragments, and lays them over its samples.

#include "blending.glsl"
#include "samples.glsl"

#include "layers/flatten.glsl"

layout(local_size_x = FLATTEN_SIDE, local_size_y = FLATTEN_SIDE) in;

void main() {
    const ivec2 pixel = band.corner + ivec2(gl_GlobalInvocationID.xy);
    if (!inBand(pixel)) return;
    const uvec2 cell = cellOf(pixel);
    const uint count = takeCount(cell);
    if (count == 0) return;

    // Hidden samples were left out as the fragments were kept.
    mat4 colors = flatten(cell, count, sampleCount, vec4(0));
    const uint mask = FRAGMENT_MASK(pixel);
    [[unroll]] for (uint index = 0; index < sampleCount; ++index) {
        const vec4 under = asStored(loadColor(pixel, fragmentOf(mask, index)));
        colors[index] = asStored(inTargetsRange(colors[index]) + (1 - colors[index].a) * under);
    }
    FRAGMENT_MASK(pixel) = storeColors(pixel, colors) | mask & hasStencils;
}
