// The passes of a surface shader. This file is read before the user's text and again after it, by when
// src/shaderlab/programs/surface.cpp has defined the WR_ macros from the user's pragma, structs and functions.
#ifdef WR_SURFACE_PROLOGUE

#include "AutoLight.cginc"
#include "Lighting.cginc"
#include "UnityPBSLighting.cginc"

// The rows of the matrix from the space of the surface's normal to the world.
#define INTERNAL_DATA float3 internalSurfaceTtoW0, internalSurfaceTtoW1, internalSurfaceTtoW2;
static float3x3 wr_WorldFromSurface;
#define WorldNormalVector(input, normal) mul(wr_WorldFromSurface, (float3)(normal))
#define WorldReflectionVector(input, normal) wr_reflection(input.worldRefl, normal)
static bool wr_InTangentSpace;
float3 wr_reflection(float3 ray, float3 normal) {
    return wr_InTangentSpace ? reflect(ray, mul(wr_WorldFromSurface, normal)) : ray;
}

#else

struct wr_SurfaceVaryings {
    float4 pos : SV_POSITION;
    float3 worldPos, worldNormal;
    float4 screenPos;
#ifdef WR_SETS_NORMAL
    float4 worldTangent;
#endif
#ifdef LIGHTMAP_ON
    float2 lightmapUv;
#endif
    WR_INPUT_VARYINGS
};

// The user's functions are called from here, where no variable of ours can hide their names.
void wr_surface(inout WR_INPUT wr_input, inout WR_OUTPUT wr_output) { WR_SURFACE(wr_input, wr_output); }
#ifdef WR_FINAL_COLOR
void wr_finish(WR_INPUT wr_input, WR_OUTPUT wr_output, inout float4 wr_color) { WR_FINAL_COLOR(wr_input, wr_output, wr_color); }
#endif

#ifdef WR_VERTEX_DATA
void wr_modifyVertex(inout WR_VERTEX_DATA wr_data, inout WR_INPUT wr_input) { WR_VERTEX_CALL; }

wr_SurfaceVaryings wr_surfaceVertex(appdata_full v, WR_VERTEX_DATA own) {
#else
wr_SurfaceVaryings wr_surfaceVertex(appdata_full v) {
#endif
    WR_INPUT custom;
    WR_MODIFY_VERTEX

    wr_SurfaceVaryings o;
    o.pos = UnityObjectToClipPos(v.vertex);
    o.screenPos = ComputeScreenPos(o.pos);
    o.worldPos = mul(unity_ObjectToWorld, float4(v.vertex.xyz, 1)).xyz;
    o.worldNormal = UnityObjectToWorldNormal(v.normal);
#ifdef WR_SETS_NORMAL
    o.worldTangent = float4(UnityObjectToWorldDir(v.tangent.xyz), v.tangent.w * unity_WorldTransformParams.w);
#endif
#ifdef LIGHTMAP_ON
    o.lightmapUv = v.texcoord1.xy * unity_LightmapST.xy + unity_LightmapST.zw;
#endif
    WR_PACK_INPUT
    return o;
}

#ifdef WR_TESSELLATE

// The mesh's vertices pass untouched, and each new one goes through wr_surfaceVertex.
appdata_full wr_surfaceCorner(appdata_full v) { return v; }

#ifdef WR_CORNER_DATA
WR_CORNER_DATA wr_cornerData(appdata_full v) {
    WR_CORNER_DATA own;
    WR_FILL_CORNER_DATA
    return own;
}
#define WR_CORNERS wr_cornerData(wr_patch[0]), wr_cornerData(wr_patch[1]), wr_cornerData(wr_patch[2])
#else
#define WR_CORNERS
#endif

void wr_surfaceFactors(InputPatch<appdata_full, 3> wr_patch, out float3 wr_edges : SV_TessFactor, out float wr_inside : SV_InsideTessFactor) {
    float4 wr_amounts = WR_TESSELLATE(WR_CORNERS);
    wr_edges = wr_amounts.xyz;
    wr_inside = wr_amounts.w;
}

[domain("tri")] [partitioning("fractional_odd")] [outputtopology("triangle_cw")] [patchconstantfunc("wr_surfaceFactors")]
appdata_full wr_surfaceHull(InputPatch<appdata_full, 3> patch, uint corner : SV_OutputControlPointID) { return patch[corner]; }

wr_SurfaceVaryings wr_surfaceDomain(OutputPatch<appdata_full, 3> wr_patch, float3 wr_share : SV_DomainLocation) {
    appdata_full v;
#define WR_MIX(field) v.field = wr_share.x * wr_patch[0].field + wr_share.y * wr_patch[1].field + wr_share.z * wr_patch[2].field;
    WR_MIX(vertex) WR_MIX(normal) WR_MIX(tangent) WR_MIX(color) WR_MIX(texcoord) WR_MIX(texcoord1) WR_MIX(texcoord2) WR_MIX(texcoord3)
#ifdef WR_PHONG
    // Towards each corner's tangent plane (Boubekeur and Alexa, 2008).
#define WR_LIFT(k) wr_share[k] * dot(wr_patch[k].vertex.xyz - v.vertex.xyz, wr_patch[k].normal) * wr_patch[k].normal
    v.vertex.xyz += WR_PHONG * (WR_LIFT(0) + WR_LIFT(1) + WR_LIFT(2));
#endif
#ifdef WR_VERTEX_DATA
    WR_VERTEX_DATA own;
    WR_FILL_VERTEX_DATA
    return wr_surfaceVertex(v, own);
#else
    return wr_surfaceVertex(v);
#endif
}

#endif

struct wr_KnownInputs { float3 worldNormal, worldRefl, viewDir, lightDir; };

float4 wr_surfaceFragment(wr_SurfaceVaryings i, float facing : VFACE) : SV_Target {
    float3 viewDir = normalize(UnityWorldSpaceViewDir(i.worldPos));
    float3 lightDir = Unity_SafeNormalize(UnityWorldSpaceLightDir(i.worldPos));
    float3 normal = normalize(i.worldNormal);
    WR_OUTPUT s;
#ifdef WR_SETS_NORMAL
    float3x3 frame = transpose(float3x3(i.worldTangent.xyz, cross(normal, i.worldTangent.xyz) * i.worldTangent.w, normal));
    wr_KnownInputs known = {normal, -viewDir, normalize(mul(viewDir, frame)), mul(lightDir, frame)};
    wr_InTangentSpace = true;
    s.Normal = float3(0, 0, 1);
#else
    float3x3 frame = (float3x3)wr_Identity;
    wr_KnownInputs known = {normal, reflect(-viewDir, normal), viewDir, lightDir};
    s.Normal = normal;
#endif
    wr_WorldFromSurface = frame;
#ifdef WR_HAS_OCCLUSION
    s.Occlusion = 1;
#endif

    WR_INPUT input;
    WR_UNPACK_INPUT
    wr_surface(input, s);
#ifdef WR_CUTOFF
    clip(s.Alpha - WR_CUTOFF);
#endif

#ifdef UNITY_PASS_SHADOWCASTER
    return 0;
#else
    s.Normal = normalize(mul(frame, s.Normal.xyz));
    UNITY_LIGHT_ATTENUATION(atten, i, i.worldPos)
#ifdef WR_HALF_AS_VIEW
    viewDir = normalize(viewDir + lightDir);
#endif

    UnityGIInput data;
    data.light.color = _LightColor0.rgb;
    data.light.dir = lightDir;
    data.light.ndotl = DotClamped(s.Normal, lightDir);
    data.worldPos = i.worldPos;
    data.worldViewDir = viewDir;
    data.atten = atten;
    data.probeHDR[0] = unity_SpecCube0_HDR;
#if defined(LIGHTMAP_ON)
    data.lightmapUV.xy = i.lightmapUv;
#elif !defined(WR_AMBIENT)
    data.ambient = -wr_indirectDiffuse(0, s.Normal);
#endif

#ifdef WR_LIGHTING_GI
    UnityGI gi;
    gi.light = data.light;
#ifdef UNITY_PASS_FORWARDBASE
    WR_LIGHTING_GI(s, data, gi);
#else
    gi.light.color *= atten;
#endif
    float4 color = WR_LIGHTING;
#else
    float4 color = WR_LIGHTING;
    color.rgb += s.Albedo * UnityGI_Base(data, 1, s.Normal).indirect.diffuse;
#endif

#if defined(UNITY_PASS_FORWARDBASE) && defined(WR_HAS_EMISSION)
    color.rgb += s.Emission;
#endif
#ifdef WR_FINAL_COLOR
    wr_finish(input, s, color);
#else
    UNITY_APPLY_FOG(wr_plainZOnScreen(i.screenPos), color);
#endif
#ifndef WR_KEEP_ALPHA
    color.a = 1;
#endif
    return color;
#endif
}

#endif
