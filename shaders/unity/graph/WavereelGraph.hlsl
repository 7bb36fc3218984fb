// What the code that is written for a Shader Graph stands on, and what its Custom Function nodes expect to find.
// src/shaderlab/graph defines the GRAPH_ macros before it.
#ifndef WR_GRAPH_INCLUDED
#define WR_GRAPH_INCLUDED

#include "UrpSceneTextures.hlsl"
#ifdef BUILTIN_TARGET_API
#include "AutoLight.cginc"
#include "UnityPBSLighting.cginc"
#undef UNIVERSAL_PIPELINE_CORE_INCLUDED  // It has borrowed URP's names, but is not URP's.
#else
#include "UrpLighting.hlsl"
#endif
#include "GraphTextures.hlsl"

// None is 0, which is what #if makes of the names of the other passes.
#define SHADERPASS_FORWARD 1
#define SHADERPASS_UNLIT 2
#define SHADERPASS_SHADOWCASTER 3
#if defined(GRAPH_SHADOW)
#define SHADERPASS SHADERPASS_SHADOWCASTER
#elif defined(GRAPH_LIT)
#define SHADERPASS SHADERPASS_FORWARD
#else
#define SHADERPASS SHADERPASS_UNLIT
#endif
#define SHADERGRAPH_SAMPLE_SCENE_DEPTH SampleSceneDepth
#define SHADERGRAPH_SAMPLE_SCENE_COLOR SampleSceneColor
#define SHADERGRAPH_SAMPLE_SCENE_NORMAL SampleSceneNormals
#define SHADERGRAPH_AMBIENT_SKY unity_AmbientSky
#define SHADERGRAPH_AMBIENT_EQUATOR unity_AmbientEquator
#define SHADERGRAPH_AMBIENT_GROUND unity_AmbientGround
#define SHADERGRAPH_BAKED_GI(position, normal, uv, dynamicUv, places) GraphBakedLight(normal, uv, places)
#define SHADERGRAPH_MAIN_LIGHT_DIRECTION() (-_MainLightPosition.xyz)
#define SHADERGRAPH_REFLECTION_PROBE(toEye, normal, level) \
    DecodeHDR(UNITY_SAMPLE_TEXCUBE_LOD(unity_SpecCube0, reflect(-(toEye), normal), level), unity_SpecCube0_HDR)
#define SHADERGRAPH_OBJECT_POSITION TransformObjectToWorld(0)
UNITY_DECLARE_TEX2D(_BlitTexture);

#ifndef GRAPH_INTERPOLATORS
#define GRAPH_INTERPOLATORS(Each)
#endif
#define WR_GRAPH_FIELD(name) float4 name;

// What a node may know of its vertex or pixel. The compiler drops whatever no node reads.
struct GraphInput {
    float3 positionOS, positionVS, positionWS, positionTS;
    float3 normalOS, normalVS, normalWS, normalTS;
    float3 tangentOS, tangentVS, tangentWS, tangentTS;
    float3 bitangentOS, bitangentVS, bitangentWS, bitangentTS;
    float3 viewVectorOS, viewVectorVS, viewVectorWS, viewVectorTS;
    float3 viewDirectionOS, viewDirectionVS, viewDirectionWS, viewDirectionTS;
    float4 screenDefault, screenRaw, screenCenter, screenTiled, screenPixel;
    float4 uv0, uv1, uv2, uv3, color;
    float vertexID, instanceID;
    bool isFrontFace;
    GRAPH_INTERPOLATORS(WR_GRAPH_FIELD)
};

// The blocks of the fragment stage.
struct GraphSurface {
    float3 BaseColor, NormalTS, NormalOS, NormalWS, Specular, Emission;
    float Metallic, Smoothness, Occlusion, Alpha, AlphaClipThreshold;
};

// Spaces.

static const int GRAPH_OBJECT = 0, GRAPH_VIEW = 1, GRAPH_WORLD = 2, GRAPH_TANGENT = 3, GRAPH_SCREEN = 4;
static const int GRAPH_POSITION = 0, GRAPH_DIRECTION = 1, GRAPH_NORMAL = 2;

float3x3 wr_tangentFrame(GraphInput IN) { return float3x3(IN.tangentWS, IN.bitangentWS, IN.normalWS); }

float3 GraphToWorld(GraphInput IN, int space, int kind, float3 value) {
    float4 whole = float4(value, kind == GRAPH_POSITION);
    if (space == GRAPH_OBJECT) return kind == GRAPH_NORMAL ? wr_worldNormal(value) : mul(UNITY_MATRIX_M, whole).xyz;
    if (space == GRAPH_VIEW) return mul(UNITY_MATRIX_I_V, whole).xyz;
    if (space == GRAPH_TANGENT) return mul(value, wr_tangentFrame(IN)) + whole.w * IN.positionWS;
    if (space == GRAPH_SCREEN) return ComputeWorldSpacePosition(value.xy, value.z, UNITY_MATRIX_I_VP);
    return value;
}

float3 GraphFromWorld(GraphInput IN, int space, int kind, float3 value) {
    float4 whole = float4(value, kind == GRAPH_POSITION);
    if (space == GRAPH_OBJECT) return kind == GRAPH_NORMAL ? TransformWorldToObjectNormal(value, false) : mul(UNITY_MATRIX_I_M, whole).xyz;
    if (space == GRAPH_VIEW) return mul(UNITY_MATRIX_V, whole).xyz;
    if (space == GRAPH_TANGENT) return mul(wr_tangentFrame(IN), value - whole.w * IN.positionWS);
    if (space == GRAPH_SCREEN) return ComputeNormalizedDeviceCoordinatesWithZ(value, UNITY_MATRIX_VP);
    return value;
}

// The node's older versions gave tangent space no origin, and normalised only into and out of the object's space.
float3 GraphTransform(GraphInput IN, float3 value, int from, int to, int kind, bool unit, bool isOld) {
    if (isOld) IN.positionWS = 0;
    if (isOld) unit = from != to && (from == GRAPH_OBJECT || to == GRAPH_OBJECT);
    if (from != to) value = GraphFromWorld(IN, to, kind, GraphToWorld(IN, from, kind, value));
    return wr_unitIf(unit && kind != GRAPH_POSITION, value);
}

float3 GraphObjectScale() {
    float3x3 axes = transpose((float3x3)UNITY_MATRIX_M);
    return float3(length(axes[0]), length(axes[1]), length(axes[2]));
}

// A corner of the box around the mesh in the world: the lowest for -1, and the highest for 1.
float3 wr_MeshCenter, wr_MeshExtent;
float3 GraphObjectBound(float side) {
    return TransformObjectToWorld(wr_MeshCenter) + side * mul(abs((float3x3)UNITY_MATRIX_M), wr_MeshExtent);
}

float GraphEyeDepth(float raw) { return IsPerspectiveProjection() ? LinearEyeDepth(raw, _ZBufferParams) : LinearDepthToEyeDepth(raw); }

// Colours, from how they are stored to the colour space.

#ifdef UNITY_COLORSPACE_GAMMA
bool IsGammaSpace() { return true; }
#else
bool IsGammaSpace() { return false; }
#endif
float3 GraphColor(float3 color) { return IsGammaSpace() ? color : SRGBToLinear(color); }
float4 GraphColor(float4 color) { return IsGammaSpace() ? color : SRGBToLinear(color); }
float4 GraphLinearColor(float4 color) { return IsGammaSpace() ? LinearToSRGB(color) : color; }

float3 GraphBakedLight(float3 normal, float2 uv, bool places) {
#ifdef LIGHTMAP_ON
    return DecodeLightmap(UNITY_SAMPLE_TEX2D(unity_Lightmap, places ? uv * unity_LightmapST.xy + unity_LightmapST.zw : uv));
#else
    return ShadeSH9(float4(normal, 1));
#endif
}

#include "GraphColors.hlsl"
#include "GraphPatterns.hlsl"
#include "GraphSurfaces.hlsl"

#endif
