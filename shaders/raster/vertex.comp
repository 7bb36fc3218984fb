#version 460

// A thread for each vertex of each copy: runs a linked vertex stage, and keeps what later kernels read of it.
// fragment_stage.glsl says how a stage is linked.

#define SHAPE_ACCESS
#include "geometry.glsl"

layout(local_size_x = SCAN_GROUP) in;

uint threadNumber() {
    return groupNumber() * SCAN_GROUP + gl_LocalInvocationIndex;
}

uvec4 readInput(const uint place, const uint manner) {
    const uint vertex = threadNumber() % item.vertexCount;
    if (place == PLACE_VERTEX) return uvec4(vertex);
    if (place == PLACE_INSTANCE) return uvec4(item.firstCopy + threadNumber() / item.vertexCount);
    const uint word = wordOf(place, vertex);
    if (place <= ATTRIBUTE_NORMAL) return floatBitsToUint(vec4(meshVector(word), 1));
    return floatBitsToUint(place <= ATTRIBUTE_UV4 ? vec4(meshPair(word), 0, 1) : meshQuad(word));
}

void writeOutput(const uint place, const uvec4 bits) {
    const uint first = threadNumber() * outputsPerVertex();
    if (place == PLACE_POSITION) {
        stageOutputs[first] = floatBitsToUint(uintBitsToFloat(bits) * vec4(1, raster.up, 1, 1));
    } else if (BIT(item.varyings, place)) {
        stageOutputs[first + slotOf(place)] = bits;
    }
}

void runStage() {
    writeOutput(0, readInput(0, 0));
}

void main() {
    if (threadNumber() < item.vertexCount * item.copyCount) runStage();
}
