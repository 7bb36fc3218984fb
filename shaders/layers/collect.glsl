// Putting fragments into the store, for both rasterisers.
#ifndef COLLECT_GLSL
#define COLLECT_GLSL

#include "store.glsl"

#include "shading/variant.glsl"

// Greater is nearer, and 0 is no fragment.
uint rankOf(float depth) {
    return floatBitsToUint(abs(clamp(depth, 0, 1))) + 1;
}

// Each place keeps the greater of two ranks and hands the lesser on, which sorts them however threads interleave.
void rankFragment(ivec2 pixel, float depth) {
    const uvec2 cell = cellOf(pixel);
    uint rank = rankOf(depth);
    for (uint place = 0; place <= KEPT_FRAGMENTS && rank != 0; ++place)
        rank = min(rank, atomicMax(STORE_WORD(cell, PLANE_RANKS + place), rank));
}

struct LayerFragment {
    vec4 color;    // As `shade` gives it.
    float depth;   // At the pixel's centre.
    vec2 slope;    // Of the depth, from one pixel to the next.
    uint covered;  // A bit a sample.
    uint copy;     // Among the view's. With the triangle's first vertex, it settles ties as a plain draw would.
    uint vertex;
};

// False if it lies behind all that are kept. It is then for the caller to blend at once.
bool keepFragment(ivec2 pixel, LayerFragment fragment) {
    if (fragment.color.a == 0) return true;
    const uvec2 cell = cellOf(pixel);
    if (rankOf(fragment.depth) <= STORE_WORD(cell, PLANE_RANKS + KEPT_FRAGMENTS)) return false;
    const uint slot = atomicAdd(STORE_WORD(cell, PLANE_COUNT), 1);
    if (slot >= KEPT_FRAGMENTS) return false;

    // A slope needs a float's range and little of its precision.
    const uvec2 slope = floatBitsToUint(fragment.slope) + 0x8000u >> 16;
    storePart(cell, slot, orderPart, uvec2(fragment.copy, fragment.vertex << 4 | fragment.covered));
    storePart(cell, slot, depthPart, uvec2(floatBitsToUint(fragment.depth), slope.x | slope.y << 16));
    // Added light hides nothing.
    storePart(cell, slot, colorPart,
              packColor(vec4(fragment.color.rgb, blend == BLEND_ADDITIVE ? 0 : fragment.color.a)));
    return true;
}

#endif
