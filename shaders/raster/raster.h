// What the compute rasteriser's kernels and their host share. docs/architecture.md describes the whole. See
// interface.h.
#ifndef WAVEREEL_RASTER_H
#define WAVEREEL_RASTER_H

#define SCAN_GROUP 64         // Triangles a workgroup.
#define BIN_SIDE 16           // A workgroup's pixels, for large triangles...
#define SHADE_GROUP_WIDTH 16  // ...for shading...
#define SHADE_GROUP_HEIGHT 8
#define ORDERED_SIDE 8  // ...and for drawing in order, where it has a thread for each triangle of a scan's workgroup.
#define MOST_LARGE_PRIMITIVES 32768
#define LARGE_PRIMITIVE_BYTES 56  // A box and a primitive.
#define STRIPS 32                 // Of bins, across a target and down it. Each has a bit for each large primitive.
#define EXTENT_BYTES 24           // Before an item's boxes.

// Set 1, after an item's own bindings.
#define ITEM_BINDING 31
#define PASS_BINDING 32  // What a linked stage would have read from push constants.
#define MESH_BINDING 33
#define SHAPE_BINDING 34
#define COPIES_BINDING 35
#define LARGE_BINDING 36
#define KEYS_BINDING 37
#define TOUCHED_BINDING 38
#define SAMPLES_BINDING 39
#define COLORS_BINDING 40
#define BOXES_BINDING 41
#define TARGET_BINDING 42
#define UNDER_BINDING 43

// Specialisation constants, after a material's.
#define CONSTANT_SAMPLES 27
#define CONSTANT_TARGET 28
#define CONSTANT_TRAITS 29
#define CONSTANT_TESTS 30     // Vulkan's numbers, three bits each: a stencil's four, for each face; the depth's one.
#define CONSTANT_BLENDING 31  // Likewise, four bits each: the four factors, the two operations, the channels.

// The target that the hardware path would draw into.
#define TARGET_BYTES 0u
#define TARGET_SRGB_BYTES 1u
#define TARGET_SHORTS 2u
#define TARGET_HALVES 3u
#define TARGET_FLOAT 4u
#define TARGET_DEPTH 5u

#define TRAIT_VERTEX_STAGE 1u  // Its corners come from vertex.comp.
#define TRAIT_NO_MESH 2u       // It covers the target.
#define TRAIT_DERIVATIVES 4u
#define TRAIT_DISCARDS 8u
#define TRAIT_OWN_DEPTH 16u  // Its fragment stage gives the depth.
#define TRAIT_WRITES_DEPTH 32u
#define TRAIT_CLAMPS_DEPTH 64u
#define TRAIT_ALPHA_TO_COVERAGE 128u
#define TRAIT_TRANSPARENT 256u   // Of a picture: its alpha is coverage.
#define TRAIT_EXCESS 512u        // Of a sum: it is for TONE_EXCESS.
#define TRAIT_KEEPS_LIGHT 1024u  // Of a sum: it takes the exposure and no curve.

// What a linked stage reads and writes, beside its locations.
#define PLACE_POSITION 32u
#define PLACE_VERTEX 33u
#define PLACE_INSTANCE 34u
#define PLACE_FRONT 35u
#define PLACE_DEPTH 36u
#define PLACE_COVERAGE 37u

// How it reads a location: with these bits, or flat.
#define READ_NO_PERSPECTIVE 1u
#define READ_CENTROID 2u
#define READ_FLAT 4u

// Which neighbours a derivative compares.
#define CHANGE_IN_Y 1u
#define CHANGE_COARSE 2u

// Triangles to draw, by the way in which their corners run on the screen.
#define DRAW_CLOCKWISE 1u
#define DRAW_COUNTER_CLOCKWISE 2u

#ifdef __cplusplus
#include "shaders/interface.h"

namespace wavereel::shader {
using glm::ivec2, glm::uvec3;
#endif

/// Where an item's numbers are, and those of its settings that no kernel is specialised for.
struct ItemBlock {
    uvec4 streams[ATTRIBUTE_COUNT];  ///< In words: each attribute's offset and stride; then its offset in the shape.
    uint indices;
    uint vertexCount;
    uint triangleCount;  ///< Of one copy.
    uint totalTriangles;
    uint firstCopy;
    uint firstId;  ///< Its triangles are numbered from here, copy by copy. 0 means no triangle.
    uint mirrored;
    uint trianglesPerGroup;  ///< In a scan.
    uvec3 stencil;           ///< The reference, the read mask and the write mask.
    uint windings;
    vec2 depthBias;  ///< For the slope, and in units.
    uint varyings;   ///< A bit for each location that is kept from the vertex stage.
    uint copyCount;
};

struct RasterBlock {
    mat4 clipFromWorld;
    vec4 parameters;  ///< The shading shift and dither origin; the clear colour; or an `AccumulateBlock`.
    ivec2 size;
    ivec2 corner;       ///< The first pixel that the dispatch covers.
    ivec2 atlasOrigin;  ///< Of the map being drawn.
    int page;
    float up;  ///< -1 if the target's bottom row is first, and otherwise 1.
    uint tag;  ///< Tells the large primitives of one merge from those of others.
    uint toneMapping;
    uint groupsPerRow;
};

#ifdef __cplusplus
}  // namespace wavereel::shader
#endif

#endif
