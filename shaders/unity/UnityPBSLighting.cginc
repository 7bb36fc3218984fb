// The Standard and StandardSpecular models of surface shaders.
#ifndef UNITY_PBS_LIGHTING_INCLUDED
#define UNITY_PBS_LIGHTING_INCLUDED

#include "UnityGlobalIllumination.cginc"

#ifndef UNITY_BRDF_PBS
#define UNITY_BRDF_PBS BRDF1_Unity_PBS
#endif

#define UNITY_GI(result, s, data) result = UnityGlobalIllumination(data, s.Occlusion, s.Smoothness, s.Normal);

struct SurfaceOutputStandard {
    float3 Albedo, Normal, Emission;
    float Metallic, Smoothness, Occlusion, Alpha;
};

struct SurfaceOutputStandardSpecular {
    float3 Albedo, Specular, Normal, Emission;
    float Smoothness, Occlusion, Alpha;
};

float4 wr_standard(float3 diffuse, float3 specular, float unreflected, float smoothness, float alpha, float3 normal,
                   float3 toEye, UnityGI gi) {
    float coverage;
    diffuse = PreMultiplyAlpha(diffuse, alpha, unreflected, coverage);
    float4 lit = UNITY_BRDF_PBS(diffuse, specular, unreflected, smoothness, normalize(normal), toEye, gi.light, gi.indirect);
    return float4(lit.rgb, coverage);
}

float4 LightingStandard(SurfaceOutputStandard s, float3 toEye, UnityGI gi) {
    float3 specular;
    float unreflected;
    float3 diffuse = DiffuseAndSpecularFromMetallic(s.Albedo, s.Metallic, specular, unreflected);
    return wr_standard(diffuse, specular, unreflected, s.Smoothness, s.Alpha, s.Normal, toEye, gi);
}

float4 LightingStandardSpecular(SurfaceOutputStandardSpecular s, float3 toEye, UnityGI gi) {
    float unreflected;
    float3 diffuse = EnergyConservationBetweenDiffuseAndSpecular(s.Albedo, s.Specular, unreflected);
    return wr_standard(diffuse, s.Specular, unreflected, s.Smoothness, s.Alpha, s.Normal, toEye, gi);
}

void LightingStandard_GI(SurfaceOutputStandard s, UnityGIInput data, inout UnityGI gi) { UNITY_GI(gi, s, data) }
void LightingStandardSpecular_GI(SurfaceOutputStandardSpecular s, UnityGIInput data, inout UnityGI gi) { UNITY_GI(gi, s, data) }

#endif
