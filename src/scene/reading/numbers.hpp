#pragma once

#include <optional>
#include <string>

#include "scene/animation/animated.hpp"
#include "scene/animation/range.hpp"
#include "scene/reading/reader.hpp"

// What the kinds that read numbers have in common.

namespace wavereel {

/// The words that follow "a number": " from 0 to 1", or none.
std::string describeRange(Range range);

/// The JSON Schema of a number in the range, or an expression.
std::string numberSchema(Range range);

/// A number or an expression; nothing after a mistake. `noun` is "a number" or the like.
std::optional<AnimatedNumber> readNumber(Reader& reader, const Json& value, Range range,
                                         std::string_view noun = "a number");

/// The same for one of the numbers of an expression over vectors.
std::optional<AnimatedNumber> readVectorPart(Reader& reader, const Json& text, Range range, size_t part);

/// As `readNumber`, but it may use neither `t` nor `i`.
std::optional<double> readConstant(Reader& reader, const Json& value, Range range, std::string_view noun = "a number");

}  // namespace wavereel
