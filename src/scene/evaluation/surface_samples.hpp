#pragma once

#include <vector>

#include "scene/description/geometry.hpp"
#include "scene/evaluation/triangle_tree.hpp"

namespace wavereel {

/// Some of a mesh's vertices, spread evenly over it.
struct SurfaceSamples {
    std::vector<TriangleTree::Hit> vertices;
    float spacing = 0;  ///< About how far each is from the next, in the mesh's space.
};

/// At most `count` of them: on a plane, quad or height map, those of every so many rows and columns.
SurfaceSamples sampleVertices(const Geometry& geometry, int count);

}  // namespace wavereel
