// What the shaders that blend in each pixel's own depth order share with their host. docs/architecture.md describes
// the whole. See interface.h.
#ifndef WAVEREEL_LAYERS_H
#define WAVEREEL_LAYERS_H

// A pixel keeps this many fragments: eight layers, even if each of its four samples shows another triangle of each.
#define KEPT_FRAGMENTS 32

// The store is a row of planes, each with a word for every pixel of a band, so that a pixel with few layers touches
// little of it. Those before the fragments are all zeros between bands.
#define PLANE_COUNT 0
#define PLANE_RANKS 1  // The nearest depths, in order, and then the first that is not kept.
#define PLANE_FRAGMENTS (PLANE_RANKS + KEPT_FRAGMENTS + 1)
#define FRAGMENT_WORDS 6
#define STORE_PLANES (PLANE_FRAGMENTS + FRAGMENT_WORDS * KEPT_FRAGMENTS)

#define FLATTEN_SIDE 8  // A workgroup's pixels.

#define CONSTANT_PACKS_SHORTS 26  // A specialisation constant, between a material's and those of raster.h.

// Set 1. The first two stand in for bindings of raster.h that the ordered kernel does not read.
#define BAND_BINDING 36
#define STORE_BINDING 37
#define SOLID_DEPTH_BINDING 43

#ifdef __cplusplus
#include "shaders/interface.h"

namespace wavereel::shader {
using glm::ivec2;
#endif

/// The rectangle of the target that the store holds at present.
struct BandBlock {
    ivec2 corner;
    ivec2 size;
    uint planeLength;
};

#ifdef __cplusplus
}  // namespace wavereel::shader
#endif

#endif
