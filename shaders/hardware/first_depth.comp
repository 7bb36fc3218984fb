#version 460

// Copies the depth of each pixel's first sample.

#include "post/output.h"

layout(local_size_x = IMAGE_GROUP, local_size_y = IMAGE_GROUP) in;
#ifdef MULTISAMPLED
layout(binding = 0) uniform sampler2DMS depths;
#else
layout(binding = 0) uniform sampler2D depths;
#endif
layout(binding = 1, r32f) uniform writeonly image2D picture;

void main() {
    const ivec2 pixel = ivec2(gl_GlobalInvocationID.xy);
    if (all(lessThan(pixel, imageSize(picture)))) imageStore(picture, pixel, texelFetch(depths, pixel, 0));
}
