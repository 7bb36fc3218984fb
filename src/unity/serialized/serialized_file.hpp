#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "unity/serialized/value.hpp"

namespace wavereel::unity {

constexpr int64_t maxSerializedBytes = int64_t{1} << 30;

struct SerializedObject {
    int64_t id = 0;
    std::string type;       ///< Its class, such as "Transform".
    bool stripped = false;  ///< It only stands for an object of a prefab's instance, and holds just the links to that.
    int line = 0;           ///< Where a text file has it.
    Value fields;
};

/// A scene, a prefab, a material or any other asset that Unity itself wrote.
struct SerializedFile {
    std::vector<SerializedObject> objects;  ///< As written.

    /// These look at each object in turn, and give null if there is none.
    const SerializedObject* find(int64_t id) const;
    const SerializedObject* firstOf(std::string_view type) const;
};

/// Reads text or binary, going by the first bytes. Throws InputError, which blames `name`.
SerializedFile parseSerializedFile(std::string_view bytes, const std::string& name);

/// A .meta file's top-level map. Throws InputError, which blames `name`.
Value parseMetaFile(std::string_view text, const std::string& name);

}  // namespace wavereel::unity
