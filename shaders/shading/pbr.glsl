// glTF's metallic-roughness model (its specification, appendix B).
#ifndef PBR_GLSL
#define PBR_GLSL

#include "albedo.glsl"
#include "mirror.glsl"
#include "refraction.glsl"
#include "sky.glsl"

struct PbrPoint {
    vec3 diffuse;
    vec3 reflectance;  // Head on.
    float roughness;
    vec3 normal;
    vec3 toEye;
    float trapped;  // The share that is reflected whatever the rest says, beyond the critical angle.
};

// Light that is taken from a picture of the view. It has its fog already, and so is kept apart.
struct Borrowed {
    vec3 light;
    vec3 share;  // Of the pictures' light.
    float hole;  // How much of a transparent background shows.
};

// `normal` already faces the viewer.
PbrPoint pbrPointOf(Surface surface, vec3 albedo, vec3 normal) {
    vec2 roughnessMetallic = vec2(material.roughness, material.metallic);
    if (BIT(usedSlots, SLOT_METALLIC_ROUGHNESS)) roughnessMetallic *= TEXEL(SLOT_METALLIC_ROUGHNESS, surface).gb;
    if (BIT(usedSlots, SLOT_NORMAL)) {
        const vec3 bump = 2 * TEXEL(SLOT_NORMAL, surface).rgb - 1;
        const vec3 along = surface.at.tangent.xyz;
        const vec3 tangent = unitOrUp(along - normal * dot(normal, along));
        const vec3 bitangent = cross(normal, tangent) * (surface.at.tangent.w < 0 ? -1 : 1);
        const mat3 frame = mat3(surface.front ? tangent : -tangent, bitangent, normal);
        normal = unitOrUp(frame * vec3(bump.xy * material.normalScale, bump.z));
    }
    const float metallic = clamp(roughnessMetallic.y, 0, 1);
    return PbrPoint(albedo * (1 - metallic), mix(vec3(material.reflectance), albedo, metallic),
                    clamp(roughnessMetallic.x, 0, 1), normal, towards(view.eye, surface.at.position), 0);
}

// Trades some of the point's diffuse light for that from behind, before the surface's reflection takes its share.
Borrowed transmit(inout PbrPoint point, Surface surface) {
    float share = material.water.transmission;
    if (BIT(usedSlots, SLOT_TRANSMISSION)) share *= TEXEL(SLOT_TRANSMISSION, surface).r;
    const Behind behind = lookBehind(surface, point.normal, point.toEye, point.roughness);
    const vec3 passed = point.diffuse * share * passedAfter(behind.inside);
    const vec3 light = (HAS(FLAG_TINTED) ? point.diffuse * share : passed) * behind.color.rgb;
    point.diffuse *= mix(vec3(1), material.water.deepColor * (1 - behind.unhidden), share);

    // From inside, Schlick's term goes by the angle outside.
    const float ratio = indexRatio(surface);
    const float cosine = -dot(refracted(-point.toEye, point.normal, ratio), point.normal);
    if (ratio > 1) point.trapped = share * pow(clamp(1 - cosine, 1e-6, 1), 5);
    const float hole = material.water.showsAlpha * (1 - behind.color.a) * min(passed.r, min(passed.g, passed.b));
    return Borrowed(light, passed, hole);
}

// The BRDF x pi x N.L, so that a light is as bright on a matt surface as it is on a lambert one.
vec3 reflectLight(PbrPoint point, vec3 toLight) {
    const vec3 halfway = unitOrUp(toLight + point.toEye);
    const float nl = max(dot(point.normal, toLight), 0);
    const float nv = max(dot(point.normal, point.toEye), 1e-4);
    const float nh = max(dot(point.normal, halfway), 0);
    // Any smoother, and a light's reflection is smaller than a pixel and flickers.
    const float alpha = max(point.roughness * point.roughness, 0.01);
    const float a2 = alpha * alpha;

    const float lobe = alpha / (1 - nh * nh * (1 - a2));
    const float masking = 0.5 / (nl * sqrt(nv * nv * (1 - a2) + a2) + nv * sqrt(nl * nl * (1 - a2) + a2));
    const float grazing = pow(clamp(1 - dot(point.toEye, halfway), 1e-6, 1), 5);
    const vec3 fresnel = mix(point.reflectance, vec3(1), grazing);
    return (point.diffuse * 0.96 * (1 - grazing) + fresnel * lobe * lobe * masking) * nl;
}

// What is seen along the reflected ray: a probe's cube, else the sky, else `ambient`.
vec3 mirroredAt(PbrPoint point, vec3 position, vec3 ambient) {
    vec3 ray = reflect(-point.toEye, point.normal);
    if (!HAS(FLAG_PROBE)) return skyKind == SKY_NONE ? ambient : skyLight(ray, point.roughness);
    const ProbeBlock box = material.probe;
    if (HAS(FLAG_BOXED)) ray = rayToWalls(ray, position, box.low.xyz, box.high.xyz) + position - box.position;
    return textureLod(probe, ray, probeLevelOf(point.roughness)).rgb;
}

// Light from all around. A sky takes the place of an `ambient` that is one colour, and a planar reflection that of
// both.
vec3 reflectSurroundings(PbrPoint point, Surface surface, vec3 ambient, float unoccluded, inout Borrowed borrowed) {
    // Karis's fit of the split-sum integral ("Physically Based Shading on Mobile", 2014).
    const float nv = clamp(dot(point.normal, point.toEye), 0, 1);
    const vec4 r = point.roughness * vec4(-1, -0.0275, -0.572, 0.022) + vec4(1, 0.0425, 1.04, -0.04);
    const vec2 fit = vec2(-1.04, 1.04) * (min(r.x * r.x, exp2(-9.28 * nv)) * r.x + r.y) + r.zw;
    vec3 specular = max(point.reflectance * fit.x + fit.y, 0);
    if (HAS(FLAG_TRANSMITS)) {
        specular = mix(min(specular, 1), vec3(1), point.trapped);
        borrowed.light *= 1 - specular;
        borrowed.share *= 1 - specular;
        borrowed.hole *= 1 - luminance(specular);
    }

    // glslang writes invalid code for three specialisation constants joined by `||`.
    const bool baked = BIT(usedSlots, SLOT_LIGHTMAP);
    vec3 gathered = ambient;
    if (!HAS(FLAG_HARMONICS)) gathered = skyKind == SKY_NONE || baked ? ambient : skyLight(point.normal, 1);
    vec3 mirrored = mirroredAt(point, surface.at.position, ambient) * material.probe.intensity;
    if (HAS(FLAG_MIRROR)) {
        const vec4 planar = planarReflection(surface, point.normal, point.toEye, point.roughness);
        borrowed.light += unoccluded * specular * planar.a * planar.rgb;
        borrowed.share += unoccluded * specular * planar.a;
        mirrored *= 1 - planar.a;
    }
    return (point.diffuse * (1 - specular) * gathered + specular * mirrored) * unoccluded;
}

#endif
