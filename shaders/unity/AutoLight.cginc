// Attenuation and shadows. A fragment's place in the world reaches these functions by itself, worked out from the
// vertex function's clip position, so the macros that Unity needs for carrying coordinates are empty.
#ifndef AUTOLIGHT_INCLUDED
#define AUTOLIGHT_INCLUDED

#include "UnityShadowLibrary.cginc"

#if defined(SHADOWS_SCREEN) || (defined(SPOT) && defined(SHADOWS_DEPTH)) || (defined(POINT) && defined(SHADOWS_CUBE))
float wr_shadow() {
    return wr_shadowOf(wr_Light.x, wr_ShadowKind, wr_WorldPosition, normalize(wr_WorldNormal));
}
#else
float wr_shadow() { return 1; }
#endif

// For shaders that look the falloff up themselves: by squared distance in the first for a point light; for a spot,
// its cone is in the first's alpha and the falloff in the second.
sampler2D _LightTexture0, _LightTextureB0;

// These take a point in the light's space, whose unit is the light's range.
float UnitySpotAttenuate(float3 inLight) {
    return rangeFade(length(inLight)) * distanceFalloff(length(inLight));
}
float UnitySpotCookie(float4 inLight) {
    return coneFade(acos(clamp(normalize(inLight.xyz).z, -1, 1)) / wr_Light.y, wr_Light.w);
}

float wr_attenuation(float3 position) {
    float passed = 1;
#if defined(POINT) || defined(SPOT)
    float4 inLight = mul(unity_WorldToLight, float4(position, 1));
    float falloff = UnitySpotAttenuate(inLight);
    if (wr_Light.y > 0) passed = UnitySpotCookie(inLight);
#else
    float falloff = 1;
#endif
    if (wr_lightHasCookie(wr_Light.x)) passed = wr_luminance(wr_lightCookieAt(wr_Light.x, position));
    return falloff * passed;
}

#define unityShadowCoord float
#define unityShadowCoord2 float2
#define unityShadowCoord3 float3
#define unityShadowCoord4 float4
#define unityShadowCoord4x4 float4x4

#define SHADOW_COORDS(index)
#define UNITY_SHADOW_COORDS(index)
#define DECLARE_LIGHT_COORDS(index)
#define LIGHTING_COORDS(lightIndex, shadowIndex)
#define UNITY_LIGHTING_COORDS(lightIndex, shadowIndex)
#define TRANSFER_SHADOW(o)
#define UNITY_TRANSFER_SHADOW(o, lightmapUv)
#define COMPUTE_LIGHT_COORDS(o)
#define TRANSFER_VERTEX_TO_FRAGMENT(o)
#define UNITY_TRANSFER_LIGHTING(o, lightmapUv)

#define SHADOW_ATTENUATION(i) wr_shadow()
#define UNITY_SHADOW_ATTENUATION(i, position) wr_shadow()
#define LIGHT_ATTENUATION(i) (wr_attenuation(wr_WorldPosition) * wr_shadow())
#define UNITY_LIGHT_ATTENUATION(result, i, position) float result = wr_attenuation(position) * wr_shadow();

#endif
