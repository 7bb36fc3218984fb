#version 460

// A thread a pixel: shades each of one batch's triangles that shows there, once.

#include "geometry.glsl"
#include "samples.glsl"

#include "shading/shade.glsl"

layout(local_size_x = SHADE_GROUP_WIDTH, local_size_y = SHADE_GROUP_HEIGHT) in;

void main() {
    const ivec2 pixel = raster.corner + ivec2(gl_GlobalInvocationID.xy);
    if (!onTarget(pixel)) return;
    const uint mask = FRAGMENT_MASK(pixel);

    // They are listed first, so that neighbouring threads shade together whichever of their samples are ours.
    uint ours = 0;
    [[unroll]] for (uint index = 0; index < sampleCount; ++index) {
        if (fragmentOf(mask, index) == index && ID(pixel, index) - batch.firstId < batch.totalTriangles)
            ours |= 1u << index;
    }
    for (; ours != 0; ours &= ours - 1) {
        const uint index = findLSB(ours);
        const Surface surface = surfaceAt(ID(pixel, index) - batch.firstId, pixel);
        storeColor(pixel, index, shade(surface, albedoOf(surface)));
    }
}
