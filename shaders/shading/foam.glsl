// Foam where a surface comes near anything solid.
#ifndef FOAM_GLSL
#define FOAM_GLSL

#include "centroid.glsl"
#include "water.glsl"

// From 0 to 1. It is made of integers, so that devices agree.
float cellValue(ivec3 cell) {
    const uvec3 wrapped = uvec3(cell) % FOAM_PERIOD;
    uint bits = wrapped.x + FOAM_PERIOD * (wrapped.y + FOAM_PERIOD * wrapped.z);
    bits = (bits ^ bits >> 15) * 0x9E3779B1u;
    bits = (bits ^ bits >> 13) * 0x85EBCA77u;
    return float((bits ^ bits >> 16) & 0xFFFFu) / 0xFFFF;
}

float valueNoise(vec3 point) {
    const ivec3 cell = ivec3(floor(point));
    const vec3 within = smoothstep(0, 1, fract(point));
    float sum = 0;
    [[unroll]] for (int index = 0; index < 8; ++index) {
        const ivec3 corner = ivec3(index, index >> 1, index >> 2) & 1;
        const vec3 weights = mix(1 - within, within, vec3(corner));
        sum += weights.x * weights.y * weights.z * cellValue(cell + corner);
    }
    return sum;
}

// How far foam reaches at a point, as a share of its width, and how far its edge is softened.
vec2 foamPattern(Surface surface, mat2x3 axes) {
    if (BIT(usedSlots, SLOT_FOAM)) return vec2(TEXEL(SLOT_FOAM, surface).r, 0);
    const vec2 place = surface.at.position * axes / material.water.foamSize;
    const float pixel = max(length(surface.positionDx), length(surface.positionDy)) / material.water.foamSize;
    const mat2 finer = mat2(2.1, 1.3, -1.3, 2.1);  // Turned too, which hides the lattice.
    const vec2 lost = smoothstep(0.5, 2, pixel * vec2(1, 2.5));
    const vec2 octaves = vec2(valueNoise(vec3(place, material.water.foamPhase)),
                              valueNoise(vec3(finer * place, 2 * material.water.foamPhase + 0.5)));
    // Ridges where the noise crosses its middle make a net, as foam does between bursting bubbles.
    const vec2 ridges = 1 - abs(2 * octaves - 1);
    const vec2 weights = vec2(0.55, 0.35);
    const float meanRidge = 0.48;
    return vec2(dot(mix(ridges * ridges, vec2(meanRidge), lost), weights), 0.1 + 0.25 * dot(lost, weights));
}

// The share of a point that foam covers.
float foamAt(Surface surface) {
    const int taps = 16;
    const vec3 position = surface.at.position;
    const float width = material.water.foamWidth;
    const mat2x3 axes = axesAround(material.water.plane.xyz, vec3(0.6, 0, 0.8));
    const vec2 size = textureSize(textures[SLOT_SOLID_DEPTH], 0);
    const vec2 firstSample = 0.5 + vec2(1, -1) * centroidOf(HAS(FLAG_MULTISAMPLED) ? 1 : allSamples);

    // The ray through the point itself finds a shore, and those around it the sides of a post.
    float gap = width;
    [[unroll]] for (int index = -1; index < taps; ++index) {
        const vec3 offset = index < 0 ? vec3(0) : axes * inDisc(index, taps) * 0.8 * width;
        const vec2 place = (floor(placeOf(vec4(position + offset, 1)) * size) + firstSample) / size;
        const float depth = solidDepthAt(place);
        if (depth > 0) gap = min(gap, distance(pointAt(place, depth), position));
    }
    if (gap >= width) return 0;
    const vec2 pattern = foamPattern(surface, axes);
    const float share = gap / width;
    const float softness = 0.1 + pattern.y;
    return material.water.foamColor.a * (1 - smoothstep(-softness, softness, share - pattern.x)) *
           (1 - smoothstep(0.5, 1, share));
}

#endif
