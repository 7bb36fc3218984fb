#version 460

// Adds one pass to the weighted sum of a panel's passes. Each sample is tone-mapped by itself, since the mean of a
// very bright sample and a dark one would map to bright, and edges would lose their anti-aliasing.

#include "output.h"
#include "shading/color.glsl"

layout(local_size_x = IMAGE_GROUP, local_size_y = IMAGE_GROUP) in;
#ifdef MULTISAMPLED
const int sampleCount = 4;
layout(binding = 0) uniform sampler2DMS picture;
#else
const int sampleCount = 1;
layout(binding = 0) uniform sampler2D picture;
#endif
layout(binding = 1, rgba32f) uniform image2D sum;
layout(push_constant) uniform Constants {
    AccumulateBlock pass;
};
layout(constant_id = 0) const bool transparent = false;  // Otherwise the picture's alpha is no coverage.
layout(constant_id = 1) const bool sumsExcess = false;
layout(constant_id = 2) const bool keepsLight = false;

void main() {
    const ivec2 pixel = ivec2(gl_GlobalInvocationID.xy);
    if (any(greaterThanEqual(pixel, imageSize(sum)))) return;
    vec4 color = vec4(0);
    for (int index = 0; index < sampleCount; ++index) {
        const vec4 light = texelFetch(picture, pixel, index);
        const bool keepsAlpha = transparent || pass.toneMapping == TONE_NONE;  // Effects may read a mask from it.
        const vec4 covering = vec4(light.rgb, keepsAlpha ? light.a : 1);
        color += sumsExcess   ? excessOf(light, pass.threshold, pass.most)
                 : keepsLight ? exposed(covering, pass.exposure)
                              : toneMap(covering, pass.toneMapping, pass.exposure);
    }
    color *= pass.weight / sampleCount;
    imageStore(sum, pixel, pass.kept > 0 ? imageLoad(sum, pixel) + color : color);
}
