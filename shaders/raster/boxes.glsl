// The screen boxes of an item that is drawn in order.
#ifndef BOXES_GLSL
#define BOXES_GLSL

#include "geometry.glsl"
#include "primitive.glsl"

layout(set = 1, binding = BOXES_BINDING) buffer Boxes {
    uvec4 extentGroups;  // The VkDispatchIndirectCommand that covers...
    uvec2 extent;        // ...the box around all of it, which starts at a corner of the workgroups' grid.
    uvec2 boxes[];       // For each run of SCAN_GROUP triangles the box around them; then their own.
};

uint runCount() {
    return (item.totalTriangles + SCAN_GROUP - 1) / SCAN_GROUP;
}

#define RUN_BOX(run) boxes[run]
#define TRIANGLE_BOX(triangle) boxes[runCount() + (triangle)]

shared int groupBox[4];

// The box around every thread's. The whole workgroup must call it, once.
ivec4 unionOfGroup(ivec4 box) {
    if (gl_LocalInvocationIndex < 4) groupBox[gl_LocalInvocationIndex] = noBox[gl_LocalInvocationIndex];
    barrier();
    atomicMin(groupBox[0], box.x);
    atomicMin(groupBox[1], box.y);
    atomicMax(groupBox[2], box.z);
    atomicMax(groupBox[3], box.w);
    barrier();
    return ivec4(groupBox[0], groupBox[1], groupBox[2], groupBox[3]);
}

#endif
