#version 460

// Averages each pixel's samples into the picture, or, as accumulate.comp does, into the sum of a panel's passes.
// For TARGET_DEPTH it copies the first sample's depth.

#include "samples.glsl"

#include "shading/color.glsl"

layout(local_size_x = 32, local_size_y = 4) in;
#ifdef SUMMED
layout(set = 1, binding = TARGET_BINDING, rgba32f) uniform image2D picture;
#else
layout(set = 1, binding = TARGET_BINDING) uniform writeonly image2D picture;
#endif

void main() {
    const ivec2 pixel = ivec2(gl_GlobalInvocationID.xy);
    if (!onTarget(pixel)) return;
    const uint mask = FRAGMENT_MASK(pixel);
    vec4 color = vec4(0);
    [[unroll]] for (uint index = 0; index < sampleCount; ++index) {
        vec4 light = loadColor(pixel, fragmentOf(mask, index));
        if (!IS(TRAIT_TRANSPARENT) && raster.toneMapping != TONE_NONE) light.a = 1;
        color += IS(TRAIT_EXCESS)        ? excessOf(light, raster.parameters.z, raster.parameters.w)
                 : IS(TRAIT_KEEPS_LIGHT) ? exposed(light, raster.parameters.z)
                                         : toneMap(light, raster.toneMapping, raster.parameters.z);
    }
    color /= sampleCount;
#ifdef SUMMED
    color *= raster.parameters.x;
    if (raster.parameters.y > 0) color += imageLoad(picture, pixel);
#else
    if (targetFormat == TARGET_DEPTH) color = vec4(uintBitsToFloat(DEPTH(pixel, 0)));
    if (targetFormat == TARGET_SRGB_BYTES) color.rgb = srgbFromLinear(color.rgb);
#endif
    imageStore(picture, pixel, color);
}
