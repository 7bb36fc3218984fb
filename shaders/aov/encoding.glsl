// A pixel's surface is four words: its packed normal, its id, and the bits of its motion.
#ifndef AOV_ENCODING_GLSL
#define AOV_ENCODING_GLSL

#include "aov.h"

// An octahedron's far half, folded over its near one.
vec2 foldedOver(vec2 point) {
    return (1 - abs(point.yx)) * mix(vec2(1), vec2(-1), lessThan(point, vec2(0)));
}

uint packNormal(vec3 normal) {
    normal /= dot(abs(normal), vec3(1));
    return packSnorm2x16(normal.z < 0 ? foldedOver(normal.xy) : normal.xy);
}

vec3 unpackNormal(uint word) {
    const vec2 point = unpackSnorm2x16(word);
    const float z = 1 - abs(point.x) - abs(point.y);
    return normalize(vec3(z < 0 ? foldedOver(point) : point, z));
}

// In clip space, after division by w.
vec2 clipPointOf(vec2 pixel, vec2 size) {
    return (2 * pixel / size - 1) * vec2(1, -1);
}

// In pixels, with y upwards. `shift` is what a frame adds to the point's x, y and w in clip space.
vec2 motionOf(vec2 clipPoint, float w, vec3 shift, vec2 size) {
    // What passes behind the eye has no place in the picture. It keeps its direction, and goes well out of sight.
    vec2 moved = (shift.xy - clipPoint * shift.z) / max(w + shift.z, 1e-4 * w);
    moved /= max(max(abs(moved.x), abs(moved.y)) / 4, 1);
    return any(isnan(moved)) ? vec2(0) : moved * size / 2;
}

#endif
