#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "assets/mesh/polygons.hpp"
#include "core/error.hpp"

namespace wavereel {

/// A `usemtl`, `mtllib` or `g` statement.
struct ObjReference {
    std::string name;  ///< All that follows the keyword.
    int line = 0;
    uint32_t firstFace = 0;  ///< The first face after it.
};

/// An OBJ file's content, in its own right-handed space. Every corner has a normal, and every face three or more.
struct ObjFile {
    Polygons polygons;
    glm::vec3 origin{0};  ///< What the positions are measured from: see `originFor` (assets/model.hpp).
    std::vector<ObjReference> libraries;
    std::vector<ObjReference> materialChanges;
    std::vector<ObjReference> groupNames;
};

constexpr size_t objBlockBytes = size_t{4} << 20;

/// Parses blocks of about `blockBytes` on all cores, and touches no file. Throws InputError with `file` and a line.
ObjFile parseObj(std::string_view text, const std::string& file, Diagnostics& diagnostics,
                 size_t blockBytes = objBlockBytes);

/// As its faces state them, without parsing a number. Throws InputError past `limits::meshTriangles`.
int64_t countObjTriangles(std::string_view text, const std::string& file);

}  // namespace wavereel
