#version 460

// Puts what a mirrored camera saw where the real one sees it, with the bottom row first. With FLAG_BENDS, alpha becomes
// each point's nearness: the share of the light's way to the eye that comes after the mirror. The sky's is 0.

#include "shading/variant.glsl"

layout(set = 1, binding = 0) uniform sampler2D source;
layout(set = 1, binding = 1) uniform sampler2D depths;
layout(set = 1, binding = 2) uniform Nearness {
    vec4 numerator;  // Of a point in clip space.
    vec4 denominator;
};
layout(location = 0) in vec2 clip;
layout(location = 0) out vec4 fragment;

void main() {
    const vec2 uv = 0.5 + vec2(-0.5, 0.5) * clip;
    fragment = textureLod(source, uv, 0);
    if (!HAS(FLAG_BENDS)) return;
    const vec4 point = vec4(-clip, textureLod(depths, uv, 0).r, 1);
    fragment.a = point.z > 0 ? clamp(dot(numerator, point) / dot(denominator, point), 0, 1) : 0;
}
