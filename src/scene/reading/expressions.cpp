#include "scene/reading/expressions.hpp"

#include <algorithm>
#include <cmath>
#include <numbers>
#include <utility>

#include <fmt/format.h>

#include "core/text.hpp"
#include "scene/animation/expression_parser.hpp"
#include "scene/animation/program.hpp"
#include "scene/description/scene.hpp"
#include "scene/document/scene_limits.hpp"
#include "scene/reading/kinds.hpp"
#include "scene/reading/markers.hpp"

namespace wavereel {
namespace {

std::string quoteExpression(const std::string& text) {
    constexpr size_t longest = 120;
    return jsonString(text.size() <= longest ? text : text.substr(0, longest) + "...");
}

/// One of a param's numbers: the one that `member`, such as "x", names, or else the `part` of a vector.
AnimatedNumber numberOfParam(std::string_view name, const ParamValue& param, std::optional<std::string_view> member,
                             std::optional<size_t> part) {
    const size_t size = param.parts.size();
    if (size == 1) {
        if (member) throw InputError(fmt::format("{} is one number, and has no parts", jsonString(name)));
        return param.parts[0];
    }
    if (member) {
        const size_t place = member->size() == 1 ? std::string_view("xyzwrgba").find(*member) : std::string_view::npos;
        if (place == std::string_view::npos)
            throw InputError(fmt::format("{} has no part {}; parts are x, y, z, w or r, g, b, a", jsonString(name),
                                         jsonString(*member)));
        part = place % 4;
    }
    if (!part) {
        throw InputError(fmt::format(R"({} has {} numbers where one is wanted; name one, such as "{}.{}")",
                                     jsonString(name), size, name, param.isColor ? 'r' : 'x'));
    }
    if (*part < size) return param.parts[*part];
    if (param.isColor) return 1;  // Its alpha.
    throw InputError(fmt::format("{} has only {} numbers", jsonString(name), size));
}

void widenShape(ValueShape& shape, const ValueShape& other) {
    shape = {std::max(shape.size, other.size), shape.isColor || other.isColor, shape.isBroken || other.isBroken};
}

}  // namespace

std::string faultOfName(std::string_view name) {
    if (isAmong(name, "t i pi")) return fmt::format("{} already has a meaning in expressions", jsonString(name));
    if (!name.empty() && !isDigit(name[0]) && std::ranges::all_of(name, isWordCharacter)) return "";
    return fmt::format("an expression could not name {}; use letters from a to z, _, and digits after the first",
                       jsonString(name));
}

std::optional<AnimatedNumber> Expressions::compile(const Json& text, Range range, std::optional<size_t> part) {
    const std::string key = fmt::format("{} {}", part ? *part + 1 : 0, text.text);
    const auto known = programs_.find(key);
    const bool isNew = known == programs_.end();
    std::shared_ptr<const Program> program;
    try {
        program = isNew ? build(text.text, part) : known->second;
    } catch (const InputError& failure) {
        reader_.error(text, fmt::format("in {}: {}", quoteExpression(text.text), failure.diagnostics()[0].message));
    }
    if (!program) return std::nullopt;
    programs_.emplace(key, program);

    if (const AnimatedNumber* only = program->onlyValue(); only != nullptr && only->isConstant()) {
        if (std::isfinite(only->exact({}))) return *only;
        reader_.error(text, quoteExpression(text.text) + " is not a finite number");
        return std::nullopt;
    }
    AnimatedNumber number = animate(std::move(program), range, {text.location(), quoteExpression(text.text)});
    if (isNew && number.usesTime()) animated_.push_back(number);
    if (number.usesCopy()) ++usesOfCopy_;
    return number;
}

std::shared_ptr<const Program> Expressions::compileFunction(const Json& value, std::string_view variable) {
    const std::string text = value.isString() ? value.text : toText(value);
    try {
        std::shared_ptr<const Program> program = build(text, {}, variable);
        if (program && program->traits().usesCopy) throw InputError("a curve has no copies, and so no i");
        return program;
    } catch (const InputError& failure) {
        reader_.error(value, fmt::format("in {}, a function of {}: {}", quoteExpression(text), variable,
                                         failure.diagnostics()[0].message));
        return nullptr;
    }
}

std::shared_ptr<const Program> Expressions::build(const std::string& text, std::optional<size_t> part,
                                                  std::string_view variable) {
    auto program = std::make_shared<Program>();
    for (const Term& term : parseExpression(text)) {
        if (term.operation != nullptr) {
            program->pushOperation(*term.operation);
        } else if (!variable.empty() && term.name == variable) {
            program->pushVariable();
        } else if (term.name == "t") {
            program->pushTime();
        } else if (term.name == "i") {
            program->pushCopy();
        } else {
            const std::optional<AnimatedNumber> value = term.name.empty() ? term.number : valueOf(term.name, part);
            if (!value) return nullptr;
            program->pushValue(*value);
        }
        if (program->traits().cost > limits::expressionCost) {
            throw InputError(fmt::format("with the params that it uses, it passes the limit of {} operations",
                                         limits::expressionCost));
        }
    }
    return program;
}

const Json* Expressions::definitionOf(std::string_view name) {
    const Json& document = reader_.document();
    if (const int index = reader_.indexOf("params", name); index >= 0) return &document.find("params")->items[index];
    const Json* output = name == "duration" ? document.find("output") : nullptr;
    return output != nullptr ? output->find("duration") : nullptr;
}

bool Expressions::isBeingRead(const Json& definition) const {
    const auto known = definitions_.find(&definition);
    return known != definitions_.end() && known->second.isBeingRead;
}

std::optional<AnimatedNumber> Expressions::valueOf(const std::string& name, std::optional<size_t> part) {
    if (name == "pi") return std::numbers::pi;
    const size_t dot = name.find('.');
    const std::string whole = name.substr(0, dot);
    std::optional<std::string_view> member;
    if (dot != std::string::npos) member = std::string_view(name).substr(dot + 1);

    if (const Json* definition = definitionOf(whole)) {
        if (isBeingRead(*definition)) throw InputError(fmt::format("{} depends on itself", jsonString(whole)));
        if (depth_ >= limits::nesting) {
            throw InputError(fmt::format("params lead on to later ones more than {} deep", limits::nesting));
        }
        const ParamValue* value = param(*definition);
        return value != nullptr ? std::optional(numberOfParam(whole, *value, member, part)) : std::nullopt;
    }
    if (name == "duration") return Output().duration.forTiming();
    if (reader_.markers().has(whole)) return valueOfMarker(whole, member);
    if (name == "aspect") return frameAspect();
    if (reader_.markers().lacksCues()) return std::nullopt;

    const std::span<const std::string> params = reader_.namesIn("params");
    std::vector<std::string> names = reader_.markers().names();
    names.insert(names.begin(), params.begin(), params.end());
    names.insert(names.end(), {"t", "i", "pi", "duration", "aspect"});
    throw InputError(fmt::format("unknown name {}{}", jsonString(name), reader_.hint(whole, names)));
}

std::optional<AnimatedNumber> Expressions::valueOfMarker(std::string_view name,
                                                         std::optional<std::string_view> member) {
    const Marker* marker = reader_.markers().find(name);
    if (marker == nullptr) return std::nullopt;
    if (!member) return marker->time;
    if (*member == "end") return marker->end;
    throw InputError(fmt::format(R"(a marker has no {}, only an "end")", jsonString(*member)));
}

double Expressions::frameAspect() {
    if (std::exchange(readsSize_, true)) throw InputError(R"(the frame's size cannot depend on "aspect")");
    Size size = Output().size;
    const Json* output = reader_.document().find("output");
    if (const Json* given = output ? output->find("size") : nullptr) kinds::pictureSize().read(reader_, *given, size);
    readsSize_ = false;
    usesAspect_ = true;
    return static_cast<double>(size.width) / size.height;
}

ValueShape Expressions::shapeOf(const Json& value) {
    if (value.isArray()) return {value.items.size()};
    if (const std::string_view text = trimmed(value.text); text.starts_with('#'))
        return {text.size() == 5 || text.size() == 9 ? size_t{4} : size_t{3}, true};
    if (value.isString()) return shapeOfExpression(value.text);
    if (!value.items.empty() && isFormerValue(value.items.front())) return shapeOf(value.items.front());
    ValueShape shape;
    const Json* keys = value.find("keys");
    if (keys == nullptr) return shape;
    for (const Json& key : keys->items) {
        if (key.isArray() && key.items.size() >= 2) widenShape(shape, shapeOf(key.items[1]));
    }
    return shape;
}

ValueShape Expressions::shapeOfExpression(const std::string& text) {
    std::vector<Term> terms;
    try {
        terms = parseExpression(text);
    } catch (const InputError&) {
        return {};
    }
    ValueShape shape;
    for (const Term& term : terms) {
        const Json* definition = term.name.empty() ? nullptr : definitionOf(term.name);
        if (definition == nullptr || isBeingRead(*definition) || depth_ >= limits::nesting) continue;
        const ParamValue* value = param(*definition);
        widenShape(shape,
                   value != nullptr ? ValueShape{value->parts.size(), value->isColor} : ValueShape{.isBroken = true});
    }
    return shape;
}

const ParamValue* Expressions::param(const Json& definition) {
    const auto [place, isNew] = definitions_.try_emplace(&definition);
    Definition& entry = place->second;
    if (isNew) {
        ++depth_;
        const ValueShape shape = shapeOf(definition);
        std::vector<AnimatedNumber> parts = kinds::readAnimatedParts(reader_, definition, shape.size, shape.isColor);
        if (!parts.empty()) entry.value = ParamValue{std::move(parts), shape.isColor};
        entry.isBeingRead = false;
        --depth_;
    }
    return entry.value ? &*entry.value : nullptr;
}

}  // namespace wavereel
