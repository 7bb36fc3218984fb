#version 460

// Two triangles around each piece of a panel's marks.

#include "marks.h"

layout(push_constant) uniform Constants {
    MarksBlock panel;
};
layout(binding = 0) readonly buffer Pieces {
    MarkPiece pieces[];
};
layout(location = 0) flat out MarkPiece piece;

void main() {
    const vec2 corners[6] = {vec2(0, 0), vec2(1, 0), vec2(0, 1), vec2(0, 1), vec2(1, 0), vec2(1, 1)};
    const int number = gl_VertexIndex % 6;
    const vec2 corner = corners[number];
    const MarkPiece own = pieces[gl_VertexIndex / 6];
    piece = own;

    vec2 pixel = own.c.xy + corner * own.c.zw;
    if (own.kind == MARK_SEGMENT) {
        const vec2 along = normalize(own.b.xy - own.a.xy);
        const float reach = own.halfWidth + own.rim + 1;
        const vec2 margin = (2 * corner - 1) * vec2(reach, reach + MARK_HEAD_SPREAD * own.head);
        pixel = mix(own.a.xy, own.b.xy, corner.x) + mat2(along, -along.y, along.x) * margin;
    }
    gl_Position = vec4((2 * pixel / panel.size - 1) * vec2(1, -1), 0, 1);
    if (own.kind == MARK_TRIANGLE) gl_Position = number == 0 ? own.a : number == 1 ? own.b : own.c;
}
