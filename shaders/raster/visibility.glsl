// Where the nearest triangle at each sample is recorded, in any order of arrival.
#ifndef VISIBILITY_GLSL
#define VISIBILITY_GLSL

#include "primitive.glsl"

// Reversed depth is never negative, so its bits order as it does. Between equal depths the greater id wins, which is
// the triangle that the hardware would draw later.
uint64_t keyOf(float depth, uint id) {
    return packUint2x32(uvec2(id, floatBitsToUint(abs(depth))));
}

#ifdef DEPTH_ONLY

layout(set = 1, binding = TARGET_BINDING, r32ui) uniform uimage2DArray atlas;

void record(ivec2 pixel, uint index, uint64_t key) {
    imageAtomicMax(atlas, ivec3(raster.atlasOrigin + pixel, raster.page), unpackUint2x32(key).y);
}

void touch(ivec4 box) {}

#else

// Both are all zeros between passes: classify.comp wipes what it reads.
layout(set = 1, binding = KEYS_BINDING) buffer Keys {
    uint64_t keys[];
};
layout(set = 1, binding = TOUCHED_BINDING) buffer Touched {
    uint touchedBins[];
};

uint keyIndex(ivec2 pixel, uint index) {
    return (pixel.y * raster.size.x + pixel.x) * sampleCount + index;
}

uint binOf(ivec2 pixel) {
    return uint(pixel.y) / BIN_SIDE * ((raster.size.x + BIN_SIDE - 1) / BIN_SIDE) + uint(pixel.x) / BIN_SIDE;
}

void record(ivec2 pixel, uint index, uint64_t key) {
    atomicMax(keys[keyIndex(pixel, index)], key);
}

// Whoever records a key says so here, for a box of pixels around it.
void touch(ivec4 box) {
    for (int y = box.y - box.y % BIN_SIDE; y <= box.w; y += BIN_SIDE) {
        for (uint bin = binOf(ivec2(box.x, y)); bin <= binOf(ivec2(box.z, y)); ++bin) touchedBins[bin] = 1;
    }
}

#endif

const uint binThreads = BIN_SIDE * BIN_SIDE;

// The strips that a pixel lies in.
ivec2 stripsOf(ivec2 pixel) {
    const ivec2 binsEach = (raster.size + STRIPS * BIN_SIDE - 1) / (STRIPS * BIN_SIDE);
    return pixel / (binsEach * BIN_SIDE) + ivec2(0, STRIPS);
}

// Primitives too large for the workgroup that found them.
layout(set = 1, binding = LARGE_BINDING) buffer Large {
    uint largeCount;  // May pass the capacity.
    uint largeUnused[3];
    uvec4 largeInStrips[2 * STRIPS][binThreads];  // The columns, then the rows: a bit for each that reaches into it.
    uvec4 largeBoxes[MOST_LARGE_PRIMITIVES];      // A packed box, and the tag.
    Primitive largePrimitives[MOST_LARGE_PRIMITIVES];
};

#endif
