// The textures that URP's own materials share, each read only under its keyword.
#ifndef UNIVERSAL_INPUT_SURFACE_INCLUDED
#define UNIVERSAL_INPUT_SURFACE_INCLUDED

#include "UrpLighting.hlsl"

UNITY_DECLARE_TEX2D(_BaseMap);
UNITY_DECLARE_TEX2D(_BumpMap);
UNITY_DECLARE_TEX2D(_EmissionMap);
float4 _BaseMap_TexelSize;

float4 SampleAlbedoAlpha(float2 uv, TEXTURE2D_PARAM(map, state)) { return SAMPLE_TEXTURE2D(map, state, uv); }

float Alpha(float fromMap, float4 color, float cutoff) {
#if defined(_SMOOTHNESS_TEXTURE_ALBEDO_CHANNEL_A) || defined(_GLOSSINESS_FROM_BASE_ALPHA)
    fromMap = 1;
#endif
    return AlphaDiscard(fromMap * color.a, cutoff);
}

float3 SampleNormal(float2 uv, TEXTURE2D_PARAM(map, state), float scale = 1) {
#ifdef _NORMALMAP
    return UnpackNormalScale(SAMPLE_TEXTURE2D(map, state, uv), scale);
#else
    return float3(0, 0, 1);
#endif
}

float3 SampleEmission(float2 uv, float3 color, TEXTURE2D_PARAM(map, state)) {
#ifdef _EMISSION
    return color * SAMPLE_TEXTURE2D(map, state, uv).rgb;
#else
    return 0;
#endif
}

#endif
