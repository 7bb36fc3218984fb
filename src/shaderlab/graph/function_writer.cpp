// Following edges, and the nodes that have a formula. The others are in special_nodes.cpp.

#include "shaderlab/graph/function_writer.hpp"

#include <algorithm>

#include <fmt/format.h>

#include "core/text.hpp"

namespace wavereel::shaderlab::graph {
namespace {

constexpr int maxGraphDepth = 500;
constexpr int maxGraphValues = 20'000;
constexpr size_t maxWrittenOutBytes = size_t{256} << 20;

/// What an unwired slot of each class reads, before the name of its space.
constexpr NodeRow boundSlots[] = {{"Position", "IN.position"},
                                  {"Normal", "IN.normal"},
                                  {"Tangent", "IN.tangent"},
                                  {"Bitangent", "IN.bitangent"},
                                  {"ViewDirection", "IN.viewDirection"}};

std::string_view pick(const Node& node, const Fields& setting, std::initializer_list<std::string_view> choices) {
    if (setting.integer() < 0 || setting.integer() >= std::ssize(choices))
        node.fail(fmt::format("has a port with a setting that is not supported: {}", setting.integer()));
    return choices.begin()[setting.integer()];
}

/// What the mesh gives an unwired slot; empty for one that has a value of its own.
std::string bindingOf(const Node& node, const Slot& slot) {
    const auto* bound = std::ranges::find(boundSlots, slot.type, &NodeRow::type);
    if (bound != std::end(boundSlots))
        return fmt::format("{}{}", bound->formula, pick(node, slot.fields["m_Space"], {"OS", "VS", "WS", "TS", "WS"}));
    if (slot.type == "UV") return fmt::format("IN.uv{}.xy", pick(node, slot.fields["m_Channel"], {"0", "1", "2", "3"}));
    if (slot.type == "ScreenPosition") {
        return fmt::format("IN.screen{}", pick(node, slot.fields["m_ScreenSpaceType"],
                                               {"Default", "Raw", "Center", "Tiled", "Pixel"}));
    }
    return slot.type == "VertexColor" ? "IN.color" : "";
}

bool isName(std::string_view code) {
    constexpr size_t longest = 64;
    return code.size() <= longest && std::ranges::all_of(code, [](char c) { return isWordCharacter(c) || c == '.'; });
}

/// What a variable is named after.
std::string stemOf(const Node& node, const DataType& type) {
    if (type.isTexture()) return "texture";
    if (type.form == Form::Sampler) return "samplerState";
    if (type.form == Form::Gradient) return "gradient";
    if (node.type == "Log") return "logarithm";  // HLSL has a log2.
    const size_t capitals = std::ranges::find_if(node.type, [](char c) { return c > 'Z'; }) - node.type.begin();
    return lowercase(node.type.substr(0, capitals)) + node.type.substr(capitals);
}

}  // namespace

FunctionWriter::FunctionWriter(const Graph& graph, Declarations& declarations, SubGraphs& subGraphs)
    : declarations_(declarations), subGraphs_(subGraphs) {
    scopes_.push_back({graph});
}

std::string FunctionWriter::block(Port port, const DataType& type) {
    Scope& scope = scopes_.front();
    const Place place{scope, port.node};
    const Slot& slot = scope.graph.slotAt(port);
    const std::optional<Value> value = converted(input(place, slot, typeOf(place.node(), slot, type.width)), type);
    if (!value) place.node().fail("takes no number");
    return value->code;
}

Value FunctionWriter::output(Scope& scope, Port port) {
    if (const auto known = scope.outputs.find(port); known != scope.outputs.end()) return known->second;
    const Place place{scope, port.node};
    if (!scope.open.insert(port.node).second) place.node().fail("depends on itself");
    if (++depth_ > maxGraphDepth) place.node().fail(fmt::format("ends a chain of more than {} nodes", maxGraphDepth));
    count(place);
    Value value = evaluate(place, scope.graph.slotAt(port));
    --depth_;
    scope.open.erase(port.node);
    return scope.outputs[port] = std::move(value);
}

/// Sub graphs that use one another twice double the work with each level.
void FunctionWriter::count(const Place& place) {
    const Scope& scope = place.scope;
    bytes_ += place.node().length;
    if (scope.caller != nullptr && place.node().input) bytes_ += scope.caller->graph.nodes[scope.callingNode].length;
    const auto refuse = [&](size_t most, std::string_view unit) {
        place.node().fail(fmt::format("takes the graph past {} {}, with its sub graphs written out", most, unit));
    };
    if (++values_ > maxGraphValues) refuse(maxGraphValues, "values");
    if (bytes_ > maxWrittenOutBytes) refuse(maxWrittenOutBytes >> 20, "MiB");
}

Value FunctionWriter::evaluate(const Place& place, const Slot& slot) {
    using Writer = Value (FunctionWriter::*)(const Place&, const Slot&);
    static constexpr std::pair<std::string_view, Writer> specialNodes[] = {
        {"AppendVector", &FunctionWriter::append},
        {"CubemapAsset Gradient SamplerState Texture2DArrayAsset Texture2DAsset Texture3DAsset",
         &FunctionWriter::asset},
        {"CustomFunction", &FunctionWriter::customFunction},
        {"CustomInterpolator", &FunctionWriter::interpolator},
        {"Dropdown", &FunctionWriter::dropdown},
        {"Keyword", &FunctionWriter::keyword},
        {"GetLocalVariable LinearBlendSkinning RedirectNodeData SpriteSkinning", &FunctionWriter::passOn},
        {"Property", &FunctionWriter::property},
        {"SubGraph", &FunctionWriter::subGraph},
        {"Swizzle", &FunctionWriter::swizzle}};
    for (const auto& [types, write] : specialNodes) {
        if (isAmong(place.node().type, types)) return (this->*write)(place, slot);
    }
    if (std::optional<Value> product = matrixProduct(place)) return *product;
    return byFormula(place, slot);
}

Value FunctionWriter::input(const Place& place, const Slot& slot, const DataType& type) {
    if (slot.type == "PropertyConnectionState") return {{Form::Boolean}, isConnected(place, slot) ? "true" : "false"};
    if (!slot.source && type.form >= Form::Gradient) {  // The compiler takes a struct's members only from a variable.
        const Port port = place.portOf(slot);
        if (!place.scope.outputs.contains(port))
            place.scope.outputs.emplace(port, keep(place, unwired(place, slot, type)));
        return place.scope.outputs[port];
    }
    const Value given = slot.source ? output(place.scope, *slot.source) : unwired(place, slot, type);
    if (std::optional<Value> value = converted(given, type)) return *value;
    place.node().fail(fmt::format("needs a {} at \"{}\", and is given a {}", type.spelling(), inOneLine(slot.name),
                                  given.type.spelling()));
}

/// As `input`, but a scalar at a dynamic port stays one: HLSL spreads it, and folds a whole power.
Value FunctionWriter::operand(const Place& place, const Slot& slot, int width) {
    DataType type = typeOf(place.node(), slot, width);
    if (dataTypeOf(slot.type) == DataType{Form::Vector, 0}) {
        const glm::vec4 stored = slot.fields["m_Value"].vector();
        const bool isScalar =
            slot.source ? output(place.scope, *slot.source).type.width == 1
                        : std::all_of(&stored.x, &stored.x + type.width, [&](float part) { return part == stored.x; });
        if (isScalar) type.width = 1;
    }
    return input(place, slot, type);
}

Value FunctionWriter::unwired(const Place& place, const Slot& slot, const DataType& type) {
    const Node& node = place.node();
    if (type.isTexture()) return declarations_.texture(slot.fields, type.form);
    if (type.form == Form::Sampler) {
        const auto texture = std::ranges::find_if(
            node.slots, [&](const Slot& other) { return !other.isOutput && typeOf(node, other).isTexture(); });
        if (texture == node.slots.end() || isAmong(node.type, "CustomFunction SubGraph"))
            return declarations_.sampler({});
        return {type, fmt::format("GraphSamplerOf({})", input(place, *texture, typeOf(node, *texture)).code)};
    }
    if (std::string bound = bindingOf(node, slot); !bound.empty()) return {typeOf(node, slot), std::move(bound)};
    Value value = storedValue(slot.fields["m_Value"], type);
    if (slot.type.starts_with("Color")) value.code = fmt::format("GraphColor({})", value.code);
    return value;
}

/// The narrowest of what is wired to its dynamic inputs, scalars aside.
int FunctionWriter::dynamicWidth(const Place& place) {
    int width = 1;
    for (const Slot& slot : place.node().slots) {
        if (!slot.source || !slot.type.starts_with("Dynamic")) continue;
        const int given = output(place.scope, *slot.source).type.width;
        if (given > 1) width = width == 1 ? given : std::min(width, given);
    }
    return width;
}

/// Puts a value in a variable, unless it is just a name or a scalar.
Value FunctionWriter::keep(const Place& place, Value value) {
    if (isName(value.code) && (value.type.width == 1 || !isDigit(value.code[0]))) return value;
    const std::string name = declarations_.freshName(stemOf(place.node(), value.type));
    statements_ += fmt::format("{} {} = {};\n", value.type.spelling(), name, value.code);
    value.code = name;
    return value;
}

Value FunctionWriter::byFormula(const Place& place, const Slot& slot) {
    const Node& node = place.node();
    const int width = dynamicWidth(place);
    const Formula formula(node, width);
    Value value{typeOf(node, slot, width), withPorts(place, formula, formula.expressionOf(slot), width)};
    for (const Slot& other : node.slots) {
        if (other.isOutput || !typeOf(node, other).isTexture()) continue;
        const Value texture = operand(place, other, width);
        if (node.fields["m_TextureType"].flag()) declarations_.sampleAsNormal(texture);
        if (value.type.isTexture()) value.texture = texture.texture;
    }
    return keep(place, std::move(value));
}

std::string FunctionWriter::withPorts(const Place& place, const Formula& formula, std::string_view expression,
                                      int width) {
    const Node& node = place.node();
    std::string code(takeField(expression, '$'));
    for (; !expression.empty(); code += takeField(expression, '$')) {
        const std::string_view name(expression.begin(), std::ranges::find_if_not(expression, isWordCharacter));
        expression.remove_prefix(name.size());
        const std::string_view definition = formula.definitionOf(name);
        const auto slot = std::ranges::find_if(node.slots, [&](const Slot& other) {
            return isSameName(other.name, name) || isSameName(other.fields["m_DisplayName"].text(), name);
        });
        if (slot != node.slots.end() && !slot->isOutput) {
            code += operand(place, *slot, width).code;
        } else if (definition.empty()) {
            node.fail(fmt::format("has no input \"{}\"", name));
        } else if (slot == node.slots.end()) {
            code += withPorts(place, formula, definition, width);
        } else {
            const Port port = place.portOf(*slot);
            if (!place.scope.outputs.contains(port)) {
                Value value = keep(place, {typeOf(node, *slot, width), withPorts(place, formula, definition, width)});
                place.scope.outputs[port] = std::move(value);
            }
            code += place.scope.outputs[port].code;
        }
    }
    return code;
}

/// Nothing, unless it is a Multiply node with a matrix wired to it.
std::optional<Value> FunctionWriter::matrixProduct(const Place& place) {
    const Node& node = place.node();
    if (node.type != "Multiply") return std::nullopt;
    std::vector<std::pair<const Slot*, Form>> factors;
    int size = 0;
    for (const Slot& slot : node.slots) {
        if (slot.isOutput) continue;
        const DataType type = slot.source ? output(place.scope, *slot.source).type : DataType{};
        if (type.form == Form::Matrix) size = size == 0 ? type.width : std::min(size, type.width);
        factors.emplace_back(&slot, type.form == Form::Matrix ? Form::Matrix : Form::Vector);
    }
    if (size == 0 || factors.size() != 2) return std::nullopt;
    const Value a = input(place, *factors[0].first, {factors[0].second, size});
    const Value b = input(place, *factors[1].first, {factors[1].second, size});
    return keep(place,
                {a.type == b.type ? a.type : DataType{Form::Vector, size}, fmt::format("mul({}, {})", a.code, b.code)});
}

}  // namespace wavereel::shaderlab::graph
