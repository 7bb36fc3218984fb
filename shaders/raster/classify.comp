#version 460

// Settles which triangle each sample shows, and gives the rest the background. Where no small primitive fell, as over
// most of a floor, the keys are not even read.

#include "bin.glsl"
#include "samples.glsl"
#include "shading/sky.glsl"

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

    uint mask = 0;
    int backgroundFragment = -1;
    [[unroll]] for (uint index = 0; index < sampleCount; ++index) {
        const uvec2 idAndDepth = unpackUint2x32(nearest[index]);
        uint fragment = index;
        [[unroll]] for (uint earlier = 0; earlier < index; ++earlier) {
            if (uint(nearest[earlier]) == idAndDepth.x) fragment = min(fragment, earlier);
        }
        mask |= fragment << 2 * index;
        if (fragment == index) ID(pixel, index) = idAndDepth.x;
        if (idAndDepth.x == 0) backgroundFragment = int(fragment);
        if (IS(TRAIT_WRITES_DEPTH)) DEPTH(pixel, index) = idAndDepth.y;
    }
    FRAGMENT_MASK(pixel) = mask;
    if (backgroundFragment < 0) return;
    storeColor(pixel, backgroundFragment,
               skyKind == SKY_NONE ? raster.parameters : background(inClipSpace(pixel + 0.5)));
}
