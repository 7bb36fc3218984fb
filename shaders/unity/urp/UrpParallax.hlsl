// Shifts a uv towards the eye by a height map, in one step.
#ifndef UNIVERSAL_PARALLAX_MAPPING_INCLUDED
#define UNIVERSAL_PARALLAX_MAPPING_INCLUDED

#include "UrpCore.hlsl"

float2 ParallaxOffset1Step(float height, float scale, float3 toEyeTS) {
    float3 toEye = normalize(toEyeTS);
    return (height - 0.5) * scale * toEye.xy / (toEye.z + 0.42);
}

float2 ParallaxMapping(TEXTURE2D_PARAM(map, state), float3 toEyeTS, float scale, float2 uv) {
    return ParallaxOffset1Step(SAMPLE_TEXTURE2D(map, state, uv).g, scale, toEyeTS);
}

#endif
