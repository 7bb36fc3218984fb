#include "scene/reading/expressions.hpp"

#include <cmath>
#include <numbers>

#include <fmt/format.h>

#include "scene/animation/expression_parser.hpp"
#include "scene/animation/program.hpp"
#include "scene/description/scene.hpp"
#include "scene/document/scene_limits.hpp"
#include "scene/reading/kinds.hpp"

namespace wavereel {
namespace {

std::string quoteExpression(const std::string& text) {
    constexpr size_t longest = 120;
    return jsonString(text.size() <= longest ? text : text.substr(0, longest) + "...");
}

}  // namespace

std::optional<AnimatedNumber> Expressions::compile(const Json& text, Range range) {
    const auto known = programs_.find(text.text);
    const bool isNew = known == programs_.end();
    std::shared_ptr<const Program> program;
    try {
        program = isNew ? build(text.text) : known->second;
    } catch (const InputError& failure) {
        reader_.error(text, fmt::format("in {}: {}", quoteExpression(text.text), failure.diagnostics()[0].message));
    }
    if (!program) return std::nullopt;
    programs_.emplace(text.text, program);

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

std::shared_ptr<const Program> Expressions::build(const std::string& text) {
    auto program = std::make_shared<Program>();
    for (const Term& term : parseExpression(text)) {
        if (term.operation != nullptr) {
            program->pushOperation(*term.operation);
        } else if (term.name == "t") {
            program->pushTime();
        } else if (term.name == "i") {
            program->pushCopy();
        } else {
            const std::optional<AnimatedNumber> value = term.name.empty() ? term.number : valueOf(term.name);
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

std::optional<AnimatedNumber> Expressions::valueOf(const std::string& name) {
    if (name == "pi") return std::numbers::pi;
    const Json* definition = nullptr;
    if (const int index = reader_.indexOf("params", name); index >= 0) {
        definition = &reader_.document().find("params")->items[index];
    } else if (name == "duration") {
        const Json* output = reader_.document().find("output");
        definition = output != nullptr ? output->find("duration") : nullptr;
        if (definition == nullptr) return Output().duration;
    } else {
        const std::span<const std::string> params = reader_.namesIn("params");
        std::vector<std::string> names{"t", "i", "pi", "duration"};
        names.insert(names.begin(), params.begin(), params.end());
        throw InputError(fmt::format("unknown name {}{}", jsonString(name), reader_.hint(name, names)));
    }

    const auto known = definitions_.find(definition);
    if (known != definitions_.end() && known->second.isBeingRead) {
        throw InputError(fmt::format("{} depends on itself", jsonString(name)));
    }
    if (depth_ >= limits::nesting) {
        throw InputError(fmt::format("params lead on to later ones more than {} deep", limits::nesting));
    }
    return param(*definition);
}

std::optional<AnimatedNumber> Expressions::param(const Json& definition) {
    static const Kind<AnimatedNumber> kind = kinds::animatedNumber();
    const auto [place, isNew] = definitions_.try_emplace(&definition);
    Definition& entry = place->second;
    if (isNew) {
        ++depth_;
        AnimatedNumber value = std::nan("");  // Stays so if a param that it uses has a mistake.
        const bool isValid = kind.read(reader_, definition, value);
        if (isValid && !(value.isConstant() && std::isnan(value.exact({})))) entry.value = value;
        entry.isBeingRead = false;
        --depth_;
    }
    return entry.value;
}

}  // namespace wavereel
