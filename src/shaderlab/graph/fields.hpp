#pragma once

#include <memory>
#include <string>
#include <string_view>
#include <vector>

#include <glm/vec4.hpp>
#include <nlohmann/json_fwd.hpp>

#include "core/error.hpp"

namespace wavereel::shaderlab::graph {

/// A value that Unity serialised as JSON. As in Unity, one that is absent or of another type reads as a default.
class Fields {
public:
    Fields() = default;

    /// Reads one object, which starts at `where`. Throws InputError.
    Fields(const std::string& json, const SourceLocation& where);

    /// A member, or a member's member: "m_Conversion.from".
    Fields operator[](std::string_view path) const;

    bool exists() const { return value_ != nullptr; }

    /// True is 1.
    float number(float fallback = 0) const;
    int integer(int fallback = 0) const;
    bool flag(bool fallback = false) const { return integer(fallback ? 1 : 0) != 0; }
    const std::string& text() const;
    std::vector<Fields> items() const;

    /// A number, a vector, a colour, or a row of a matrix.
    glm::vec4 vector(int row = 0) const;

    /// The object whose JSON a string holds. Throws InputError.
    Fields embedded() const;

    /// The start of the outermost object, and its length in bytes.
    SourceLocation where() const;
    size_t length() const;

private:
    struct Document;

    Fields part(const nlohmann::json* value) const;

    std::shared_ptr<const Document> document_;
    const nlohmann::json* value_ = nullptr;
};

/// The objects that follow one another in a file. Throws InputError.
std::vector<Fields> parseObjects(std::string_view text, const std::string& fileName);

}  // namespace wavereel::shaderlab::graph
