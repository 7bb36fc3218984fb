#version 460

// Sets a map to the far plane, four rows a thread.

#define DEPTH_ONLY
#include "visibility.glsl"

layout(local_size_x = 32, local_size_y = 4) in;

void main() {
    [[unroll]] for (int row = 0; row < 4; ++row) {
        const ivec2 pixel = raster.corner + ivec2(gl_GlobalInvocationID.x, 4 * gl_GlobalInvocationID.y + row);
        if (onTarget(pixel)) imageStore(atlas, ivec3(raster.atlasOrigin + pixel, raster.page), uvec4(0));
    }
}
