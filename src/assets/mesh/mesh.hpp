#pragma once

#include <cstdint>
#include <vector>

#include <glm/vec2.hpp>
#include <glm/vec3.hpp>
#include <glm/vec4.hpp>

#include "core/bounds.hpp"
#include "core/color.hpp"

namespace wavereel {

/// Triangles in Unity's conventions: left-handed, clockwise from the front, uv (0,0) at an image's bottom left.
/// Every value is finite and every index in range. An attribute has one entry a position, or none.
struct Mesh {
    std::vector<glm::vec3> positions;
    std::vector<glm::vec3> normals;  ///< Always present, of unit length.
    std::vector<glm::vec2> uvs;      ///< Zero when absent.
    std::vector<glm::vec2> uvs2;     ///< The set before serves for one of these three that is absent.
    std::vector<glm::vec2> uvs3;
    std::vector<glm::vec2> uvs4;
    /// Along +u; the bitangent is cross(normal, xyz) x w. Only a file's own: see `tangentsOf`
    /// (assets/mesh/tangents.hpp).
    std::vector<glm::vec4> tangents;
    std::vector<Color> colors;      ///< White when absent.
    std::vector<uint32_t> indices;  ///< Three a triangle.
    Bounds bounds;

    size_t triangleCount() const { return indices.size() / 3; }
};

}  // namespace wavereel
