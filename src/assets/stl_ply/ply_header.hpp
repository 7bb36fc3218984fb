#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace wavereel {

struct PlyType {
    std::string_view name;
    std::string_view sizedName;
    size_t bytes = 0;
    bool isSigned = false;
    bool isReal = false;
};

struct PlyProperty {
    std::string name;
    PlyType type;
    std::optional<PlyType> lengthType;  ///< For a list.
};

struct PlyElement {
    std::string name;
    uint64_t count = 0;
    std::vector<PlyProperty> properties;

    bool has(std::string_view property) const;
};

/// Names are in lower case, and those that mean the same are spelt one way.
struct PlyHeader {
    std::string format;  ///< "ascii", "binary_little_endian" or "binary_big_endian"
    std::vector<PlyElement> elements;
    std::vector<std::string> textureFiles;
    int lines = 0;
    std::string_view body;

    /// An empty one if the file has none.
    const PlyElement& element(std::string_view name) const;
};

/// Throws InputError, with no file name.
PlyHeader parsePlyHeader(std::string_view bytes);

}  // namespace wavereel
