#pragma once

#include <cstdint>
#include <filesystem>
#include <memory>
#include <string>
#include <string_view>
#include <vector>

#include "core/error.hpp"

namespace wavereel {

/// Where some JSON came from.
struct JsonSource {
    std::string name;              ///< For messages: a file as the user named it, or an option such as "--set a=1".
    std::filesystem::path folder;  ///< What the paths in it are relative to; empty for the working folder.
    bool hasLines = true;          ///< False for an option, whose messages give no line.
};

/// A JSON value that knows where it was written.
struct Json {
    enum class Type : uint8_t { Null, Boolean, Number, String, Array, Object };

    struct Position {
        int line = 0;
        int column = 0;
    };

    Type type = Type::Null;
    bool boolean = false;
    bool added = false;       ///< An override made this member, which the file lacks.
    bool overridden = false;  ///< An override gave this value.
    double number = 0;
    std::string text;
    std::string key;          ///< Its name, if it is a member of an object.
    std::vector<Json> items;  ///< An array's elements or an object's members, as written.

    std::shared_ptr<const JsonSource> source;
    Position position;
    Position keyPosition;

    bool isNull() const { return type == Type::Null; }
    bool isBoolean() const { return type == Type::Boolean; }
    bool isNumber() const { return type == Type::Number; }
    bool isString() const { return type == Type::String; }
    bool isArray() const { return type == Type::Array; }
    bool isObject() const { return type == Type::Object; }

    /// The member of that name; null if there is none, or if this is no object.
    const Json* find(std::string_view name) const;
    Json* find(std::string_view name);

    SourceLocation location() const;
    SourceLocation keyLocation() const;
};

/// Reads JSON with comments. A syntax error, or input past the limits, throws InputError. A duplicate key is an error
/// in `diagnostics`, and is left out.
Json parseJson(std::string_view text, const JsonSource& source, Diagnostics& diagnostics);

/// The value as JSON text. An array or object takes several lines, indented, where one would pass `width` columns.
std::string toText(const Json& value, size_t width = SIZE_MAX);

/// A JSON string that holds `text`.
std::string jsonString(std::string_view text);

}  // namespace wavereel
