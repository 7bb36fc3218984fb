#include "scene/reading/numbers.hpp"

#include <fmt/format.h>

#include "scene/reading/expressions.hpp"

namespace wavereel {
namespace {

/// Refuses a constant outside the range.
std::optional<AnimatedNumber> keptInRange(Reader& reader, const Json& value, std::optional<AnimatedNumber> number,
                                          Range range, std::string_view noun) {
    if (!number || !number->isConstant() || range.contains(number->exact({}))) return number;

    const double given = number->exact({});
    if (Range().contains(given) || range.high < Range::largest) {
        reader.error(value, fmt::format("must be {}{}, not {}", noun, describeRange(range), given));
    } else {
        reader.error(value, fmt::format("{} is too large; the limit is {:g}", given, Range::largest));
    }
    return std::nullopt;
}

}  // namespace

std::string describeRange(Range range) {
    const bool hasLow = range.low > -Range::largest;
    const bool hasHigh = range.high < Range::largest;
    if (range.low == range.high) return fmt::format(" equal to {}", range.low);
    if (hasLow && hasHigh) {
        if (range.excludesLow) return fmt::format(" above {} and up to {}", range.low, range.high);
        return fmt::format(" from {} to {}", range.low, range.high);
    }
    if (hasLow) return range.excludesLow ? fmt::format(" above {}", range.low) : fmt::format(" from {} up", range.low);
    return hasHigh ? fmt::format(" up to {}", range.high) : "";
}

std::string numberSchema(Range range) {
    std::string json = R"({"type": ["number", "string"])";
    if (range.low > -Range::largest) {
        json += fmt::format(R"(, "{}": {})", range.excludesLow ? "exclusiveMinimum" : "minimum", range.low);
    }
    if (range.high < Range::largest) json += fmt::format(R"(, "maximum": {})", range.high);
    return json + '}';
}

std::optional<AnimatedNumber> readNumber(Reader& reader, const Json& value, Range range, std::string_view noun) {
    if (!value.isNumber() && !value.isString()) {
        reader.expected(value, std::string(noun) + describeRange(range));
        return std::nullopt;
    }
    return keptInRange(reader, value, value.isNumber() ? value.number : reader.expressions().compile(value, range),
                       range, noun);
}

std::optional<AnimatedNumber> readVectorPart(Reader& reader, const Json& text, Range range, size_t part) {
    return keptInRange(reader, text, reader.expressions().compile(text, range, part), range, "numbers");
}

std::optional<double> readConstant(Reader& reader, const Json& value, Range range, std::string_view noun) {
    const std::optional<AnimatedNumber> number = readNumber(reader, value, range, noun);
    if (!number) return std::nullopt;
    if (number->isConstant()) return number->exact({});
    reader.error(value, fmt::format("cannot be animated, but {} depends on {}", toText(value),
                                    number->usesTime() ? "time" : "i"));
    return std::nullopt;
}

}  // namespace wavereel
