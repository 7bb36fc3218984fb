#version 460

// A thread a triangle: finds the boxes that blend.comp searches.

#include "boxes.glsl"

layout(local_size_x = SCAN_GROUP) in;

shared int runBox[4];

void main() {
    if (groupNumber() >= runCount()) return;
    if (gl_LocalInvocationIndex < 4) runBox[gl_LocalInvocationIndex] = noBox[gl_LocalInvocationIndex];
    barrier();

    const uint triangle = groupNumber() * SCAN_GROUP + gl_LocalInvocationIndex;
    ivec4 box = noBox;
    if (triangle < batch.totalTriangles) {
        const mat3x4 corners = clipTriangle(triangle);
        for (int part = 0, parts = 1; part < parts; ++part) {
            Primitive primitive;
            if (cutPrimitive(corners, 0, part, parts, primitive))
                box = ivec4(min(box.xy, boxOf(primitive).xy), max(box.zw, boxOf(primitive).zw));
        }
    }
    TRIANGLE_BOX(triangle) = packBox(box);
    atomicMin(runBox[0], box.x);
    atomicMin(runBox[1], box.y);
    atomicMax(runBox[2], box.z);
    atomicMax(runBox[3], box.w);
    barrier();
    if (gl_LocalInvocationIndex == 0)
        RUN_BOX(groupNumber()) = packBox(ivec4(runBox[0], runBox[1], runBox[2], runBox[3]));
}
