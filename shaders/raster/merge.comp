#version 460

// Records large primitives: a depth map's, or a cutout's. A view's solid ones wait for classify.comp.

#include "bin.glsl"

void main() {
    const ivec2 pixel = raster.corner + ivec2(gl_GlobalInvocationID.xy);
    uint64_t nearest[4] = {0, 0, 0, 0};
    mergeLarge(pixel, nearest);
    if (!onTarget(pixel)) return;
    [[unroll]] for (uint index = 0; index < sampleCount; ++index) {
        if (nearest[index] == 0) continue;
        touch(pixel.xyxy);
        record(pixel, index, nearest[index]);
    }
}
