#pragma once

#include "unity/serialized/value.hpp"

namespace wavereel::importing {

/// Makes one of a prefab instance's changes, at a path such as `m_LocalPosition.x`, `m_Materials.Array.data[1]` or
/// `m_Materials.Array.size`. Members that are missing are made. As in Unity, an element past a list's end is not.
/// Returns how many values it made.
size_t setAtPath(unity::Value& fields, std::string_view path, unity::Value value);

}  // namespace wavereel::importing
