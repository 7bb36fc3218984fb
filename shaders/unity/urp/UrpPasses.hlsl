// The stock passes that a shader borrows by including them after its inputs: the shadow caster, and Lit's colour.
#ifndef WR_URP_PASSES_INCLUDED
#define WR_URP_PASSES_INCLUDED

#include "UrpLitInput.hlsl"

struct Attributes {
    float4 positionOS : POSITION;
    float3 normalOS : NORMAL;
    float4 tangentOS : TANGENT;
    float2 texcoord : TEXCOORD0, staticLightmapUV : TEXCOORD1;
    float4 color : COLOR;
};

struct Varyings {
    float4 positionCS : SV_POSITION;
    float2 uv : TEXCOORD0, staticLightmapUV : TEXCOORD1;
    float3 positionWS : TEXCOORD2, normalWS : TEXCOORD3;
    float4 tangentWS : TEXCOORD4, color : COLOR;
};

static float3 _LightDirection = _WorldSpaceLightPos0.xyz, _LightPosition = _WorldSpaceLightPos0.xyz;

float4 GetShadowPositionHClip(Attributes vertex) { return TransformObjectToHClip(vertex.positionOS.xyz); }

Varyings LitPassVertex(Attributes vertex) {
    Varyings result = {GetShadowPositionHClip(vertex),
                       TRANSFORM_TEX(vertex.texcoord, _BaseMap),
                       unity_LightmapST.zw + unity_LightmapST.xy * vertex.staticLightmapUV,
                       TransformObjectToWorld(vertex.positionOS.xyz),
                       TransformObjectToWorldNormal(vertex.normalOS),
                       float4(TransformObjectToWorldDir(vertex.tangentOS.xyz), vertex.tangentOS.w),
                       vertex.color};
    return result;
}

void InitializeInputData(Varyings pixel, float3 normalTS, out InputData at) {
    at = (InputData)0;
    at.positionWS = pixel.positionWS;
    at.tangentToWorld = CreateTangentToWorld(pixel.normalWS, pixel.tangentWS.xyz, pixel.tangentWS.w);
    at.normalWS = TransformTangentToWorld(normalTS, at.tangentToWorld, true);
    at.viewDirectionWS = GetWorldSpaceNormalizeViewDir(pixel.positionWS);
    at.shadowCoord = TransformWorldToShadowCoord(pixel.positionWS);
    at.fogCoord = InitializeInputDataFog(float4(pixel.positionWS, 1), 0);
    at.bakedGI = SAMPLE_GI(pixel.staticLightmapUV, SampleSH(at.normalWS), at.normalWS);
    at.normalizedScreenSpaceUV = GetNormalizedScreenSpaceUV(pixel.positionCS.xy);
}

#ifdef _PARALLAXMAP
#include "UrpParallax.hlsl"
UNITY_DECLARE_TEX2D(_ParallaxMap);
float _Parallax;

float2 wr_parallaxUv(Varyings pixel) {
    float3 toEye = GetViewDirectionTangentSpace(pixel.tangentWS, pixel.normalWS, GetWorldSpaceNormalizeViewDir(pixel.positionWS));
    return pixel.uv + ParallaxMapping(_ParallaxMap, sampler_ParallaxMap, toEye, _Parallax, pixel.uv);
}
#else
float2 wr_parallaxUv(Varyings pixel) { return pixel.uv; }
#endif

float4 LitPassFragment(Varyings pixel) : SV_Target {
    SurfaceData surface;
    InitializeStandardLitSurfaceData(wr_parallaxUv(pixel), surface);
    InputData at;
    InitializeInputData(pixel, surface.normalTS, at);
    float4 color = UniversalFragmentPBR(at, surface);
    return float4(MixFog(color.rgb, at.fogCoord), OutputAlpha(color.a, _Surface));
}

Varyings ShadowPassVertex(Attributes vertex) { return LitPassVertex(vertex); }

float4 ShadowPassFragment(Varyings pixel) : SV_Target {
#ifdef _ALPHATEST_ON
    Alpha(UNITY_SAMPLE_TEX2D(_BaseMap, pixel.uv).a, _BaseColor, _Cutoff);
#endif
    return 0;
}

#endif
