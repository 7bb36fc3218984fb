#include "scene/reading/kinds.hpp"

#include <algorithm>
#include <cmath>
#include <numeric>

#include <fmt/format.h>

#include "core/limits.hpp"
#include "core/text.hpp"
#include "scene/document/override.hpp"
#include "scene/reading/numbers.hpp"

namespace wavereel::kinds {
namespace {

constexpr std::string_view stringSchema = R"({"type": "string"})";

template <class Real>
Kind<Real> realKind(Range range) {
    return {{"a number" + describeRange(range), numberSchema(range)},
            [range](Reader& reader, const Json& value, Real& target) {
                target = static_cast<Real>(readConstant(reader, value, range).value_or(target));
            },
            [](Real value) { return fmt::format("{}", value); }};
}

template <class Whole>
Kind<Whole> wholeKind(Whole low, Whole high) {
    const Range range = between(static_cast<double>(low), static_cast<double>(high));
    const std::string summary = "a whole number" + describeRange(range);
    return {{summary, fmt::format(R"({{"type": ["integer", "string"], "minimum": {}, "maximum": {}}})", low, high)},
            [range, summary](Reader& reader, const Json& value, Whole& target) {
                const std::optional<double> number = readConstant(reader, value, range, "a whole number");
                if (!number) return;
                if (std::abs(*number - std::round(*number)) > 1e-9) return reader.expected(value, summary);
                target = static_cast<Whole>(std::llround(*number));
            },
            [](Whole value) { return std::to_string(value); }};
}

/// The 1001 ratio that a rounded rate stands for, else the simplest fraction that is as good as the rate.
Rational rationalOf(double rate) {
    for (const int whole : {24, 30, 48, 60, 120}) {
        if (std::abs(rate - whole / 1.001) < 0.0005 * whole / 24) return {whole * 1000, 1001};
    }
    constexpr int finest = 100'000;
    int denominator = 1;
    while (denominator < finest && std::abs(std::remainder(rate * denominator, 1)) > 1e-9) ++denominator;
    const auto numerator = static_cast<int>(std::lround(rate * denominator));
    const int common = std::gcd(numerator, denominator);
    return {numerator / common, denominator / common};
}

bool checkLength(Reader& reader, const Json& container, size_t most) {
    if (container.items.size() <= most) return true;
    reader.error(container, fmt::format("has {} entries, and the limit is {}", container.items.size(), most));
    return false;
}

/// An override may not make an entry, or a misspelt name would pass for a new one.
void refuseAddedEntry(Reader& reader, const Json& map, const Json& entry, const std::string& noun) {
    if (isFormerValue(entry)) return reader.expected(entry, "an object that maps names to entries");
    std::vector<std::string> names;
    for (const Json& each : map.items) {
        if (!each.added) names.push_back(each.key);
    }
    std::string hint = reader.hint(entry.key, names);
    const auto dotted =
        std::ranges::find_if(names, [&](const auto& name) { return name.starts_with(entry.key + '.'); });
    if (dotted != names.end()) {
        hint = fmt::format("; a name with a dot is written {}[{}]", map.key, jsonString(*dotted));
    }
    reader.keyError(entry, fmt::format("no {} {}{}", noun, jsonString(entry.key), hint));
}

}  // namespace

Kind<bool> boolean() {
    return {{"true or false", R"({"type": "boolean"})"},
            [](Reader& reader, const Json& value, bool& target) {
                if (!value.isBoolean()) return reader.expected(value, "true or false");
                target = value.boolean;
            },
            [](bool value) { return std::string(value ? "true" : "false"); }};
}

Kind<double> number(Range range) {
    return realKind<double>(range);
}

Kind<float> floatNumber(Range range) {
    return realKind<float>(range);
}

Kind<int> integer(int low, int high) {
    return wholeKind(low, high);
}

Kind<int64_t> longInteger(int64_t low, int64_t high) {
    return wholeKind(low, high);
}

Kind<std::string> text() {
    return {{"text", std::string(stringSchema)},
            [](Reader& reader, const Json& value, std::string& target) {
                if (!value.isString()) return reader.expected(value, "text in double quotes");
                target = value.text;
            },
            [](const std::string& value) { return value.empty() ? "" : jsonString(value); }};
}

Kind<Size> pictureSize() {
    const Kind<int> side = integer(1, limits::pictureSide);
    return {{"`[width, height]`",
             fmt::format(R"({{"type": "array", "items": {}, "minItems": 2, "maxItems": 2}})", side.schema().json)},
            [side](Reader& reader, const Json& value, Size& target) {
                if (!value.isArray() || value.items.size() != 2) return reader.expected(value, "[width, height]");
                Size size = target;
                const bool hasWidth = side.read(reader, value.items[0], size.width);
                if (!side.read(reader, value.items[1], size.height) || !hasWidth) return;
                if (size.area() > limits::picturePixels) {
                    return reader.error(
                        value, fmt::format("has {} pixels, and the limit is {}", size.area(), limits::picturePixels));
                }
                target = size;
            },
            [](const Size& size) { return fmt::format("[{}, {}]", size.width, size.height); }};
}

Kind<Rational> frameRate() {
    constexpr double slowestRate = 0.001;
    constexpr double fastestRate = 10'000;
    constexpr Range range = between(slowestRate, fastestRate);
    return {{"a number or a ratio", numberSchema(range)},
            [range](Reader& reader, const Json& value, Rational& target) {
                // A ratio is an expression like any other, and its quotient leads back to it.
                if (const std::optional<double> rate = readConstant(reader, value, range)) target = rationalOf(*rate);
            },
            [](const Rational& rate) { return fmt::format("{}", rate.value()); }};
}

Kind<std::filesystem::path> file() {
    return {{"a file", std::string(stringSchema)},
            [](Reader& reader, const Json& value, std::filesystem::path& target) {
                target = reader.path(value).value_or(target);
            }};
}

Kind<std::shared_ptr<const Texture>> texture() {
    return {{"an image file", std::string(stringSchema)},
            [](Reader& reader, const Json& value, std::shared_ptr<const Texture>& target) {
                target = reader.texture(value);
            }};
}

Kind<int> reference(std::string_view section, std::string_view noun) {
    const bool vowel = std::string_view("aeiou").find(noun.front()) != std::string_view::npos;
    const std::string summary = fmt::format("{} {}'s name", vowel ? "an" : "a", noun);
    return {{summary, std::string(stringSchema)},
            [summary, section = std::string(section), noun = std::string(noun)](Reader& reader, const Json& value,
                                                                                int& target) {
                if (!value.isString()) return reader.expected(value, summary);
                target = reader.indexOf(section, value.text);
                if (target >= 0) return;
                reader.error(value, fmt::format("no {} {}{}", noun, jsonString(value.text),
                                                reader.hint(value.text, reader.namesIn(section))));
            }};
}

Schema anyOf(const std::vector<Schema>& schemas) {
    Schema joined;
    for (const Schema& each : schemas) {
        joined.summary += joined.json.empty() ? each.summary : ", or " + each.summary;
        joined.json += joined.json.empty() ? each.json : ", " + each.json;
        joined.tables.insert(joined.tables.end(), each.tables.begin(), each.tables.end());
    }
    joined.json = fmt::format(R"({{"anyOf": [{}]}})", joined.json);
    return joined;
}

AnyKind untyped::choice(const std::vector<Choice>& choices, void (*store)(void*, int), int (*fetch)(const void*)) {
    std::vector<std::string> names;
    std::vector<std::string> words;
    std::string quoted;
    for (const Choice& each : choices) {
        names.emplace_back(each.name);
        words.push_back(fmt::format("`{}`", each.name));
        quoted += (quoted.empty() ? "" : ", ") + jsonString(each.name);
    }
    const auto read = [=](Reader& reader, const Json& value, void* target) {
        if (!value.isString()) return reader.expected(value, alternatives(words));
        const auto found = std::ranges::find(names, value.text);
        if (found != names.end()) return store(target, choices[found - names.begin()].value);
        const std::string hint = closestName(value.text, names).empty() ? "" : closestHint(value.text, names);
        reader.error(value, fmt::format("{} is not one of {}{}", jsonString(value.text), quoted, hint));
    };
    const auto show = [choices, fetch](const void* value) {
        const auto found = std::ranges::find(choices, fetch(value), &Choice::value);
        return found == choices.end() ? "" : jsonString(found->name);
    };
    return {{alternatives(words), fmt::format(R"({{"enum": [{}]}})", quoted)}, read, show};
}

AnyKind untyped::list(const AnyKind& item, Container container, size_t most, bool orOne) {
    const Schema& inner = item.schema();
    const std::string length = most < longestList ? fmt::format(" of up to {}", most) : "";
    Schema schema{fmt::format("a list{}, each {}", length, inner.summary),
                  fmt::format(R"({{"type": "array", "items": {}, "maxItems": {}}})", inner.json, most), inner.tables};
    if (orOne) schema = anyOf({inner, {fmt::format("a list{} such", length.empty() ? " of" : length), schema.json}});
    return {schema, [item, container, most, orOne](Reader& reader, const Json& value, void* target) {
                if (!value.isArray() && !orOne) return reader.expected(value, "a list");
                if (value.isArray() && !checkLength(reader, value, most)) return;
                const std::span<const Json> items = value.isArray() ? std::span(value.items) : std::span(&value, 1);
                container.reset(target, items.size());
                for (const Json& each : items) item.readInto(reader, each, container.append(target));
            }};
}

AnyKind untyped::named(const AnyKind& entry, Container container, std::string& (*nameOf)(void*), std::string_view noun,
                       size_t most) {
    const Schema& inner = entry.schema();
    const Schema schema{
        fmt::format("{}names, each with {}", most < longestList ? fmt::format("up to {} ", most) : "", inner.summary),
        fmt::format(R"({{"type": "object", "additionalProperties": {}, "maxProperties": {}}})", inner.json, most),
        inner.tables};
    return {schema, [entry, container, nameOf, most, noun = std::string(noun)](Reader& reader, const Json& value,
                                                                               void* target) {
                if (!value.isObject()) return reader.expected(value, "an object that maps names to entries");
                if (!checkLength(reader, value, most)) return;
                container.reset(target, value.items.size());
                for (const Json& member : value.items) {
                    if (member.added) {
                        refuseAddedEntry(reader, value, member, noun);
                        continue;
                    }
                    void* each = container.append(target);
                    nameOf(each) = member.key;
                    entry.readInto(reader, member, each);
                }
            }};
}

AnyKind untyped::optional(const AnyKind& value, void* (*emplace)(void*)) {
    return {value.schema(), [value, emplace](Reader& reader, const Json& written, void* target) {
                value.readInto(reader, written, emplace(target));
            }};
}

}  // namespace wavereel::kinds
