// Descriptor set 0.
#ifndef VIEW_GLSL
#define VIEW_GLSL

#include "variant.glsl"

#include "formulas.h"

layout(set = 0, binding = VIEW_BLOCK_BINDING) uniform ViewUniforms {
    ViewBlock view;
};
layout(set = 0, binding = MAPS_BINDING) uniform sampler2DArray maps;
layout(set = 0, binding = COOKIES_BINDING) uniform sampler2D cookies[MAX_PROJECTORS];
layout(set = 0, binding = SKY_BINDING) uniform sampler2D sky;
layout(set = 0, binding = BLURRED_SKY_BINDING) uniform sampler2DArray blurredSky;
layout(set = 0, binding = LIGHT_COOKIES_BINDING) uniform sampler2DArray lightCookies;

// What shadows.glsl and light_cookies.glsl ask of their includer.
#define MUL(matrix, vector) ((matrix) * (vector))
#define GATHER_MAPS(place) textureGather(maps, place)
#define SAMPLE_LIGHT_COOKIES(place) textureLod(lightCookies, place, 0)

// From a point to a source, which is a position with w = 1 or a direction with w = 0.
vec3 towards(vec4 source, vec3 point) {
    return normalize(source.xyz - source.w * point);
}

float viewDepth(vec3 point) {
    return dot(view.depthPlane, vec4(point, 1));
}

#endif
