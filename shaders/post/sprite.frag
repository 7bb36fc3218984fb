#version 460

#include "canvas.glsl"
#include "output.h"

layout(push_constant) uniform Constants {
    SpriteBlock sprite;
};
layout(binding = 0) uniform sampler2D image;
layout(location = 0) in vec2 fromCenter;
layout(location = 0) out vec4 fragment;

void main() {
    // The share of the pixel inside the box, which stays right for a line thinner than a pixel; then the corners.
    const vec2 outside = abs(fromCenter) - sprite.halfSize;
    const vec2 covered = clamp(0.5 - outside, vec2(0), min(2 * sprite.halfSize, 1));
    const float rounded = clamp(0.5 + sprite.cornerRadius - length(max(outside + sprite.cornerRadius, 0)), 0, 1);
    const float coverage = min(covered.x * covered.y, sprite.cornerRadius > 0.5 ? rounded : 1);
    fragment = onCanvas(texture(image, 0.5 + 0.5 * fromCenter / sprite.halfSize) * sprite.tint * coverage);
}
