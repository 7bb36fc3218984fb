#version 460

// Lays what flatten.comp left over each sample.

#define READS_STORE_ONLY
#include "layers/store.glsl"

layout(location = 0) out vec4 fragment;

void main() {
    const ivec2 pixel = ivec2(gl_FragCoord.xy);
    if (!inBand(pixel)) discard;
    const uvec2 cell = cellOf(pixel);
    const uint distinct = FLAT_COUNT(cell);
    if (distinct == 0) discard;
    fragment = unpackColor(loadPart(cell, min(gl_SampleID, distinct - 1), colorPart));
}
