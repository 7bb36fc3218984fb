#pragma once

#include <charconv>
#include <optional>
#include <span>
#include <string>
#include <string_view>

namespace wavereel {

inline bool isDigit(char c) {
    return c >= '0' && c <= '9';
}

/// An ASCII letter, a digit or an underscore.
inline bool isWordCharacter(char c) {
    return isDigit(c) || c == '_' || (c >= 'a' && c <= 'z') || (c >= 'A' && c <= 'Z');
}

/// The number that all of `text` spells, as `std::from_chars` reads it. An integer may be given its base.
template <class Number, class... Base>
std::optional<Number> numberFrom(std::string_view text, Base... base) {
    Number number = 0;
    const auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), number, base...);
    return error == std::errc() && end == text.data() + text.size() ? std::optional(number) : std::nullopt;
}

/// These change ASCII letters and leave every other byte as it is.
std::string lowercase(std::string_view text);
std::string uppercase(std::string_view text);

/// Without ASCII white space at either end.
std::string_view trimmed(std::string_view text);

/// Takes the text up to the first `end`, and that too, off the front of `text`.
std::string_view takeField(std::string_view& text, char end);

/// Whether `word` is one of the space-separated `words`.
bool isAmong(std::string_view word, std::string_view words);

/// "a, b or c"
std::string alternatives(std::span<const std::string> names);

/// Levenshtein distance in which swapping two neighbours is one edit. It takes the product of the lengths in time.
size_t editDistance(std::string_view a, std::string_view b);

/// The candidate that the fewest edits turn `name` into, ignoring letter case; empty when none is close.
std::string closestName(std::string_view name, std::span<const std::string> candidates);

/// The end of a message about an unknown name: `; closest is "sin"`; else, of a few, `; known: "a", "b"`; else "".
std::string closestHint(std::string_view name, std::span<const std::string> candidates);

}  // namespace wavereel
