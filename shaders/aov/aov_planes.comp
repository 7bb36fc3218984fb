#version 460

// Places a panel's surfaces in the frame's planes.

#include "encoding.glsl"
#include "post/output.h"
#include "post/wipe.glsl"

layout(local_size_x = IMAGE_GROUP, local_size_y = IMAGE_GROUP) in;
layout(constant_id = 0) const bool hasDepth = false;
layout(constant_id = 1) const bool hasNormal = false;
layout(constant_id = 2) const bool hasId = false;
layout(constant_id = 3) const bool hasMotion = false;
layout(binding = 0) writeonly buffer Depths {
    float depths[];
};
layout(binding = 1) writeonly buffer Normals {
    float normals[];
};
layout(binding = 2) writeonly buffer Ids {
    uint ids[];
};
layout(binding = 3) writeonly buffer Motions {
    vec2 motions[];
};
layout(binding = AOV_SURFACES_BINDING) uniform usampler2D surfaces;
layout(binding = AOV_DEPTHS_BINDING) uniform sampler2D reversedDepths;
layout(push_constant) uniform Constants {
    AovPanelBlock panel;
};

void main() {
    const ivec2 inBand = ivec2(gl_GlobalInvocationID.xy);
    const ivec2 place = inBand + ivec2(0, panel.firstRow);
    const ivec2 pixel = place - panel.origin;
    const ivec2 size = textureSize(surfaces, 0);
    if (any(greaterThanEqual(inBand, panel.bandSize)) || any(greaterThanEqual(uvec2(pixel), uvec2(size))) ||
        shownPast(panel.edge, place + 0.5) < 0.5) {
        return;
    }
    const int index = inBand.y * panel.bandSize.x + inBand.x;
    const uvec4 surface = texelFetch(surfaces, pixel, 0);
    const bool isSky = surface.y == 0;
    if (hasDepth) {
        const vec2 ratio = panel.depthTerms.xz * texelFetch(reversedDepths, pixel, 0).r + panel.depthTerms.yw;
        depths[index] = isSky ? AOV_NO_DEPTH : ratio.x / ratio.y;
    }
    if (hasNormal) {
        const vec3 normal = isSky ? vec3(0) : unpackNormal(surface.x);
        for (int axis = 0; axis < 3; ++axis) normals[3 * index + axis] = normal[axis];
    }
    if (hasId) ids[index] = surface.y;
    if (hasMotion) {
        const vec2 point = clipPointOf(pixel + 0.5, size);
        motions[index] =
            isSky ? motionOf(point, 1, (panel.skyShift * vec3(point, 1)).xyz, size) : uintBitsToFloat(surface.zw);
    }
}
