// What the programs of the depth, normal, id and motion passes share with their host. See interface.h.
#ifndef WAVEREEL_AOV_H
#define WAVEREEL_AOV_H

#define AOV_BLOCK_BINDING 31  // In set 1, past those of any material.

#define AOV_NO_DEPTH 1e10  // Where a pixel shows no surface.

// The bindings of aov_planes.comp. Its specialisation constants say whether it writes each plane.
#define AOV_PLANE_COUNT 4
#define AOV_SURFACES_BINDING AOV_PLANE_COUNT
#define AOV_DEPTHS_BINDING (AOV_PLANE_COUNT + 1)

#ifdef __cplusplus
#include <glm/mat4x4.hpp>

namespace wavereel::shader {
using glm::ivec2, glm::mat3x4, glm::uint, glm::vec2, glm::vec3, glm::vec4;
#endif

struct AovBlock {
    vec2 size;
    uint id;
};

/// One panel, in one band of the frame's rows.
struct AovPanelBlock {
    mat3x4 skyShift;  ///< Takes (x, y, 1) in clip space to the `shift` of the sky there.
    vec4 depthTerms;  ///< The distance is (x * depth + y) / (z * depth + w).
    vec3 edge;
    int firstRow;
    ivec2 origin;
    ivec2 bandSize;
};

#ifdef __cplusplus
}  // namespace wavereel::shader
#endif

#endif
