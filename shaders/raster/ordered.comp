#version 460

// Draws one item triangle by triangle in the mesh's order, with any tests and blending. A workgroup owns a square of
// pixels, and each thread keeps its pixel's samples in registers. With DEPTH_ONLY it draws into a map. RANKS and
// KEEPS make it the two drawings of layers, within a band.

#include "blending.glsl"
#include "fragment.glsl"
#include "listing.glsl"
#include "quads.glsl"
#include "tests.glsl"

#if defined(RANKS) || defined(KEEPS)
#define IN_BAND
#include "layers/collect.glsl"
#endif

layout(local_size_x = SCAN_GROUP) in;

mat4 colors = mat4(0);  // A column a sample.
vec4 depths = vec4(0);
uint stencils = 0;
bool loaded = false;
bool changed = false;

#ifdef DEPTH_ONLY
#include "visibility.glsl"

// The nearest depth wins whatever the order, so other items may draw at the same time.
void load(ivec2 pixel) {}

void store(ivec2 pixel) {
    record(pixel, 0, keyOf(depths.x, 0));
}
#else
#include "samples.glsl"

uint storedMask;

void load(ivec2 pixel) {
    storedMask = FRAGMENT_MASK(pixel);
    [[unroll]] for (uint index = 0; index < sampleCount; ++index) {
        colors[index] = asStored(loadColor(pixel, fragmentOf(storedMask, index)));
        depths[index] = uintBitsToFloat(DEPTH(pixel, index));
    }
    if (usesStencil && (storedMask & hasStencils) != 0) stencils = STENCILS(pixel);
}

void store(ivec2 pixel) {
    const uint mask = storeColors(pixel, colors) | (usesStencil ? hasStencils : storedMask & hasStencils);
    [[unroll]] for (uint index = 0; index < sampleCount; ++index) {
        if (IS(TRAIT_WRITES_DEPTH)) DEPTH(pixel, index) = floatBitsToUint(depths[index]);
    }
    if (usesStencil) STENCILS(pixel) = stencils;
    FRAGMENT_MASK(pixel) = mask;
}
#endif

void draw(uint entry, ivec2 pixel) {
    const Primitive primitive = listedPrimitives[entry];
    const uint triangle = listedTriangles[entry];
    vec4 own = (primitive.id & severalParts) != 0 ? depthsOfTriangle(triangle, pixel) : depthsOf(primitive, pixel);
#ifdef IN_BAND
    uint covered = inBand(pixel) ? coveredBy(own) : 0;
#else
    uint covered = onTarget(pixel) ? coveredBy(own) : 0;
#endif
    if (covered != 0 && !loaded) load(pixel);
    loaded = loaded || covered != 0;

    const bool front = (primitive.id & frontFace) != 0;
    uint stencilsAfter = stencils;
    const bool passes = runTests(covered, own, front, depths, stencilsAfter) != 0;
    if (!IS(TRAIT_OWN_DEPTH) && !passes && stencilsAfter == stencils) covered = 0;
    if (!quadAny(covered != 0)) return;
#ifdef RANKS
    rankFragment(pixel, centerDepthOf(primitive, pixel));
#else

    const Fragment fragment = shadeFragment(triangle, pixel, covered);
    covered &= fragment.kept;
    if (covered == 0) return;
    if (IS(TRAIT_OWN_DEPTH)) own = vec4(fragment.depth);
    const uint passed = runTests(covered & coverageOf(fragment.color.a), own, front, depths, stencils);
#ifdef KEEPS
    uint copy;
    const uint vertex = verticesOf(triangle, copy).x;
    const float depth = centerDepthOf(primitive, pixel);
    const vec2 slope = primitive.depthSlope * subpixels;
    if (keepFragment(pixel, LayerFragment(fragment.color, depth, slope, passed, item.firstCopy + copy, vertex))) return;
#endif
    [[unroll]] for (uint index = 0; index < sampleCount; ++index) {
        if (!BIT(passed, index)) continue;
        colors[index] = asStored(blended(fragment.color, colors[index]));
        if (IS(TRAIT_WRITES_DEPTH)) depths[index] = own[index];
    }
    changed = true;
#endif
}

// A bit for each listed triangle that may reach the thread's pixel, or its quad.
uvec2 entriesOver(ivec2 pixel, uint count) {
    uvec2 entries = uvec2(0);
    for (uint entry = 0; entry < count; ++entry) {
        if (overlap(unpackBox(listedBoxes[entry]), pixel.xyxy)) entries |= unpackUint2x32(1UL << entry);
    }
    return uvec2(quadOr(entries.x), quadOr(entries.y));
}

void main() {
#ifdef IN_BAND
    const ivec4 box = ivec4(raster.corner, band.corner + band.size - 1);
#else
    const ivec4 box = unpackBox(extent);
#endif
    const ivec2 first = box.xy + ivec2(gl_WorkGroupID.xy) * ORDERED_SIDE;
    if (any(greaterThan(first, box.zw))) return;
    const ivec4 square = ivec4(first, first + ORDERED_SIDE - 1);
    const ivec2 pixel = first + placeInGroup(ORDERED_SIDE);

    // Each thread or quad takes only its own triangles, so that small ones are shaded side by side.
    for (uint count; (count = listTriangles(square)) > 0;) {
        for (uvec2 left = entriesOver(pixel, count); left != uvec2(0); left = withoutFirst(left))
            draw(firstOf(left), pixel);
    }
    if (changed) store(pixel);
}
