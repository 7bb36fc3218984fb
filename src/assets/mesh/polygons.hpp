#pragma once

#include <cstdint>
#include <limits>
#include <span>
#include <vector>

#include "assets/mesh/mesh.hpp"

namespace wavereel {

/// Faces of any number of corners, whose attributes are indexed apart, as in an OBJ file. Seen from the front they
/// wind as `Mesh` does if the space is left-handed, and the other way if it is right-handed.
struct Polygons {
    static constexpr uint32_t none = std::numeric_limits<uint32_t>::max();

    struct Corner {
        uint32_t position = 0;
        uint32_t uv = none;
        uint32_t normal = none;
    };

    std::vector<glm::vec3> positions;
    std::vector<Color> colors;  ///< One a position, or none.
    std::vector<glm::vec2> uvs;
    std::vector<glm::vec3> normals;  ///< Of unit length, or zero for one that is to be made.
    std::vector<Corner> corners;
    std::vector<uint32_t> faceStarts{0};  ///< Each face's first corner, and then the number of corners.

    size_t faceCount() const { return faceStarts.size() - 1; }
    std::span<const Corner> face(size_t index) const {
        return {corners.data() + faceStarts[index], corners.data() + faceStarts[index + 1]};
    }
};

/// A position that no face uses may lie anywhere.
Bounds boundsOfFaces(const Polygons& polygons);

/// Faces that share a position and a smoothing group share a normal there. Two groups have a meaning of their own.
constexpr uint32_t flatGroup = 0;
constexpr uint32_t creaseAngleGroup = Polygons::none;  ///< Smooth between faces that differ by under an angle.

/// Gives a normal to every corner that has none. `groups` has one entry a face.
void addMissingNormals(Polygons& polygons, std::span<const uint32_t> groups, float creaseDegrees = 60);

struct FaceRange {
    uint32_t begin = 0;
    uint32_t end = 0;
};

/// One mesh for each list of faces, taken from a right-handed space to ours. Every corner must have a normal.
std::vector<Mesh> meshesOf(const Polygons& polygons, std::span<const std::vector<FaceRange>> parts);

}  // namespace wavereel
