// A workgroup that owns a square of pixels draws the large primitives there, a thread a pixel.
#ifndef BIN_GLSL
#define BIN_GLSL

#include "visibility.glsl"

#include "holes.glsl"

layout(local_size_x = BIN_SIDE, local_size_y = BIN_SIDE) in;

const uint binThreads = BIN_SIDE * BIN_SIDE;
shared uint foundCount;
shared uint found[binThreads];

// Raises `nearest` to the large primitives that bear the dispatch's tag. The whole workgroup must call it.
void mergeLarge(ivec2 pixel, inout uint64_t nearest[4]) {
    const ivec2 first = pixel - ivec2(gl_LocalInvocationID.xy);
    const ivec4 bin = ivec4(first, first + BIN_SIDE - 1);
    const uint count = min(largeCount, MOST_LARGE_PRIMITIVES);
    for (uint start = 0; start < count; start += binThreads) {
        if (start > 0) barrier();
        if (gl_LocalInvocationIndex == 0) foundCount = 0;
        barrier();
        const uint candidate = start + gl_LocalInvocationIndex;
        if (candidate < count) {
            const uvec4 entry = largeBoxes[candidate];
            if (entry.z == raster.tag && overlap(unpackBox(entry.xy), bin) &&
                mayCover(largePrimitives[candidate], bin)) {
                found[atomicAdd(foundCount, 1)] = candidate;
            }
        }
        barrier();
        for (uint next = 0; next < foundCount; ++next) {
            const Primitive primitive = largePrimitives[found[next]];
            const vec4 depths = solidDepthsOf(primitive, pixel);
            if (!anyCovered(depths)) continue;
            [[unroll]] for (uint index = 0; index < sampleCount; ++index) {
                if (depths[index] >= 0) nearest[index] = max(nearest[index], keyOf(depths[index], primitive.id));
            }
        }
    }
}

#endif
