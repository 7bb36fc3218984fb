// The properties of URP's Lit and Unlit materials.
#ifndef UNIVERSAL_LIT_INPUT_INCLUDED
#define UNIVERSAL_LIT_INPUT_INCLUDED

#include "UrpSurfaceInput.hlsl"

float4 _BaseMap_ST, _BaseColor, _SpecColor, _EmissionColor;
float _Cutoff, _Smoothness, _Metallic, _BumpScale, _OcclusionStrength, _Surface;
UNITY_DECLARE_TEX2D(_OcclusionMap);
UNITY_DECLARE_TEX2D(_MetallicGlossMap);
UNITY_DECLARE_TEX2D(_SpecGlossMap);

// Smoothness is in alpha.
float4 SampleMetallicSpecGloss(float2 uv, float albedoAlpha) {
#if defined(_METALLICSPECGLOSSMAP) && defined(_SPECULAR_SETUP)
    float4 gloss = UNITY_SAMPLE_TEX2D(_SpecGlossMap, uv);
#elif defined(_METALLICSPECGLOSSMAP)
    float4 gloss = UNITY_SAMPLE_TEX2D(_MetallicGlossMap, uv);
#elif defined(_SPECULAR_SETUP)
    float4 gloss = float4(_SpecColor.rgb, 1);
#else
    float4 gloss = float4(_Metallic.xxx, 1);
#endif
#ifdef _SMOOTHNESS_TEXTURE_ALBEDO_CHANNEL_A
    gloss.a = albedoAlpha;
#endif
    return float4(gloss.rgb, gloss.a * _Smoothness);
}

float SampleOcclusion(float2 uv) {
#ifdef _OCCLUSIONMAP
    return LerpWhiteTo(UNITY_SAMPLE_TEX2D(_OcclusionMap, uv).g, _OcclusionStrength);
#else
    return 1;
#endif
}

#if defined(_DETAIL_MULX2) || defined(_DETAIL_SCALED)
UNITY_DECLARE_TEX2D(_DetailAlbedoMap);
UNITY_DECLARE_TEX2D(_DetailNormalMap);
UNITY_DECLARE_TEX2D(_DetailMask);
float4 _DetailAlbedoMap_ST;
float _DetailAlbedoMapScale, _DetailNormalMapScale;

// Its tiling multiplies the base map's.
void wr_addDetail(float2 uv, inout SurfaceData surface) {
    float mask = UNITY_SAMPLE_TEX2D(_DetailMask, uv).a;
    uv = TRANSFORM_TEX(uv, _DetailAlbedoMap);
    float3 fine = normalize(UnpackNormalScale(UNITY_SAMPLE_TEX2D(_DetailNormalMap, uv), _DetailNormalMapScale));
    surface.albedo *= LerpWhiteTo(2 * UNITY_SAMPLE_TEX2D(_DetailAlbedoMap, uv).rgb, mask * _DetailAlbedoMapScale);
    surface.normalTS = lerp(surface.normalTS, BlendNormalRNM(surface.normalTS, fine), mask);
}
#else
void wr_addDetail(float2 uv, inout SurfaceData surface) {}
#endif

void InitializeStandardLitSurfaceData(float2 uv, out SurfaceData surface) {
    float4 base = UNITY_SAMPLE_TEX2D(_BaseMap, uv);
    float4 gloss = SampleMetallicSpecGloss(uv, base.a);
    SurfaceData all = {base.rgb * _BaseColor.rgb, gloss.rgb, gloss.r, gloss.a,
                       SampleNormal(uv, _BumpMap, sampler_BumpMap, _BumpScale),
                       SampleEmission(uv, _EmissionColor.rgb, _EmissionMap, sampler_EmissionMap),
                       SampleOcclusion(uv), Alpha(base.a, _BaseColor, _Cutoff), 0.0, 0.0};
    surface = all;
    wr_addDetail(uv, surface);
}

#endif
