// The kinds of numbers, vectors and colours that may be animated, and their constant twins.

#include <algorithm>

#include <fmt/format.h>

#include "core/text.hpp"
#include "scene/animation/keys.hpp"
#include "scene/document/override.hpp"
#include "scene/reading/kinds.hpp"
#include "scene/reading/numbers.hpp"

namespace wavereel::kinds {
namespace {

/// How a value of one or more numbers is written.
struct Form {
    enum class Style {
        Plain,
        Scale,  ///< One number may stand for all.
        Rgba,   ///< Alpha may be left out, or all may be hexadecimal.
    };

    size_t size = 1;
    Range range;
    Style style = Style::Plain;
};

using Parts = std::span<AnimatedNumber>;

std::string summaryOf(const Form& form) {
    if (form.style == Form::Style::Rgba) return "a colour";
    if (form.size == 1) return "a number" + describeRange(form.range);
    return fmt::format("{}{} numbers{}", form.style == Form::Style::Scale ? "1 or " : "", form.size,
                       describeRange(form.range));
}

std::string jsonSchemaOf(const Form& form) {
    std::string number = numberSchema(form.range);
    if (form.size == 1) return number;
    std::string array = fmt::format(R"({{"type": "array", "items": {}, "minItems": {}, "maxItems": {}}})", number,
                                    form.style == Form::Style::Rgba ? 3 : form.size, form.size);
    if (form.style == Form::Style::Plain) return array;
    constexpr std::string_view hex = R"({"type": "string", "pattern": "^#([0-9a-fA-F]{3,4}){1,2}$"})";
    return fmt::format(R"({{"anyOf": [{}, {}]}})", array, form.style == Form::Style::Rgba ? hex : number);
}

/// "#rrggbb", "#rrggbbaa", or either with one digit a channel.
bool readHexColor(std::string_view text, Parts parts) {
    if (!text.starts_with('#')) return false;
    text.remove_prefix(1);
    const size_t digits = text.size() > 4 ? 2 : 1;
    if (text.size() != 3 * digits && text.size() != 4 * digits) return false;
    parts[3] = 1;
    for (size_t part = 0; part * digits < text.size(); ++part) {
        const std::optional<unsigned> level = numberFrom<unsigned>(text.substr(part * digits, digits), 16);
        if (!level) return false;
        parts[part] = *level / (digits == 2 ? 255.0 : 15.0);
    }
    return true;
}

bool readPart(Reader& reader, const Json& value, Range range, AnimatedNumber& part);

/// Anything but keys for the whole. False after a mistake.
bool readWritten(Reader& reader, const Json& value, const Form& form, Parts parts) {
    const bool isColor = form.style == Form::Style::Rgba;
    if (form.size == 1 || (form.style == Form::Style::Scale && (value.isNumber() || value.isString()))) {
        const std::optional<AnimatedNumber> number = readNumber(reader, value, form.range);
        if (number) std::ranges::fill(parts, *number);
        return number.has_value();
    }
    if (isColor && value.isString() && readHexColor(trimmed(value.text), parts)) return true;
    if (!value.isArray() || (value.items.size() != form.size && !(isColor && value.items.size() == 3))) {
        reader.expected(value, isColor ? "a colour: `#rrggbb`, `#rrggbbaa`, or a list of 3 or 4 numbers"
                                       : fmt::format("a list of {} numbers", form.size));
        return false;
    }
    if (isColor) parts[3] = 1;
    bool isValid = true;
    for (size_t part = 0; part < value.items.size(); ++part) {
        isValid = readPart(reader, value.items[part], form.range, parts[part]) && isValid;
    }
    return isValid;
}

struct WrittenKeys {
    const Json* keys = nullptr;
    Ease ease = Ease::Linear;
    Loop loop = Loop::None;
};

const Kind<WrittenKeys>& keysKind() {
    static const Kind<WrittenKeys> kind = [] {
        const Kind<const Json*> pairs(
            {"a list of `[time, value]`",
             R"({"type": "array", "minItems": 1, "items": {"type": "array", "minItems": 2, "maxItems": 2}})"},
            [](Reader& reader, const Json& value, const Json*& keys) {
                if (!value.isArray() || value.items.empty()) return reader.expected(value, "a list of [time, value]");
                keys = &value;
            });
        Table<WrittenKeys> rows("keys");
        rows.add("keys", &WrittenKeys::keys, pairs, "In order of time. Two keys at one time make a jump.").required();
        rows.add("ease", &WrittenKeys::ease,
                 choice<Ease>({{"linear", Ease::Linear}, {"smooth", Ease::Smooth}, {"step", Ease::Step}}),
                 "`smooth` is smoothstep between neighbouring keys; `step` holds each until the next.");
        rows.add("loop", &WrittenKeys::loop,
                 choice<Loop>({{"none", Loop::None}, {"repeat", Loop::Repeat}, {"pingpong", Loop::PingPong}}),
                 "What follows the last key. With `none`, its value holds.");
        return rows.kind();
    }();
    return kind;
}

/// Adds one `[time, value]` to the keys of each part. False after a mistake.
bool readKey(Reader& reader, const Json& key, const Form& form, std::vector<Keys>& keysByPart) {
    if (!key.isArray() || key.items.size() != 2) {
        reader.expected(key, "[time, value]");
        return false;
    }
    const std::optional<double> time = readConstant(reader, key.items[0], {});
    std::array<AnimatedNumber, 4> values;
    if (!readWritten(reader, key.items[1], form, std::span(values).first(form.size)) || !time) return false;
    if (const std::vector<double>& times = keysByPart[0].times; !times.empty() && *time < times.back()) {
        reader.error(key.items[0],
                     fmt::format("keys must be in order of time, but {} follows {}", *time, times.back()));
        return false;
    }
    for (size_t part = 0; part < form.size; ++part) {
        keysByPart[part].times.push_back(*time);
        keysByPart[part].values.push_back(values[part]);
    }
    return true;
}

bool readKeys(Reader& reader, const Json& value, const Form& form, Parts parts) {
    WrittenKeys written;
    bool isValid = keysKind().read(reader, value, written);
    if (written.keys == nullptr) return false;
    std::vector<Keys> keysByPart(form.size, {.ease = written.ease, .loop = written.loop});
    for (const Json& key : written.keys->items) isValid = readKey(reader, key, form, keysByPart) && isValid;
    for (size_t part = 0; isValid && part < form.size; ++part) parts[part] = animate(std::move(keysByPart[part]));
    return isValid;
}

bool readPart(Reader& reader, const Json& value, Range range, AnimatedNumber& part) {
    const Form form{.range = range};
    return value.isObject() ? readKeys(reader, value, form, {&part, 1}) : readWritten(reader, value, form, {&part, 1});
}

/// Whether overrides have set single parts, as `position.1=2` does, of a value that is not written as a list.
bool setsSingleParts(const Json& value, const Form& form) {
    const auto isPart = [&](const Json& member) {
        return isFormerValue(member) ||
               (member.added && numberFrom<size_t>(member.key).value_or(form.size) < form.size);
    };
    return form.size > 1 && !value.items.empty() && std::ranges::all_of(value.items, isPart);
}

void readParts(Reader& reader, const Json& value, const Form& form, Parts parts) {
    if (!value.isObject()) {
        readWritten(reader, value, form, parts);
    } else if (!setsSingleParts(value, form)) {
        readKeys(reader, value, form, parts);
    } else {
        for (const Json& member : value.items) {
            if (const std::optional<size_t> part = numberFrom<size_t>(member.key)) {
                readPart(reader, member, form.range, parts[*part]);
            } else {
                readWritten(reader, member, form, parts);
            }
        }
    }
}

std::string showParts(const Form& form, std::span<const AnimatedNumber> parts) {
    if (!std::ranges::all_of(parts, &AnimatedNumber::isConstant)) return "";
    const auto equalsFirst = [&](const AnimatedNumber& part) { return part.at({}) == parts[0].at({}); };
    if (form.size == 1 || (form.style == Form::Style::Scale && std::ranges::all_of(parts, equalsFirst))) {
        return fmt::format("{}", parts[0].at({}));
    }
    if (form.style == Form::Style::Rgba && parts[3].at({}) == 1) parts = parts.first(3);
    std::string text;
    for (const AnimatedNumber& part : parts) text += fmt::format("{}{}", text.empty() ? "[" : ", ", part.at({}));
    return text + ']';
}

Schema animatedSchema(const Form& form) {
    const Schema& keys = keysKind().schema();
    const Schema written{"", jsonSchemaOf(form)};
    // Each number in a list may have keys of its own.
    const Schema mixed{"", fmt::format(R"({{"type": "array", "contains": {}, "maxItems": {}}})", keys.json, form.size)};
    Schema schema = form.size == 1 ? anyOf({written, keys}) : anyOf({written, keys, mixed});
    schema.summary = summaryOf(form) + " ~";
    return schema;
}

template <int Size>
Kind<AnimatedVector<Size>> animatedVector(Range range, Form::Style style = Form::Style::Plain) {
    const Form form{Size, range, style};
    return {animatedSchema(form),
            [form](Reader& reader, const Json& value, AnimatedVector<Size>& vector) {
                readParts(reader, value, form, vector.parts);
            },
            [form](const AnimatedVector<Size>& vector) { return showParts(form, vector.parts); }};
}

template <int Size>
Kind<glm::vec<Size, float>> constantVector(Range range, Form::Style style = Form::Style::Plain) {
    const Form form{Size, range, style};
    return {{summaryOf(form), jsonSchemaOf(form)},
            [form](Reader& reader, const Json& value, glm::vec<Size, float>& target) {
                AnimatedVector<Size> vector(target);
                readParts(reader, value, form, vector.parts);
                if (vector.usesTime() || vector.usesCopy()) return reader.error(value, "cannot be animated");
                target = vector.at({});
            },
            [form](const glm::vec<Size, float>& value) { return showParts(form, AnimatedVector<Size>(value).parts); }};
}

}  // namespace

Kind<AnimatedNumber> animatedNumber(Range range) {
    const Form form{.range = range};
    return {
        animatedSchema(form),
        [range](Reader& reader, const Json& value, AnimatedNumber& number) { readPart(reader, value, range, number); },
        [form](const AnimatedNumber& number) { return showParts(form, {&number, 1}); }};
}

Kind<AnimatedVec2> animatedVec2(Range range) {
    return animatedVector<2>(range);
}

Kind<AnimatedVec3> animatedVec3(Range range) {
    return animatedVector<3>(range);
}

Kind<AnimatedVec4> animatedVec4(Range range) {
    return animatedVector<4>(range);
}

Kind<AnimatedVec2> animatedScale2() {
    return animatedVector<2>({}, Form::Style::Scale);
}

Kind<AnimatedVec3> animatedScale3() {
    return animatedVector<3>({}, Form::Style::Scale);
}

Kind<AnimatedColor> animatedColor(Range range) {
    return animatedVector<4>(range, Form::Style::Rgba);
}

Kind<glm::vec2> vec2(Range range) {
    return constantVector<2>(range);
}

Kind<glm::vec3> vec3(Range range) {
    return constantVector<3>(range);
}

Kind<Color> color() {
    return constantVector<4>(between(0, 1), Form::Style::Rgba);
}

}  // namespace wavereel::kinds
