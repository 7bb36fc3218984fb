#include "shaderlab/hlsl/entry_points.hpp"

#include <algorithm>

#include <fmt/format.h>

#include "core/text.hpp"
#include "shaderlab/hlsl/primitive_entries.hpp"

namespace wavereel::shaderlab {
namespace {

std::string readAttribute(const Leaf& leaf) {
    // In the order of `Attribute`. Cg also knew Unity's attributes by their names alone.
    constexpr std::string_view semantics[] = {"position0 sv_position0 .vertex0",
                                              "normal0 .normal0",
                                              "texcoord0 .texcoord0",
                                              "texcoord1 .texcoord10",
                                              "texcoord2",
                                              "texcoord3",
                                              "tangent0 .tangent0",
                                              "color0 .color0"};
    if (leaf.is(semantics[static_cast<int>(Attribute::Uv)]))
        return leaf.assigned("wr_meshUv(wr_in.a2, wr_in.a0)", fourFloats);
    for (size_t location = 0; location < std::size(semantics); ++location) {
        if (leaf.is(semantics[location])) return leaf.assigned(fmt::format("wr_in.a{}", location), fourFloats);
    }
    if (leaf.is("sv_vertexid0")) return leaf.assigned("wr_in.vertex", {Base::Uint});
    if (leaf.is("sv_instanceid0")) return leaf.assigned("wr_in.instance", {Base::Uint});
    leaf.refuseIfSystemValue();
    return {};
}

EntryPoint writeVertex(const Call& call, const Varyings& outputs) {
    std::string attributes;
    for (int location = 0; location <= static_cast<int>(Attribute::Color); ++location) {
        attributes += fmt::format("[[vk::location({0})]] float4 a{0} : A{0}; ", location);
    }
    std::string reads;
    for (const Leaf& leaf : call.inputs) reads += readAttribute(leaf);
    return {.text = fmt::format("struct wr_In {{ {}uint vertex : SV_VertexID; uint instance : SV_InstanceID; }}; "
                                "struct wr_Out {{ {}}}; wr_Out {}(wr_In wr_in) {{ wr_Instance = wr_in.instance; "
                                "wr_MeshNormal = wr_in.a1.xyz; {}(); {}{}{}wr_Out wr_out; {}return wr_out; }}",
                                attributes, outputs.fields, entryName, startName, call.locals, reads, call.statement,
                                outputs.stores),
            .uses = {"wr_meshUv"}};
}

/// An output that its name calls the world normal, as a surface shader's is; otherwise the includes' best guess.
std::string worldNormalOf(const Call& call) {
    const auto named = std::ranges::find_if(call.outputs, [](const Leaf& leaf) {
        return leaf.type.width >= 3 && isAmong(lowercase(leaf.variable->name.text),
                                               "worldnormal world_normal normalworld normal_world normalws wnormal");
    });
    constexpr const char* guess = "wr_worldNormal(wr_objectNormal())";
    if (named == call.outputs.end()) return guess;
    return fmt::format("any({0}.xyz) ? (float3){0} : {1}", named->place, guess);
}

bool isColor(const Leaf& output) {
    return output.is("sv_target0 color0") || (output.place == "wr_result" && output.variable->semantic.empty());
}

/// Writes the fragment stage, and finds out what the stage before it must give it.
class FragmentWriter {
public:
    /// Only after a vertex stage does the rasteriser number the mesh's own triangles.
    FragmentWriter(const Call& producer, bool followsVertexStage)
        : producer_(producer), followsVertexStage_(followsVertexStage) {}

    EntryPoint write(const Outline& outline, const Call& call, bool depthOnly) {
        std::string reads = readOwnInputs(outline, call) + fmt::format("{}(); ", startName);
        for (const Leaf& leaf : call.inputs) reads += readInput(leaf);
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
                leaf.refuseIfSystemValue();
            }
        }
        std::string text =
            fmt::format("struct wr_In {{ float4 position : SV_Position; bool front : SV_IsFrontFace; {}{}}}; ",
                        readsPrimitive_ ? "uint primitive : SV_PrimitiveID; " : "", varyings_.fields);
        const std::string body = call.locals + reads + call.statement + "wr_clipAtCut(wr_in.position); ";
        text +=
            outputs.empty()
                ? fmt::format("void {}(wr_In wr_in) {{ {}}}", entryName, body)
                : fmt::format("struct wr_Out {{ {}}}; wr_Out {}(wr_In wr_in) {{ {}wr_Out wr_out; {}return wr_out; }}",
                              outputs, entryName, body, writes);
        return {.text = text,
                .uses = {"wr_WorldPosition", "wr_WorldNormal", "wr_roundnessOf", "wr_pixelPosition",
                         "wr_triangleNumber", "wr_clipAtCut", "wr_finalColor"},
                .givesColor = std::ranges::any_of(call.outputs, isColor)};
    }

    /// Of the stage before, with its position.
    Varyings producerOutputs() const {
        const Declaration& function = producer_.function;
        const auto position = std::ranges::find_if(producer_.outputs, &Leaf::isPosition);
        if (position == producer_.outputs.end())
            failAt(function.self.name,
                   fmt::format("\"{}\" has no output with the semantic SV_POSITION", function.name()));
        for (const Leaf& leaf : producer_.outputs) {
            if (!leaf.isPosition() && !leaf.is("sv_instanceid0 sv_isfrontface0 sv_primitiveid0"))
                leaf.refuseIfSystemValue();
        }
        Varyings outputs = varyings_;
        outputs.fields.insert(0, "float4 position : SV_Position; ");
        outputs.stores.insert(0, fmt::format("float4 wr_clip = {}; wr_out.position = wr_finalPosition(wr_clip); ",
                                             fitted(position->place, position->type, fourFloats)));
        return outputs;
    }

private:
    std::string passed(const std::string& value, const Type& type, std::string_view interpolation, const Token& at) {
        return "wr_in." + varyings_.add(value, type, interpolation, at);
    }

    std::string readOwnInputs(const Outline& outline, const Call& call) {
        const Token& at = producer_.function.self.name;
        std::string reads =
            fmt::format("wr_WorldPosition = {}; ", passed("wr_worldFromClip(wr_clip)", {Base::Float, 3}, "", at));
        const std::string plane =
            passed(fmt::format("wr_tangentPlane({}, wr_worldFromClip(wr_clip))", worldNormalOf(producer_)), fourFloats,
                   "", at);
        reads += fmt::format("wr_WorldNormal = {}.xyz; ", plane);
        const std::set<size_t> reached = outline.reachableFrom({call.function.name()});
        const auto needs = [&](std::string_view name) {
            return std::ranges::any_of(reached,
                                       [&](size_t index) { return outline.declarations()[index].name() == name; });
        };
        if (needs("wr_PositionDx"))
            reads += "wr_PositionDx = ddx(wr_WorldPosition); wr_PositionDy = ddy(wr_WorldPosition); ";
        if (needs("wr_Roundness"))
            reads +=
                fmt::format("wr_Roundness = wr_roundnessOf({}, fwidth(wr_WorldNormal), wr_WorldPosition); ", plane);
        if (needs("wr_Instance"))
            reads += fmt::format("wr_Instance = {}; ", passed("wr_Instance", {Base::Uint}, "", at));
        return reads;
    }

    std::string readInput(const Leaf& leaf) {
        if (leaf.isPosition()) return leaf.assigned("wr_pixelPosition(wr_in.position)", fourFloats);
        if (leaf.is("vface0 face0")) return leaf.assigned("wr_in.front ? 1.0 : -1.0", {Base::Float});
        if (leaf.is("sv_isfrontface0")) return leaf.assigned("wr_in.front", {Base::Bool});

        const Leaf* output = producer_.outputFor(leaf);
        if (leaf.is("sv_primitiveid0") && (followsVertexStage_ || output == nullptr)) {
            readsPrimitive_ = followsVertexStage_;
            return leaf.assigned(readsPrimitive_ ? "wr_triangleNumber(wr_in.primitive)"
                                                 : passed("wr_Primitive", {Base::Uint}, "", leaf.variable->name),
                                 {Base::Uint});
        }
        if (output == nullptr) {
            if (!leaf.is("sv_instanceid0")) leaf.refuseIfSystemValue();
            return {};
        }
        std::string interpolation;
        for (const std::string_view word : {"nointerpolation", "noperspective", "centroid"}) {
            if (leaf.variable->has(word)) interpolation.append(word).append(" ");
        }
        return leaf.assigned(passed(output->place, output->type, interpolation, leaf.variable->name), output->type);
    }

    const Call& producer_;
    bool followsVertexStage_;
    bool readsPrimitive_ = false;
    Varyings varyings_;
};

}  // namespace

// From the last stage to the first, since each gives only what the next asks for.
std::map<StageKind, EntryPoint> writeEntryPoints(const Outline& outline,
                                                 const std::map<StageKind, const Declaration*>& functions,
                                                 bool depthOnly) {
    std::map<StageKind, Call> calls;
    for (const auto& [kind, function] : functions) calls.try_emplace(kind, outline, *function);
    const auto before = [&](StageKind kind) -> const Call& { return std::prev(calls.find(kind))->second; };
    std::optional<Tessellator> tessellator;
    if (calls.contains(StageKind::Hull)) tessellator.emplace(outline, *functions.at(StageKind::Hull));

    std::map<StageKind, EntryPoint> entries;
    FragmentWriter fragment(before(StageKind::Fragment), calls.size() == 2);
    entries[StageKind::Fragment] = fragment.write(outline, calls.at(StageKind::Fragment), depthOnly);
    Varyings outputs = fragment.producerOutputs();
    if (calls.contains(StageKind::Geometry)) {
        Handover from(before(StageKind::Geometry));
        entries[StageKind::Geometry] =
            writeGeometry(outline, calls.at(StageKind::Geometry), tessellator ? &*tessellator : nullptr, from, outputs);
        outputs = from.varyings;
    }
    if (tessellator) {
        Handover from(calls.at(StageKind::Vertex));
        std::tie(entries[StageKind::Hull], entries[StageKind::Domain]) =
            tessellator->write(calls.at(StageKind::Domain), from, outputs);
        outputs = from.varyings;
    }
    entries[StageKind::Vertex] = writeVertex(calls.at(StageKind::Vertex), outputs);

    for (auto& [kind, entry] : entries) {
        if (kind == StageKind::Fragment) continue;
        entry.uses.insert(entry.uses.end(),
                          {"wr_Instance", "wr_Primitive", "wr_triangleNumber", "wr_objectNormal", "wr_worldNormal",
                           "wr_tangentPlane", "wr_worldFromClip", "wr_finalPosition"});
    }
    return entries;
}

}  // namespace wavereel::shaderlab
