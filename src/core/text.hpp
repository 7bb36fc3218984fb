#pragma once

#include <span>
#include <string>
#include <string_view>

namespace wavereel {

/// Lowers ASCII letters and leaves every other byte as it is.
std::string lowercase(std::string_view text);

/// Without ASCII white space at either end.
std::string_view trimmed(std::string_view text);

/// The candidate that the fewest edits turn `name` into, ignoring letter case; empty when none is close.
std::string closestName(std::string_view name, std::span<const std::string> candidates);

/// The end of a message about an unknown name: `; closest is "sin"`; else, of a few, `; known: "a", "b"`; else "".
std::string closestHint(std::string_view name, std::span<const std::string> candidates);

}  // namespace wavereel
