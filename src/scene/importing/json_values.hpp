#pragma once

#include <glm/vec4.hpp>

#include "scene/document/json.hpp"

// JSON that is made and not read. It has no source until `blame` gives it one.

namespace wavereel::importing {

Json textJson(std::string text);
Json flagJson(bool flag);

/// Rounded to the digits that a float holds, and held to the range of a scene's numbers.
Json numberJson(double number);

/// Its first `count` parts, each as `numberJson` gives it.
Json vectorJson(const glm::dvec4& vector, int count);

Json listJson(std::vector<Json> items = {});
Json objectJson();

/// Appends a member, whose key must be new. The result is valid until the next one is appended.
Json& put(Json& object, std::string key, Json value);

/// Appends a number, unless it rounds to `usual`.
void putUnless(Json& object, std::string key, double number, double usual);

/// Appends a list or an object, unless it holds nothing.
void putUnlessEmpty(Json& object, std::string key, Json value);

/// Makes messages about the value name this place, unless it has a source. What it holds does likewise.
void blame(Json& value, const SourceLocation& where);

}  // namespace wavereel::importing
