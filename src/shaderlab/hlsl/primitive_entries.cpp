#include "shaderlab/hlsl/primitive_entries.hpp"

#include <algorithm>

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "core/text.hpp"

namespace wavereel::shaderlab {
namespace {

constexpr int maxTessFactor = 64;
constexpr int maxAppendedVertices = 1024;

// The least that Vulkan lets a device offer.
constexpr int geometryComponents = 1024;
constexpr int maxGeometryInvocations = 32;

const Type oneUint{Base::Uint};

TokenSpan requireAttribute(const Declaration& function, const std::string& name) {
    const auto found = function.attributes.find(name);
    if (found == function.attributes.end() || found->second.empty())
        failAt(function.self.name, fmt::format("\"{}\" needs the attribute [{}(...)]", function.name(), name));
    return found->second;
}

std::string chosenWord(const Declaration& function, const std::string& name, std::string_view words) {
    const Token& given = requireAttribute(function, name)[0];
    std::string word = lowercase(given.text);
    if (!isAmong(word, words)) failAt(given, fmt::format("[{}] takes one of: {}", name, words));
    return word;
}

int countIn(const Outline& outline, const Declaration& function, const std::string& name, int most) {
    const TokenSpan given = requireAttribute(function, name);
    const int64_t count = outline.integerOf(given);
    if (count < 1 || count > most) failAt(given[0], fmt::format("[{}] takes a constant from 1 to {}", name, most));
    return static_cast<int>(count);
}

const Declaration& constantsFunction(const Outline& outline, const Declaration& hull) {
    Token name = requireAttribute(hull, "patchconstantfunc")[0];
    name.kind = TokenKind::Name;
    return outline.requireFunction(name);
}

void requireCorner(const Leaf& input, int corners) {
    if (input.corner < corners) return;
    failAt(input.variable->name, fmt::format("this takes more than the {} vertices of each primitive that it is given; "
                                             "meshes are triangles, without their neighbours",
                                             corners));
}

/// Each number of the outputs with this semantic.
std::vector<std::string> numbersOf(const Call& call, std::string_view semantic) {
    std::vector<std::string> numbers;
    for (const Leaf& leaf : call.outputs) {
        for (int part = 0; leaf.semantic.starts_with(semantic) && part < leaf.type.width; ++part)
            numbers.push_back(leaf.type.width > 1 ? fmt::format("{}[{}]", leaf.place, part) : leaf.place);
    }
    return numbers;
}

/// Lets each of several invocations keep `share` of the primitives. It repeats the vertices that lead up to its first,
/// and one of them twice where that keeps a strip's winding.
std::string appendFunctions(const Variable& stream, const Varyings& outputs, int limit, int share, int lead) {
    return fmt::format(
        "struct wr_Out {{ {fields}}}; static int wr_First, wr_Appended, wr_InStrip; "
        "void wr_append(inout {stream}<wr_Out> wr_stream, {vertex} wr_vertex) {{ wr_Out wr_out; {stores}"
        "if ({repeats} && wr_Appended == wr_First - 2 && (wr_InStrip & 1) == 1) wr_stream.Append(wr_out); "
        "if (wr_Appended >= wr_First - {lead} && wr_Appended < min(wr_First + {share}, {limit})) "
        "wr_stream.Append(wr_out); "
        "++wr_Appended; ++wr_InStrip; }} "
        "void wr_restart(inout {stream}<wr_Out> wr_stream) {{ wr_InStrip = 0; wr_stream.RestartStrip(); }} ",
        fmt::arg("fields", outputs.fields), fmt::arg("stores", outputs.stores), fmt::arg("stream", stream.type.name),
        fmt::arg("vertex", stream.element.spelling()), fmt::arg("repeats", lead == 2), fmt::arg("lead", lead),
        fmt::arg("share", share), fmt::arg("limit", limit));
}

/// Statements that give a geometry function its inputs. Each of its instances is `parts` invocations.
std::string geometryInputs(const Call& call, Handover& from, int corners, int parts) {
    std::string reads;
    for (const Leaf& input : call.inputs) {
        requireCorner(input, corners);
        if (input.corner >= 0) {
            reads += from.read(input);
        } else if (input.is("sv_primitiveid0")) {
            reads += input.assigned("wr_Primitive", oneUint);
        } else if (input.is("sv_gsinstanceid0")) {
            reads += input.assigned(fmt::format("wr_invocation / {}", parts), oneUint);
        } else {
            failAt(call.function.self.name,
                   "a geometry function takes its vertices as \"triangle TYPE name[3]\", or as a line or a point");
        }
    }
    return reads;
}

}  // namespace

Handover::Handover(const Call& producer) : producer_(producer) {
    const Token& at = producer.function.self.name;
    normalField_ = varyings.add("wr_objectNormal()", {Base::Float, 3}, "", at);
    instanceField_ = varyings.add("wr_Instance", oneUint, "", at);
    primitiveField = varyings.add("wr_Primitive", oneUint, "", at);
}

std::string Handover::start(const std::vector<std::string>& weights) const {
    std::string normal;
    for (size_t corner = 0; corner < weights.size(); ++corner)
        normal += fmt::format(" + {} * wr_in[{}].{}", weights[corner], corner, normalField_);
    return fmt::format("wr_Instance = wr_in[0].{}; wr_MeshNormal = normalize({}); {}(); ", instanceField_, normal,
                       startName);
}

std::string Handover::read(const Leaf& input) {
    const Leaf* output = producer_.outputFor(input);
    if (output == nullptr) return {};
    const std::string field = varyings.add(output->place, output->type, "", input.variable->name);
    return input.assigned(fmt::format("wr_in[{}].{}", input.corner, field), output->type);
}

Tessellator::Tessellator(const Outline& outline, const Declaration& hull)
    : hull_(outline, hull, "wr_hull_"),
      constants_(outline, constantsFunction(outline, hull), "wr_patch_"),
      domain_(chosenWord(hull, "domain", "tri quad isoline")),
      partitioning_(chosenWord(hull, "partitioning", "integer pow2 fractional_even fractional_odd")),
      topology_(
          chosenWord(hull, "outputtopology", domain_ == "isoline" ? "line point" : "triangle_cw triangle_ccw point")) {}

int Tessellator::corners() const {
    return topology_ == "point" ? 1 : (topology_ == "line" ? 2 : 3);
}

/// Statements that give one of the three functions its inputs. Only the mesh's own vertices pass through the hull
/// stage, and each control point is worked out where it is read. The compiler drops what nothing reads.
std::string Tessellator::fill(const Call& call, Handover& from, int controlPoint) const {
    std::string text = call.locals;
    std::map<int, std::string> controlPoints;
    for (const Leaf& input : call.inputs) {
        if (input.isControlPoint) {
            if (&call == &hull_) failAt(input.variable->name, "a hull function cannot take its own output");
            if (const Leaf* output = hull_.outputFor(input))
                controlPoints[input.corner] += input.assigned(output->place, output->type);
        } else if (input.corner >= 0) {
            requireCorner(input, 3);
            text += from.read(input);
        } else if (input.is("sv_outputcontrolpointid0")) {
            text += input.assigned(std::to_string(controlPoint), oneUint);
        } else if (input.is("sv_primitiveid0")) {
            text += input.assigned("wr_Primitive", oneUint);
        } else if (&call == &hull_ || &call == &constants_) {
            input.refuseIfSystemValue();
        } else if (input.is("sv_domainlocation0")) {
            text += input.assigned("float3(wr_place.xy, 1 - wr_place.x - wr_place.y)", {Base::Float, 3});
        } else if (const Leaf* output = constants_.outputFor(input)) {
            text += input.assigned(output->place, output->type);
        }
    }
    for (const auto& [index, reads] : controlPoints)
        text += fmt::format("{{ {}{}{}}} ", fill(hull_, from, index), hull_.statement, reads);
    return text;
}

/// The struct `wr_Factors`, and then the statements that fill `wr_out`.
std::pair<std::string, std::string> Tessellator::factors() const {
    const size_t edges = domain_ == "tri" ? 3 : (domain_ == "quad" ? 4 : 2);
    const std::vector<std::string> outer = numbersOf(constants_, "sv_tessfactor");
    const std::vector<std::string> inner = numbersOf(constants_, "sv_insidetessfactor");
    if (outer.size() != edges || inner.size() != edges - 2) {
        failAt(constants_.function.self.name,
               fmt::format("for the domain \"{}\" this must give {} of SV_TessFactor and {} of SV_InsideTessFactor",
                           domain_, edges, edges - 2));
    }
    const auto most = hull_.function.attributes.find("maxtessfactor");
    const auto limited = [&](const std::string& factor) {
        const std::string value = most == hull_.function.attributes.end()
                                      ? factor
                                      : fmt::format("min({}, {})", factor, spelled(most->second));
        return partitioning_ == "pow2" ? fmt::format("exp2(ceil(log2(max({}, 0))))", value) : value;
    };
    std::string fields = fmt::format("float edges[{}] : SV_TessFactor; ", edges);
    if (!inner.empty()) fields += fmt::format("float inside[{}] : SV_InsideTessFactor; ", inner.size());
    std::string stores;
    for (size_t index = 0; index < outer.size(); ++index)
        stores += fmt::format("wr_out.edges[{}] = {}; ", index, limited(outer[index]));
    for (size_t index = 0; index < inner.size(); ++index)
        stores += fmt::format("wr_out.inside[{}] = {}; ", index, limited(inner[index]));
    return {fmt::format("struct wr_Factors {{ {}}}; ", fields), stores};
}

std::pair<EntryPoint, EntryPoint> Tessellator::write(const Call& domain, Handover& from,
                                                     const Varyings& outputs) const {
    if (domain.function.attributes.contains("domain")) chosenWord(domain.function, "domain", domain_);
    const std::string patch = fill(constants_, from) + constants_.statement;
    const std::string vertex = fill(domain, from) + domain.statement;
    const std::string input = fmt::format("struct wr_In {{ {}}}; ", from.varyings.fields);
    const auto [factorsType, factorStores] = factors();
    const std::vector<std::string> uses{hull_.function.name(), constants_.function.name()};

    // The compiler gives a domain stage no SV_PrimitiveID, so the hull stage hands it on.
    const std::string hullText = fmt::format(
        "{}{}wr_Factors wr_factors(InputPatch<wr_In, 3> wr_in, uint wr_id : SV_PrimitiveID) {{ wr_Primitive = "
        "wr_triangleNumber(wr_id); "
        "{}{}wr_Factors wr_out; {}return wr_out; }} "
        "[domain(\"{}\")] [partitioning(\"{}\")] [outputtopology(\"{}\")] [outputcontrolpoints(3)] "
        "[patchconstantfunc(\"wr_factors\")] "
        "wr_In {}(InputPatch<wr_In, 3> wr_in, uint wr_corner : SV_OutputControlPointID, uint wr_id : SV_PrimitiveID) "
        "{{ "
        "wr_In wr_out = wr_in[wr_corner]; wr_out.{} = wr_triangleNumber(wr_id); return wr_out; }}",
        input, factorsType, from.start({"1"}), patch, factorStores, domain_,
        partitioning_ == "pow2" ? "integer" : partitioning_, topology_, entryName, from.primitiveField);
    const std::string domainText = fmt::format(
        "{}struct wr_Out {{ {}}}; [domain(\"{}\")] wr_Out {}(const OutputPatch<wr_In, 3> wr_in, float3 wr_place : "
        "SV_DomainLocation) {{ "
        "wr_Primitive = wr_in[0].{}; {}{}{}wr_Out wr_out; {}return wr_out; }}",
        input, outputs.fields, domain_, entryName, from.primitiveField,
        domain_ == "tri" ? from.start({"wr_place.x", "wr_place.y", "wr_place.z"}) : from.start({"1"}), patch, vertex,
        outputs.stores);
    return {{.text = hullText, .uses = uses},
            {.text = domainText, .uses = uses, .primitivesEach = 2 * maxTessFactor * maxTessFactor}};
}

EntryPoint writeGeometry(const Outline& outline, const Call& call, const Tessellator* tessellator, Handover& from,
                         const Varyings& outputs) {
    const Declaration& function = call.function;
    const auto stream = std::ranges::find_if(function.members, isStream, &Variable::type);
    if (stream == function.members.end())
        failAt(function.self.name,
               fmt::format("\"{}\" needs a TriangleStream, a LineStream or a PointStream", function.name()));
    const int limit = countIn(outline, function, "maxvertexcount", maxAppendedVertices);
    const int instances =
        function.attributes.contains("instance") ? countIn(outline, function, "instance", maxGeometryInvocations) : 1;

    // With our own varyings, what fits Direct3D's budget for an invocation may not fit Vulkan's, so it is shared out.
    const int lead = stream->type.name == "TriangleStream" ? 2 : (stream->type.name == "LineStream" ? 1 : 0);
    // It declares `lead` more than it appends: lavapipe overruns its memory if there are more strips than that leaves
    // primitives.
    const int room = geometryComponents / (4 * (outputs.count() + 1)) - lead;
    const int share = limit <= room ? limit : room - lead - 1;
    const int parts = (limit + share - 1) / share;
    if (parts * instances > maxGeometryInvocations)
        failAt(function.self.name,
               "this appends too much; lower its [maxvertexcount], or give its vertices fewer fields");

    const int corners = tessellator != nullptr ? tessellator->corners() : 3;
    const std::string reads = geometryInputs(call, from, corners, parts);
    constexpr std::string_view primitives[] = {"point", "line", "triangle"};
    // The last statement never runs. It keeps the outputs of a variant that appends nothing.
    const std::string text = fmt::format(
        "struct wr_In {{ {fields}}}; [maxvertexcount({most})] [instance({invocations})] "
        "void {entry}({primitive} wr_In wr_in[{corners}], uint wr_id : SV_PrimitiveID, "
        "uint wr_invocation : SV_GSInstanceID, inout {stream}<wr_Out> wr_stream) {{ "
        "wr_Primitive = {number}; wr_First = wr_invocation % {parts} * {share}; {body}"
        "if (wr_invocation == {invocations}) {{ wr_Out wr_none; wr_stream.Append(wr_none); }} }}",
        fmt::arg("fields", from.varyings.fields), fmt::arg("most", std::min(limit, room) + lead),
        fmt::arg("invocations", parts * instances), fmt::arg("entry", entryName),
        fmt::arg("primitive", primitives[corners - 1]), fmt::arg("corners", corners),
        fmt::arg("stream", stream->type.name), fmt::arg("parts", parts), fmt::arg("share", share),
        fmt::arg("number", tessellator != nullptr ? "wr_in[0]." + from.primitiveField : "wr_triangleNumber(wr_id)"),
        fmt::arg("body", from.start(std::vector<std::string>(corners, "1")) + call.locals + reads + call.statement));
    return {.text = text,
            .streamText = appendFunctions(*stream, outputs, limit, share, lead),
            .uses = {stream->element.name},
            .primitivesEach = limit * instances};
}

}  // namespace wavereel::shaderlab
