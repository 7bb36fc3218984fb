#version 460

// A thread a pixel: shades each of one item's triangles that shows there, once.

#include "blending.glsl"
#include "fragment.glsl"
#include "quads.glsl"
#include "samples.glsl"

layout(local_size_x = SHADE_GROUP_WIDTH * SHADE_GROUP_HEIGHT) in;

const uint none = ~0u;

void main() {
    const ivec2 pixel = raster.corner + ivec2(gl_WorkGroupID.xy) * ivec2(SHADE_GROUP_WIDTH, SHADE_GROUP_HEIGHT) +
                        placeInGroup(SHADE_GROUP_WIDTH);

    // They are listed first, so that neighbouring threads shade together whichever of their samples are ours.
    const uint mask = onTarget(pixel) ? FRAGMENT_MASK(pixel) : 0;
    uvec4 left = uvec4(none);
    [[unroll]] for (uint index = 0; index < sampleCount; ++index) {
        if (onTarget(pixel) && fragmentOf(mask, index) == index) left[index] = ID(pixel, index) - item.firstId;
    }
    for (uint triangle; (triangle = quadMin(min(min(left.x, left.y), min(left.z, left.w)))) < item.totalTriangles;) {
        uint covered = 0;
        [[unroll]] for (uint index = 0; index < sampleCount; ++index) {
            if (left[index] == triangle || BIT(covered, fragmentOf(mask, index))) covered |= 1u << index;
            if (left[index] == triangle) left[index] = none;
        }

        vec4 color = shadeFragment(triangle, pixel, covered).color;
        if (IS(TRAIT_VERTEX_STAGE)) color = asStored(color);  // It may be data, which a second rounding would spoil.
        if (covered != 0) storeColor(pixel, findLSB(covered), color);
    }
}
