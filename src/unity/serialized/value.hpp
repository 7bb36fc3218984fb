#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include <glm/vec4.hpp>

namespace wavereel::unity {

/// What one of Unity's objects says to name another.
struct Reference {
    std::string guid;  ///< Of the file, as 32 lower-case digits; empty for the file that holds the reference.
    int64_t id = 0;    ///< Of the object within that file; 0 for none.

    bool isNull() const { return id == 0; }
    auto operator<=>(const Reference&) const = default;
};

/// A field of a serialised object, in the form that Unity's YAML gives it, also where the file was binary: a scalar is
/// text, bytes are hexadecimal digits, and a reference is a map of `fileID` and `guid`.
///
/// Unity leaves out fields and renames them from version to version, so a missing one is an empty value, not an error.
struct Value {
    std::string key;           ///< Its name, if it is a member of a map. Old files repeat names.
    std::string text;          ///< A scalar's.
    std::vector<Value> items;  ///< A list's elements or a map's members, as written.

    bool isEmpty() const { return text.empty() && items.empty(); }

    /// The first member of that name, or an empty value.
    const Value& operator[](std::string_view name) const;

    /// This value, or `other` if it is empty.
    const Value& orElse(const Value& other) const { return isEmpty() ? other : *this; }

    /// These give `fallback` for what is not such a number. `number` may be infinite, but never NaN.
    double number(double fallback = 0) const;
    int64_t integer(int64_t fallback = 0) const;
    bool flag(bool fallback = false) const { return integer(fallback ? 1 : 0) != 0; }

    /// From x, y, z and w; or r, g, b and a; or an old colour's packed `rgba`. What is missing or not finite comes from
    /// `fallback`.
    glm::dvec4 vector(const glm::dvec4& fallback = glm::dvec4(0)) const;

    Reference reference() const;

    /// What its hexadecimal digits spell, up to the first that is none.
    std::string bytes() const;

    /// A dictionary's keys and values, in whichever way this version of Unity wrote them: as pairs of `first` and
    /// `second`, or as maps of one member. A key that is a map is given by its `name`.
    std::vector<std::pair<std::string, const Value*>> entries() const;
};

/// The value whose `reference()` this is.
Value valueOf(std::string key, const Reference& reference);

}  // namespace wavereel::unity
