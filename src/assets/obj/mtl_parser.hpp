#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "assets/model.hpp"
#include "core/error.hpp"

namespace wavereel {

struct MtlMap {
    std::string name;  ///< All that follows the options; empty when the material has no such map.
    SourceLocation where;
    TextureState sampling;  ///< Parsing leaves out the texture itself.
};

struct MtlMaterial {
    std::string name;  ///< All that follows `newmtl`.
    SourceLocation where;
    Color color{1};
    glm::vec3 emission{0};  ///< It may pass 1.
    MtlMap colorMap;
    MtlMap opacityMap;
    MtlMap emissionMap;
};

/// Touches no file. Throws InputError with `file` and a line.
std::vector<MtlMaterial> parseMtl(std::string_view text, const std::string& file, Diagnostics& diagnostics);

}  // namespace wavereel
