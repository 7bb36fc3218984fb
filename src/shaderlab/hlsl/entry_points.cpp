#include "shaderlab/hlsl/entry_points.hpp"

#include <algorithm>

#include <fmt/format.h>

#include "core/text.hpp"
#include "shaderlab/text/condition.hpp"

namespace wavereel::shaderlab {
namespace {

constexpr int maxVaryings = 28;
constexpr size_t maxLeaves = 128;

/// One scalar or vector of a function's inputs or outputs.
struct Leaf {
    std::string place;  ///< An expression for it in the entry point.
    Type type;
    std::string semantic;  ///< In lower case, with its index: "texcoord0". Without one, its name after a dot.
    const Variable* variable = nullptr;

    bool is(std::string_view semantics) const { return isAmong(semantic, semantics); }
    bool isPosition() const { return is("sv_position0 position0 vpos0 wpos0"); }
};

/// A call of the user's function, with a local for each parameter.
class Call {
public:
    Call(const Outline& outline, const Declaration& function) : outline_(outline) {
        std::string list;
        for (const Variable& parameter : function.members) {
            const std::string local = fmt::format("wr_p{}", &parameter - function.members.data());
            locals += fmt::format("{} {}{}; ", parameter.type.spelling(), local, spelled(parameter.bounds));
            list += (list.empty() ? "" : ", ") + local;
            if (parameter.isInput()) flatten(parameter, local, inputs);
            if (parameter.isOutput()) flatten(parameter, local, outputs);
        }
        statement = fmt::format("{}({}); ", function.name(), list);
        if (function.self.type.base == Base::Void) return;
        statement.insert(0, function.self.type.spelling() + " wr_result = ");
        flatten(function.self, "wr_result", outputs);
    }

    std::string locals;
    std::string statement;
    std::vector<Leaf> inputs;
    std::vector<Leaf> outputs;

private:
    void flatten(const Variable& variable, const std::string& place, std::vector<Leaf>& leaves) {
        const Nesting nesting(depth_, variable.name);
        if (++visited_ > 8 * maxLeaves) failAt(variable.name, "this has too many fields");
        const size_t digits = variable.semantic.find_last_not_of("0123456789") + 1;
        const std::string stem =
            variable.semantic.empty() ? "." + variable.name.text : variable.semantic.substr(0, digits);
        int64_t index = std::strtoll(variable.semantic.c_str() + digits, nullptr, 10) % 1000;

        for (const std::string& element : elementsOf(variable, place)) {
            if (const Declaration* fields = outline_.findStruct(variable.type)) {
                for (const Variable& field : fields->members) flatten(field, element + "." + field.name.text, leaves);
                continue;
            }
            if (variable.type.base < Base::Bool) failAt(variable.name, "only numbers can enter or leave a stage");
            for (int row = 0; row < std::max(variable.type.rows, 1); ++row) {
                if (leaves.size() == maxLeaves) failAt(variable.name, "this has too many fields");
                leaves.push_back({variable.type.rows > 0 ? fmt::format("{}[{}]", element, row) : element,
                                  {variable.type.base, variable.type.width},
                                  stem + std::to_string(index++),
                                  &variable});
            }
        }
    }

    static std::vector<std::string> elementsOf(const Variable& variable, const std::string& place) {
        if (variable.bounds.empty()) return {place};
        const int64_t count = variable.type.arrays == 1 ? evaluateCondition(Cursor(variable.bounds).skipBrackets()) : 0;
        if (count < 1 || count > maxVaryings) {
            failAt(variable.name, fmt::format("an array that passes between stages needs one bound, written as a "
                                              "number from 1 to {}",
                                              maxVaryings));
        }
        std::vector<std::string> elements;
        for (int64_t index = 0; index < count; ++index) elements.push_back(fmt::format("{}[{}]", place, index));
        return elements;
    }

    const Outline& outline_;
    int depth_ = 0;
    size_t visited_ = 0;
};

/// `value` as a `to`. Missing components are 0, and a missing w is 1.
std::string fitted(const std::string& value, const Type& from, const Type& to) {
    if (from.width >= to.width) return fmt::format("({})({})", to.spelling(), value);
    constexpr std::string_view padding[] = {"", ", 0, 0, 1", ", 0, 1", ", 1"};
    return fmt::format("({})float4({}{})", to.spelling(), value, padding[from.width]);
}

std::string assigned(const Leaf& leaf, const std::string& value, const Type& type) {
    return fmt::format("{} = {}; ", leaf.place, fitted(value, type, leaf.type));
}

const Type fourFloats{Base::Float, 4};

void refuseUnsupported(const Leaf& leaf) {
    if (leaf.semantic.starts_with("sv_") && !leaf.semantic.starts_with("sv_target")) {
        failAt(leaf.variable->name, fmt::format("the semantic \"{}\" is not supported here", leaf.variable->semantic));
    }
}

std::string readAttribute(const Leaf& leaf) {
    // In the order of `Attribute`. Cg also knew Unity's attributes by their names alone.
    constexpr std::string_view semantics[] = {
        "position0 sv_position0 .vertex0",           "normal0 .normal0",   "texcoord0 .texcoord0",
        "texcoord1 texcoord2 texcoord3 .texcoord10", "tangent0 .tangent0", "color0 .color0"};
    for (size_t location = 0; location < std::size(semantics); ++location) {
        if (leaf.is(semantics[location])) return assigned(leaf, fmt::format("wr_in.a{}", location), fourFloats);
    }
    if (leaf.is("sv_vertexid0")) return assigned(leaf, "wr_in.vertex", {Base::Uint});
    if (leaf.is("sv_instanceid0")) return assigned(leaf, "wr_in.instance", {Base::Uint});
    refuseUnsupported(leaf);
    return {};
}

/// Both ends of what passes from the vertex stage to the fragment stage.
class Varyings {
public:
    /// Returns an expression that reads it in the fragment stage.
    std::string add(const std::string& value, Type type, std::string_view interpolation, const Token& at) {
        if (count_ == maxVaryings)
            failAt(at,
                   fmt::format("at most {} vectors can pass between stages, up to three of which are wavereel's own",
                               maxVaryings));
        if (type.base == Base::Bool) type.base = Base::Uint;
        fields += fmt::format("[[vk::location({0})]] {1} {2} v{0} : V{0}; ", count_,
                              type.isInteger() ? "nointerpolation" : interpolation, type.spelling());
        stores += fmt::format("wr_out.v{} = {}; ", count_, value);
        return fmt::format("wr_in.v{}", count_++);
    }

    std::string fields;
    std::string stores;

private:
    int count_ = 0;
};

std::string readFragmentInput(const Leaf& leaf, const std::vector<Leaf>& outputs, Varyings& varyings) {
    if (leaf.isPosition()) return assigned(leaf, "wr_pixelPosition(wr_in.position)", fourFloats);
    if (leaf.is("vface0 face0")) return assigned(leaf, "wr_in.front ? 1.0 : -1.0", {Base::Float});
    if (leaf.is("sv_isfrontface0")) return assigned(leaf, "wr_in.front", {Base::Bool});

    // Where a semantic is used twice, the name tells which is meant.
    auto output = std::ranges::find_if(outputs, [&](const Leaf& other) {
        return other.semantic == leaf.semantic && other.variable->name.text == leaf.variable->name.text;
    });
    if (output == outputs.end()) output = std::ranges::find(outputs, leaf.semantic, &Leaf::semantic);
    if (output == outputs.end()) {
        if (!leaf.is("sv_instanceid0")) refuseUnsupported(leaf);
        return {};
    }
    std::string interpolation;
    for (const std::string_view word : {"nointerpolation", "noperspective", "centroid"}) {
        if (leaf.variable->has(word)) interpolation.append(word).append(" ");
    }
    return assigned(leaf, varyings.add(output->place, output->type, interpolation, leaf.variable->name), output->type);
}

bool isColor(const Leaf& output) {
    return output.is("sv_target0 color0") || (output.place == "wr_result" && output.variable->semantic.empty());
}

std::string writeFragment(const Call& call, const std::string& reads, const std::string& fields, bool depthOnly) {
    std::string outputs;
    std::string writes;
    for (const Leaf& leaf : call.outputs) {
        if (isColor(leaf) && !depthOnly) {
            outputs += "float4 color : SV_Target; ";
            writes += fmt::format("wr_out.color = wr_finalColor({}); ", fitted(leaf.place, leaf.type, fourFloats));
        } else if (leaf.is("sv_depth0 depth0 sv_depthgreaterequal0 sv_depthlessequal0")) {
            outputs += "float depth : SV_Depth; ";
            writes += fmt::format("wr_out.depth = saturate((float){}); ", leaf.place);
        } else {
            refuseUnsupported(leaf);
        }
    }
    const std::string input =
        fmt::format("struct wr_In {{ float4 position : SV_Position; bool front : SV_IsFrontFace; {}}}; ", fields);
    const std::string body = call.locals + reads + call.statement;
    if (outputs.empty()) return fmt::format("{}void {}(wr_In wr_in) {{ {}}}", input, entryName, body);
    return fmt::format("{}struct wr_Out {{ {}}}; wr_Out {}(wr_In wr_in) {{ {}wr_Out wr_out; {}return wr_out; }}", input,
                       outputs, entryName, body, writes);
}

/// An output that its name calls the world normal, as a surface shader's is; otherwise the includes' best guess.
std::string worldNormalOf(const Call& call) {
    const auto named = std::ranges::find_if(call.outputs, [](const Leaf& leaf) {
        return leaf.type.width >= 3 && isAmong(lowercase(leaf.variable->name.text),
                                               "worldnormal world_normal normalworld normal_world normalws wnormal");
    });
    constexpr const char* guess = "wr_vertexNormal()";
    if (named == call.outputs.end()) return guess;
    return fmt::format("any({0}.xyz) ? (float3){0} : {1}", named->place, guess);
}

std::string writeVertex(const Call& call, const Leaf& position, const Varyings& varyings) {
    std::string attributes;
    for (int location = 0; location <= static_cast<int>(Attribute::Color); ++location) {
        attributes += fmt::format("[[vk::location({0})]] float4 a{0} : A{0}; ", location);
    }
    std::string reads;
    for (const Leaf& leaf : call.inputs) reads += readAttribute(leaf);
    return fmt::format(
        "struct wr_In {{ {}uint vertex : SV_VertexID; uint instance : SV_InstanceID; }}; "
        "struct wr_Out {{ float4 position : SV_Position; {}}}; "
        "wr_Out {}(wr_In wr_in) {{ wr_Instance = wr_in.instance; wr_MeshNormal = wr_in.a1.xyz; {}(); {}{}{}wr_Out "
        "wr_out; wr_out.position = {}; {}"
        "return wr_out; }}",
        attributes, varyings.fields, entryName, startName, call.locals, reads, call.statement,
        fitted(position.place, position.type, fourFloats), varyings.stores);
}

}  // namespace

std::map<StageKind, EntryPoint> writeEntryPoints(const Outline& outline,
                                                 const std::map<StageKind, const Declaration*>& functions,
                                                 bool depthOnly) {
    const Declaration& vertex = *functions.at(StageKind::Vertex);
    const Declaration& fragment = *functions.at(StageKind::Fragment);
    const Call vertexCall(outline, vertex);
    const Call fragmentCall(outline, fragment);
    const auto position = std::ranges::find_if(vertexCall.outputs, &Leaf::isPosition);
    if (position == vertexCall.outputs.end()) {
        failAt(vertex.self.name, fmt::format("\"{}\" has no output with the semantic SV_POSITION", vertex.name()));
    }
    for (const Leaf& leaf : vertexCall.outputs) {
        if (!leaf.isPosition() && !leaf.is("sv_instanceid0 sv_isfrontface0")) refuseUnsupported(leaf);
    }

    const Token& at = vertex.self.name;
    Varyings varyings;
    const std::string worldPosition = varyings.add("wr_worldFromClip(wr_out.position)", {Base::Float, 3}, "", at);
    const std::string worldNormal = varyings.add(worldNormalOf(vertexCall), {Base::Float, 3}, "", at);
    std::string reads = fmt::format("wr_WorldPosition = {}; wr_WorldNormal = {}; ", worldPosition, worldNormal);
    const std::set<size_t> reached = outline.reachableFrom({fragment.name()});
    const auto needs = [&](std::string_view name) {
        return std::ranges::any_of(reached, [&](size_t index) { return outline.declarations()[index].name() == name; });
    };
    if (needs("wr_FaceNormal")) reads += "wr_FaceNormal = cross(ddx(wr_WorldPosition), ddy(wr_WorldPosition)); ";
    if (needs("wr_Instance"))
        reads += fmt::format("wr_Instance = {}; ", varyings.add("wr_Instance", {Base::Uint}, "", at));
    reads += fmt::format("{}(); ", startName);
    for (const Leaf& leaf : fragmentCall.inputs) reads += readFragmentInput(leaf, vertexCall.outputs, varyings);

    return {{StageKind::Vertex,
             {writeVertex(vertexCall, *position, varyings), {"wr_Instance", "wr_worldFromClip", "wr_vertexNormal"}}},
            {StageKind::Fragment,
             {writeFragment(fragmentCall, reads, varyings.fields, depthOnly),
              {"wr_WorldPosition", "wr_WorldNormal", "wr_pixelPosition", "wr_finalColor"},
              std::ranges::any_of(fragmentCall.outputs, isColor)}}};
}

}  // namespace wavereel::shaderlab
