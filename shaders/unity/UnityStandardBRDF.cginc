// The Standard shader's reflectance: Burley's diffuse (2012), and a GGX lobe (Walter et al., 2007) with the
// height-correlated Smith term (Heitz, 2014) and Schlick's Fresnel.
#ifndef UNITY_STANDARD_BRDF_INCLUDED
#define UNITY_STANDARD_BRDF_INCLUDED

#include "UnityLightingCommon.cginc"
#include "UnityStandardUtils.cginc"

float Pow4(float x) { return pow(x, 4); }
float2 Pow4(float2 x) { return pow(x, 4); }
float3 Pow4(float3 x) { return pow(x, 4); }
float4 Pow4(float4 x) { return pow(x, 4); }
float Pow5(float x) { return pow(x, 5); }
float2 Pow5(float2 x) { return pow(x, 5); }
float3 Pow5(float3 x) { return pow(x, 5); }
float4 Pow5(float4 x) { return pow(x, 5); }

float DotClamped(float3 a, float3 b) { return saturate(dot(a, b)); }
#define LambertTerm DotClamped
#define BlinnTerm DotClamped
float3 Unity_SafeNormalize(float3 direction) { return direction * rsqrt(max(dot(direction, direction), 1e-3)); }

float SmoothnessToPerceptualRoughness(float smoothness) { return 1 - smoothness; }
float PerceptualRoughnessToRoughness(float perceptual) { return pow(perceptual, 2); }
float RoughnessToPerceptualRoughness(float roughness) { return sqrt(roughness); }
float SmoothnessToRoughness(float smoothness) { return pow(1 - smoothness, 2); }
float PerceptualRoughnessToSpecPower(float perceptual) { return max(2 / max(pow(perceptual, 4), 1e-4) - 2, 1e-4); }
#define RoughnessToSpecPower PerceptualRoughnessToSpecPower

float3 FresnelLerp(float3 facing, float3 grazing, float cosine) { return lerp(facing, grazing, Pow5(1 - cosine)); }
float3 FresnelLerpFast(float3 facing, float3 grazing, float cosine) { return lerp(facing, grazing, Pow4(1 - cosine)); }
float3 FresnelTerm(float3 facing, float cosine) { return FresnelLerp(facing, 1, cosine); }

float DisneyDiffuse(float nv, float nl, float lh, float perceptualRoughness) {
    float grazing = 0.5 + 2 * perceptualRoughness * lh * lh;
    return lerp(1, grazing, Pow5(1 - nl)) * lerp(1, grazing, Pow5(1 - nv));
}

float GGXTerm(float nh, float roughness) {
    float squared = roughness * roughness;
    return squared / (UNITY_PI * (pow(1 + nh * nh * (squared - 1), 2) + 1e-7));
}

float NDFBlinnPhongNormalizedTerm(float nh, float power) { return pow(nh, power) * (power + 2) / UNITY_TWO_PI; }

// Hammon's approximation (2017).
float SmithJointGGXVisibilityTerm(float nl, float nv, float roughness) {
    return 0.5 / (lerp(2 * nl * nv, nl + nv, roughness) + 1e-5);
}
float SmithVisibilityTerm(float nl, float nv, float k) { return 1 / (lerp(nl, 1, k) * lerp(nv, 1, k) + 1e-5); }
float SmithBeckmannVisibilityTerm(float nl, float nv, float roughness) {
    return SmithVisibilityTerm(nl, nv, roughness * sqrt(2 / UNITY_PI)) / 4;
}

// As everywhere in Unity, a light's colour is what a white matt surface facing it shows, which absorbs a factor of pi.
float4 BRDF1_Unity_PBS(float3 diffuse, float3 specular, float unreflected, float smoothness, float3 normal,
                       float3 toEye, UnityLight light, UnityIndirect indirect) {
    float3 halfway = Unity_SafeNormalize(light.dir + toEye);
    float nv = min(abs(dot(normal, toEye)), 1);
    float nl = DotClamped(normal, light.dir);
    float lh = DotClamped(light.dir, halfway);
    float roughness = max(SmoothnessToRoughness(smoothness), 0.002);

    float lobe = UNITY_PI * GGXTerm(DotClamped(normal, halfway), roughness) * SmithJointGGXVisibilityTerm(nl, nv, roughness);
    float kept = 1 / (1 + roughness * roughness);
#ifdef UNITY_COLORSPACE_GAMMA
    lobe = sqrt(max(lobe, 1e-4));
    kept = pow(kept, 1 / 2.2);
#endif
#ifdef _SPECULARHIGHLIGHTS_OFF
    lobe = 0;
#endif
    float3 highlight = any(specular > 0) ? lobe * FresnelTerm(specular, lh) : 0;
    float3 direct = light.color * nl * (diffuse * DisneyDiffuse(nv, nl, lh, 1 - smoothness) + highlight);
    float3 mirrored = kept * FresnelLerp(specular, saturate(smoothness + 1 - unreflected), nv);
    return float4(direct + diffuse * indirect.diffuse + mirrored * indirect.specular, 1);
}
#define BRDF2_Unity_PBS BRDF1_Unity_PBS
#define BRDF3_Unity_PBS BRDF1_Unity_PBS

struct Unity_GlossyEnvironmentData { float roughness; float3 reflUVW; };

Unity_GlossyEnvironmentData UnityGlossyEnvironmentSetup(float smoothness, float3 toEye, float3 normal, float3 specular) {
    Unity_GlossyEnvironmentData data = {1 - smoothness, reflect(-toEye, normal)};
    return data;
}

float perceptualRoughnessToMipmapLevel(float roughness) { return UNITY_SPECCUBE_LOD_STEPS * roughness; }

float3 Unity_GlossyEnvironment(UNITY_ARGS_TEXCUBE(probe), float4 instructions, Unity_GlossyEnvironmentData data) {
    float level = probeLevelOf(data.roughness);
    return DecodeHDR(UNITY_SAMPLE_TEXCUBE_LOD(probe, data.reflUVW, level), instructions);
}

#endif
