// The values that the renderer supplies. Every program starts with this file.
#ifndef UNITY_SHADER_VARIABLES_INCLUDED
#define UNITY_SHADER_VARIABLES_INCLUDED

#include "HLSLSupport.cginc"
#import "WavereelShading.cginc"

float4 _Time, _SinTime, _CosTime, unity_DeltaTime;

// The camera.
float3 _WorldSpaceCameraPos;
float4 _ProjectionParams, _ScreenParams, _ZBufferParams, unity_OrthoParams;
float4 unity_CameraWorldClipPlanes[6];
float4x4 unity_MatrixV, unity_MatrixInvV, wr_ClipFromView, wr_ViewFromClip;  // Without a sample pass's jitter.
static float4x4 glstate_matrix_projection = float4x4(wr_ClipFromView[0] + wr_Pass.jitter.x * wr_ClipFromView[3],
                                                     wr_ClipFromView[1] + wr_Pass.jitter.y * wr_ClipFromView[3],
                                                     wr_ClipFromView[2], wr_ClipFromView[3]);
#ifdef WR_SKY  // Its lens need not be the pass's.
static float4x4 unity_MatrixVP = mul(glstate_matrix_projection, unity_MatrixV);
#else
static float4x4 unity_MatrixVP = wr_Pass.clipFromWorld;
#endif
float4x4 unity_CameraProjection, unity_CameraInvProjection, unity_WorldToCamera, unity_CameraToWorld;
static const int unity_StereoEyeIndex = 0;

// A mirror's near plane leans. Fog wants the z that a point would have without that, and the plain matrix's two terms.
float4 wr_PlainDepth, wr_PlainTerms;
float wr_plainZ(float4 clipPosition) { return dot(wr_PlainDepth, clipPosition); }
float wr_plainZ(float3 clipPosition) { return clipPosition.z; }
float wr_plainZOnScreen(float4 screenPosition) { return wr_plainZ(float4(2 * screenPosition.xy - screenPosition.w, screenPosition.zw)); }

// The object. The entry points set the first seven.
static uint wr_Instance, wr_Primitive;
static float3 wr_WorldPosition, wr_WorldNormal, wr_PositionDx, wr_PositionDy;
static wr_RoundnessType wr_Roundness;
struct wr_Placement { float4x4 worldFromObject; float4x4 objectFromWorld; };
[[vk::binding(0, 1)]] StructuredBuffer<wr_Placement> wr_Placements;
#ifdef WR_SKY  // So large that a point of it in the world serves as a direction.
float4x4 wr_scaledAndMoved(float scale, float3 by) { return float4x4(scale, 0, 0, by.x, 0, scale, 0, by.y, 0, 0, scale, by.z, 0, 0, 0, 1); }
static float4x4 unity_ObjectToWorld = wr_scaledAndMoved(1e5, _WorldSpaceCameraPos);
static float4x4 unity_WorldToObject = wr_scaledAndMoved(1e-5, -1e-5 * _WorldSpaceCameraPos);
#else
static float4x4 unity_ObjectToWorld = wr_Placements[wr_Instance].worldFromObject;
static float4x4 unity_WorldToObject = wr_Placements[wr_Instance].objectFromWorld;
#endif
static float4 unity_WorldTransformParams = float4(0, 0, 0, determinant((float3x3)unity_ObjectToWorld) < 0 ? -1 : 1);
static float4x4 unity_MatrixMV = mul(unity_MatrixV, unity_ObjectToWorld);
static float4x4 unity_MatrixMVP = mul(unity_MatrixVP, unity_ObjectToWorld);
static float4x4 unity_MatrixTMV = transpose(unity_MatrixMV);
static float4x4 unity_MatrixITMV = transpose(mul(unity_WorldToObject, unity_MatrixInvV));
static const float4x4 wr_Identity = float4x4(1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1);
static const float4 unity_LODFade = 1;
static const float4 unity_Scale = 1;

#define UNITY_MATRIX_M unity_ObjectToWorld
#define UNITY_MATRIX_I_M unity_WorldToObject
#define UNITY_MATRIX_V unity_MatrixV
#define UNITY_MATRIX_I_V unity_MatrixInvV
#define UNITY_MATRIX_P glstate_matrix_projection
#define UNITY_MATRIX_VP unity_MatrixVP
#define UNITY_MATRIX_MV unity_MatrixMV
#define UNITY_MATRIX_MVP unity_MatrixMVP
#define UNITY_MATRIX_T_MV unity_MatrixTMV
#define UNITY_MATRIX_IT_MV unity_MatrixITMV
#define UNITY_MATRIX_TEXTURE0 wr_Identity
#define UNITY_MATRIX_TEXTURE1 wr_Identity
#define UNITY_MATRIX_TEXTURE2 wr_Identity
#define UNITY_MATRIX_TEXTURE3 wr_Identity

// The pass's light. Every light is drawn per pixel, so the four vertex lights of a base pass are dark.
float4 _WorldSpaceLightPos0, _LightColor0, _LightPositionRange, _LightShadowData;
float4x4 unity_WorldToLight;
float4 wr_Light;  // Its place among the view's lights, half of a spot's angle, the number of others, its `coneCore`.
#ifdef DIRECTIONAL
#define USING_DIRECTIONAL_LIGHT
#endif
static const float4 unity_4LightPosX0 = 0, unity_4LightPosY0 = 0, unity_4LightPosZ0 = 0, unity_4LightAtten0 = 1;
static const float4 unity_LightShadowBias = 0;  // Receivers need none.
static const float4 unity_ShadowFadeCenterAndType = 0, unity_OcclusionMaskSelector = 0, unity_ProbesOcclusion = 1;

// The lights of a "Vertex" pass, in view space.
float4 unity_LightColor[8], unity_LightPosition[8], unity_LightAtten[8], unity_SpotDirection[8];
#define unity_LightColor0 unity_LightColor[0]
#define unity_LightColor1 unity_LightColor[1]
#define unity_LightColor2 unity_LightColor[2]
#define unity_LightColor3 unity_LightColor[3]

// The ambient colours, and the light itself as harmonics, which are linear in either colour space.
float4 unity_AmbientSky, unity_AmbientEquator, unity_AmbientGround;
static float4 glstate_lightmodel_ambient = 0.5 * unity_AmbientSky;
static float4 unity_SHAr = wr_View.harmonics[0].low, unity_SHBr = wr_View.harmonics[0].high;
static float4 unity_SHAg = wr_View.harmonics[1].low, unity_SHBg = wr_View.harmonics[1].high;
static float4 unity_SHAb = wr_View.harmonics[2].low, unity_SHBb = wr_View.harmonics[2].high;
static float4 unity_SHC = float4(wr_View.harmonics[0].last, wr_View.harmonics[1].last, wr_View.harmonics[2].last, 1);
static const float4 unity_ProbeVolumeParams = 0;
#define UNITY_LIGHTMODEL_AMBIENT unity_AmbientSky

#ifdef UNITY_COLORSPACE_GAMMA
float3 wr_workingLight(float3 light) { return srgbFromLinear(max(light, 0)); }
#else
float3 wr_workingLight(float3 light) { return max(light, 0); }
#endif

// The mean over all directions, for materials that have reflections turned off.
static float4 unity_IndirectSpecColor = (wr_Flags & wr_FlagHarmonics) == 0 ? unity_AmbientSky : float4(wr_workingLight(
    float3(unity_SHAr.w, unity_SHAg.w, unity_SHAb.w) + float3(unity_SHBr.z, unity_SHBg.z, unity_SHBb.z) / 3), 1);

// An object has one probe, so the second is the first again.
UNITY_DECLARE_TEXCUBE(unity_SpecCube0);
UNITY_DECLARE_TEXCUBE_NOSAMPLER(unity_SpecCube1);
float4 unity_SpecCube0_HDR, unity_SpecCube0_ProbePosition, unity_SpecCube0_BoxMin, unity_SpecCube0_BoxMax;
static float4 unity_SpecCube1_HDR = unity_SpecCube0_HDR, unity_SpecCube1_ProbePosition = unity_SpecCube0_ProbePosition;
static float4 unity_SpecCube1_BoxMin = unity_SpecCube0_BoxMin, unity_SpecCube1_BoxMax = unity_SpecCube0_BoxMax;

float3 wr_boxProjected(float3 ray, float3 position, float4 center, float4 low, float4 high) {
    return center.w > 0 ? position + rayToWalls(ray, position, low.xyz, high.xyz) - center.xyz : ray;
}

// Where to look in the object's probe.
float3 wr_probeRay(float3 ray, float3 position) {
    if ((wr_Flags & wr_FlagBoxed) == 0) return ray;
    return wr_boxProjected(ray, position, unity_SpecCube0_ProbePosition, unity_SpecCube0_BoxMin, unity_SpecCube0_BoxMax);
}

UNITY_DECLARE_TEX2D(unity_Lightmap);
float4 unity_LightmapST, unity_Lightmap_HDR;
static const float4 unity_DynamicLightmapST = float4(1, 1, 0, 0);

float4 unity_FogColor, unity_FogParams;

float4x4 wr_ProjectorFromWorld, wr_ProjectorClipFromWorld;
static float4x4 unity_Projector = mul(wr_ProjectorFromWorld, unity_ObjectToWorld);
static float4x4 unity_ProjectorClip = mul(wr_ProjectorClipFromWorld, unity_ObjectToWorld);

// The names before Unity 5.4.
#define _Object2World unity_ObjectToWorld
#define _World2Object unity_WorldToObject
#define _LightMatrix0 unity_WorldToLight
#define _Projector unity_Projector
#define _ProjectorClip unity_ProjectorClip
#define _CameraToWorld unity_CameraToWorld
#define _WorldToCamera unity_WorldToCamera

float4 UnityObjectToClipPos(float3 position) {
    return mul(unity_MatrixVP, mul(unity_ObjectToWorld, float4(position, 1)));
}

// Shaders see y running upwards, whichever way the target's rows do: y = wr_Rows.x + wr_Rows.y * row.
float2 wr_Rows;
#define ddy(value) (wr_Rows.y * ddy(value))
#define ddy_fine(value) (wr_Rows.y * ddy_fine(value))
#define ddy_coarse(value) (wr_Rows.y * ddy_coarse(value))

// What the entry points call.

float4 wr_pixelPosition(float4 fragCoord) {
    return float4(fragCoord.x, wr_Rows.x + wr_Rows.y * fragCoord.y, fragCoord.z, 1 / fragCoord.w);
}

uint wr_triangleNumber(uint inRange) { return wr_Pass.firstTriangle + inRange; }

float3 wr_worldFromClip(float4 position) {
    position.xy -= wr_Pass.jitter * position.w;
    return mul(unity_MatrixInvV, float4(mul(wr_ViewFromClip, position).xyz, 1)).xyz;
}

float4 wr_tangentPlane(float3 normal, float3 position) { return float4(normal, -dot(normal, position)); }

// The share of a light that the shadows leave to a point on or near the fragment.
float wr_shadowOf(int light, uint kind, float3 position, float3 normal) {
    wr_Receiver receiver;
    receiver.position = position;
    receiver.normal = normal;
    receiver.dx = wr_PositionDx;
    receiver.dy = wr_PositionDy;
    receiver.roundness = wr_Roundness;
    return wr_lightVisibility(light, kind, receiver);
}

float3 wr_worldNormal(float3 normal) {
    return mul(normal, (float3x3)unity_WorldToObject);
}

// Of the vectors that the vertex function takes to the world as normals, the one most like the mesh's own. Tangents
// are often taken the same way, so it must be somewhat alike.
static float3 wr_MeshNormal, wr_TakenNormal;
static float wr_Likeness = 0.2;
void wr_noteNormal(float3 normal) {
    float likeness = dot(normalize(normal), wr_MeshNormal);
    if (likeness > wr_Likeness) wr_TakenNormal = normal;
    wr_Likeness = max(wr_Likeness, likeness);
}
float3 wr_objectNormal() {
    return any(wr_TakenNormal) ? wr_TakenNormal : wr_MeshNormal;
}

#ifdef WR_SKY  // It lies on the far plane, and its uv is its direction.
float4 wr_finalPosition(float4 position) { return float4(position.xy, 0, position.w); }
float4 wr_meshUv(float4 uv, float4 position) { return float4(uv.xy, position.z, 1); }
#else
float4 wr_finalPosition(float4 position) { return position; }
float4 wr_meshUv(float4 uv, float4 position) { return uv; }
#endif

#ifdef WR_BEHIND_CUT  // Only the part behind some water or glass is drawn. The depths have their top row first.
sampler2D wr_CutDepth;
float4 wr_CutDepth_TexelSize;
void wr_clipAtCut(float4 fragCoord) {
    if (fragCoord.z >= tex2Dlod(wr_CutDepth, float4(fragCoord.xy * wr_CutDepth_TexelSize.xy, 0, 0)).r) discard;
}
#else
void wr_clipAtCut(float4 fragCoord) {}
#endif

// A float target would neither clamp nor make 0 of a NaN. Where wr_LightCovers is 1, added light covers as much as its
// brightest channel, which keeps it visible in a transparent picture.
float4 wr_LeastColor, wr_MostColor;
float wr_LightCovers;
float4 wr_finalColor(float4 color) {
    if (wr_LightCovers > 0) color.a = max(color.r, max(color.g, color.b));
    return clamp(isnan(color) ? 0 : color, wr_LeastColor, wr_MostColor);
}

#endif
