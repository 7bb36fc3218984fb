// The screen boxes of a blended batch: for each run of SCAN_GROUP triangles the box around all of them, then their own.
#ifndef BOXES_GLSL
#define BOXES_GLSL

#include "geometry.glsl"
#include "primitive.glsl"

layout(set = 1, binding = BOXES_BINDING) buffer Boxes {
    uvec2 boxes[];
};

uint runCount() {
    return (batch.totalTriangles + SCAN_GROUP - 1) / SCAN_GROUP;
}

#define RUN_BOX(run) boxes[run]
#define TRIANGLE_BOX(triangle) boxes[runCount() + (triangle)]

#endif
