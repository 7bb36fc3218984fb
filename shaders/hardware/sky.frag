#version 460

#include "shading/color.glsl"
#include "shading/sky.glsl"

layout(location = 0) in vec2 clip;
layout(location = 0) out vec4 fragment;

void main() {
    fragment = background(clip);
    if (HAS(FLAG_ENCODES)) fragment.rgb = srgbFromLinear(fragment.rgb);
}
