// URP's Core.hlsl and all that it brings: texture macros, spaces, depth and fog.
//
// The files in this folder are wavereel's own, written from Unity's manual and from what public shaders call. Each
// stands for several of the packages' files: src/shaderlab/text/packages.cpp says which.
#ifndef UNIVERSAL_PIPELINE_CORE_INCLUDED
#define UNIVERSAL_PIPELINE_CORE_INCLUDED

#include "UnityCG.cginc"
#include "UrpMath.hlsl"

#undef UNITY_VERSION
#define UNITY_VERSION 202230
#define VERSION_GREATER_EQUAL(major, minor) (major <= 14)
#define VERSION_LOWER(major, minor) (major > 14)
#define SHADER_QUALITY_HIGH
#define USE_FORWARD_PLUS 0
#define UNITY_RAW_FAR_CLIP_VALUE 0.0
#define UNITY_UNROLLX(count)
#define FRONT_FACE_SEMANTIC SV_IsFrontFace
#define FRONT_FACE_TYPE bool
#define IS_FRONT_VFACE(face, front, back) ((face) ? (front) : (back))
#define VERTEXID_SEMANTIC SV_VertexID
#define INSTANCEID_SEMANTIC SV_InstanceID
#define ZERO_INITIALIZE(type, name) UNITY_INITIALIZE_OUTPUT(type, name)
#define LODFadeCrossFade(position)

// Textures.

#define SAMPLER(name) SamplerState name
#define TEXTURE2D(name) Texture2D name
#define TEXTURE2D_ARRAY(name) Texture2DArray name
#define TEXTURE3D(name) Texture3D name
#define TEXTURECUBE(name) TextureCube name
#define TEXTURE2D_HALF TEXTURE2D
#define TEXTURE2D_FLOAT TEXTURE2D
#define TEXTURE2D_X TEXTURE2D
#define TEXTURE2D_X_HALF TEXTURE2D
#define TEXTURE2D_X_FLOAT TEXTURE2D
#define TEXTURE3D_HALF TEXTURE3D
#define TEXTURE3D_FLOAT TEXTURE3D
#define TEXTURECUBE_HALF TEXTURECUBE
#define TEXTURECUBE_FLOAT TEXTURECUBE

#define TEXTURE2D_PARAM(name, state) Texture2D name, SamplerState state
#define TEXTURE2D_ARRAY_PARAM(name, state) Texture2DArray name, SamplerState state
#define TEXTURE3D_PARAM(name, state) Texture3D name, SamplerState state
#define TEXTURECUBE_PARAM(name, state) TextureCube name, SamplerState state
#define TEXTURE2D_X_PARAM TEXTURE2D_PARAM
#define TEXTURE2D_ARGS(name, state) name, state
#define TEXTURE2D_ARRAY_ARGS TEXTURE2D_ARGS
#define TEXTURE3D_ARGS TEXTURE2D_ARGS
#define TEXTURECUBE_ARGS TEXTURE2D_ARGS
#define TEXTURE2D_X_ARGS TEXTURE2D_ARGS

#define SAMPLE_TEXTURE2D(name, state, uv) name.Sample(state, (float2)(uv))
#define SAMPLE_TEXTURE2D_LOD(name, state, uv, lod) name.SampleLevel(state, (float2)(uv), (float)(lod))
#define SAMPLE_TEXTURE2D_BIAS(name, state, uv, bias) name.SampleBias(state, (float2)(uv), (float)(bias))
#define SAMPLE_TEXTURE2D_GRAD(name, state, uv, dx, dy) name.SampleGrad(state, (float2)(uv), (float2)(dx), (float2)(dy))
#define SAMPLE_TEXTURE3D(name, state, at) name.Sample(state, (float3)(at))
#define SAMPLE_TEXTURE3D_LOD(name, state, at, lod) name.SampleLevel(state, (float3)(at), (float)(lod))
#define SAMPLE_TEXTURECUBE_BIAS(name, state, at, bias) name.SampleBias(state, (float3)(at), (float)(bias))
#define SAMPLE_TEXTURE2D_ARRAY(name, state, uv, slice) SAMPLE_TEXTURE3D(name, state, float3((float2)(uv), slice))
#define SAMPLE_TEXTURE2D_ARRAY_LOD(name, state, uv, slice, lod) SAMPLE_TEXTURE3D_LOD(name, state, float3((float2)(uv), slice), lod)
#define SAMPLE_TEXTURECUBE SAMPLE_TEXTURE3D
#define SAMPLE_TEXTURECUBE_LOD SAMPLE_TEXTURE3D_LOD
#define SAMPLE_TEXTURE2D_X SAMPLE_TEXTURE2D
#define SAMPLE_TEXTURE2D_X_LOD SAMPLE_TEXTURE2D_LOD
#define SAMPLE_DEPTH_TEXTURE(name, state, uv) SAMPLE_TEXTURE2D(name, state, uv).r
#define SAMPLE_DEPTH_TEXTURE_LOD(name, state, uv, lod) SAMPLE_TEXTURE2D_LOD(name, state, uv, lod).r
#define LOAD_TEXTURE2D_LOD(name, texel, lod) name.Load(int3((int2)(texel), lod))
#define LOAD_TEXTURE2D(name, texel) LOAD_TEXTURE2D_LOD(name, texel, 0)
#define LOAD_TEXTURE2D_X LOAD_TEXTURE2D
#define LOAD_TEXTURE2D_X_LOD LOAD_TEXTURE2D_LOD
#define GATHER_TEXTURE2D(name, state, uv) name.Gather(state, (float2)(uv))

SamplerState sampler_LinearClamp, sampler_LinearRepeat, sampler_PointClamp, sampler_PointRepeat;
SamplerState sampler_TrilinearClamp, sampler_TrilinearRepeat;

// What the renderer supplies, under URP's names.

static float4 _MainLightPosition = _WorldSpaceLightPos0, _MainLightColor = _LightColor0;
static float4 _ScaledScreenParams = _ScreenParams, _ScreenSize = float4(_ScreenParams.xy, 1 / _ScreenParams.xy);
static float4 _TimeParameters = float4(_Time.y, _SinTime.w, _CosTime.w, 0);
static float4 _GlossyEnvironmentColor = unity_IndirectSpecColor, unity_LightData = float4(0, wr_Light.z, 1, 0);
static const float2 _GlobalMipBias = float2(0, 1);
static float4x4 unity_MatrixInvVP = mul(unity_MatrixInvV, wr_ViewFromClip);
#define UNITY_MATRIX_I_P wr_ViewFromClip
#define UNITY_MATRIX_I_VP unity_MatrixInvVP

struct InputData {
    float3 positionWS;
    float4 positionCS;
    float3 normalWS, viewDirectionWS;
    float4 shadowCoord;
    float fogCoord;
    float3 vertexLighting, bakedGI;
    float2 normalizedScreenSpaceUV;
    float4 shadowMask;
    float3x3 tangentToWorld;
};

// Spaces: OS is the object's, WS the world's, VS the view's, CS clip space and TS the tangents'.

float4x4 GetObjectToWorldMatrix() { return UNITY_MATRIX_M; }
float4x4 GetWorldToObjectMatrix() { return UNITY_MATRIX_I_M; }
float4x4 GetWorldToViewMatrix() { return UNITY_MATRIX_V; }
float4x4 GetViewToWorldMatrix() { return UNITY_MATRIX_I_V; }
float4x4 GetWorldToHClipMatrix() { return UNITY_MATRIX_VP; }
float4x4 GetViewToHClipMatrix() { return UNITY_MATRIX_P; }
float GetOddNegativeScale() { return unity_WorldTransformParams.w; }
float3 GetAbsolutePositionWS(float3 position) { return position; }
float3 GetCameraRelativePositionWS(float3 position) { return position; }

float3 wr_moved(float4x4 transform, float3 position) { return mul(transform, float4(position, 1)).xyz; }
float3 wr_unitIf(bool wanted, float3 direction) { return wanted ? SafeNormalize(direction) : direction; }
float3 wr_turned(float4x4 transform, float3 direction, bool unit) { return wr_unitIf(unit, mul((float3x3)transform, direction)); }

float3 TransformObjectToWorld(float3 position) { return wr_moved(UNITY_MATRIX_M, position); }
float3 TransformWorldToObject(float3 position) { return wr_moved(UNITY_MATRIX_I_M, position); }
float3 TransformWorldToView(float3 position) { return wr_moved(UNITY_MATRIX_V, position); }
float3 TransformViewToWorld(float3 position) { return wr_moved(UNITY_MATRIX_I_V, position); }
static float wr_Lean = 0;  // What a mirror took from the last such point's z, which is all that ComputeFogFactor is given.
float4 TransformWorldToHClip(float3 position) {
    float4 inClip = UnityWorldToClipPos(position);
    wr_Lean = wr_plainZ(inClip) - inClip.z;
    return inClip;
}
float4 TransformObjectToHClip(float3 position) { return TransformWorldToHClip(TransformObjectToWorld(position)); }
float4 TransformWViewToHClip(float3 position) { return UnityViewToClipPos(position); }

float3 TransformObjectToWorldDir(float3 direction, bool unit = true) { return wr_turned(UNITY_MATRIX_M, direction, unit); }
float3 TransformWorldToObjectDir(float3 direction, bool unit = true) { return wr_turned(UNITY_MATRIX_I_M, direction, unit); }
float3 TransformWorldToViewDir(float3 direction, bool unit = false) { return wr_turned(UNITY_MATRIX_V, direction, unit); }
float3 TransformViewToWorldDir(float3 direction, bool unit = false) { return wr_turned(UNITY_MATRIX_I_V, direction, unit); }
float3 TransformWorldToHClipDir(float3 direction, bool unit = false) { return wr_turned(UNITY_MATRIX_VP, direction, unit); }
#define TransformWorldToViewNormal TransformWorldToViewDir
#define TransformViewToWorldNormal TransformViewToWorldDir

float3 TransformObjectToWorldNormal(float3 normal, bool unit = true) {
    wr_noteNormal(normal);
    return wr_unitIf(unit, wr_worldNormal(normal));
}
float3 TransformWorldToObjectNormal(float3 normal, bool unit = true) { return wr_turned(transpose(UNITY_MATRIX_M), normal, unit); }

// A frame's rows are the tangent, the bitangent and the normal.
float3x3 CreateTangentToWorld(float3 normal, float3 tangent, float handedness) {
    return float3x3(tangent, handedness * GetOddNegativeScale() * cross(normal, tangent), normal);
}
float3 TransformTangentToWorld(float3 direction, float3x3 frame, bool unit = false) { return wr_unitIf(unit, mul(direction, frame)); }
float3 TransformWorldToTangent(float3 direction, float3x3 frame, bool unit = true) { return wr_unitIf(unit, mul(frame, direction)); }
#define TransformTangentToWorldDir TransformTangentToWorld
float3 TransformWorldToTangentDir(float3 direction, float3x3 frame, bool unit = false) { return TransformWorldToTangent(direction, frame, unit); }
float3 TransformTangentToObject(float3 normal, float3x3 frame) { return TransformWorldToObjectNormal(mul(normal, frame)); }
float3 TransformObjectToTangent(float3 normal, float3x3 frame) { return TransformWorldToTangent(wr_worldNormal(normal), frame); }

struct VertexPositionInputs { float3 positionWS, positionVS; float4 positionCS, positionNDC; };
struct VertexNormalInputs { float3 tangentWS, bitangentWS, normalWS; };

VertexPositionInputs GetVertexPositionInputs(float3 position) {
    float3 inWorld = TransformObjectToWorld(position);
    float4 inClip = TransformWorldToHClip(inWorld);
    VertexPositionInputs all = {inWorld, TransformWorldToView(inWorld), inClip, ComputeScreenPos(inClip)};
    return all;
}

VertexNormalInputs GetVertexNormalInputs(float3 normal) {
    VertexNormalInputs all = {float3(1, 0, 0), float3(0, 1, 0), TransformObjectToWorldNormal(normal)};
    return all;
}

VertexNormalInputs GetVertexNormalInputs(float3 normal, float4 tangent) {
    float3x3 frame = CreateTangentToWorld(TransformObjectToWorldNormal(normal), TransformObjectToWorldDir(tangent.xyz), tangent.w);
    VertexNormalInputs all = {frame[0], frame[1], frame[2]};
    return all;
}

float3 NormalizeNormalPerVertex(float3 normal) { return SafeNormalize(normal); }
#define NormalizeNormalPerPixel NormalizeNormalPerVertex

// The camera.

bool IsPerspectiveProjection() { return unity_OrthoParams.w == 0; }
float3 GetCameraPositionWS() { return _WorldSpaceCameraPos; }
#define GetCurrentViewPosition GetCameraPositionWS
float3 GetViewForwardDir() { return -UNITY_MATRIX_V[2].xyz; }
float3 GetWorldSpaceViewDir(float3 position) { return IsPerspectiveProjection() ? _WorldSpaceCameraPos - position : -GetViewForwardDir(); }
float3 GetWorldSpaceNormalizeViewDir(float3 position) { return SafeNormalize(GetWorldSpaceViewDir(position)); }
float3 GetObjectSpaceNormalizeViewDir(float3 position) { return TransformWorldToObjectDir(GetWorldSpaceViewDir(TransformObjectToWorld(position))); }
float3 GetViewDirectionTangentSpace(float4 tangent, float3 normal, float3 toEye) {
    return mul(CreateTangentToWorld(normal, tangent.xyz, tangent.w), toEye) / length(normal);
}

float4 GetScaledScreenParams() { return _ScreenParams; }
float2 GetNormalizedScreenSpaceUV(float2 pixel) { return pixel / _ScreenParams.xy; }
uint GetMeshRenderingLayer() { return 1; }
#define GetMeshRenderingLightLayer GetMeshRenderingLayer
bool IsMatchingLightLayer(uint light, uint mesh) { return (light & mesh) != 0; }

// Depth.

float Linear01Depth(float depth, float4 zBuffer) { return 1 / (zBuffer.y + depth * zBuffer.x); }
float LinearEyeDepth(float depth, float4 zBuffer) { return 1 / (zBuffer.w + depth * zBuffer.z); }
float LinearEyeDepth(float3 position, float4x4 viewFromWorld) { return abs(wr_moved(viewFromWorld, position).z); }
float LinearDepthToEyeDepth(float depth) { return lerp(_ProjectionParams.z, _ProjectionParams.y, depth); }

float4 ComputeClipSpacePosition(float2 uv, float depth) { return float4(2 * uv - 1, depth, 1); }
float4 ComputeClipSpacePosition(float3 position) { return float4(position, 1); }
float4 ComputeClipSpacePosition(float3 position, float4x4 toClip) { return mul(toClip, float4(position, 1)); }
float3 ComputeWorldSpacePosition(float4 inClip, float4x4 fromClip) {
    float4 found = mul(fromClip, inClip);
    return found.xyz / found.w;
}
float3 ComputeWorldSpacePosition(float2 uv, float depth, float4x4 fromClip) {
    return ComputeWorldSpacePosition(ComputeClipSpacePosition(uv, depth), fromClip);
}
float3 ComputeViewSpacePosition(float2 uv, float depth, float4x4 fromClip) {
    return ComputeWorldSpacePosition(uv, depth, fromClip) * float3(1, 1, -1);
}
float3 ComputeNormalizedDeviceCoordinatesWithZ(float3 position, float4x4 toClip) {
    float4 onScreen = ComputeScreenPos(ComputeClipSpacePosition(position, toClip));
    return onScreen.xyz / onScreen.w;
}
float2 ComputeNormalizedDeviceCoordinates(float3 position, float4x4 toClip) { return ComputeNormalizedDeviceCoordinatesWithZ(position, toClip).xy; }

// An effect is drawn as a quad, whose second triangle these leave with no area.
float2 GetFullScreenTriangleTexCoord(uint vertex) { return 2 * float2(vertex == 1, vertex == 2); }
float4 GetFullScreenTriangleVertexPosition(uint vertex, float depth = 1) {
    return ComputeClipSpacePosition(GetFullScreenTriangleTexCoord(vertex), depth);
}

// Fog. Its factor is what is left of a colour in linear fog, and otherwise the depth.

#ifdef FOG_LINEAR
float ComputeFogFactorZ0ToFar(float depth) { return saturate(wr_clearness(depth)); }
float ComputeFogIntensity(float factor) { return factor; }
#else
float ComputeFogFactorZ0ToFar(float depth) { return depth; }
float ComputeFogIntensity(float factor) { return saturate(wr_clearness(factor)); }
#endif
float ComputeFogFactor(float clipZ) { return ComputeFogFactorZ0ToFar(UNITY_Z_0_FAR_FROM_CLIPSPACE(clipZ + wr_Lean)); }
float InitializeInputDataFog(float4 position, float factor) { return ComputeFogFactorZ0ToFar(-TransformWorldToView(position.xyz).z); }
float3 MixFogColor(float3 color, float3 fogColor, float factor) { return lerp(fogColor, color, ComputeFogIntensity(factor)); }
float3 MixFog(float3 color, float factor) { return MixFogColor(color, unity_FogColor.rgb, factor); }

// Alpha.

float AlphaDiscard(float alpha, float cutoff, float offset = 0) {
#ifdef _ALPHATEST_ON
    clip(alpha - cutoff + offset);
#endif
    return alpha;
}
float3 AlphaModulate(float3 albedo, float alpha) {
#ifdef _ALPHAMODULATE_ON
    albedo = LerpWhiteTo(albedo, alpha);
#endif
    return albedo;
}
bool IsSurfaceTypeTransparent(float surfaceType) { return surfaceType >= 1; }
bool IsSurfaceTypeOpaque(float surfaceType) { return surfaceType == 0; }
float OutputAlpha(float alpha, float isTransparent = 0) { return isTransparent >= 1 ? alpha : 1; }

#endif
