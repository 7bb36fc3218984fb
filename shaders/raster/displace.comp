#version 460

// A thread a vertex: applies the waves once, for every copy and every pass.

#define SHAPE_ACCESS
#include "geometry.glsl"

#include "shading/vertex.glsl"

layout(local_size_x = SCAN_GROUP) in;

vec3 restVector(uint stream, uint vertex) {
    return meshVector(wordOf(stream, vertex));
}

void store(uint stream, uint vertex, vec3 value) {
    [[unroll]] for (int axis = 0; axis < 3; ++axis)
        shape[shapeWordOf(stream, vertex) + axis] = value[axis];
}

void main() {
    const uint index = groupNumber() * SCAN_GROUP + gl_LocalInvocationIndex;
    if (index >= item.vertexCount) return;
    const Vertex displaced =
        applyWaves(Vertex(restVector(ATTRIBUTE_POSITION, index), restVector(ATTRIBUTE_NORMAL, index),
                          vec4(restVector(ATTRIBUTE_TANGENT, index), 1), vec4(0), vec4(0), 0));
    store(ATTRIBUTE_POSITION, index, displaced.position);
    store(ATTRIBUTE_NORMAL, index, displaced.normal);
    if (item.streams[ATTRIBUTE_TANGENT].y != 0) store(ATTRIBUTE_TANGENT, index, displaced.tangent.xyz);
}
