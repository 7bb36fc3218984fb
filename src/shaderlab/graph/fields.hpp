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
    Fields(std::shared_ptr<const nlohmann::json> value, SourceLocation where);

    /// A member, or a member's member: "m_Conversion.from".
    Fields operator[](std::string_view path) const;

    bool exists() const { return value_ != nullptr; }

    /// True is 1.
    float number(float fallback = 0) const;
    int integer(int fallback = 0) const;
    bool flag(bool fallback = false) const { return integer(fallback ? 1 : 0) != 0; }
    std::string text() const;
    std::vector<Fields> items() const;

    /// A number, a vector, a colour, or a row of a matrix.
    glm::vec4 vector(int row = 0) const;

    /// The object whose JSON a string holds. Throws InputError.
    Fields embedded() const;

    /// The start of the outermost object.
    const SourceLocation& where() const { return where_; }

private:
    std::shared_ptr<const nlohmann::json> value_;
    SourceLocation where_;
};

/// The objects that follow one another in a file. Throws InputError.
std::vector<Fields> parseObjects(std::string_view text, const std::string& fileName);

}  // namespace wavereel::shaderlab::graph
