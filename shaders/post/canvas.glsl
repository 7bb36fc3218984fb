// What the shaders that draw over the panels share.
#ifndef CANVAS_GLSL
#define CANVAS_GLSL

#include "shading/color.glsl"

layout(constant_id = 0) const bool holdsLight = false;

// Of sRGB values times alpha.
vec4 onCanvas(vec4 color) {
    return holdsLight ? lightFromSrgb(color) : color;
}

#endif
