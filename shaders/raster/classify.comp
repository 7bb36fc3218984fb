#version 460

// Settles which triangle each sample shows, and gives the rest the background. Where no small piece fell, as over most
// of a floor, the keys are not even read.

#define SOLID
#include "bin.glsl"
#include "samples.glsl"
#include "sky.glsl"

void main() {
    const ivec2 pixel = ivec2(gl_GlobalInvocationID.xy);
    const bool touched = touchedBins[binOf(pixel)] != 0;
    uint64_t nearest[4] = {0, 0, 0, 0};
    if (touched && onTarget(pixel)) {
        [[unroll]] for (uint index = 0; index < sampleCount; ++index)
            nearest[index] = keys[keyIndex(pixel, index)];
        [[unroll]] for (uint index = 0; index < sampleCount; ++index)
            keys[keyIndex(pixel, index)] = 0;
    }
    mergeLarge(pixel, nearest);
    barrier();
    if (touched && gl_LocalInvocationIndex == 0) touchedBins[binOf(pixel)] = 0;
    if (!onTarget(pixel)) return;

    uint speakers = 0;
    int backgroundSpeaker = -1;
    [[unroll]] for (uint index = 0; index < sampleCount; ++index) {
        const uvec2 idAndDepth = unpackUint2x32(nearest[index]);
        uint speaker = index;
        [[unroll]] for (uint earlier = 0; earlier < index; ++earlier) {
            if (uint(nearest[earlier]) == idAndDepth.x) speaker = min(speaker, earlier);
        }
        speakers |= speaker << 2 * index;
        if (speaker == index) ID(pixel, index) = idAndDepth.x;
        if (idAndDepth.x == 0) backgroundSpeaker = int(speaker);
        if (usesDepths) DEPTH(pixel, index) = idAndDepth.y;
    }
    SPEAKERS(pixel) = speakers;
    if (backgroundSpeaker < 0) return;
    const vec2 clip = (2 * (pixel + 0.5) / raster.size - 1) * vec2(1, -1);
    storeColor(pixel, backgroundSpeaker, skyKind == SKY_NONE ? raster.parameters : background(clip));
}
