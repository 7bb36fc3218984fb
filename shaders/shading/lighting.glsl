// The light that leaves a point of a built-in material.
#ifndef LIGHTING_GLSL
#define LIGHTING_GLSL

#include "pbr.glsl"
#include "shadows.glsl"

#include "harmonics.h"
#include "light_cookies.glsl"

struct Arrival {
    vec3 toLight;
    vec3 color;      // Attenuated, but not shadowed.
    float coverage;  // 1 well within the light's cone and range, 0 outside them.
    float visibility;
};

Arrival arrivalOf(uint index, Surface surface, vec3 normal) {
    const vec3 position = surface.at.position;
    const LightBlock light = lightOf(index);
    Arrival arrival = Arrival(-light.forward, light.color, 1, 1);
    const bool hasCookie = lightHasCookie(int(index));
    if (BIT(localLights, index)) {
        const vec3 offset = light.position - position;
        const float reach = length(offset) * light.inverseRange;
        arrival.toLight = unitOrUp(offset);
        arrival.coverage = rangeFade(reach);
        if (light.halfAngle > 0 && !hasCookie) {
            const float angle = acos(clamp(dot(-arrival.toLight, light.forward), -1, 1));
            arrival.coverage *= coneFade(angle / light.halfAngle, light.coneCore);
        }
        arrival.color *= arrival.coverage * distanceFalloff(reach);
    }
    if (hasCookie) {
        const vec3 passed = lightCookieAt(int(index), position);
        arrival.color *= passed;
        arrival.coverage *= luminance(passed);
    }
    const uint kind = index < MAX_SHADOWED_LIGHTS ? shadowKinds >> 4 * (index % MAX_SHADOWED_LIGHTS) & 15u : 0;
    if (kind != 0 && arrival.coverage > 0) {
        const Receiver receiver = Receiver(position, normal, surface.positionDx, surface.positionDy, surface.roundness);
        arrival.visibility = visibilityOf(light, firstTileOf(index), kind, receiver);
    }
    return arrival;
}

vec3 ambientAt(vec3 normal) {
    if (!HAS(FLAG_HARMONICS)) return ambientLight();
    const vec3 gathered = vec3(gatheredAt(view.harmonics[0], normal), gatheredAt(view.harmonics[1], normal),
                               gatheredAt(view.harmonics[2], normal));
    return HAS(FLAG_LINEAR) ? max(gathered, 0) : srgbFromLinear(max(gathered, 0));
}

// Foam is matt, and lets nothing through.
void coverWithFoam(inout PbrPoint point, inout Borrowed borrowed, float foam) {
    point.diffuse = mix(point.diffuse, material.water.foamColor.rgb, foam);
    point.reflectance = mix(point.reflectance, vec3(material.reflectance), foam);
    point.roughness = mix(point.roughness, 1, foam * foam);
    point.trapped *= 1 - foam;
    borrowed = Borrowed(borrowed.light * (1 - foam), borrowed.share * (1 - foam), borrowed.hole * (1 - foam));
}

// For a shadow catcher, the result is the share of its light that the shadows leave.
vec3 light(Surface surface, vec3 albedo, vec3 normal, float foam, out Borrowed borrowed) {
    const bool baked = BIT(usedSlots, SLOT_LIGHTMAP);
    PbrPoint point;
    if (shading == SHADING_PBR) point = pbrPointOf(surface, albedo, normal);
    borrowed = Borrowed(vec3(0), vec3(0), 0);
    if (HAS(FLAG_TRANSMITS)) borrowed = transmit(point, surface);
    if (HAS(FLAG_FOAM)) {
        albedo = mix(albedo, material.water.foamColor.rgb, foam);
        if (shading == SHADING_PBR) coverWithFoam(point, borrowed, foam);
    }
    const vec3 ambient = baked ? TEXEL(SLOT_LIGHTMAP, surface).rgb * material.lightmapIntensity
                               : ambientAt(shading == SHADING_PBR ? point.normal : normal);

    vec3 direct = vec3(0);
    vec3 unshadowed = vec3(0);
    float shadow = 0;
    [[unroll]] for (uint index = 0; index < lightCount; ++index) {
        if (BIT(darkLights, index)) continue;
        const Arrival arrival = arrivalOf(index, surface, normal);
        const vec3 reflected =
            shading == SHADING_PBR ? reflectLight(point, arrival.toLight) : vec3(max(dot(normal, arrival.toLight), 0));
        direct += arrival.color * reflected * arrival.visibility;
        unshadowed += arrival.color * reflected;
        shadow = max(shadow, arrival.coverage * (1 - arrival.visibility));
    }

    if (shading == SHADING_UNLIT) return albedo * (baked ? ambient : vec3(1)) * mix(1, material.shadowScale, shadow);
    if (shading == SHADING_LAMBERT) return albedo * (ambient + direct);
    if (shading == SHADING_CATCHER) {
        return vec3(1 - luminance(unshadowed - direct) / max(luminance(ambient + unshadowed), 1e-6));
    }
    const float unoccluded =
        BIT(usedSlots, SLOT_OCCLUSION) ? mix(1, TEXEL(SLOT_OCCLUSION, surface).r, material.occlusionStrength) : 1;
    const vec3 surroundings = reflectSurroundings(point, surface, ambient, unoccluded, borrowed);
    const vec3 glow = BIT(usedSlots, SLOT_EMISSION) ? TEXEL(SLOT_EMISSION, surface).rgb : vec3(1);
    return direct + surroundings + material.emission * glow;
}

#endif
