#version 460

#include "marks.h"

layout(push_constant) uniform Constants {
    MagnifierBlock lens;
};

void main() {
    const ivec2 corners[6] = {ivec2(0, 0), ivec2(1, 0), ivec2(0, 1), ivec2(0, 1), ivec2(1, 0), ivec2(1, 1)};
    const vec2 pixel = lens.origin + corners[gl_VertexIndex] * lens.size;
    gl_Position = vec4((2 * pixel / lens.targetSize - 1) * vec2(1, -1), 0, 1);
}
