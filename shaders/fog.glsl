#ifndef FOG_GLSL
#define FOG_GLSL

#include "variant.glsl"
#include "view.glsl"

// The share of its own colour that a point keeps.
float clearness(vec3 position) {
    if (fogMode == FOG_NONE) return 1;
    const float depth = max(viewDepth(position), 0);
    if (fogMode == FOG_LINEAR) return clamp((view.fog.x - depth) * view.fog.y, 0, 1);
    const float thickness = view.fog.z * depth;
    return exp(fogMode == FOG_EXP ? -thickness : -thickness * thickness);
}

#endif
