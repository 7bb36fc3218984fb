// A workgroup that owns a square of pixels draws the large primitives there, a thread a pixel.
#ifndef BIN_GLSL
#define BIN_GLSL

#include "visibility.glsl"

#include "holes.glsl"

layout(local_size_x = BIN_SIDE, local_size_y = BIN_SIDE) in;

shared uint foundCount;
shared uint found[binThreads];
shared bool hasMore;

// A thread's share of the list is every `binThreads`th primitive. It has a bit for those that it has yet to try.
struct Candidates {
    uvec4 bits;
    uint first;  // The one that the lowest bit stands for.
};

// Tries candidates, up to the first that bears the dispatch's tag and may cover the bin.
void findNext(ivec4 bin, inout Candidates left) {
    while (left.bits != uvec4(0)) {
        if (left.bits.x == 0) {
            left = Candidates(uvec4(left.bits.yzw, 0), left.first + 32 * binThreads);
            continue;
        }
        const uint candidate = left.first + findLSB(left.bits.x) * binThreads;
        left.bits.x &= left.bits.x - 1;
        const uvec4 entry = largeBoxes[candidate];
        if (entry.z != raster.tag || !overlap(unpackBox(entry.xy), bin)) continue;
        if (!mayCover(largePrimitives[candidate], bin)) continue;
        found[atomicAdd(foundCount, 1)] = candidate;
        break;
    }
}

void drawFound(ivec2 pixel, inout uint64_t nearest[4]) {
    for (uint next = 0; next < foundCount; ++next) {
        const Primitive primitive = largePrimitives[found[next]];
        const vec4 depths = solidDepthsOf(primitive, pixel);
        if (!anyCovered(depths)) continue;
        [[unroll]] for (uint index = 0; index < sampleCount; ++index) {
            if (depths[index] >= 0) nearest[index] = max(nearest[index], keyOf(depths[index], primitive.id));
        }
    }
}

// Raises `nearest` to the large primitives over a pixel. The whole workgroup must call it, on the bins' grid.
void mergeLarge(ivec2 pixel, inout uint64_t nearest[4]) {
    const uint thread = gl_LocalInvocationIndex;
    const ivec2 first = pixel - ivec2(gl_LocalInvocationID.xy);
    Candidates left = Candidates(uvec4(thread < largeCount, 0, 0, 0), thread);
    if (largeCount > binThreads) {
        const ivec2 strips = stripsOf(first);
        left.bits = largeInStrips[strips.x][thread] & largeInStrips[strips.y][thread];
    }
    while (true) {
        if (thread == 0) {
            foundCount = 0;
            hasMore = false;
        }
        barrier();
        findNext(ivec4(first, first + BIN_SIDE - 1), left);
        if (left.bits != uvec4(0)) hasMore = true;
        barrier();
        drawFound(pixel, nearest);
        if (!hasMore) break;
        barrier();
    }
}

#endif
