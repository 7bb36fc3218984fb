// What a graph's target, blocks and blackboard make of it.

#include "shaderlab_render/graph_fixture.hpp"

namespace wavereel::test::graphs {
namespace {

using GraphTargets = GraphTest;

/// Each pipeline in the current format, and a master node.
const std::pair<const char*, Format> everyTarget[] = {
    {"Universal", Format::Current}, {"BuiltIn", Format::Current}, {"Universal", Format::Old}};

TEST_F(GraphTargets, UnlitShowsItsBaseColor) {
    for (const auto& [pipeline, format] : everyTarget) {
        GraphBuilder graph("Unlit", "", pipeline);
        graph.show(uvOf(graph)).set(in("Alpha", 0.25));
        EXPECT_LE(drawGraph(graph, {sun}, format).errorFrom(uvColor), 1.5f) << pipeline;
    }
}

TEST_F(GraphTargets, UniversalLitFollowsItsFormulaInBothWorkflows) {
    for (const Format format : {Format::Current, Format::Old}) {
        const auto lit = [&](const std::string& settings, const Port& workflow) {
            GraphBuilder graph("Lit", settings);
            graph.set(baseColor({0.5f, 0, 0})).set(workflow).set(in("Smoothness", 0.5)).set(in("Occlusion", 0.5));
            graph.set(in("Emission", vec3(0, 0, 0.25f)));
            return drawGraph(graph, {headOnSun, "ambient.intensity=0.4"}, format).at(0, 0);
        };
        // Head on, the lobe is 1 / (roughness^2 x (4 roughness + 2)).
        const float lobe = 0.5f / (0.0625f * 3);
        const vec3 glow{0, 0, 0.25f};
        EXPECT_THAT(lit("", in("Metallic", 0)), shows(vec3(0.5f * 0.96f * 0.7f, 0, 0) + glow + 0.04f * lobe));
        EXPECT_THAT(
            lit(field(format == Format::Old ? "m_Model" : "m_WorkflowMode", 0), in("Specular", vec3(0, 0.2f, 0))),
            shows(vec3(0.5f * 0.8f * 0.7f, 0.2f * lobe, 0) + glow));
    }
}

TEST_F(GraphTargets, LitTakesANormalInAnySpaceAndReceivesShadows) {
    const auto lit = [&](const std::string& settings, const char* block, vec3 normal) {
        GraphBuilder graph("Lit", settings + R"(, "m_WorkflowMode": 0)");
        graph.set(baseColor(vec3(1))).set(in("Specular", vec3(0))).set(in(block, "Normal", graph.constant(normal)));
        return drawGraph(graph, {sun, caster, "materials.c={}", "objects.o.rotation=[0, 0, 90]"});
    };
    // Each of these faces the sun.
    const Picture seen = lit(field("m_NormalDropOffSpace", 0), "NormalTS", {0, 1, 1});
    EXPECT_THAT(seen.at(3, 0), shows(1.0f));
    EXPECT_THAT(seen.at(1, 0), shows(0.0f));
    EXPECT_THAT(lit(field("m_NormalDropOffSpace", 1), "NormalOS", {0, 1, -1}).at(3, 0), shows(1.0f));
    EXPECT_THAT(lit(R"("m_NormalDropOffSpace": 2, "m_ReceiveShadows": false)", "NormalWS", {-1, 0, -1}).at(1, 0),
                shows(1.0f));
}

TEST_F(GraphTargets, AShadowFollowsTheVertexStageAndTheClip) {
    for (const auto& [pipeline, format] : everyTarget) {
        // It rises by 2, and loses its left half.
        GraphBuilder graph("Unlit", format == Format::Old ? "" : R"("m_AlphaClip": true)", pipeline);
        const Wire place = graph.add("Position", {out(3)}, field("m_Space", 0));
        graph.set(in("Position", "Position", graph.add("Add", {dynamic("A", place), dynamic("B", vec3(0, 1, 0))})));
        graph.set(baseColor(red)).set(in("Alpha", "Vector1", uvOf(graph))).set(in("AlphaClipThreshold", 0.5));
        const Picture seen = draw({sun, caster, material("c", graph, format), "materials.m={}"});
        const vec3 floor = seen.at(3.5f, -3.5f);
        EXPECT_GT(floor.g, 0.3f);
        EXPECT_THAT(seen.at(-0.5f, 2), shows(red)) << pipeline;
        EXPECT_THAT(seen.at(1.5f, 2), shows(0.0f)) << pipeline;
        for (const vec2 clear : {vec2(-1.5f, 2), vec2(0.5f, 2), vec2(-0.5f, 0), vec2(1.5f, 0)})
            EXPECT_THAT(seen.at(clear.x, clear.y), shows(floor)) << pipeline;
    }
}

TEST_F(GraphTargets, ClipsAndCastsOnlyIfAsked) {
    GraphBuilder graph("Unlit", R"("m_AlphaClip": false, "m_CastShadows": false)");
    graph.set(baseColor(red)).set(in("Alpha", 0)).set(in("AlphaClipThreshold", 0.5));
    const Picture seen = draw({sun, caster, material("c", graph), "materials.m={}"});
    EXPECT_THAT(seen.at(-1, 0), shows(red));
    EXPECT_GT(seen.at(1, 0).g, 0.3f);
}

TEST_F(GraphTargets, TheVertexStageTurnsNormalsAndTangents) {
    GraphBuilder graph;
    graph.set(in("Normal", "Normal", graph.constant(vec3(0.6f, 0, -0.8f))));
    graph.set(in("Tangent", "Tangent", graph.constant(vec3(0, 1, 0))));
    graph.show(graph.add("Add", {dynamic("A", graph.add("NormalVector", {out(3)})),
                                 dynamic("B", graph.add("TangentVector", {out(3)}))}));
    EXPECT_THAT(drawGraph(graph).at(0, 0), shows({0.6f, 1, 0}));
}

TEST_F(GraphTargets, KeywordsFollowTheirPropertiesOrTheScene) {
    for (const Format format : {Format::Current, Format::Old}) {
        GraphBuilder graph;
        const Wire on = graph.add("Keyword", {dynamic("On", 1), dynamic("Off", 0.2)},
                                  graph.declare("Keyword", "_GLOW_ON", field("m_Value", 1), "Glow"));
        const Wire level =
            graph.add("Keyword", {dynamic("Low", 0.2), dynamic("Mid", 0.4), dynamic("High", 0.6)},
                      graph.declare("Keyword", "_LEVEL", R"("m_KeywordType": 1, "m_Value": 1, "m_Entries":
            [{"referenceName": "LOW"}, {"referenceName": "MID"}, {"referenceName": "HIGH"}])"));
        const Wire hidden =
            graph.add("Keyword", {dynamic("On", 1), dynamic("Off", 0)},
                      graph.declare("Keyword", "SCRIPTED", R"("m_GeneratePropertyBlock": false, "m_Value": 1)"));
        graph.show(graph.add("Vector3",
                             {in("X", "Vector1", on), in("Y", "Vector1", level), in("Z", "Vector1", hidden), out(3)}));
        EXPECT_THAT(drawGraph(graph, {}, format).at(0, 0), shows({1, 0.4f, 0}));
        EXPECT_THAT(
            drawGraph(graph,
                      {R"(materials.m.properties={"Glow": false, "_LEVEL": 2})", R"(materials.m.keywords="SCRIPTED")"},
                      format)
                .at(0, 0),
            shows({0.2f, 0.6f, 1}));
    }
}

TEST_F(GraphTargets, APropertyIsSetByItsReferenceOrItsLabel) {
    GraphBuilder graph;
    const Wire tint = graph.property("Color", "Color_1F",
                                     stored(vec4(clay, 1)) + R"(, "m_OverrideReferenceName": "_Tint")", "Main Tint");
    const Wire gain = graph.property("Vector1", "_Gain", stored(1), "_Tint");  // A reference wins over a label.
    graph.show(graph.add("Multiply", {dynamic("A", tint), dynamic("B", gain)}));
    EXPECT_THAT(drawGraph(graph).at(0, 0), shows(clay));
    EXPECT_THAT(drawGraph(graph, {R"(materials.m.properties={"_Tint": "#00ff00", "_Gain": 0.5})"}).at(0, 0),
                shows(0.5f * green));
    EXPECT_THAT(drawGraph(graph, {R"(materials.m.properties={"Main Tint": "#ff0000"})"}, Format::Old).at(0, 0),
                shows(red));
    EXPECT_THAT(refusal({material("m", graph), "materials.m.properties.Color_1F=1"}), testing::HasSubstr("Color_1F"));
}

TEST_F(GraphTargets, ColorsLookTheSameInLinearMode) {
    const auto seen = [&](const GraphBuilder& graph) {
        return drawGraph(graph, {R"(output.color_space="linear")"}).at(0, 0);
    };
    const vec4 light(pow((clay + 0.055f) / 1.055f, vec3(2.4f)), 1);
    EXPECT_THAT(seen(GraphBuilder().set(baseColor(clay))), shows(clay));
    GraphBuilder node;
    EXPECT_THAT(
        seen(node.show(node.add("Color", {out(4)}, R"("m_Color": {"color": )" + Numbers(clay).json("rgba") + "}"))),
        shows(clay));
    GraphBuilder plain;
    EXPECT_THAT(seen(plain.show(plain.property("Color", "_Color", stored(vec4(clay, 1))))), shows(clay));
    GraphBuilder bright;
    bright.show(bright.property("Color", "_Color", stored(light) + R"(, "m_ColorMode": 1, "m_SGVersion": 3)"));
    EXPECT_THAT(seen(bright), shows(clay));
    EXPECT_THAT(drawGraph(bright).at(0, 0), shows(clay));
}

TEST_F(GraphTargets, DeterministicNoiseIsSmoothAndFillsItsRange) {
    GraphBuilder graph;
    const auto noise = [&](const char* part, const char* node, double scale) {
        return in(part, "Vector1",
                  graph.add(node, {unwired("UV", "UV"), in("Scale", scale), out(1)}, field("m_HashType", 0)));
    };
    graph.show(graph.add("Vector3", {noise("X", "Noise", 16), noise("Y", "GradientNoise", 4), in("Z", 0), out(3)}));
    const Picture seen = drawGraph(graph);
    vec2 low(1);
    vec2 high(0);
    vec2 steepest(0);
    for (int index = 0; index < 31 * 32; ++index) {
        const vec2 at = vec2(index % 31, index / 31) / 4.0f - 3.875f;
        const vec2 value = seen.at(at.x, at.y);
        low = min(low, value);
        high = max(high, value);
        steepest = max(steepest, abs(value - vec2(seen.at(at.x + 0.25f, at.y))));
    }
    for (int part = 0; part < 2; ++part) {
        EXPECT_LT(low[part], 0.25f);
        EXPECT_GT(high[part], 0.65f);
        EXPECT_LT(steepest[part], 0.25f);
    }
}

}  // namespace
}  // namespace wavereel::test::graphs
