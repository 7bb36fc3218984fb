#pragma once

#include <array>
#include <cstdint>
#include <vector>

#include <glm/vec4.hpp>

#include "unity/serialized/value.hpp"

namespace wavereel::unity_mesh {

/// A Mesh object's vertices and indices as numbers, however they were stored. Each attribute has one entry a position,
/// or none. A part that the file lacks or that is not finite is 0, but a missing fourth is 1.
struct Vertices {
    std::vector<glm::vec4> positions;
    std::vector<glm::vec4> normals;
    std::vector<glm::vec4> tangents;
    std::vector<glm::vec4> colors;
    std::array<std::vector<glm::vec4>, 4> uvs;
    std::vector<uint32_t> indices;  ///< Unchecked.
};

/// 2 or 4. Sub-meshes count their starts in bytes, even where the indices are compressed.
int64_t indexBytesOf(const unity::Value& mesh);

/// These take a Mesh's fields, and throw InputError, with no location.
Vertices streamedVerticesOf(const unity::Value& mesh);
Vertices compressedVerticesOf(const unity::Value& mesh);

}  // namespace wavereel::unity_mesh
