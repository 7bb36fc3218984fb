// What the shaders that draw over the panels share.
#ifndef CANVAS_GLSL
#define CANVAS_GLSL

#include "shading/color.glsl"

layout(constant_id = 0) const bool holdsLight = false;

// Of sRGB values times alpha. In linear light a dark veil hides less, and the text on it would be lost. So it gets the
// alpha that lets as much of white through as on sRGB values.
vec4 onCanvas(vec4 color) {
    if (!holdsLight) return color;
    const float brightest = min(max(color.r, max(color.g, color.b)), color.a);
    const vec3 over = linearFromSrgb(brightest + vec3(0, 1 - color.a, 0));  // Black and white.
    const float alpha = max(1 - (over.y - over.x), color.a);
    return color.a > 0 ? vec4(lightFromSrgb(color).rgb * (alpha / color.a), alpha) : lightFromSrgb(color);
}

#endif
