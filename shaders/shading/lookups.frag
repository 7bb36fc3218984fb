#version 460

// The functions that src/render/plan/shaderlab/filtered_stage.cpp links into a user's fragment stage.

#define FRAGMENT_STAGE
#include "anisotropy.glsl"
#include "centroid.glsl"

vec4 atCentroid(const vec4 value, const int covered, const float inverseW) {
    return value + changeOver(centroidOf(covered), value, inverseW);
}

vec4 sampleFlat(texture2D image, sampler state, const vec2 uv, const vec2 dx, const vec2 dy) {
    vec2 place = uv;
    RETURN_ANISOTROPIC(sampler2D(image, state), place, dx, dy);
}

vec4 sampleArray(texture2DArray image, sampler state, const vec3 uvAndLayer, const vec2 dx, const vec2 dy) {
    vec3 place = uvAndLayer;
    RETURN_ANISOTROPIC(sampler2DArray(image, state), place, dx, dy);
}

// This only keeps the compiler from dropping them.
layout(binding = 0) uniform texture2D anyImage;
layout(binding = 1) uniform texture2DArray anyArray;
layout(binding = 2) uniform sampler anyState;

void main() {
    atCentroid(vec4(0), 0, 1);
    sampleFlat(anyImage, anyState, vec2(0), vec2(0), vec2(0));
    sampleArray(anyArray, anyState, vec3(0), vec2(0), vec2(0));
}
