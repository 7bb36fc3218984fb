#include "shaderlab/hlsl/call.hpp"

#include <algorithm>

#include <fmt/format.h>

#include "core/text.hpp"

namespace wavereel::shaderlab {
namespace {

constexpr int maxVaryings = 28;
constexpr size_t maxLeaves = 512;

std::vector<std::string> elementsOf(const Outline& outline, const Variable& variable, const std::string& place) {
    if (variable.bounds.empty()) return {place};
    const int64_t count = variable.type.arrays == 1 ? outline.integerOf(Cursor(variable.bounds).skipBrackets()) : 0;
    if (count < 1 || count > maxVaryings) {
        failAt(
            variable.name,
            fmt::format("an array that passes between stages needs one bound, a constant from 1 to {}", maxVaryings));
    }
    std::vector<std::string> elements;
    for (int64_t index = 0; index < count; ++index) elements.push_back(fmt::format("{}[{}]", place, index));
    return elements;
}

bool holdsCorners(const Variable& parameter) {
    for (const std::string_view word :
         {"point", "line", "triangle", "lineadj", "triangleadj", "InputPatch", "OutputPatch"}) {
        if (parameter.has(word)) return true;
    }
    return false;
}

}  // namespace

std::string fitted(const std::string& value, const Type& from, const Type& to) {
    if (from.width >= to.width) return fmt::format("({})({})", to.spelling(), value);
    constexpr std::string_view padding[] = {"", ", 0, 0, 1", ", 0, 1", ", 1"};
    return fmt::format("({})float4({}{})", to.spelling(), value, padding[from.width]);
}

std::string Leaf::assigned(const std::string& value, const Type& valueType) const {
    return fmt::format("{} = {}; ", place, fitted(value, valueType, type));
}

void Leaf::refuseIfSystemValue() const {
    if (semantic.starts_with("sv_") && !semantic.starts_with("sv_target"))
        failAt(variable->name, fmt::format("the semantic \"{}\" is not supported here", variable->semantic));
}

Call::Call(const Outline& outline, const Declaration& called, std::string_view prefix)
    : function(called), outline_(outline) {
    std::string list;
    for (const Variable& parameter : function.members) {
        list += list.empty() ? "" : ", ";
        if (isStream(parameter.type)) {
            list += "wr_stream";
            flatten(parameter, {"wr_vertex"}, parameter.element, outputs);
            continue;
        }
        const std::string local = fmt::format("{}p{}", prefix, &parameter - function.members.data());
        locals += fmt::format("{} {}{}; ", parameter.type.spelling(), local, spelled(parameter.bounds));
        list += local;
        if (holdsCorners(parameter)) {
            addCorners(parameter, local);
            continue;
        }
        if (parameter.isInput()) flatten(parameter, elementsOf(outline, parameter, local), parameter.type, inputs);
        if (parameter.isOutput()) flatten(parameter, elementsOf(outline, parameter, local), parameter.type, outputs);
    }
    statement = fmt::format("{}({}); ", function.name(), list);
    if (function.self.type.base == Base::Void) return;
    const std::string result = fmt::format("{}result", prefix);
    statement.insert(0, fmt::format("{} {} = ", function.self.type.spelling(), result));
    flatten(function.self, {result}, function.self.type, outputs);
}

void Call::addCorners(const Variable& parameter, const std::string& local) {
    if (parameter.bounds.empty()) failAt(parameter.name, "a primitive's vertices are an array, even a point's one");
    int corner = 0;
    for (const std::string& element : elementsOf(outline_, parameter, local)) {
        const size_t first = inputs.size();
        flatten(parameter, {element}, parameter.type, inputs);
        for (Leaf& leaf : std::span(inputs).subspan(first)) {
            leaf.corner = corner;
            leaf.isControlPoint = parameter.has("OutputPatch");
        }
        ++corner;
    }
}

void Call::flatten(const Variable& variable, const std::vector<std::string>& places, const Type& type,
                   std::vector<Leaf>& leaves) {
    const Nesting nesting(depth_, variable.name);
    if (++visited_ > 8 * maxLeaves) failAt(variable.name, "this has too many fields");
    const size_t digits = variable.semantic.find_last_not_of("0123456789") + 1;
    const std::string stem = variable.semantic.empty() ? "." + variable.name.text : variable.semantic.substr(0, digits);
    int64_t index = std::strtoll(variable.semantic.c_str() + digits, nullptr, 10) % 1000;

    for (const std::string& place : places) {
        if (const Declaration* fields = outline_.findStruct(type)) {
            for (const Variable& field : fields->members)
                flatten(field, elementsOf(outline_, field, place + "." + field.name.text), field.type, leaves);
            continue;
        }
        if (type.base < Base::Bool) failAt(variable.name, "only numbers can enter or leave a stage");
        for (int row = 0; row < std::max(type.rows, 1); ++row) {
            if (leaves.size() == maxLeaves) failAt(variable.name, "this has too many fields");
            leaves.push_back({type.rows > 0 ? fmt::format("{}[{}]", place, row) : place,
                              {type.base, type.width},
                              stem + std::to_string(index++),
                              &variable});
        }
    }
}

const Leaf* Call::outputFor(const Leaf& input) const {
    // Where a semantic is used twice, the name tells which is meant.
    auto output = std::ranges::find_if(outputs, [&](const Leaf& other) {
        return other.semantic == input.semantic && other.variable->name.text == input.variable->name.text;
    });
    if (output == outputs.end()) output = std::ranges::find(outputs, input.semantic, &Leaf::semantic);
    if (output == outputs.end() && input.isPosition()) output = std::ranges::find_if(outputs, &Leaf::isPosition);
    return output == outputs.end() ? nullptr : &*output;
}

std::string Varyings::add(const std::string& value, Type type, std::string_view interpolation, const Token& at) {
    const int location = count();
    const auto [entry, isNew] =
        names_.try_emplace(fmt::format("{} {}", interpolation, value), fmt::format("v{}", location));
    if (!isNew) return entry->second;
    if (location == maxVaryings) {
        failAt(at, fmt::format("at most {} vectors can pass between stages, up to three of which are wavereel's own",
                               maxVaryings));
    }
    if (type.base == Base::Bool) type.base = Base::Uint;
    fields += fmt::format("[[vk::location({0})]] {1} {2} v{0} : V{0}; ", location,
                          type.isInteger() ? "nointerpolation" : interpolation, type.spelling());
    stores += fmt::format("wr_out.v{} = {}; ", location, value);
    return entry->second;
}

}  // namespace wavereel::shaderlab
