// The Lambert and Blinn-Phong models of surface shaders.
#ifndef LIGHTING_INCLUDED
#define LIGHTING_INCLUDED

#include "UnityGlobalIllumination.cginc"

struct SurfaceOutput {
    float3 Albedo, Normal, Emission;
    float Specular, Gloss, Alpha;
};

float4 UnityLambertLight(SurfaceOutput s, UnityLight light) {
    return float4(light.color * s.Albedo * max(dot(s.Normal, light.dir), 0), s.Alpha);
}

float4 UnityBlinnPhongLight(SurfaceOutput s, float3 toEye, UnityLight light) {
    float alignment = max(dot(s.Normal, normalize(light.dir + toEye)), 1e-20);
    float3 highlight = light.color * _SpecColor.rgb * s.Gloss * pow(alignment, 128 * s.Specular);
    return UnityLambertLight(s, light) + float4(highlight, 0);
}

float4 LightingLambert(SurfaceOutput s, UnityGI gi) {
    return UnityLambertLight(s, gi.light) + float4(s.Albedo * gi.indirect.diffuse, 0);
}

float4 LightingBlinnPhong(SurfaceOutput s, float3 toEye, UnityGI gi) {
    return UnityBlinnPhongLight(s, toEye, gi.light) + float4(s.Albedo * gi.indirect.diffuse, 0);
}

void LightingLambert_GI(SurfaceOutput s, UnityGIInput data, inout UnityGI gi) { gi = UnityGI_Base(data, 1, s.Normal); }
void LightingBlinnPhong_GI(SurfaceOutput s, UnityGIInput data, inout UnityGI gi) { gi = UnityGI_Base(data, 1, s.Normal); }

struct UnityTessellationFactors { float edge[3] : SV_TessFactor; float inside : SV_InsideTessFactor; };

#endif
