#version 460

// A thread a triangle: finds the boxes that ordered.comp searches.

#include "boxes.glsl"

layout(local_size_x = SCAN_GROUP) in;

void main() {
    if (groupNumber() >= runCount()) return;
    const uint triangle = groupNumber() * SCAN_GROUP + gl_LocalInvocationIndex;
    ivec4 box = noBox;
    if (triangle < item.totalTriangles) {
        const mat3x4 corners = clipTriangle(triangle);
        for (int part = 0, parts = 1; part < parts; ++part) {
            const Cut cut = cutPrimitive(corners, 0, part);
            if (cut.isDrawn) box = unionOf(box, boxOf(cut.primitive));
            parts = cut.parts;
        }
    }
    TRIANGLE_BOX(triangle) = packBox(box);
    box = unionOfGroup(box);
    if (gl_LocalInvocationIndex == 0) RUN_BOX(groupNumber()) = packBox(box);
}
