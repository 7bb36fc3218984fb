#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include <glm/vec2.hpp>
#include <glm/vec3.hpp>

#include "assets/stl_ply/ply_header.hpp"

namespace wavereel {

struct PlyBody {
    /// Those elements' records, in the file's format. Text has one a line, and nothing else.
    std::string vertices;
    std::string faces;
    int64_t triangles = 0;
    std::vector<glm::vec2> cornerUvs;  ///< A face's `texcoord`, which assimp would smear across seams; or none.
    std::vector<glm::dvec3> positions;
};

/// Steps through every record, so that none of the header's counts is believed before it has been seen to hold.
/// Throws InputError, with no file name.
PlyBody checkPlyBody(const PlyHeader& header, bool withPositions = false);

}  // namespace wavereel
