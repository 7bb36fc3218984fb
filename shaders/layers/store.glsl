// Each pixel's nearest blended fragments. A first drawing ranks their depths, and a second keeps those that rank high
// enough, so which are kept never depends on the order in which they arrive.
#ifndef STORE_GLSL
#define STORE_GLSL

#include "layers.h"
#include "packed_color.glsl"

#ifdef READS_STORE_ONLY
#define STORE_ACCESS readonly
#else
#define STORE_ACCESS
#endif

// No uniforms, since Mesa 22's lavapipe crashes on a kernel whose branches depend on a fourth block of them.
layout(set = 1, binding = BAND_BINDING) readonly buffer Band {
    BandBlock band;
};
layout(set = 1, binding = STORE_BINDING) STORE_ACCESS buffer StoreWords {
    uint storeWords[];
};

bool inBand(ivec2 pixel) {
    return all(lessThan(uvec2(pixel - band.corner), uvec2(band.size)));
}

// A pixel's place in the first plane, and the length of a plane.
uvec2 cellOf(ivec2 pixel) {
    return uvec2((pixel.y - band.corner.y) * band.size.x + pixel.x - band.corner.x, band.planeLength);
}

#define STORE_WORD(cell, plane) storeWords[(cell).x + (plane) * (cell).y]

// The parts of a kept fragment, of two words each.
const uint orderPart = 0;
const uint depthPart = 2;
const uint colorPart = 4;

#define KEPT_WORD(cell, slot, word) STORE_WORD(cell, PLANE_FRAGMENTS + FRAGMENT_WORDS * (slot) + (word))

uvec2 loadPart(uvec2 cell, uint slot, uint part) {
    return uvec2(KEPT_WORD(cell, slot, part), KEPT_WORD(cell, slot, part + 1));
}

#ifndef READS_STORE_ONLY
void storePart(uvec2 cell, uint slot, uint part, uvec2 value) {
    KEPT_WORD(cell, slot, part) = value.x;
    KEPT_WORD(cell, slot, part + 1) = value.y;
}
#endif

// For the hardware, what they come to takes their place: a colour for each sample, and here how many of those differ.
#define FLAT_COUNT(cell) KEPT_WORD(cell, 0, orderPart)

#endif
