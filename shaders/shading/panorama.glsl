#ifndef PANORAMA_GLSL
#define PANORAMA_GLSL

const float pi = 3.14159265;

// Through a texel of an equirectangular picture of this width, whose bottom row is first.
vec3 panoramaDirection(ivec2 texel, int width) {
    const vec2 angles = ((texel + 0.5) / vec2(width, width / 2) - 0.5) * vec2(2 * pi, pi);
    return vec3(sin(angles.x) * cos(angles.y), sin(angles.y), cos(angles.x) * cos(angles.y));
}

#endif
