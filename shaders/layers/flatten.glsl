// Blending a pixel's kept fragments with each other, in each sample's own depth order.
#ifndef FLATTEN_GLSL
#define FLATTEN_GLSL

#include "store.glsl"

#include "shading/centroid.glsl"

struct Layer {
    uvec2 order;
    uvec2 depth;
    uvec2 color;
};

// A total order, so that nothing depends on the slots that they happened to get.
bool isDrawnBefore(Layer a, Layer b) {
    const uvec2 first = a.order != b.order ? a.order : a.depth != b.depth ? a.depth : a.color;
    const uvec2 second = a.order != b.order ? b.order : a.depth != b.depth ? b.depth : b.color;
    return first.x != second.x ? first.x < second.x : first.y < second.y;
}

// The least and the most that its depth at a sample can be. Corners snap to 1/256 of a pixel and depths are rounded,
// so surfaces in one plane differ by this much, and must not flicker through each other.
vec2 depthRange(uvec2 packedDepth, vec2 place) {
    const vec2 slope = uintBitsToFloat(uvec2(packedDepth.y << 16, packedDepth.y & 0xFFFF0000u));
    const float depth = uintBitsToFloat(packedDepth.x) + dot(slope, place);
    const float doubt = (abs(slope.x) + abs(slope.y)) / 256 + abs(depth) / (1 << 21);
    return vec2(depth - doubt, depth + doubt);
}

// Leaves the pixel's place in the store ready for the next band, and returns how many fragments it kept.
uint takeCount(uvec2 cell) {
    uint place = 0;
    for (; place <= KEPT_FRAGMENTS && STORE_WORD(cell, PLANE_RANKS + place) != 0; ++place)
        STORE_WORD(cell, PLANE_RANKS + place) = 0;
    const uint count = STORE_WORD(cell, PLANE_COUNT);
    if (count != 0) STORE_WORD(cell, PLANE_COUNT) = 0;
    return min(count, KEPT_FRAGMENTS);
}

// A premultiplied colour for each sample, of the layers that are not behind its `solidDepths`.
mat4 flatten(uvec2 cell, uint count, uint samples, vec4 solidDepths) {
    // Copies are drawn far before near, so both insertion sorts find little to move.
    Layer layers[KEPT_FRAGMENTS];
    for (uint slot = 0; slot < count; ++slot) {
        const Layer layer =
            Layer(loadPart(cell, slot, orderPart), loadPart(cell, slot, depthPart), loadPart(cell, slot, colorPart));
        uint place = slot;
        for (; place > 0 && isDrawnBefore(layer, layers[place - 1]); --place) layers[place] = layers[place - 1];
        layers[place] = layer;
    }

    mat4 colors = mat4(0);
    for (uint index = 0; index < samples; ++index) {
        float leastDepths[KEPT_FRAGMENTS];
        uvec2 farToNear[KEPT_FRAGMENTS];
        uint shown = 0;
        for (uint next = 0; next < count; ++next) {
            const Layer layer = layers[next];
            const vec2 range = depthRange(layer.depth, samples == 1 ? vec2(0) : centroidOf(1u << index));
            if ((layer.order.y >> index & 1u) == 0 || range.y < solidDepths[index]) continue;
            uint place = shown++;
            for (; place > 0 && range.y < leastDepths[place - 1]; --place) {
                leastDepths[place] = leastDepths[place - 1];
                farToNear[place] = farToNear[place - 1];
            }
            leastDepths[place] = range.x;
            farToNear[place] = layer.color;
        }
        vec4 color = vec4(0);
        for (uint next = 0; next < shown; ++next) {
            const vec4 over = unpackColor(farToNear[next]);
            color = over + (1 - over.a) * color;
        }
        colors[index] = color;
    }
    return colors;
}

#endif
