// URP's Lighting.hlsl: ambient light, Lambert, Blinn-Phong, and the physically based model of Zioma's "Optimizing PBR
// for Mobile" (2015).
#ifndef UNIVERSAL_LIGHTING_INCLUDED
#define UNIVERSAL_LIGHTING_INCLUDED

#include "UrpLights.hlsl"

struct SurfaceData {
    float3 albedo, specular;
    float metallic, smoothness;
    float3 normalTS, emission;
    float occlusion, alpha, clearCoatMask, clearCoatSmoothness;
};

AmbientOcclusionFactor CreateAmbientOcclusionFactor(InputData at, SurfaceData surface) {
    return CreateAmbientOcclusionFactor(at.normalizedScreenSpaceUV, surface.occlusion);
}

// Ambient light is worked out for each pixel, or is a lightmap.

float3 SampleSH(float3 normal) { return ShadeSH9(float4(normal, 1)); }
#define SampleSHVertex SampleSH
float3 SampleSHPixel(float3 fromVertex, float3 normal) { return SampleSH(normal); }
void MixRealtimeAndBakedGI(inout Light light, float3 normal, inout float3 baked, float4 mask = float4(1, 1, 1, 1)) {}
void MixRealtimeAndBakedGI(inout Light light, float3 normal, inout float3 baked, AmbientOcclusionFactor occlusion) {}

#ifdef LIGHTMAP_ON
float3 SampleLightmap(float2 uv, float3 normal) { return DecodeLightmap(UNITY_SAMPLE_TEX2D(unity_Lightmap, uv)); }
#define DECLARE_LIGHTMAP_OR_SH(uv, ambient, index) float2 uv : TEXCOORD##index
#define OUTPUT_LIGHTMAP_UV(uv, placement, result) result.xy = placement.zw + placement.xy * (uv).xy;
#define OUTPUT_SH(normal, result)
#define SAMPLE_GI(uv, ambient, normal) SampleLightmap(uv, normal)
#else
float3 SampleLightmap(float2 uv, float3 normal) { return 0; }
#define DECLARE_LIGHTMAP_OR_SH(uv, ambient, index) float3 ambient : TEXCOORD##index
#define OUTPUT_LIGHTMAP_UV(uv, placement, result)
#define OUTPUT_SH(normal, result) result.xyz = SampleSHVertex(normal)
#define SAMPLE_GI(uv, ambient, normal) SampleSHPixel(ambient, normal)
#endif

float3 BoxProjectedCubemapDirection(float3 ray, float3 position, float4 middle, float4 low, float4 high) {
    return wr_boxProjected(ray, position, middle, low, high);
}

float3 GlossyEnvironmentReflection(float3 ray, float perceptualRoughness, float occlusion) {
#ifdef _ENVIRONMENTREFLECTIONS_OFF
    return occlusion * _GlossyEnvironmentColor.rgb;
#else
    float level = PerceptualRoughnessToMipmapLevel(perceptualRoughness);
    return occlusion * DecodeHDR(UNITY_SAMPLE_TEXCUBE_LOD(unity_SpecCube0, ray, level), unity_SpecCube0_HDR);
#endif
}
float3 GlossyEnvironmentReflection(float3 ray, float3 position, float perceptualRoughness, float occlusion, float2 uv = float2(0, 0)) {
    return GlossyEnvironmentReflection(wr_probeRay(ray, position), perceptualRoughness, occlusion);
}
float3 CalculateIrradianceFromReflectionProbes(float3 ray, float3 position, float perceptualRoughness, float2 uv = float2(0, 0)) {
    return GlossyEnvironmentReflection(wr_probeRay(ray, position), perceptualRoughness, 1);
}

float4 UniversalFragmentUnlit(InputData at, float3 color, float alpha) { return float4(color, alpha); }
float4 UniversalFragmentUnlit(InputData at, SurfaceData surface) { return float4(surface.albedo, surface.alpha); }

// Lambert and Blinn-Phong.

float3 wr_arriving(Light light) { return light.color * light.distanceAttenuation * light.shadowAttenuation; }
float3 LightingLambert(float3 color, float3 toLight, float3 normal) { return color * saturate(dot(normal, toLight)); }
float3 LightingSpecular(float3 color, float3 toLight, float3 normal, float3 toEye, float4 specular, float power) {
    return color * specular.rgb * pow(saturate(dot(normal, SafeNormalize(toLight + toEye))), power);
}

// Every light is drawn per pixel.
float3 VertexLighting(float3 position, float3 normal) { return 0; }

float3 CalculateBlinnPhong(Light light, InputData at, SurfaceData surface) {
    float3 color = surface.albedo * LightingLambert(wr_arriving(light), light.direction, at.normalWS);
#ifdef _ALPHAPREMULTIPLY_ON
    color *= surface.alpha;
#endif
#if defined(_SPECGLOSSMAP) || defined(_SPECULAR_COLOR)
    color += LightingSpecular(wr_arriving(light), light.direction, at.normalWS, at.viewDirectionWS,
                              float4(surface.specular, 1), exp2(1 + 10 * surface.smoothness));
#endif
    return color;
}

#ifdef _ADDITIONAL_LIGHTS
#define WR_OTHER_LIGHTS GetAdditionalLightsCount()
#else
#define WR_OTHER_LIGHTS 0
#endif

float4 UniversalFragmentBlinnPhong(InputData at, SurfaceData surface) {
    float3 color = surface.emission + surface.albedo * (surface.occlusion * at.bakedGI + at.vertexLighting);
    color += CalculateBlinnPhong(GetMainLight(at.shadowCoord), at, surface);
    for (int index = 0; index < WR_OTHER_LIGHTS; ++index)
        color += CalculateBlinnPhong(GetAdditionalLight(index, at.positionWS, 1), at, surface);
    return float4(color, surface.alpha);
}

float4 UniversalFragmentBlinnPhong(InputData at, float3 diffuse, float4 specular, float smoothness, float3 emission,
                                   float alpha, float3 normalTS = float3(0, 0, 1)) {
    SurfaceData surface = {diffuse, specular.rgb, 0.0, smoothness, normalTS, emission, 1.0, alpha, 0.0, 1.0};
    return UniversalFragmentBlinnPhong(at, surface);
}

// Physically based shading.

static const float4 kDielectricSpec = float4(0.04, 0.04, 0.04, 0.96);
#define kDieletricSpec kDielectricSpec
float OneMinusReflectivityMetallic(float metallic) { return kDielectricSpec.a * (1 - metallic); }
float ReflectivitySpecular(float3 specular) { return Max3(specular.r, specular.g, specular.b); }

struct BRDFData {
    float3 albedo, diffuse, specular;
    float reflectivity, perceptualRoughness, roughness, roughness2, grazingTerm, normalizationTerm, roughness2MinusOne;
};

void InitializeBRDFData(float3 albedo, float metallic, float3 specular, float smoothness, float alpha, out BRDFData brdf) {
#ifdef _SPECULAR_SETUP
    float unreflected = 1 - ReflectivitySpecular(specular);
#else
    float unreflected = OneMinusReflectivityMetallic(metallic);
    specular = lerp(kDielectricSpec.rgb, albedo, metallic);
#endif
    float3 diffuse = albedo * unreflected;
#ifdef _ALPHAPREMULTIPLY_ON
    diffuse *= alpha;
#endif
    float roughness = max(PerceptualSmoothnessToRoughness(smoothness), HALF_MIN_SQRT);
    BRDFData all = {albedo, diffuse, specular, 1 - unreflected, 1 - smoothness, roughness, Sq(roughness),
                    saturate(smoothness + 1 - unreflected), 4 * roughness + 2, Sq(roughness) - 1};
    brdf = all;
}

void InitializeBRDFData(SurfaceData surface, out BRDFData brdf) {
    InitializeBRDFData(surface.albedo, surface.metallic, surface.specular, surface.smoothness, surface.alpha, brdf);
}

// GGX's lobe, with one term for visibility and Fresnel together.
float DirectBRDFSpecular(BRDFData brdf, float3 normal, float3 toLight, float3 toEye) {
    float3 halfway = SafeNormalize(toLight + toEye);
    float lobe = brdf.roughness2 / Sq(1.00001 + Sq(saturate(dot(normal, halfway))) * brdf.roughness2MinusOne);
    return lobe / (brdf.normalizationTerm * max(Sq(saturate(dot(toLight, halfway))), 0.1));
}

float3 DirectBRDF(BRDFData brdf, float3 normal, float3 toLight, float3 toEye) {
#ifdef _SPECULARHIGHLIGHTS_OFF
    return brdf.diffuse;
#else
    return brdf.diffuse + brdf.specular * DirectBRDFSpecular(brdf, normal, toLight, toEye);
#endif
}
#define DirectBDRF DirectBRDF

float3 LightingPhysicallyBased(BRDFData brdf, float3 color, float3 toLight, float attenuation, float3 normal, float3 toEye) {
    return LightingLambert(color * attenuation, toLight, normal) * DirectBRDF(brdf, normal, toLight, toEye);
}
float3 LightingPhysicallyBased(BRDFData brdf, Light light, float3 normal, float3 toEye, bool isMatt = false) {
    if (isMatt) brdf.specular = 0;
    return LightingPhysicallyBased(brdf, wr_arriving(light), light.direction, 1, normal, toEye);
}

float3 EnvironmentBRDFSpecular(BRDFData brdf, float fresnel) {
    return lerp(brdf.specular, brdf.grazingTerm, fresnel) / (1 + brdf.roughness2);
}
float3 EnvironmentBRDF(BRDFData brdf, float3 diffuse, float3 mirrored, float fresnel) {
    return diffuse * brdf.diffuse + mirrored * EnvironmentBRDFSpecular(brdf, fresnel);
}

float3 GlobalIllumination(BRDFData brdf, float3 baked, float occlusion, float3 position, float3 normal, float3 toEye) {
    float3 mirrored = GlossyEnvironmentReflection(wr_probeRay(reflect(-toEye, normal), position), brdf.perceptualRoughness, 1);
    return occlusion * EnvironmentBRDF(brdf, baked, mirrored, Pow4(1 - saturate(dot(normal, toEye))));
}
float3 GlobalIllumination(BRDFData brdf, float3 baked, float occlusion, float3 normal, float3 toEye) {
    return GlobalIllumination(brdf, baked, occlusion, unity_SpecCube0_ProbePosition.xyz, normal, toEye);
}

float4 UniversalFragmentPBR(InputData at, SurfaceData surface) {
    BRDFData brdf;
    InitializeBRDFData(surface, brdf);
    float3 color = surface.emission + brdf.diffuse * at.vertexLighting;
    color += GlobalIllumination(brdf, at.bakedGI, surface.occlusion, at.positionWS, at.normalWS, at.viewDirectionWS);
    color += LightingPhysicallyBased(brdf, GetMainLight(at.shadowCoord), at.normalWS, at.viewDirectionWS);
    for (int index = 0; index < WR_OTHER_LIGHTS; ++index)
        color += LightingPhysicallyBased(brdf, GetAdditionalLight(index, at.positionWS, 1), at.normalWS, at.viewDirectionWS);
    return float4(color, surface.alpha);
}

float4 UniversalFragmentPBR(InputData at, float3 albedo, float metallic, float3 specular, float smoothness,
                            float occlusion, float3 emission, float alpha) {
    SurfaceData surface = {albedo, specular, metallic, smoothness, float3(0, 0, 1), emission, occlusion, alpha, 0.0, 1.0};
    return UniversalFragmentPBR(at, surface);
}

#endif
