#include "scene/document/override.hpp"

#include <algorithm>
#include <utility>
#include <vector>

#include <fmt/format.h>

#include "core/limits.hpp"
#include "core/text.hpp"

namespace wavereel {
namespace {

/// Takes `["name"]`, `['name']` or `[0]` off the front of `path`.
std::string takeBracketedStep(std::string_view& path) {
    const char quote = path.size() > 1 && (path[1] == '"' || path[1] == '\'') ? path[1] : '\0';
    std::string step;
    size_t at = quote == '\0' ? 1 : 2;
    for (; at < path.size() && path[at] != (quote == '\0' ? ']' : quote); ++at) {
        if (path[at] == '\\' && at + 1 < path.size()) ++at;
        step += path[at];
    }
    if (quote != '\0') ++at;
    if (at >= path.size() || path[at] != ']') throw InputError("a bracket or a quote in the path is not closed");
    path.remove_prefix(at + 1);
    return step;
}

/// Takes steps off the front of `path`, up to its end or an equals sign.
std::vector<std::string> takeSteps(std::string_view& path) {
    std::vector<std::string> steps;
    do {
        if (path.starts_with('[')) {
            steps.push_back(takeBracketedStep(path));
        } else {
            if (!steps.empty() && path.starts_with('.')) path.remove_prefix(1);
            const std::string_view name = path.substr(0, path.find_first_of(".[="));
            steps.emplace_back(trimmed(name));
            path.remove_prefix(name.size());
        }
        if (steps.back().empty()) throw InputError("a name is missing from the path");
    } while (!path.empty() && path[0] != '=');
    if (steps.size() > limits::nesting) {
        throw InputError(fmt::format("the path has more than {} steps, which is the limit", limits::nesting));
    }
    return steps;
}

std::vector<std::string> stepsOf(std::string_view path) {
    std::vector<std::string> steps = takeSteps(path);
    if (!path.empty()) throw InputError(R"(a name that holds "=" is written ["a=b"])");
    return steps;
}

void markOverridden(Json& value) {
    value.overridden = true;
    for (Json& item : value.items) markOverridden(item);
}

/// `blank` is the empty object that stands where a member is missing.
Json& stepInto(Json& parent, const std::string& step, const Json& blank) {
    if (parent.isArray()) {
        const std::optional<size_t> index = numberFrom<size_t>(step);
        if (index && *index < parent.items.size()) return parent.items[*index];
        throw InputError(fmt::format("{} is no place in this list of {}, which counts from 0", jsonString(step),
                                     parent.items.size()));
    }
    if (!parent.isObject()) {
        Json former = parent;
        former.key.clear();
        former.added = true;
        parent.type = Json::Type::Object;
        parent.items.push_back(std::move(former));
    }
    if (Json* member = parent.find(step)) return *member;
    parent.items.push_back(blank);
    parent.items.back().key = step;
    return parent.items.back();
}

void removeAt(Json& document, const std::vector<std::string>& steps) {
    Json* parent = nullptr;
    Json* target = &document;
    for (const std::string& step : steps) {
        if (!target->isArray() && target->find(step) == nullptr) {
            std::vector<std::string> keys;
            keys.reserve(target->items.size());
            for (const Json& member : target->items) keys.push_back(member.key);
            throw InputError(fmt::format("there is no {} to remove{}", jsonString(step), closestHint(step, keys)));
        }
        parent = std::exchange(target, &stepInto(*target, step, {}));
    }
    parent->items.erase(parent->items.begin() + (target - parent->items.data()));
}

}  // namespace

Override makeOverride(std::string path, std::string_view value, std::string option) {
    const JsonSource source{.name = std::move(option), .hasLines = false};
    Diagnostics duplicates;
    Json parsed;
    try {
        parsed = parseJson(value, source, duplicates);
    } catch (const InputError&) {
        parsed = {.type = Json::Type::String, .text = std::string(value)};
        parsed.source = std::make_shared<JsonSource>(source);
    }
    duplicates.throwIfErrors();
    return {std::move(path), std::move(parsed)};
}

Override parseOverride(std::string_view assignment) {
    std::string option = "--set " + std::string(assignment);
    std::string_view rest = assignment;
    try {
        takeSteps(rest);
    } catch (const InputError& failure) {
        throw InputError({option}, failure.diagnostics().front().message);
    }
    if (rest.empty()) throw InputError({option}, "write PATH=VALUE, as in materials.water.waves.0.amplitude=0.3");
    const std::string_view path = assignment.substr(0, assignment.size() - rest.size());
    return makeOverride(std::string(trimmed(path)), rest.substr(1), std::move(option));
}

void applyOverride(Json& document, const Override& change, Diagnostics& diagnostics) {
    Json blank{.type = Json::Type::Object, .added = true, .overridden = true, .source = change.value.source};
    blank.position = change.value.position;
    blank.keyPosition = change.value.keyPosition;
    try {
        if (change.value.isNull()) return removeAt(document, stepsOf(change.path));
        Json* target = &document;
        for (const std::string& step : stepsOf(change.path)) target = &stepInto(*target, step, blank);
        Json value = change.value;
        markOverridden(value);
        value.key = std::move(target->key);
        value.added = target->added;
        *target = std::move(value);
    } catch (const InputError& failure) {
        diagnostics.add(failure, change.value.keyLocation());
    }
}

bool lacksNamedEntry(const Json& document, std::string_view path) {
    try {
        const std::vector<std::string> steps = stepsOf(path);
        if (steps.size() < 2 || std::ranges::count(mapsOfNames, steps[0]) == 0) return false;
        const Json* map = document.find(steps[0]);
        return map == nullptr || map->find(steps[1]) == nullptr;
    } catch (const InputError&) {
        return false;  // `applyOverride` reports it.
    }
}

const Json* findAtPath(const Json& document, std::string_view path) {
    const Json* value = &document;
    for (const std::string& step : stepsOf(path)) {
        const std::optional<size_t> index = value->isArray() ? numberFrom<size_t>(step) : std::nullopt;
        value = index && *index < value->items.size() ? &value->items[*index] : value->find(step);
        if (value == nullptr) break;
    }
    return value;
}

}  // namespace wavereel
