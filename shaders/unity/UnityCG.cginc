// Common structs, conversions between spaces, packing, fog and shadow casting.
#ifndef UNITY_CG_INCLUDED
#define UNITY_CG_INCLUDED

#include "UnityInstancing.cginc"

#define UNITY_PI 3.14159265359
#define UNITY_TWO_PI (2 * UNITY_PI)
#define UNITY_FOUR_PI (4 * UNITY_PI)
#define UNITY_HALF_PI (UNITY_PI / 2)
#define UNITY_INV_PI (1 / UNITY_PI)
#define UNITY_INV_TWO_PI (0.5 / UNITY_PI)
#define UNITY_INV_FOUR_PI (0.25 / UNITY_PI)
#define UNITY_INV_HALF_PI (2 / UNITY_PI)
#define UNITY_HALF_MIN (1.0 / 16384)

struct appdata_base {
    float4 vertex : POSITION;
    float3 normal : NORMAL;
    float4 texcoord : TEXCOORD0;
};

struct appdata_tan {
    float4 vertex : POSITION;
    float4 tangent : TANGENT;
    float3 normal : NORMAL;
    float4 texcoord : TEXCOORD0;
};

struct appdata_full {
    float4 vertex : POSITION;
    float4 tangent : TANGENT;
    float3 normal : NORMAL;
    float4 texcoord : TEXCOORD0, texcoord1 : TEXCOORD1, texcoord2 : TEXCOORD2, texcoord3 : TEXCOORD3;
    float4 color : COLOR;
};

struct appdata_img {
    float4 vertex : POSITION;
    float2 texcoord : TEXCOORD0;
};

struct v2f_img {
    float4 pos : SV_POSITION;
    float2 uv : TEXCOORD0;
};

v2f_img vert_img(appdata_img corner) {
    v2f_img result = {UnityObjectToClipPos(corner.vertex), corner.texcoord};
    return result;
}

#define TRANSFORM_TEX(uv, name) (name##_ST.zw + name##_ST.xy * (uv).xy)
#define TRANSFORM_UV(index) v.texcoord.xy
#define SCALED_NORMAL v.normal
#define UNITY_OPAQUE_ALPHA(alpha) alpha = 1.0
float2 MultiplyUV(float4x4 transform, float2 uv) { return mul(transform, float4(uv, 0, 0)).xy; }

// Colour.

#ifdef UNITY_COLORSPACE_GAMMA
static const float4 unity_ColorSpaceGrey = 0.5;
static const float4 unity_ColorSpaceDouble = 2;
static const float4 unity_ColorSpaceDielectricSpec = float4(0.2209, 0.2209, 0.2209, 1 - 0.2209);
static const float4 unity_ColorSpaceLuminance = float4(0.22, 0.707, 0.071, 0);
bool IsGammaSpace() { return true; }
#else
static const float4 unity_ColorSpaceGrey = float4(0.21404, 0.21404, 0.21404, 0.5);
static const float4 unity_ColorSpaceDouble = float4(4.5948, 4.5948, 4.5948, 2);
static const float4 unity_ColorSpaceDielectricSpec = float4(0.04, 0.04, 0.04, 1 - 0.04);
static const float4 unity_ColorSpaceLuminance = float4(0.0397, 0.458, 0.0061, 1);
bool IsGammaSpace() { return false; }
#endif

float3 GammaToLinearSpace(float3 color) { return linearFromSrgb(color); }
float3 LinearToGammaSpace(float3 color) { return srgbFromLinear(max(color, 0)); }
float GammaToLinearSpaceExact(float value) { return GammaToLinearSpace(value).r; }
float LinearToGammaSpaceExact(float value) { return LinearToGammaSpace(value).r; }
float Luminance(float3 color) { return dot(color, unity_ColorSpaceLuminance.rgb); }
float LinearRgbToLuminance(float3 color) { return wr_luminance(color); }

// Our lightmaps and probes are plain images, with an intensity in the first of their instructions.
float3 DecodeHDR(float4 texel, float4 instructions) { return texel.rgb * instructions.x; }
float3 DecodeLightmap(float4 texel, float4 instructions) { return texel.rgb * instructions.x; }
float3 DecodeLightmap(float4 texel) { return DecodeLightmap(texel, unity_Lightmap_HDR); }
#define DecodeLightmapRGBM DecodeLightmap
#define DecodeLightmapDoubleLDR DecodeLightmap

// Spaces.

float4 UnityWorldToClipPos(float3 position) { return mul(UNITY_MATRIX_VP, float4(position, 1)); }
float4 UnityViewToClipPos(float3 position) { return mul(UNITY_MATRIX_P, float4(position, 1)); }
float3 UnityWorldToViewPos(float3 position) { return mul(UNITY_MATRIX_V, float4(position, 1)).xyz; }
float3 UnityObjectToViewPos(float3 position) { return UnityWorldToViewPos(mul(unity_ObjectToWorld, float4(position, 1))); }
float3 UnityObjectToWorldDir(float3 direction) { return normalize(mul(unity_ObjectToWorld, float4(direction, 0)).xyz); }
float3 UnityWorldToObjectDir(float3 direction) { return normalize(mul(unity_WorldToObject, float4(direction, 0)).xyz); }
float3 UnityObjectToWorldNormal(float3 normal) {
    wr_noteNormal(normal);
    return normalize(wr_worldNormal(normal));
}
float2 TransformViewToProjection(float2 offset) { return mul(UNITY_MATRIX_P, float4(offset, 0, 0)).xy; }
float3 TransformViewToProjection(float3 offset) { return mul(UNITY_MATRIX_P, float4(offset, 0)).xyz; }

// Towards the light or the camera, and not normalised. The older four take a vertex in object space.
float3 UnityWorldSpaceLightDir(float3 position) { return _WorldSpaceLightPos0.xyz - _WorldSpaceLightPos0.w * position; }
float3 UnityWorldSpaceViewDir(float3 position) { return _WorldSpaceCameraPos - position; }
float3 WorldSpaceLightDir(float4 vertex) { return UnityWorldSpaceLightDir(mul(unity_ObjectToWorld, vertex)); }
float3 WorldSpaceViewDir(float4 vertex) { return UnityWorldSpaceViewDir(mul(unity_ObjectToWorld, vertex)); }
float3 ObjSpaceLightDir(float4 vertex) {
    return mul(unity_WorldToObject, _WorldSpaceLightPos0).xyz - _WorldSpaceLightPos0.w * vertex.xyz;
}
float3 ObjSpaceViewDir(float4 vertex) { return mul(unity_WorldToObject, float4(_WorldSpaceCameraPos, 1)) - vertex; }

#define TANGENT_SPACE_ROTATION \
    float3 binormal = v.tangent.w * cross(normalize(v.normal), normalize(v.tangent.xyz)); \
    float3x3 rotation = {v.tangent.xyz, binormal, v.normal.xyz}

float4 ComputeScreenPos(float4 clipPosition) { return float4(0.5 * (clipPosition.xy + clipPosition.w), clipPosition.zw); }
#define ComputeNonStereoScreenPos ComputeScreenPos
#define ComputeGrabScreenPos ComputeScreenPos

float4 UnityPixelSnap(float4 clipPosition) {
    float2 halfScreen = 0.5 * _ScreenParams.xy;
    return float4(round(clipPosition.xy / clipPosition.w * halfScreen) / halfScreen * clipPosition.w, clipPosition.zw);
}

float2 ParallaxOffset(float height, float scale, float3 tangentView) {
    float3 towardsEye = normalize(tangentView);
    return (height - 0.5) * scale * towardsEye.xy / (towardsEye.z + 0.42);
}

// Depth.

float Linear01Depth(float depth) { return 1 / (_ZBufferParams.y + depth * _ZBufferParams.x); }
float LinearEyeDepth(float depth) { return 1 / (_ZBufferParams.w + depth * _ZBufferParams.z); }
#define DECODE_EYEDEPTH(depth) LinearEyeDepth(depth)
#define COMPUTE_EYEDEPTH(result) result = -UnityObjectToViewPos(v.vertex).z
#define COMPUTE_DEPTH_01 (-UnityObjectToViewPos(v.vertex).z * _ProjectionParams.w)
#define COMPUTE_VIEW_NORMAL normalize(mul(UNITY_MATRIX_IT_MV, float4(v.normal.xyz, 0)).xyz)
#define UNITY_TRANSFER_DEPTH(result)
#define UNITY_OUTPUT_DEPTH(depth) return 0

// Packing. A number in [0, 1) becomes digits in base 255.

float4 EncodeFloatRGBA(float value) { return packFourDigits(value); }
float DecodeFloatRGBA(float4 digits) { return dot(digits, 1 / float4(1, 255, 255 * 255, 255 * 255 * 255)); }

float2 EncodeFloatRG(float value) { return packTwoDigits(value); }
float DecodeFloatRG(float2 digits) { return digits.x + digits.y / 255; }

float2 EncodeViewNormalStereo(float3 normal) { return packViewNormal(normal); }
float3 DecodeViewNormalStereo(float4 texel) { return unpackViewNormal(texel.xy); }
float4 EncodeDepthNormal(float depth, float3 normal) { return float4(EncodeViewNormalStereo(normal), EncodeFloatRG(depth)); }
void DecodeDepthNormal(float4 texel, out float depth, out float3 normal) {
    normal = DecodeViewNormalStereo(texel);
    depth = DecodeFloatRG(texel.zw);
}

float3 UnpackNormalWithScale(float4 texel, float scale) {
    float2 lean = (2 * texel.xy - 1) * scale;
    return float3(lean, sqrt(saturate(1 - dot(lean, lean))));
}
float3 UnpackNormal(float4 texel) { return UnpackNormalWithScale(texel, 1); }
#define UnpackNormalDXT5nm UnpackNormal
#define UnpackNormalmapRGorAG UnpackNormal

// Ambient and vertex lighting.

#if defined(UNITY_PASS_FORWARDBASE) && !defined(LIGHTMAP_ON)
#define UNITY_SHOULD_SAMPLE_SH 1
#endif
float3 SHEvalLinearL0L1(float4 normal) { return mul(float3x4(unity_SHAr, unity_SHAg, unity_SHAb), normal); }
float3 SHEvalLinearL2(float4 normal) {
    float3 products = mul(float3x4(unity_SHBr, unity_SHBg, unity_SHBb), normal.xyzz * normal.yzzx);
    return products + unity_SHC.rgb * (normal.x * normal.x - normal.y * normal.y);
}
float3 ShadeSH9(float4 normal) {
    if ((wr_Flags & wr_FlagHarmonics) == 0) return unity_AmbientSky.rgb * normal.w;
    return wr_workingLight(SHEvalLinearL0L1(normal) + SHEvalLinearL2(normal));
}
float3 ShadeSH12Order(float4 normal) { return wr_workingLight(SHEvalLinearL0L1(normal)); }
#define ShadeSH3Order SHEvalLinearL2

float3 Shade4PointLights(float4 x, float4 y, float4 z, float3 color0, float3 color1, float3 color2, float3 color3,
                         float4 falloff, float3 position, float3 normal) {
    float3 colors[4] = {color0, color1, color2, color3};
    float3 sum = 0;
    for (int light = 0; light < 4; ++light) {
        float3 offset = float3(x[light], y[light], z[light]) - position;
        float squared = max(dot(offset, offset), 1e-6);
        sum += colors[light] * max(dot(normal, offset), 0) * rsqrt(squared) / (1 + falloff[light] * squared);
    }
    return sum;
}

float3 ShadeVertexLightsFull(float4 vertex, float3 normal, int lightCount, bool withSpots) {
    float3 position = UnityObjectToViewPos(vertex);
    float3 facing = normalize(mul(UNITY_MATRIX_IT_MV, float4(normal, 0)).xyz);
    float3 sum = UNITY_LIGHTMODEL_AMBIENT.rgb;
    for (int light = 0; light < lightCount; ++light) {
        float3 offset = unity_LightPosition[light].xyz - unity_LightPosition[light].w * position;
        float squared = max(dot(offset, offset), 1e-6);
        float3 direction = offset * rsqrt(squared);
        float4 falloff = unity_LightAtten[light];
        float cone = withSpots ? saturate((max(dot(direction, unity_SpotDirection[light].xyz), 0) - falloff.x) * falloff.y) : 1;
        sum += unity_LightColor[light].rgb * max(dot(facing, direction), 0) * cone / (1 + falloff.z * squared);
    }
    return sum;
}
float3 ShadeVertexLights(float4 vertex, float3 normal) { return ShadeVertexLightsFull(vertex, normal, 4, false); }

// Shadow casting. Receivers forgive their own surface, so a caster needs no bias.

float4 UnityClipSpaceShadowCasterPos(float3 vertex, float3 normal) { return UnityObjectToClipPos(vertex); }
float4 UnityApplyLinearShadowBias(float4 clipPosition) { return clipPosition; }
float UnityEncodeCubeShadowDepth(float depth) { return depth; }
#define V2F_SHADOW_CASTER_NOPOS
#define V2F_SHADOW_CASTER float4 pos : SV_POSITION
#define TRANSFER_SHADOW_CASTER_NOPOS(o, position) position = UnityObjectToClipPos(v.vertex.xyz);
#define TRANSFER_SHADOW_CASTER_NOPOS_LEGACY TRANSFER_SHADOW_CASTER_NOPOS
#define TRANSFER_SHADOW_CASTER(o) TRANSFER_SHADOW_CASTER_NOPOS(o, o.pos)
#define TRANSFER_SHADOW_CASTER_NORMALOFFSET TRANSFER_SHADOW_CASTER
#define SHADOW_CASTER_FRAGMENT(i) return 0;

// Fog. Its coordinate is clip-space z, from which the depth along the view axis follows under either kind of lens.

#define UNITY_Z_0_FAR_FROM_CLIPSPACE(z) max((wr_PlainTerms.x - (z)) / wr_PlainTerms.y, 0)

float wr_clearness(float depth) {
#if defined(FOG_LINEAR)
    return fogClearness(wr_FogLinear, unity_FogParams, depth);
#elif defined(FOG_EXP)
    return fogClearness(wr_FogExp, unity_FogParams, depth);
#elif defined(FOG_EXP2)
    return fogClearness(wr_FogExp2, unity_FogParams, depth);
#else
    return 1;
#endif
}

#define UNITY_CALC_FOG_FACTOR_RAW(depth) float unityFogFactor = wr_clearness(depth)
#define UNITY_CALC_FOG_FACTOR(z) UNITY_CALC_FOG_FACTOR_RAW(UNITY_Z_0_FAR_FROM_CLIPSPACE(z))
#define UNITY_FOG_LERP_COLOR(color, fogColor, clearness) color.rgb = lerp((fogColor).rgb, color.rgb, saturate(clearness))
#define UNITY_FOG_COORDS_PACKED(index, type) type fogCoord : TEXCOORD##index;
#if defined(FOG_LINEAR) || defined(FOG_EXP) || defined(FOG_EXP2)
#define UNITY_FOG_COORDS(index) float fogCoord;  // Matched by name, so its index cannot clash.
#define UNITY_TRANSFER_FOG(o, clipPosition) o.fogCoord.x = wr_plainZ(clipPosition)
#define UNITY_APPLY_FOG_COLOR(coordinate, color, fogColor) \
    UNITY_FOG_LERP_COLOR(color, fogColor, wr_clearness(UNITY_Z_0_FAR_FROM_CLIPSPACE((coordinate).x)))
#else
#define UNITY_FOG_COORDS(index)
#define UNITY_TRANSFER_FOG(o, clipPosition)
#define UNITY_APPLY_FOG_COLOR(coordinate, color, fogColor)
#endif

#ifdef UNITY_PASS_FORWARDADD
#define UNITY_APPLY_FOG(coordinate, color) UNITY_APPLY_FOG_COLOR(coordinate, color, float4(0, 0, 0, 0))
#else
#define UNITY_APPLY_FOG(coordinate, color) UNITY_APPLY_FOG_COLOR(coordinate, color, unity_FogColor)
#endif

#endif
