// What a graph takes from other files and from its author's code: sub graphs, Custom Functions and images.

#include "core/error.hpp"
#include "shaderlab_render/graph_fixture.hpp"

namespace wavereel::test::graphs {
namespace {

class GraphFiles : public GraphTest {
protected:
    /// Its GUID is its name.
    void writeAsset(const std::string& name, const std::string& text) const {
        folder.write("parts/" + name, text);
        folder.write("parts/" + name + ".meta", metaFile(name));
    }

    static Wire sample(GraphBuilder& graph, Wire texture, const Port& uv = unwired("UV", "UV")) {
        return graph.add("SampleTexture2D", {in("Texture", "Texture2DInput", texture), uv,
                                             unwired("Sampler", "SamplerState"), out(4, "RGBA")});
    }

    void writeStripes(const std::string& importSettings = "") const {
        writeImageAsset(
            "stripes", {2, 1}, [](vec2 uv) { return Color(uv.x < 0.5f ? 0.2f : 0.6f, 0, 0, 1); }, importSettings);
    }
};

TEST_F(GraphFiles, SubGraphsNestInEitherFormat) {
    GraphBuilder scaled("");
    const Wire product = scaled.add("Multiply", {dynamic("A", scaled.property("Vector2", "_Value", "")),
                                                 dynamic("B", scaled.property("Vector1", "_Factor", stored(0.5)))});
    scaled.set(in("Product", "Vector2", product)).set(in("Constant", 0.4));

    // The second use is older than the sub graph's _Factor, and takes its default.
    GraphBuilder twice("");
    const Wire once = twice.subGraph(
        "scaled", {out(2), out(1), in("_Factor", 1.5), in("_Value", "Vector2", twice.add("UV", {out(4)}))});
    const Wire again = twice.subGraph("scaled", {out(2), out(1, "Constant"), in("_Value", "Vector2", once)});
    twice.set(in("Color", "Vector3",
                 twice.add("AppendVector", {dynamic("A", again), dynamic("B", twice.output(again, "Constant"))})));

    GraphBuilder graph;
    graph.show(graph.subGraph("twice", {out(3)}));
    for (const auto& [outer, inner] : {std::pair{Format::Current, Format::Old}, {Format::Old, Format::Current}}) {
        writeAsset("scaled", scaled.text(outer));
        writeAsset("twice", twice.text(inner));
        EXPECT_LE(drawGraph(graph, {}, outer).errorFrom([](float x, float y) {
            return 0.75f * uvColor(x, y) + vec3(0, 0, 0.4f);
        }),
                  1.5f);
    }
}

TEST_F(GraphFiles, EachUseOfASubGraphHasItsOwnDropdownAndConnections) {
    GraphBuilder choice("");
    const Wire given = choice.property("Vector1", "_Given", "");
    const Wire ifWired = choice.add(
        "BranchOnInputConnection",
        {in("Input", "PropertyConnectionState", given), dynamic("Connected", given), dynamic("NotConnected", 0.6)});
    const std::string list = choice.declare("Dropdown", "_Mode", R"("m_Value": 1, "m_Entries":
        [{"id": 1, "displayName": "Fixed"}, {"id": 0, "displayName": "Given"}])");
    choice.set(in("Out", "Vector1", choice.add("Dropdown", {dynamic("Given", ifWired), dynamic("Fixed", 0.2)}, list)));
    writeAsset("choice", choice.text());

    GraphBuilder graph;
    const auto use = [&](const char* part, const Port& port, const std::string& settings = "") {
        return in(part, "Vector1", graph.subGraph("choice", {out(1), port}, settings));
    };
    graph.show(graph.add(
        "Vector3", {use("X", in("_Given", 1), R"("m_Dropdowns": ["_Mode"], "m_DropdownSelectedEntries": ["Fixed"])"),
                    use("Y", in("_Given", "Vector1", graph.constant(0.4))), use("Z", in("_Given", 1)), out(3)}));
    EXPECT_THAT(drawGraph(graph).at(0, 0), shows({0.2f, 0.4f, 0.6f}));
}

TEST_F(GraphFiles, ASubGraphTakesATexture) {
    writeStripes("filterMode: 0");
    GraphBuilder sampler("");
    sampler.set(in("Out", "Vector4", sample(sampler, sampler.property("Texture2D", "_Image", ""))));
    writeAsset("sampler", sampler.text());
    GraphBuilder graph;
    graph.show(
        graph.subGraph("sampler", {out(4), unwired("_Image", "Texture2DInput", imageField("m_Texture", "stripes"))}));
    EXPECT_THAT(drawGraph(graph).at(2, 0), shows(0.6f * red));
}

TEST_F(GraphFiles, AFunctionInAFileHasEitherPrecisionAndItsOwnIncludes) {
    folder.write("parts/Level.hlsl", "static const float level = 0.2;");
    writeAsset("Tools.hlsl", R"(#include "Level.hlsl"
        void Halve_half(half In, out half Out) { Out = In / 2; }
        void NotHalve_float(float In, out float Out) { Out = In; }
        void Pair_float(out float First, out float Second) {
        #ifdef SHADERGRAPH_PREVIEW
            First = Second = 1;
        #else
            First = level; Second = 3 * level;
        #endif
        })");
    GraphBuilder graph;
    const auto call = [&](const std::string& name, const std::vector<Port>& ports) {
        return graph.add("CustomFunction", ports,
                         R"("m_FunctionSource": "Tools.hlsl", "m_FunctionName": )" + jsonString(name));
    };
    const Wire pair = call("Pair", {out(1, "First"), out(1, "Second")});
    graph.show(
        graph.add("Vector3", {in("X", "Vector1", pair), in("Y", "Vector1", call("Halve", {out(1), in("In", 0.8)})),
                              in("Z", "Vector1", graph.output(pair, "Second")), out(3)}));
    for (const Format format : {Format::Current, Format::Old})
        EXPECT_THAT(drawGraph(graph, {}, format).at(0, 0), shows({0.2f, 0.4f, 0.6f}));
}

TEST_F(GraphFiles, AFunctionSamplesTexturesInEverySpelling) {
    writeStripes("filterMode: 0");
    GraphBuilder graph;
    const Wire texture =
        graph.property("Texture2D", "_Image", imageField("m_Value", "stripes") + R"(, "useTilingAndOffset": true)");
    const auto sampled = [&](const std::string& code, bool isBare) {
        const std::string bare = field("m_BareResource", isBare);
        return graph.function(
            "$precision2 uv = 0.25;\r\nOut = " + code + ".r;",
            {{"Image", "Texture2DInput", bare, texture}, unwired("State", "SamplerState", bare), out(1)});
    };
    const Wire structs = sampled(
        "(tex2D(Image, uv) + SAMPLE_TEXTURE2D(Image, State, uv) + Image.Sample(Image.samplerstate, uv))", false);
    const Wire placed = sampled("Image.SampleLevel(State, Image.GetTransformedUV(uv), 0)", false);
    graph.show(graph.add("Vector3", {in("X", "Vector1", structs), in("Y", "Vector1", placed),
                                     in("Z", "Vector1", sampled("Image.Sample(State, uv)", true)), out(3)}));
    EXPECT_THAT(drawGraph(graph, {R"(materials.m.properties._Image={"tiling": 2, "offset": [0.25, 0]})"}).at(0, 0),
                shows({0.6f, 0.6f, 0.2f}));
}

TEST_F(GraphFiles, AFunctionSeesTheLights) {
    GraphBuilder graph("Lit", field("m_WorkflowMode", 0));
    const Wire lights = graph.function(R"(
        float cone = dot(_AdditionalLightsSpotDir[0].xyz, normalize(_AdditionalLightsPosition[0].xyz - World));
        Out.r = GetMainLight(TransformWorldToShadowCoord(World)).shadowAttenuation;
        Out.g = _AdditionalLightsColor[0].g * rsqrt(_AdditionalLightsAttenuation[0].x) / 10;
        Out.b = saturate(cone * _AdditionalLightsAttenuation[0].z + _AdditionalLightsAttenuation[0].w);)",
                                       {unwired("World", "Position", field("m_Space", 2)), out(3)});
    graph.set(baseColor(vec3(0))).set(in("Specular", vec3(0))).set(in("Emission", "ColorRGB", lights));
    const Picture seen =
        drawGraph(graph, {sun, caster, "materials.c={}", R"(lights.lamp={"type": "spot", "position": [3, 0, -1],
        "direction": [0, 0, 1], "angle": 90, "range": 8, "intensity": 0.5, "shadows": "none"})"});
    EXPECT_THAT(seen.at(3, 0), shows({1, 0.4f, 1}));
    EXPECT_THAT(seen.at(1, 0), shows({0, 0.4f, 0}));
}

TEST_F(GraphFiles, AFunctionKnowsItsPassAndMayHaveShadowsInAnUnlitGraph) {
    writeAsset("Pass.hlsl",
               R"(#include "Packages/com.unity.render-pipelines.universal/Editor/ShaderGraph/Includes/ShaderPass.hlsl"
        void Solid_float(out float Out) {
        #if SHADERPASS == SHADERPASS_SHADOWCASTER || SHADERPASS == SHADERPASS_DEPTHONLY
            Out = 1;
        #else
            Out = 0;
        #endif
        })");
    GraphBuilder unseen("Lit", R"("m_AlphaClip": true)");
    unseen.set(
        in("Alpha", "Vector1",
           unseen.add("CustomFunction", {out(1)}, R"("m_FunctionSource": "Pass.hlsl", "m_FunctionName": "Solid")")));
    unseen.set(in("AlphaClipThreshold", 0.5));

    GraphBuilder receiver;
    receiver.declare("Keyword", "_MAIN_LIGHT_SHADOWS", R"("m_GeneratePropertyBlock": false)");
    receiver.show(receiver.function("Out = MainLightRealtimeShadow(TransformWorldToShadowCoord(World));",
                                    {unwired("World", "Position", field("m_Space", 2)), out(1)}));
    const Picture seen = drawGraph(receiver, {sun, caster, material("c", unseen)});
    EXPECT_THAT(seen.at(-1, 0), shows(1.0f));
    EXPECT_THAT(seen.at(1, 0), shows(0.0f));
}

TEST_F(GraphFiles, AnImageKeepsItsImportSettings) {
    GraphBuilder graph;
    graph.show(sample(graph, graph.property("Texture2D", "_Image", imageField("m_Value", "stripes")),
                      in("UV", "UV", graph.add("Position", {out(3)}))));
    const auto seen = [&](const std::string& importSettings, float u, const std::vector<std::string>& settings = {}) {
        writeStripes(importSettings);
        return drawGraph(graph, settings).at(u, 0);
    };
    EXPECT_THAT(seen("filterMode: -1", 1.375f), shows(0.3f * red));
    EXPECT_THAT(seen("filterMode: 0", 1.375f), shows(0.2f * red));
    EXPECT_THAT(seen("wrapU: 1", 2.375f), shows(0.6f * red));
    EXPECT_THAT(seen("wrapU: 2", 1.375f), shows(0.5f * red));
    const std::string linear = R"(output.color_space="linear")";
    EXPECT_THAT(seen("filterMode: 0", 0.125f, {linear}), shows(0.2f * red));
    EXPECT_THAT(seen("filterMode: 0\n  sRGBTexture: 0", 0.125f, {linear}), shows(0.485f * red));

    // A scene changes a setting and keeps the image, or gives an image with settings of its own.
    EXPECT_THAT(seen("filterMode: 0", 2.375f, {R"(materials.m.properties._Image={"wrap": "clamp"})"}),
                shows(0.6f * red));
    EXPECT_THAT(seen("filterMode: 0", 1.375f, {R"(materials.m.properties._Image="stripes.png")"}), shows(0.3f * red));
}

TEST_F(GraphFiles, ImportSettingsChangeAnImagesChannelsAndHowItIsSampled) {
    const auto seen = [&](const std::string& importSettings, const std::string& expression) {
        writeImageAsset(
            "a", {4, 2}, [](vec2 uv) { return Color(uv.x - 0.125f, uv.y < 0.5f ? 0 : 0.6f, 0.3f, 0.4f); },
            importSettings);
        GraphBuilder graph;
        const Wire image = graph.property("Texture2D", "_Image", imageField("m_Value", "a"));
        graph.show(
            graph.add("CustomFunction", {in("T", "Texture2DInput", image), out(3)},
                      R"("m_SourceType": 1, "m_FunctionName": "F", "m_FunctionBody": "Out = )" + expression + ";\""));
        return drawGraph(graph).at(0, 0);
    };
    const std::string texel = "T.SampleLevel(sampler_Image, float2(0.625, 0.75), 0)";
    EXPECT_THAT(seen("", texel + ".rga"), shows({0.5f, 0.6f, 0.4f}));
    EXPECT_THAT(seen("alphaUsage: 0", texel + ".rga"), shows({0.5f, 0.6f, 1}));
    EXPECT_THAT(seen("alphaUsage: 2", texel + ".rga"), shows({0.5f, 0.6f, 1.4f / 3}));
    EXPECT_THAT(seen("textureType: 10\n  singleChannelComponent: 1", texel + ".rga"), shows({0.5f, 0, 1}));
    EXPECT_THAT(seen("textureType: 10", texel + ".rga"), shows({0, 0, 0.4f}));
    const Color normal = seen("textureType: 1\n  convertToNormalMap: 1\n  heightScale: 0.047", texel + ".rgb");
    EXPECT_THAT(normal, shows(0.5f + 0.5f * vec3(-sunlit, 0, sunlit)));  // It rises along u, here at 45 degrees.

    EXPECT_THAT(seen("wrapV: 1", "T.SampleLevel(sampler_Image, float2(1.625, 1.25), 0).rgb"),
                shows({0.5f, 0.6f, 0.3f}));
    const std::string coarse = "T.SampleLevel(sampler_Image, float2(0.625, 0.75), 2).rgb";
    EXPECT_THAT(seen("enableMipMap: 1", coarse), shows({0.375f, 0.3f, 0.3f}));
    EXPECT_THAT(seen("enableMipMap: 0", coarse), shows({0.5f, 0.6f, 0.3f}));
}

TEST_F(GraphFiles, ATilingPropertyReadsItsTexturesAndNamesAreUnambiguous) {
    GraphBuilder graph;
    graph.declare("Texture2D", "_MainTex", "");
    graph.show(graph.property("Vector4", "_MainTex_ST", stored(0), "Twin"));
    graph.property("Vector1", "_A", stored(0), "Speed");
    graph.property("Vector1", "_B", stored(0), "Speed");
    graph.property("Vector1", "_C", stored(0), "Height ");
    EXPECT_THAT(drawGraph(graph).at(0, 0), shows({1, 1, 0}));
    const auto refusalOf = [&](const std::string& properties) {
        try {
            drawGraph(graph, {"materials.m.properties=" + properties});
        } catch (const InputError& failure) {
            return std::string(failure.what());
        }
        return std::string();
    };
    EXPECT_THAT(refusalOf(R"({"Speed": 1})"), testing::HasSubstr("several properties are called"));
    EXPECT_THAT(refusalOf(R"({"Height": 1, "_C": 2})"), testing::HasSubstr("both of its names"));
}

TEST_F(GraphFiles, ATextureWithNoImageShowsItsDefault) {
    GraphBuilder graph;
    const auto plain = [&](const char* part, const std::string& fields) {
        return in(part, "Vector1", sample(graph, graph.property("Texture2D", std::string("_") + part, fields)));
    };
    graph.show(graph.add("Vector3", {plain("X", imageField("m_Value", "lost")), plain("Y", field("m_DefaultType", 1)),
                                     plain("Z", field("m_DefaultType", 2)), out(3)}));
    EXPECT_THAT(drawGraph(graph).at(0, 0), shows({1, 0, 0.5f}));
}

}  // namespace
}  // namespace wavereel::test::graphs
