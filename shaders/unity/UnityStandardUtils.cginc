// Small helpers of the Standard shader.
#ifndef UNITY_STANDARD_UTILS_INCLUDED
#define UNITY_STANDARD_UTILS_INCLUDED

#include "UnityCG.cginc"

#define UNITY_SPECCUBE_LOD_STEPS 6
#define UNITY_SPECCUBE_BOX_PROJECTION 0
#define UNITY_SPECCUBE_BLENDING 0
#define UNITY_BRDF_GGX 1

float SpecularStrength(float3 specular) { return max(specular.r, max(specular.g, specular.b)); }
float OneMinusReflectivityFromMetallic(float metallic) { return unity_ColorSpaceDielectricSpec.a * (1 - metallic); }

float3 EnergyConservationBetweenDiffuseAndSpecular(float3 albedo, float3 specular, out float unreflected) {
    unreflected = 1 - SpecularStrength(specular);
    return unreflected * albedo;
}

float3 DiffuseAndSpecularFromMetallic(float3 albedo, float metallic, out float3 specular, out float unreflected) {
    unreflected = OneMinusReflectivityFromMetallic(metallic);
    specular = lerp(unity_ColorSpaceDielectricSpec.rgb, albedo, metallic);
    return unreflected * albedo;
}

// Glass keeps its reflections however clear it is, and what it reflects does not come through it.
float3 PreMultiplyAlpha(float3 diffuse, float alpha, float unreflected, out float coverage) {
#ifdef _ALPHAPREMULTIPLY_ON
    coverage = 1 - unreflected * (1 - alpha);
    return diffuse * alpha;
#else
    coverage = alpha;
    return diffuse;
#endif
}

#define ParallaxOffset1Step ParallaxOffset
#define UnpackScaleNormal UnpackNormalWithScale
#define UnpackScaleNormalDXT5nm UnpackNormalWithScale
#define UnpackScaleNormalRGorAG UnpackNormalWithScale

float LerpOneTo(float value, float amount) { return lerp(1, value, amount); }
float3 LerpWhiteTo(float3 color, float amount) { return lerp(1, color, amount); }
float3 BlendNormals(float3 a, float3 b) { return normalize(float3(a.xy + b.xy, a.z * b.z)); }

float3x3 CreateTangentToWorldPerVertex(float3 normal, float3 tangent, float handedness) {
    return float3x3(tangent, cross(normal, tangent) * handedness * unity_WorldTransformParams.w, normal);
}

float3 ShadeSHPerVertex(float3 normal, float3 ambient) { return ambient; }
float3 ShadeSHPerPixel(float3 normal, float3 ambient, float3 position) { return ambient + ShadeSH9(float4(normal, 1)); }

float3 BoxProjectedCubemapDirection(float3 direction, float3 position, float4 center, float4 boxMin, float4 boxMax) {
    return wr_boxProjected(direction, position, center, boxMin, boxMax);
}

#endif
