#ifndef FOG_GLSL
#define FOG_GLSL

#include "view.glsl"

// The share of its own colour that a point keeps.
float clearness(vec3 position) {
    return clamp(fogClearness(fogMode, view.fog, max(viewDepth(position), 0)), 0, 1);
}

#endif
