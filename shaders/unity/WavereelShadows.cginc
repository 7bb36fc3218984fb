// The renderer's own shadow lookup, read as HLSL. It is brought in by #import, which keeps these macros to itself.
#define vec2 float2
#define vec3 float3
#define vec4 float4
#define uvec4 uint4
#define mat4 float4x4
#include "interface.h"

[[vk::binding(VIEW_BLOCK_BINDING, 0)]] cbuffer wr_ViewUniforms { ViewBlock wr_View; };
[[vk::binding(MAPS_BINDING, 0)]] Texture2DArray wr_Maps;
[[vk::binding(MAPS_BINDING, 0)]] SamplerState wr_MapsSampler;
[[vk::constant_id(0)]] const uint wr_ShadowKind = 0;

#define view wr_View
#define MUL mul
#define GATHER_MAPS(place) wr_Maps.Gather(wr_MapsSampler, place)
#define lightVisibility wr_lightVisibility
#include "shadows.glsl"
