#version 460

#include "output.h"

layout(push_constant) uniform Constants {
    SpriteBlock sprite;
};
layout(location = 0) out vec2 fromCenter;  // In pixels, before turning.

void main() {
    const vec2 corners[6] = {vec2(-1, -1), vec2(1, -1), vec2(-1, 1), vec2(-1, 1), vec2(1, -1), vec2(1, 1)};
    fromCenter = corners[gl_VertexIndex] * (sprite.halfSize + 1);  // A pixel more, for the soft rim.
    const vec2 pixel = sprite.center + mat2(sprite.turn, -sprite.turn.y, sprite.turn.x) * fromCenter;
    gl_Position = vec4((2 * pixel / sprite.targetSize - 1) * vec2(1, -1), 0, 1);
}
