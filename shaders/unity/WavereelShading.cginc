// The renderer's own layouts, formulas and shadow lookup, read as HLSL. It is brought in by #import, which keeps these
// macros to itself.
#define vec2 float2
#define vec3 float3
#define vec4 float4
#define uvec4 uint4
#define mat4 float4x4
#define fract frac
#include "interface.h"

[[vk::push_constant]] cbuffer wr_PassConstants { PassBlock wr_Pass; };
[[vk::binding(VIEW_BLOCK_BINDING, 0)]] cbuffer wr_ViewUniforms { ViewBlock wr_View; };
[[vk::binding(MAPS_BINDING, 0)]] Texture2DArray wr_Maps;
[[vk::binding(MAPS_BINDING, 0)]] SamplerState wr_MapsSampler;
[[vk::binding(LIGHT_COOKIES_BINDING, 0)]] Texture2DArray wr_LightCookies;
[[vk::binding(LIGHT_COOKIES_BINDING, 0)]] SamplerState wr_LightCookiesSampler;
[[vk::constant_id(CONSTANT_SHADOW_KINDS)]] const uint wr_ShadowKind = 0;
[[vk::constant_id(CONSTANT_FLAGS)]] const uint wr_Flags = 0;
[[vk::constant_id(CONSTANT_DARK_LIGHTS)]] const uint wr_DarkLights = 0;
static const uint wr_FlagHarmonics = FLAG_HARMONICS, wr_FlagBoxed = FLAG_BOXED;
static const uint wr_FogLinear = FOG_LINEAR, wr_FogExp = FOG_EXP, wr_FogExp2 = FOG_EXP2;

// Shaders often have a function of this name, which must not meet ours as an overload.
#define luminance wr_luminance
#include "formulas.h"
static const int wr_MaxLights = MAX_LIGHTS;

#define view wr_View
#define HAS(flag) ((wr_Flags & flag) != 0)
#define MUL mul
#define GATHER_MAPS(place) wr_Maps.Gather(wr_MapsSampler, place)
#define roundnessOf wr_roundnessOf
#define Roundness wr_RoundnessType
#define Receiver wr_Receiver
#define Lookup wr_Lookup
#define Wall wr_Wall
#define lightVisibility wr_lightVisibility
#include "shadows.glsl"

#define SAMPLE_LIGHT_COOKIES(place) wr_LightCookies.SampleLevel(wr_LightCookiesSampler, place, 0)
#define lightHasCookie wr_lightHasCookie
#define lightCookieAt wr_lightCookieAt
#include "light_cookies.glsl"
