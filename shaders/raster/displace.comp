#version 460

// A thread a vertex: applies the waves once, for every copy and every pass.

#define SHAPE_ACCESS
#include "geometry.glsl"

layout(local_size_x = SCAN_GROUP) in;

vec3 restVector(uint stream, uint vertex) {
    const uint word = wordOf(stream, vertex);
    return vec3(meshPair(word), uintBitsToFloat(meshWords[word + 2]));
}

void store(uint stream, uint vertex, vec3 value) {
    [[unroll]] for (int axis = 0; axis < 3; ++axis)
        shape[shapeWordOf(stream, vertex) + axis] = value[axis];
}

void main() {
    const uint index = groupNumber() * SCAN_GROUP + gl_LocalInvocationIndex;
    if (index >= batch.vertexCount) return;
    const Vertex displaced =
        applyWaves(Vertex(restVector(ATTRIBUTE_POSITION, index), restVector(ATTRIBUTE_NORMAL, index),
                          vec4(restVector(ATTRIBUTE_TANGENT, index), 1), vec4(0), vec4(0), 0));
    store(ATTRIBUTE_POSITION, index, displaced.position);
    store(ATTRIBUTE_NORMAL, index, displaced.normal);
    if (batch.streams[ATTRIBUTE_TANGENT].y != 0) store(ATTRIBUTE_TANGENT, index, displaced.tangent.xyz);
}
