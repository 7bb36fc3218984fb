#pragma once

#include <cstdint>
#include <filesystem>
#include <initializer_list>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "assets/image/texture.hpp"
#include "core/color.hpp"
#include "core/image.hpp"
#include "core/rational.hpp"
#include "scene/animation/animated.hpp"
#include "scene/animation/range.hpp"
#include "scene/reading/table.hpp"

/// The kinds of value that tables are made of. A number that cannot change over time may still be written as an
/// expression over constant `params`.
namespace wavereel::kinds {

Kind<bool> boolean();
Kind<double> number(Range range = {});
Kind<float> floatNumber(Range range = {});
Kind<int> integer(int low, int high);
Kind<int64_t> longInteger(int64_t low, int64_t high);
Kind<glm::vec2> vec2(Range range = {});
Kind<glm::vec3> vec3(Range range = {});
Kind<Color> color();
Kind<std::string> text();

/// `[width, height]`, within the limits on pictures.
Kind<Size> pictureSize();

/// A number or a ratio such as "30000/1001"; 23.976, 29.97 and 59.94 mean the 1001 ratios.
Kind<Rational> frameRate();

/// A path, made relative to the working folder. The file is not opened.
Kind<std::filesystem::path> file();

/// An image file, loaded.
Kind<std::shared_ptr<const Texture>> texture();

/// The name of an entry in a top-level map, read as its index: `reference("objects", "object")`.
Kind<int> reference(std::string_view section, std::string_view noun);

/// A number, an expression or keys. A written number outside the range is an error; an expression is held inside it.
Kind<AnimatedNumber> animatedNumber(Range range = {});
Kind<AnimatedVec2> animatedVec2(Range range = {});
Kind<AnimatedVec3> animatedVec3(Range range = {});
Kind<AnimatedVec4> animatedVec4(Range range = {});

/// As `animatedNumber`, with true for 1 and false for 0. Its keys step, unless they say otherwise.
Kind<AnimatedNumber> animatedSwitch();

/// A number, a vector or a colour of `size` numbers, without bounds. Empty after a mistake.
std::vector<AnimatedNumber> readAnimatedParts(Reader& reader, const Json& value, size_t size, bool isColor);

/// These also take one number for every part.
Kind<AnimatedVec2> animatedScale2();
Kind<AnimatedVec3> animatedScale3();

/// `range` is that of red, green and blue.
Kind<AnimatedColor> animatedColor(Range range = between(0, 1));

namespace untyped {

struct Choice {
    const char* name;
    int value;
};

/// What the containers below need to know of a `std::vector<T>` or `std::optional<T>`.
struct Container {
    void* (*append)(void* container);
    void (*reset)(void* container, size_t capacity);
};

AnyKind choice(const std::vector<Choice>& choices, void (*store)(void*, int), int (*fetch)(const void*));
AnyKind list(const AnyKind& item, Container container, size_t most, bool orOne);
AnyKind named(const AnyKind& entry, Container container, std::string& (*nameOf)(void*), std::string_view noun,
              size_t most);
AnyKind optional(const AnyKind& value, void* (*emplace)(void*));

template <class T>
constexpr Container vectorOf{
    [](void* items) -> void* { return &static_cast<std::vector<T>*>(items)->emplace_back(); },
    [](void* items, size_t capacity) {
        static_cast<std::vector<T>*>(items)->clear();
        static_cast<std::vector<T>*>(items)->reserve(capacity);
    },
};

}  // namespace untyped

/// One of some words: `choice<Cull>({{"back", Cull::Back}, {"none", Cull::None}})`.
template <class Enum>
Kind<Enum> choice(std::initializer_list<std::pair<const char*, Enum>> words) {
    std::vector<untyped::Choice> choices;
    for (const auto& [name, value] : words) choices.push_back({name, static_cast<int>(value)});
    return Kind<Enum>(untyped::choice(
        choices, [](void* target, int value) { *static_cast<Enum*>(target) = static_cast<Enum>(value); },
        [](const void* value) { return static_cast<int>(*static_cast<const Enum*>(value)); }));
}

constexpr size_t longestList = 1'000'000;

/// Element n of the JSON array is element n of the vector, read well or not.
template <class T>
Kind<std::vector<T>> list(const Kind<T>& item, size_t most = longestList) {
    return Kind<std::vector<T>>(untyped::list(item, untyped::vectorOf<T>, most, false));
}

/// As `list`; a value that is no array is a list of one.
template <class T>
Kind<std::vector<T>> oneOrList(const Kind<T>& item, size_t most = longestList) {
    return Kind<std::vector<T>>(untyped::list(item, untyped::vectorOf<T>, most, true));
}

/// A map from names to entries, in the order written. `T::name` is set before the entry is read. An override may
/// change an entry but not add one.
template <class T>
Kind<std::vector<T>> named(const Kind<T>& entry, std::string_view noun, size_t most = longestList) {
    const auto nameOf = [](void* each) -> std::string& { return static_cast<T*>(each)->name; };
    return Kind<std::vector<T>>(untyped::named(entry, untyped::vectorOf<T>, nameOf, noun, most));
}

/// Tells a key that is given from one that is not.
template <class T>
Kind<std::optional<T>> optional(const Kind<T>& value) {
    const auto emplace = [](void* target) -> void* { return &static_cast<std::optional<T>*>(target)->emplace(); };
    return Kind<std::optional<T>>(untyped::optional(value, emplace));
}

/// Reads with `kind`, and gives a value without mistakes to `take(const T&, Target&)`.
template <class Target, class T, class Take>
Kind<Target> converted(const Kind<T>& kind, Take take) {
    return {kind.schema(), [kind, take](Reader& reader, const Json& value, Target& target) {
                if (T written{}; kind.read(reader, value, written)) take(written, target);
            }};
}

/// Checks a key whose value its owner does not keep.
template <class Owner, class T>
Kind<Owner> checkOnly(const Kind<T>& kind) {
    return converted<Owner>(kind, [](const T& /*value*/, Owner& /*owner*/) {});
}

/// Describes a key that is read elsewhere, such as in a `finish` step.
template <class Owner>
Kind<Owner> readLater(const Schema& schema) {
    return {schema, [](Reader& /*reader*/, const Json& /*value*/, Owner& /*owner*/) {}};
}

/// For a kind of one's own that reads with one of several others.
Schema anyOf(const std::vector<Schema>& schemas);

}  // namespace wavereel::kinds
