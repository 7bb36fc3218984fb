// The vertex function and the picture of a full-screen pass.
#ifndef UNITY_CORE_BLIT_INCLUDED
#define UNITY_CORE_BLIT_INCLUDED

#include "UrpCore.hlsl"

UNITY_DECLARE_TEX2D(_BlitTexture);
float4 _BlitTexture_TexelSize;
static float2 _BlitTextureSize = _BlitTexture_TexelSize.zw;
static const float4 _BlitScaleBias = float4(1, 1, 0, 0);
static const float _BlitMipLevel = 0;

struct Attributes { uint vertexID : SV_VertexID; };
struct Varyings { float4 positionCS : SV_POSITION; float2 texcoord : TEXCOORD0; };

Varyings Vert(Attributes corner) {
    Varyings result = {GetFullScreenTriangleVertexPosition(corner.vertexID), GetFullScreenTriangleTexCoord(corner.vertexID)};
    return result;
}

float4 FragBlit(Varyings pixel, SamplerState state) { return SAMPLE_TEXTURE2D_LOD(_BlitTexture, state, pixel.texcoord, 0); }
float4 FragNearest(Varyings pixel) : SV_Target { return FragBlit(pixel, sampler_PointClamp); }
float4 FragBilinear(Varyings pixel) : SV_Target { return FragBlit(pixel, sampler_LinearClamp); }

#endif
