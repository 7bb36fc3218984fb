// What the compute rasteriser's kernels and their host share. docs/architecture.md describes the whole. See
// interface.h.
#ifndef WAVEREEL_RASTER_H
#define WAVEREEL_RASTER_H

#define SCAN_GROUP 64         // Triangles a workgroup.
#define BIN_SIDE 16           // A workgroup's pixels, for large triangles...
#define SHADE_GROUP_WIDTH 16  // ...for shading...
#define SHADE_GROUP_HEIGHT 8
#define BLEND_SIDE 8  // ...and for blending, where it has a thread for each triangle of a scan's workgroup.
#define MOST_LARGE_PRIMITIVES 32768
#define LARGE_PRIMITIVE_BYTES 56  // A box and a primitive.

// Set 1, after a material's bindings.
#define BATCH_BINDING 2
#define MESH_BINDING 3
#define SHAPE_BINDING 4
#define COPIES_BINDING 5
#define LARGE_BINDING 6
#define KEYS_BINDING 7
#define TOUCHED_BINDING 8
#define SAMPLES_BINDING 9
#define COLORS_BINDING 10
#define BOXES_BINDING 11
#define TARGET_BINDING 12

// Specialisation constants, after a material's.
#define CONSTANT_SAMPLES 18
#define CONSTANT_USES_DEPTHS 19
#define CONSTANT_TARGET 20

// The colour target that the hardware path would draw into.
#define TARGET_BYTES 0u
#define TARGET_SRGB_BYTES 1u
#define TARGET_SHORTS 2u
#define TARGET_HALVES 3u

// Triangles to draw, by the way in which their corners run on the screen.
#define DRAW_CLOCKWISE 1u
#define DRAW_COUNTER_CLOCKWISE 2u

#ifdef __cplusplus
#include "shaders/interface.h"

namespace wavereel::shader {
using glm::ivec2;
#endif

/// Where a batch's numbers are. Offsets and strides count words.
struct BatchBlock {
    uvec4 streams[ATTRIBUTE_COUNT];  ///< The offset and stride of each attribute; then its offset in the shape.
    uint indices;
    uint vertexCount;
    uint triangleCount;  ///< Of one copy.
    uint totalTriangles;
    uint firstCopy;
    uint firstId;  ///< Its triangles are numbered from here, copy by copy. 0 means no triangle.
    uint mirrored;
    uint trianglesPerGroup;  ///< In a scan.
};

struct RasterBlock {
    mat4 clipFromWorld;
    vec4 parameters;  ///< The shading shift; or the clear colour; or the resolve's weight, keeping and exposure.
    ivec2 size;
    ivec2 corner;       ///< The first pixel that the dispatch covers.
    ivec2 atlasOrigin;  ///< Of the map being drawn.
    int page;
    uint windings;
    uint tag;  ///< Tells the large primitives of one merge from those of others.
    uint toneMapping;
    uint groupsPerRow;
};

#ifdef __cplusplus
}  // namespace wavereel::shader
#endif

#endif
