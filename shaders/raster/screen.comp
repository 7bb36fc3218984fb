#version 460

// A thread a pixel: draws an item of a triangle or two straight into a picture, over what another picture holds.

#define LINKED
#include "blending.glsl"
#include "fragment.glsl"

layout(local_size_x = SHADE_GROUP_WIDTH * SHADE_GROUP_HEIGHT) in;
layout(set = 1, binding = TARGET_BINDING) uniform writeonly image2D picture;
layout(set = 1, binding = UNDER_BINDING) uniform sampler2D under;

void main() {
    const ivec2 pixel =
        ivec2(gl_WorkGroupID.xy) * ivec2(SHADE_GROUP_WIDTH, SHADE_GROUP_HEIGHT) + placeInGroup(SHADE_GROUP_WIDTH);
    vec4 color = textureLod(under, (pixel + 0.5) / raster.size, 0);
    for (uint triangle = 0; triangle < (IS(TRAIT_NO_MESH) ? 1 : item.totalTriangles); ++triangle) {
        const bool covered = onTarget(pixel) && (IS(TRAIT_NO_MESH) || anyCovered(depthsOfTriangle(triangle, pixel)));
        if (!quadAny(covered)) continue;
        const Fragment fragment = shadeFragment(triangle, pixel, uint(covered));
        if (fragment.kept != 0) color = inTargetsRange(blended(fragment.color, color));
    }
    if (targetFormat == TARGET_SRGB_BYTES) color.rgb = srgbFromLinear(color.rgb);
    if (onTarget(pixel)) imageStore(picture, pixel, color);
}
