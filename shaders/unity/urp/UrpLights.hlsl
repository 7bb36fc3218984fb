// URP's lights and their shadows. A shadow coordinate is just the point in the world.
#ifndef UNIVERSAL_REALTIME_LIGHTS_INCLUDED
#define UNIVERSAL_REALTIME_LIGHTS_INCLUDED

#include "UrpCore.hlsl"

#ifndef _RECEIVE_SHADOWS_OFF
#if defined(_MAIN_LIGHT_SHADOWS) || defined(_MAIN_LIGHT_SHADOWS_CASCADE) || defined(_MAIN_LIGHT_SHADOWS_SCREEN)
#define MAIN_LIGHT_CALCULATE_SHADOWS
#endif
#ifdef _ADDITIONAL_LIGHT_SHADOWS
#define ADDITIONAL_LIGHT_CALCULATE_SHADOWS
#endif
#endif
#define REQUIRES_WORLD_SPACE_POS_INTERPOLATOR
#define SAMPLE_SHADOWMASK(uv) float4(1, 1, 1, 1)

float4 TransformWorldToShadowCoord(float3 position) { return float4(position, 1); }
float4 GetShadowCoord(VertexPositionInputs vertex) { return TransformWorldToShadowCoord(vertex.positionWS); }

// Receivers forgive their own surface, so a caster needs no bias; and a lookup fades by itself.
static const float4 _ShadowBias = 0;
float3 ApplyShadowBias(float3 position, float3 normal, float3 toLight) { return position; }
float4 ApplyShadowClamping(float4 inClip) { return inClip; }
float GetMainLightShadowFade(float3 position) { return 0; }
#define GetShadowFade GetMainLightShadowFade
#define GetAdditionalLightShadowFade GetMainLightShadowFade

// A vertex function has no triangle, and looks up a point that faces the light.
float wr_shadowAt(int slot, uint kind, float3 position) {
    float3 normal = any(wr_WorldNormal) ? normalize(wr_WorldNormal) : -wr_View.lights[slot].forward;
    return wr_shadowOf(slot, kind, position, normal);
}

// The additional lights are the view's, without the main one.
int wr_slotOf(int additional) { return additional + (wr_Light.x >= 0 && additional >= wr_Light.x ? 1 : 0); }
LightBlock wr_additionalLight(int index) {
    LightBlock light = wr_View.lights[wr_slotOf(index)];
    if ((wr_DarkLights >> wr_slotOf(index) & 1) != 0) light.color = 0;
    return light;
}
int GetAdditionalLightsCount() { return wr_Light.z; }
int GetPerObjectLightIndex(uint index) { return index; }
static float4 _AdditionalLightsCount = wr_Light.z;
#define LIGHT_LOOP_BEGIN(count) for (uint lightIndex = 0; lightIndex < count; ++lightIndex) {
#define LIGHT_LOOP_END }

float MainLightRealtimeShadow(float4 coordinate) {
#ifdef MAIN_LIGHT_CALCULATE_SHADOWS
    return wr_shadowAt(wr_Light.x, wr_ShadowKind, coordinate.xyz);
#else
    return 1;
#endif
}

float AdditionalLightRealtimeShadow(int index, float3 position, float3 toLight = float3(0, 1, 0)) {
#ifdef ADDITIONAL_LIGHT_CALCULATE_SHADOWS
    return wr_shadowAt(wr_slotOf(index), wr_View.lights[wr_slotOf(index)].shadowKind, position);
#else
    return 1;
#endif
}

float MainLightShadow(float4 coordinate, float3 position, float4 mask, float4 channels) { return MainLightRealtimeShadow(coordinate); }
float AdditionalLightShadow(int index, float3 position, float3 toLight, float4 mask, float4 channels) {
    return AdditionalLightRealtimeShadow(index, position);
}
static const float4 _MainLightOcclusionProbes = 0;

// For shaders that name the main light's map themselves. It is read as everywhere else, with its own strength.
struct ShadowSamplingData { float4 shadowOffset0, shadowOffset1, shadowmapSize; };
static const int _MainLightShadowmapTexture = 0, sampler_MainLightShadowmapTexture = 0;
ShadowSamplingData GetMainLightShadowSamplingData() { return (ShadowSamplingData)0; }
float GetMainLightShadowStrength() { return 1 - _LightShadowData.x; }
float4 GetMainLightShadowParams() { return float4(GetMainLightShadowStrength(), 1, 0, 0); }
static float4 _MainLightShadowParams = GetMainLightShadowParams();
#define TEXTURE2D_SHADOW_ARGS TEXTURE2D_ARGS
float SampleShadowmap(int map, int state, float4 at, ShadowSamplingData data, float4 settings, bool perspective = false) {
    return wr_shadowAt(wr_Light.x, wr_ShadowKind, at.xyz);
}
float SampleShadowmap(float4 at, int map, int state, ShadowSamplingData data, float4 settings, bool perspective = false) {
    return SampleShadowmap(map, state, at, data, settings);
}

float3 wr_cookieOf(int slot, float3 position) {
    if (wr_lightHasCookie(slot)) return wr_lightCookieAt(slot, position);
    return 1;
}
float3 SampleMainLightCookie(float3 position) { return wr_cookieOf(wr_Light.x, position); }
float3 SampleAdditionalLightCookie(int index, float3 position) { return wr_cookieOf(wr_slotOf(index), position); }

struct Light {
    float3 direction, color;
    float distanceAttenuation, shadowAttenuation;
    uint layerMask;
};

Light GetMainLight() {
    Light sun = {_MainLightPosition.xyz, _MainLightColor.rgb, 1.0, 1.0, 1u};
    return sun;
}

Light GetMainLight(float4 coordinate) {
    Light sun = GetMainLight();
    sun.shadowAttenuation = MainLightRealtimeShadow(coordinate);
    return sun;
}

// The inverse square, which a window takes smoothly to 0 at the light's range. `reach.x` is 1 / range^2.
float DistanceAttenuation(float squared, float2 reach) { return Sq(saturate(1 - Sq(squared * reach.x))) / squared; }

// A line in the cosine of the angle from a light's axis, which is 0 at a spot's rim and 1 at its core.
float2 wr_coneLine(LightBlock light) {
    float outer = cos(light.halfAngle), inner = cos(light.coneCore * light.halfAngle);
    return light.halfAngle > 0 ? float2(1, -outer) / max(inner - outer, 1e-6) : float2(0, 1);
}

Light GetAdditionalPerObjectLight(int index, float3 position) {
    LightBlock given = wr_additionalLight(index);
    Light light = {-given.forward, given.color, 1.0, 1.0, 1u};
    if (given.isLocal == 0) return light;

    float squared = max(Length2(given.position - position), HALF_MIN);
    light.direction = (given.position - position) * rsqrt(squared);
    light.distanceAttenuation = DistanceAttenuation(squared, Sq(given.inverseRange));
    float2 cone = wr_coneLine(given);
    light.distanceAttenuation *= Sq(saturate(dot(-light.direction, given.forward) * cone.x + cone.y));
    return light;
}

// For shaders with a falloff of their own. A sun's position is the way to it, with a w of 0. An attenuation's x is
// 1 / range^2, and a spot's cone is saturate(cosine * z + w).
struct wr_LightArrays { float4 position[wr_MaxLights], color[wr_MaxLights], spotDirection[wr_MaxLights], attenuation[wr_MaxLights]; };
wr_LightArrays wr_lightArrays() {
    wr_LightArrays all;
    for (int index = 0; index < GetAdditionalLightsCount(); ++index) {
        LightBlock given = wr_additionalLight(index);
        all.position[index] = given.isLocal != 0 ? float4(given.position, 1) : float4(-given.forward, 0);
        all.color[index] = float4(given.color, 1);
        all.spotDirection[index] = float4(-given.forward, 0);
        all.attenuation[index] = float4(given.isLocal != 0 ? Sq(given.inverseRange) : 0, 1, wr_coneLine(given));
    }
    return all;
}
#define _AdditionalLightsPosition wr_lightArrays().position
#define _AdditionalLightsColor wr_lightArrays().color
#define _AdditionalLightsSpotDir wr_lightArrays().spotDirection
#define _AdditionalLightsAttenuation wr_lightArrays().attenuation

// As in URP, only the form with a shadow mask has shadows and cookies.
Light GetAdditionalLight(uint index, float3 position) { return GetAdditionalPerObjectLight(index, position); }
Light GetAdditionalLight(uint index, float3 position, float4 mask) {
    Light light = GetAdditionalLight(index, position);
    light.shadowAttenuation = AdditionalLightRealtimeShadow(index, position);
    light.color *= SampleAdditionalLightCookie(index, position);
    return light;
}

// There is no screen-space occlusion.
struct AmbientOcclusionFactor { float indirectAmbientOcclusion, directAmbientOcclusion; };
AmbientOcclusionFactor CreateAmbientOcclusionFactor(float2 uv, float occlusion) {
    AmbientOcclusionFactor factor = {occlusion, 1.0};
    return factor;
}
AmbientOcclusionFactor GetScreenSpaceAmbientOcclusion(float2 uv) { return CreateAmbientOcclusionFactor(uv, 1); }
float4 CalculateShadowMask(InputData at) { return 1; }

Light GetMainLight(float4 coordinate, float3 position, float4 mask) {
    Light sun = GetMainLight(coordinate);
    sun.color *= SampleMainLightCookie(position);
    return sun;
}
Light GetMainLight(InputData at, float4 mask, AmbientOcclusionFactor occlusion) {
    return GetMainLight(at.shadowCoord, at.positionWS, mask);
}
Light GetAdditionalLight(uint index, InputData at, float4 mask, AmbientOcclusionFactor occlusion) {
    return GetAdditionalLight(index, at.positionWS, mask);
}

#endif
