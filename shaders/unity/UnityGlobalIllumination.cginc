// Gathers the light that reaches a point: the pass's own, the ambient light or a lightmap, and reflections.
#ifndef UNITY_GLOBAL_ILLUMINATION_INCLUDED
#define UNITY_GLOBAL_ILLUMINATION_INCLUDED

#include "UnityShadowLibrary.cginc"
#include "UnityStandardBRDF.cginc"

#if defined(UNITY_PASS_FORWARDBASE)
#define UNITY_LIGHT_FUNCTION_APPLY_INDIRECT
#endif

void ResetUnityLight(out UnityLight light) {
    UNITY_INITIALIZE_OUTPUT(UnityLight, light)
    light.dir.y = 1;
}

void ResetUnityGI(out UnityGI gi) {
    UNITY_INITIALIZE_OUTPUT(UnityGI, gi)
    ResetUnityLight(gi.light);
}

float3 wr_indirectDiffuse(float2 lightmapUv, float3 normal) {
#if defined(LIGHTMAP_ON)
    return DecodeLightmap(UNITY_SAMPLE_TEX2D(unity_Lightmap, lightmapUv));
#elif defined(UNITY_SHOULD_SAMPLE_SH)
    return ShadeSH9(float4(normal, 1));
#else
    return 0;
#endif
}

UnityGI UnityGI_Base(UnityGIInput data, float occlusion, float3 normal) {
    UnityGI gi;
    gi.light = data.light;
    gi.light.color *= data.atten;
    gi.indirect.diffuse = occlusion * (data.ambient + wr_indirectDiffuse(data.lightmapUV.xy, normal));
    return gi;
}

float3 UnityGI_IndirectSpecular(UnityGIInput data, float occlusion, Unity_GlossyEnvironmentData glossy) {
    glossy.reflUVW = wr_probeRay(glossy.reflUVW, data.worldPos);
    return occlusion * Unity_GlossyEnvironment(UNITY_PASS_TEXCUBE(unity_SpecCube0), data.probeHDR[0], glossy);
}

UnityGI UnityGlobalIllumination(UnityGIInput data, float occlusion, float3 normal) {
    return UnityGI_Base(data, occlusion, normal);
}

UnityGI UnityGlobalIllumination(UnityGIInput data, float occlusion, float3 normal, Unity_GlossyEnvironmentData glossy) {
    UnityGI gi = UnityGI_Base(data, occlusion, normal);
    gi.indirect.specular = UnityGI_IndirectSpecular(data, occlusion, glossy);
    return gi;
}

UnityGI UnityGlobalIllumination(UnityGIInput data, float occlusion, float smoothness, float3 normal, bool reflects = true) {
    if (!reflects) return UnityGI_Base(data, occlusion, normal);
    return UnityGlobalIllumination(data, occlusion, normal, UnityGlossyEnvironmentSetup(smoothness, data.worldViewDir, normal, 0));
}

#endif
