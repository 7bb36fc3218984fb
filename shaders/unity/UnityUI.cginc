// Helpers of shaders for Unity's UI.
#ifndef UNITY_UI_INCLUDED
#define UNITY_UI_INCLUDED

#include "UnityCG.cginc"

#define UIGammaToLinear GammaToLinearSpace

// 1 inside the rectangle, whose least corner is in xy and greatest in zw; otherwise 0.
float UnityGet2DClipping(float2 position, float4 rectangle) {
    return all(position >= rectangle.xy) && all(position <= rectangle.zw);
}

float4 UnityGetUIDiffuseColor(float2 uv, sampler2D colors, sampler2D alphas, float4 added) {
    return float4(tex2D(colors, uv).rgb, tex2D(alphas, uv).r) + added;
}

#endif
