// The nodes that no formula describes.

#include <algorithm>

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "core/text.hpp"
#include "shaderlab/graph/function_writer.hpp"

namespace wavereel::shaderlab::graph {
namespace {

std::vector<const Slot*> inputsOf(const Node& node, size_t least) {
    std::vector<const Slot*> inputs;
    for (const Slot& slot : node.slots) {
        if (!slot.isOutput) inputs.push_back(&slot);
    }
    if (inputs.size() < least) node.fail("lacks an input");
    return inputs;
}

const Slot& inputWithId(const Node& node, int id) {
    const auto slot = std::ranges::find(node.slots, id, &Slot::id);
    if (slot == node.slots.end() || slot->isOutput) node.fail("lacks an input for one of its entries");
    return *slot;
}

const Input& blackboardEntryOf(const Graph& graph, const Node& node) {
    if (!node.input) node.fail("stands for something that is no longer on the blackboard");
    return graph.inputs[*node.input];
}

/// The input of a Sub Graph node that sets one of the sub graph's properties; null if the node is older than that.
const Slot* slotSetting(const Node& caller, const Input& property) {
    const std::vector<Fields> guids = caller.fields["m_PropertyGuids"].items();
    const std::vector<Fields> ids = caller.fields["m_PropertyIds"].items();
    const size_t index = std::ranges::find(guids, property.guid, &Fields::text) - guids.begin();
    const auto slot = std::ranges::find_if(caller.slots, [&](const Slot& each) {
        return !each.isOutput && (index < std::min(guids.size(), ids.size()) ? each.id == ids[index].integer()
                                                                             : each.name == property.reference);
    });
    return slot == caller.slots.end() ? nullptr : &*slot;
}

/// Before version 10.3 a function took Direct3D's own types, and not Unity's structs around them.
bool isBare(const Slot& slot, const DataType& type) {
    return type.form >= Form::Sampler && slot.fields["m_BareResource"].flag(true);
}

}  // namespace

std::string interpolatorField(std::string_view name) {
    return identifierOf("custom" + std::string(name));
}

Value FunctionWriter::append(const Place& place, const Slot& /*slot*/) {
    std::vector<std::string> parts;
    int width = 0;
    for (const Slot* part : inputsOf(place.node(), 2)) {
        const int taken = std::min(part->source ? output(place.scope, *part->source).type.width : 1, 4 - width);
        if (taken > 0) parts.push_back(input(place, *part, {Form::Vector, taken}).code);
        width += taken;
    }
    return keep(place, {{Form::Vector, width}, fmt::format("float{}({})", width, fmt::join(parts, ", "))});
}

Value FunctionWriter::asset(const Place& place, const Slot& slot) {
    const Node& node = place.node();
    const DataType type = typeOf(node, slot);
    if (type.isTexture()) return keep(place, declarations_.texture(node.fields, type.form));
    return keep(place,
                type.form == Form::Sampler ? declarations_.sampler(node.fields) : storedValue(node.fields, type));
}

/// Its inputs and then its outputs are the function's parameters.
Value FunctionWriter::customFunction(const Place& place, const Slot& slot) {
    const Node& node = place.node();
    std::vector<std::string> parameters;
    std::vector<std::string> arguments;
    for (const Slot* each : inputsOf(node, 0)) {
        const DataType type = typeOf(node, *each);
        std::string spelling = type.spelling();
        arguments.push_back(input(place, *each, type).code);
        if (isBare(*each, type)) {
            spelling.erase(0, std::string_view("Unity").size());
            arguments.back() += type.isTexture() ? ".tex" : ".samplerstate";
        }
        parameters.push_back(spelling + " " + identifierOf(each->name));
    }
    for (const Slot& each : node.slots) {
        if (!each.isOutput) continue;
        const Value result{typeOf(node, each), declarations_.freshName("result")};
        statements_ += fmt::format("{} {};\n", result.type.spelling(), result.code);
        parameters.push_back(fmt::format("out {} {}", result.type.spelling(), identifierOf(each.name)));
        arguments.push_back(result.code);
        place.scope.outputs[place.portOf(each)] = result;
    }
    const std::string name = declarations_.function(node, fmt::format("{}", fmt::join(parameters, ", ")));
    statements_ += fmt::format("{}({});\n", name, fmt::join(arguments, ", "));
    return place.scope.outputs[place.portOf(slot)];
}

Value FunctionWriter::dropdown(const Place& place, const Slot& /*slot*/) {
    const Input& list = blackboardEntryOf(place.scope.graph, place.node());
    const std::vector<Fields> entries = list.fields["m_Entries"].items();
    size_t chosen = list.fields["m_Value"].integer();
    if (const Scope* caller = place.scope.caller) {
        const Fields& settings = caller->graph.nodes[place.scope.callingNode].fields;
        const std::vector<Fields> names = settings["m_Dropdowns"].items();
        const std::vector<Fields> choices = settings["m_DropdownSelectedEntries"].items();
        const size_t index = std::ranges::find(names, list.reference, &Fields::text) - names.begin();
        for (size_t entry = 0; entry < entries.size() && index < std::min(names.size(), choices.size()); ++entry) {
            if (entries[entry]["displayName"].text() == choices[index].text()) chosen = entry;
        }
    }
    if (chosen >= entries.size()) place.node().fail("has no entry chosen");
    const Slot& taken = inputWithId(place.node(), entries[chosen]["id"].integer());
    return keep(place, input(place, taken, {Form::Vector, dynamicWidth(place)}));
}

Value FunctionWriter::interpolator(const Place& place, const Slot& slot) {
    const std::string name = place.node().fields["customBlockNodeName"].text();
    const std::string block = fmt::format("VertexDescription.{}#", name);
    const std::map<std::string, Port>& blocks = scopes_.front().graph.outputs;
    if (const auto found = blocks.lower_bound(block); found == blocks.end() || !found->first.starts_with(block))
        place.node().fail(fmt::format("reads \"{}\", which the vertex stage does not write", inOneLine(name)));
    const Value whole{{Form::Vector, 4}, "IN." + interpolatorField(name)};
    return converted(whole, typeOf(place.node(), slot)).value_or(whole);
}

Value FunctionWriter::keyword(const Place& place, const Slot& /*slot*/) {
    const Node& node = place.node();
    const Input& entry = blackboardEntryOf(place.scope.graph, node);
    const std::vector<std::string> macros = declarations_.keyword(entry);
    const DataType type{Form::Vector, dynamicWidth(place)};
    std::vector<std::string> choices;
    for (const Slot* each : inputsOf(node, 1)) choices.push_back(input(place, *each, type).code);

    const std::string name = declarations_.freshName("keyword");
    for (size_t index = 0; index < choices.size(); ++index) {
        const bool isLast = index + 1 == choices.size() || index == macros.size();
        if (!isLast) statements_ += fmt::format("#{} defined({})\n", index == 0 ? "if" : "elif", macros[index]);
        if (isLast && index > 0) statements_ += "#else\n";
        statements_ += fmt::format("{} {} = {};\n", type.spelling(), name, choices[index]);
        if (isLast && index > 0) statements_ += "#endif\n";
        if (isLast) break;
    }
    return {type, name};
}

/// Each output is the input of the same rank. That serves for skinning too, since a mesh is already posed.
Value FunctionWriter::passOn(const Place& place, const Slot& slot) {
    const Node& node = place.node();
    const size_t rank = std::ranges::count_if(node.slots.data(), &slot, &Slot::isOutput);
    const Slot& given = *inputsOf(node, rank + 1)[rank];
    return given.source ? output(place.scope, *given.source) : input(place, given, typeOf(node, given));
}

Value FunctionWriter::property(const Place& place, const Slot& /*slot*/) {
    const Node& node = place.node();
    const Input& entry = blackboardEntryOf(place.scope.graph, node);
    const std::optional<DataType> type = dataTypeOf(entry.type);
    if (!type || type->width == 0) node.fail(fmt::format("reads a {} property, which is not supported", entry.type));
    if (place.scope.caller == nullptr) return keep(place, declarations_.property(entry, *type));

    const Place caller{*place.scope.caller, place.scope.callingNode};
    if (const Slot* given = slotSetting(caller.node(), entry)) return keep(place, input(caller, *given, *type));
    if (type->isTexture()) return keep(place, declarations_.texture(entry.fields, type->form));
    const Fields stored = entry.fields["m_Value"];
    return keep(place, type->form == Form::Sampler ? declarations_.sampler(stored) : storedValue(stored, *type));
}

/// Whether the property that is wired to this input is itself given an edge, where its sub graph is used.
bool FunctionWriter::isConnected(const Place& place, const Slot& slot) {
    const Scope& scope = place.scope;
    if (scope.caller == nullptr || !slot.source) return false;
    const Input& entry = blackboardEntryOf(scope.graph, scope.graph.nodes[slot.source->node]);
    const Slot* given = slotSetting(scope.caller->graph.nodes[scope.callingNode], entry);
    return given != nullptr && given->source;
}

Value FunctionWriter::subGraph(const Place& place, const Slot& slot) {
    Scope*& callee = place.scope.callees[place.index];
    if (callee == nullptr) {
        const Graph& graph = subGraphs_.of(place.node());
        for (const Scope* user = &place.scope; user != nullptr; user = user->caller) {
            if (&user->graph == &graph) place.node().fail("makes a sub graph use itself");
        }
        callee = &scopes_.emplace_back(Scope{graph, &place.scope, place.index});
    }
    const auto port = callee->graph.outputs.find(std::to_string(slot.id));
    if (port == callee->graph.outputs.end())
        place.node().fail(fmt::format("has an output \"{}\", which its sub graph no longer has", inOneLine(slot.name)));
    const Place end{*callee, port->second.node};
    const Slot& result = callee->graph.slotAt(port->second);
    count(end);
    return keep(place, input(end, result, typeOf(end.node(), result)));
}

Value FunctionWriter::swizzle(const Place& place, const Slot& /*slot*/) {
    const Node& node = place.node();
    const int width = dynamicWidth(place);
    std::string mask = node.fields["convertedMask"].text();
    if (node.fields["m_SGVersion"].integer() == 0) {
        mask.clear();
        constexpr const char* channels[] = {"m_RedChannel", "m_GreenChannel", "m_BlueChannel", "m_AlphaChannel"};
        for (int index = 0; index < width; ++index)
            mask += "xyzw"[std::clamp(node.fields[channels[index]].integer(index), 0, width - 1)];
    }
    if (mask.empty() || mask.size() > 4 || mask.find_first_not_of(std::string("xyzw", width)) != std::string::npos)
        node.fail(fmt::format("cannot take \"{}\" of a vector of {}", inOneLine(mask), width));
    const Value whole = input(place, *inputsOf(node, 1)[0], {Form::Vector, width});
    const DataType type{Form::Vector, static_cast<int>(mask.size())};
    return keep(place, width == 1 ? converted(whole, type).value_or(whole) : Value{type, whole.code + "." + mask});
}

}  // namespace wavereel::shaderlab::graph
