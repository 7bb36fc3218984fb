// The kinds of numbers, vectors and colours that may be animated, and their constant twins.

#include <algorithm>

#include <fmt/format.h>

#include "core/text.hpp"
#include "scene/animation/keys.hpp"
#include "scene/document/override.hpp"
#include "scene/reading/expressions.hpp"
#include "scene/reading/kinds.hpp"
#include "scene/reading/numbers.hpp"
#include "scene/reading/scene_tables.hpp"

namespace wavereel::kinds {
namespace {

/// How a value of one or more numbers is written.
struct Form {
    enum class Style {
        Plain,
        Scale,   ///< One number may stand for all.
        Rgba,    ///< Alpha may be left out, or all may be hexadecimal.
        Switch,  ///< True and false are 1 and 0.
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
    // A string is a colour's digits, or an expression over vectors.
    return fmt::format(R"({{"anyOf": [{}, {}]}})", array,
                       form.style == Form::Style::Scale ? number : R"({"type": "string"})");
}

bool readHexColor(std::string_view text, Parts parts) {
    const std::optional<glm::dvec4> color = text.starts_with('#') ? colorFromHex(text.substr(1)) : std::nullopt;
    for (int part = 0; color && part < 4; ++part) parts[part] = (*color)[part];
    return color.has_value();
}

bool readPart(Reader& reader, const Json& value, Range range, AnimatedNumber& part);

bool fitsForm(size_t size, const Form& form) {
    return size == form.size || (form.style == Form::Style::Rgba && size == 3);
}

std::string wantedFor(const Form& form) {
    if (form.style == Form::Style::Rgba) return "a colour: `#rrggbb`, `#rrggbbaa`, or a list of 3 or 4 numbers";
    return fmt::format("a list of {} numbers", form.size);
}

/// An expression over params that are vectors, worked out number by number. False after a mistake.
bool readVectorExpression(Reader& reader, const Json& text, size_t size, const Form& form, Parts parts) {
    if (!fitsForm(size, form)) {
        reader.error(text, fmt::format("{} has {} numbers, and {} are wanted", toText(text), size,
                                       form.style == Form::Style::Rgba ? "3 or 4" : std::to_string(form.size)));
        return false;
    }
    if (form.style == Form::Style::Rgba) parts[3] = 1;
    for (size_t part = 0; part < size; ++part) {
        const std::optional<AnimatedNumber> number = readVectorPart(reader, text, form.range, part);
        if (!number) return false;
        parts[part] = *number;
    }
    return true;
}

/// Anything but keys for the whole. False after a mistake.
bool readWritten(Reader& reader, const Json& value, const Form& form, Parts parts) {
    const bool isColor = form.style == Form::Style::Rgba;
    if (form.style == Form::Style::Switch && value.isBoolean()) {
        parts[0] = value.boolean ? 1 : 0;
        return true;
    }
    if (form.size > 1 && value.isString() && !trimmed(value.text).starts_with('#')) {
        const ValueShape shape = reader.expressions().shapeOf(value);
        if (shape.isBroken) return false;
        if (shape.size > 1) return readVectorExpression(reader, value, shape.size, form, parts);
    }
    if (form.size == 1 || (form.style == Form::Style::Scale && (value.isNumber() || value.isString()))) {
        const std::optional<AnimatedNumber> number = readNumber(reader, value, form.range);
        if (number) std::ranges::fill(parts, *number);
        return number.has_value();
    }
    if (isColor && value.isString() && readHexColor(trimmed(value.text), parts)) return true;
    if (!value.isArray() || !fitsForm(value.items.size(), form)) {
        const std::string param = value.isString() ? closestName(value.text, reader.namesIn("params")) : "";
        if (param.empty() || param == value.text) {
            reader.expected(value, wantedFor(form));
        } else {
            reader.error(value, fmt::format("no param {}; closest is {}", toText(value), jsonString(param)));
        }
        return false;
    }
    if (isColor) parts[3] = 1;
    bool isValid = true;
    for (size_t part = 0; part < value.items.size(); ++part) {
        isValid = readPart(reader, value.items[part], form.range, parts[part]) && isValid;
    }
    return isValid;
}

void readEase(Reader& reader, const Json& value, Ease& ease) {
    if (value.isString()) {
        if (const std::optional<Ease> named = easeNamed(value.text)) {
            ease = *named;
            return;
        }
        const std::string hint = reader.hint(value.text, easeNames());
        return reader.error(
            value,
            fmt::format(
                "no ease {}{}", toText(value),
                hint.empty() ? R"(; there are "linear", "smooth", "step", and the likes of "in_out_cubic")" : hint));
    }
    if (!value.isArray() || value.items.size() != 4)
        return reader.expected(value, "an ease's name, such as `out_cubic`, or a Bezier's [x1, y1, x2, y2]");
    ease.family = Ease::Family::Bezier;
    for (size_t index = 0; index < 4; ++index) {
        const Range range = index % 2 == 0 ? between(0, 1) : between(-100, 100);
        ease.handles[index] = readConstant(reader, value.items[index], range).value_or(0);
    }
}

const Kind<Ease>& easeKind() {
    static const Kind<Ease> kind = [] {
        std::string names;
        for (const std::string& name : easeNames()) names += (names.empty() ? "" : ", ") + jsonString(name);
        Schema schema = anyOf({{"", fmt::format(R"({{"enum": [{}]}})", names)}, {"", jsonSchemaOf({.size = 4})}});
        schema.summary = "an ease's name, or `[x1, y1, x2, y2]`";
        return Kind<Ease>(schema, readEase);
    }();
    return kind;
}

struct WrittenKeys {
    const Json* keys = nullptr;
    Ease ease;
    Loop loop = Loop::None;
};

const Kind<WrittenKeys>& keysKind() {
    static const Kind<WrittenKeys> kind = [] {
        const Kind<const Json*> pairs(
            {"a list of `[time, value]` or `[time, value, ease]`",
             R"({"type": "array", "minItems": 1, "items": {"type": "array", "minItems": 2, "maxItems": 3}})"},
            [](Reader& reader, const Json& value, const Json*& keys) {
                if (!value.isArray() || value.items.empty()) return reader.expected(value, "a list of [time, value]");
                keys = &value;
            });
        Table<WrittenKeys> rows("keys");
        rows.add("keys", &WrittenKeys::keys, pairs, "In order of time. Two keys at one time make a jump.").required();
        rows.add("ease", &WrittenKeys::ease, easeKind(), "[How it goes](#easing) from each key to the next.")
            .byDefault("`\"linear\"`");
        rows.add("loop", &WrittenKeys::loop,
                 choice<Loop>({{"none", Loop::None}, {"repeat", Loop::Repeat}, {"pingpong", Loop::PingPong}}),
                 "What follows the last key. With `none`, its value holds.");
        return rows.kind();
    }();
    return kind;
}

/// Adds one `[time, value]` or `[time, value, ease]` to the keys of each part. `latest` is the time of the last one
/// that was added, as written. False after a mistake.
bool readKey(Reader& reader, const Json& key, const Form& form, const Json*& latest, std::vector<Keys>& keysByPart) {
    if (!key.isArray() || key.items.size() < 2 || key.items.size() > 3) {
        reader.expected(key, "[time, value] or [time, value, ease]");
        return false;
    }
    const std::optional<double> time = readTime(reader, key.items[0], {});
    std::array<AnimatedNumber, 4> values;
    if (!readWritten(reader, key.items[1], form, std::span(values).first(form.size)) || !time) return false;
    const size_t index = keysByPart[0].times.size();
    if (const std::vector<double>& times = keysByPart[0].times; index > 0 && *time < times.back()) {
        reader.error(key.items[0], fmt::format("keys must be in order of time, but {} follows {}",
                                               describeTime(key.items[0], *time), describeTime(*latest, times.back())));
        return false;
    }
    std::optional<Ease> ease;
    if (key.items.size() == 3 && !easeKind().read(reader, key.items[2], ease.emplace())) return false;
    latest = key.items.data();
    for (size_t part = 0; part < form.size; ++part) {
        keysByPart[part].times.push_back(*time);
        keysByPart[part].values.push_back(values[part]);
        if (ease) keysByPart[part].ownEases.emplace(index, *ease);
    }
    return true;
}

bool readKeys(Reader& reader, const Json& value, const Form& form, Parts parts) {
    WrittenKeys written;
    if (form.style == Form::Style::Switch) written.ease.family = Ease::Family::Step;
    bool isValid = keysKind().read(reader, value, written);
    if (written.keys == nullptr) return false;
    if (const Json& first = written.keys->items.front(); first.isArray() && first.items.size() == 3)
        reader.warning(first.items[2], "has no effect on the first key: an ease shapes the way to its key");
    std::vector<Keys> keysByPart(form.size, {.ease = written.ease, .loop = written.loop, .range = form.range});
    const Json* latest = nullptr;
    for (const Json& key : written.keys->items) isValid = readKey(reader, key, form, latest, keysByPart) && isValid;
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

/// False after a mistake.
bool readParts(Reader& reader, const Json& value, const Form& form, Parts parts) {
    if (!value.isObject()) return readWritten(reader, value, form, parts);
    if (!setsSingleParts(value, form)) return readKeys(reader, value, form, parts);
    bool isValid = true;
    for (const Json& member : value.items) {
        const std::optional<size_t> part = numberFrom<size_t>(member.key);
        isValid =
            (part ? readPart(reader, member, form.range, parts[*part]) : readWritten(reader, member, form, parts)) &&
            isValid;
    }
    return isValid;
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

Kind<AnimatedNumber> animatedSwitch() {
    const Form form{.style = Form::Style::Switch};
    return {anyOf({boolean().schema(), animatedSchema(form)}),
            [form](Reader& reader, const Json& value, AnimatedNumber& number) {
                readParts(reader, value, form, {&number, 1});
            }};
}

std::vector<AnimatedNumber> readAnimatedParts(Reader& reader, const Json& value, size_t size, bool isColor) {
    if (size == 0 || size > 4 || (size == 1 && value.isArray())) {
        reader.expected(value, "a number, a colour, or a list of 2 to 4 numbers");
        return {};
    }
    const Form form = isColor ? Form{.size = 4, .style = Form::Style::Rgba} : Form{.size = size};
    std::vector<AnimatedNumber> parts(form.size);
    if (!readParts(reader, value, form, parts)) return {};
    // An override may have given a colour an alpha.
    if (isColor && parts[3].isConstant() && parts[3].exact({}) == 1) parts.resize(size);
    return parts;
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
