// Graphs that blend. CTest runs these only with the hardware's rasteriser: the other takes over a second to compile
// each, and state_test.cpp tries its blending.

#include "shaderlab_render/graph_fixture.hpp"

namespace wavereel::test::graphs {
namespace {

using GraphBlending = GraphTest;

const std::string isTransparent = field("m_SurfaceType", 1);

TEST_F(GraphBlending, BuiltInLitIsTheStandardShader) {
    writeShader("m", R"(CGPROGRAM
        #pragma surface surf Standard fullforwardshadows
        struct Input { float2 uv_MainTex; };
        void surf(Input IN, inout SurfaceOutputStandard o) {
            o.Albedo = float3(0.8, 0.4, 0.2); o.Metallic = 0.25; o.Smoothness = 0.6; o.Emission = float3(0, 0, 0.1);
        }
        ENDCG)");
    const std::vector<std::string> scene{sun,
                                         caster,
                                         "materials.c={}",
                                         "ambient.intensity=0.2",
                                         R"(camera={"position": [0, 0, -10], "fov": 43.6})",
                                         R"(lights.lamp={"type": "point", "position": [-2, 2, -1], "range": 4})"};
    const Picture standard = draw(scene);
    GraphBuilder graph("Lit", "", "BuiltIn");
    graph.set(baseColor(clay))
        .set(in("Metallic", 0.25))
        .set(in("Smoothness", 0.6))
        .set(in("Emission", vec3(0, 0, 0.1f)));
    EXPECT_LE(drawGraph(graph, scene).errorFrom([&](float x, float y) { return vec3(standard.at(x, y)); }), 1.5f);
    EXPECT_LT(standard.at(1, 0).r + 0.2f, standard.at(3, 0).r);
}

TEST_F(GraphBlending, ASpriteBlendsAndHasTwoSides) {
    const std::vector<std::string> behind{R"(background="#0000ff")", "objects.o.rotation=[0, 180, 0]"};
    const vec3 blended = mix(vec3(0, 0, 1), clay, 0.25f);
    for (const char* kind : {"SpriteUnlit", "SpriteLit"}) {
        EXPECT_THAT(drawGraph(GraphBuilder(kind).set(baseColor(clay)).set(in("Alpha", 0.25)), behind).at(0, 0),
                    shows(blended));
        const Port both = unwired("BaseColor", "ColorRGBA", stored(vec4(clay, 0.25f)));
        EXPECT_THAT(drawGraph(GraphBuilder(kind).set(both), behind, Format::Old).at(0, 0), shows(blended));
    }
}

TEST_F(GraphBlending, FullscreenIsAnEffectOnThePictureAndItsDepth) {
    GraphBuilder scene;
    scene.show(uvOf(scene));
    const auto over = [&](const GraphBuilder& effect) {
        folder.write("e.shadergraph", effect.text());
        return drawGraph(scene, {R"(camera.effects=[{"shader": "e.shadergraph"}])", "objects.o.position=[0, 0, 0.5]"});
    };
    GraphBuilder negative("Fullscreen");
    const Wire picture = negative.add("UniversalSampleBuffer", {unwired("UV", "ScreenPosition"), out(4, "Output")},
                                      field("m_BufferType", 2));
    negative.show(negative.add("OneMinus", {dynamic("In", picture)}));
    EXPECT_LE(over(negative).errorFrom([](float x, float y) { return 1.0f - uvColor(x, y); }), 1.5f);

    GraphBuilder places("Fullscreen");
    places.show(places.add("Position", {out(3)}));
    EXPECT_LE(over(places).errorFrom([](float x, float y) { return vec3(x, y, 0.5f); }), 1.5f);

    const auto blended = [&](const std::string& settings) {
        return over(GraphBuilder("Fullscreen", settings).set(baseColor(clay)).set(in("Alpha", 0.25)));
    };
    EXPECT_LE(
        blended(field("m_BlendMode", 1)).errorFrom([](float x, float y) { return mix(uvColor(x, y), clay, 0.25f); }),
        1.5f);
    const std::string difference =
        R"("m_BlendMode": 5, "m_SrcColorBlendMode": 1, "m_DstColorBlendMode": 1, "m_ColorBlendOperation": 1)";
    EXPECT_LE(blended(difference).errorFrom([](float x, float y) { return clay - uvColor(x, y); }), 1.5f);
}

TEST_F(GraphBlending, BlendsInEachMode) {
    const vec3 behind{0.2f, 0.4f, 0.6f};
    const vec3 results[] = {mix(behind, clay, 0.25f), clay + 0.75f * behind, behind + 0.25f * clay,
                            behind * mix(vec3(1), clay, 0.25f)};
    for (int mode = 0; mode < 4; ++mode) {
        GraphBuilder graph("Unlit", isTransparent + ", " + field("m_AlphaMode", mode));
        graph.set(baseColor(clay)).set(in("Alpha", 0.25));
        EXPECT_THAT(
            drawGraph(graph, {R"(background="#336699")"}, mode % 2 == 0 ? Format::Old : Format::Current).at(0, 0),
            shows(results[mode]))
            << mode;
    }
}

TEST_F(GraphBlending, AlphaMayLeaveAHighlightWhole) {
    for (const bool preserves : {false, true}) {
        GraphBuilder graph("Lit", isTransparent + ", " + field("m_BlendModePreserveSpecular", preserves));
        graph.set(baseColor(vec3(0))).set(in("Smoothness", 0.5)).set(in("Alpha", 0.25));
        EXPECT_THAT(drawGraph(graph, {headOnSun}).at(0, 0), shows(0.02f / (0.0625f * 3) * (preserves ? 1 : 0.25f)));
    }
}

TEST_F(GraphBlending, ChoosesFacesAndDepth) {
    const auto isSeen = [&](const std::string& settings, const std::string& change, Format format = Format::Current) {
        GraphBuilder graph("Unlit", settings);
        graph.set(baseColor(red));
        return drawGraph(graph, {caster, "materials.c={}", change}, format).at(-1, 0).r > 0.5f;
    };
    const std::string turned =
        R"(objects.o={"mesh": "quad", "scale": 8, "position": [0, 0, -5], "rotation": [0, 180, 0], "material": "m"})";
    EXPECT_FALSE(isSeen("", turned));
    EXPECT_TRUE(isSeen(field("m_RenderFace", 1), turned));
    EXPECT_TRUE(isSeen(R"("m_TwoSided": true)", turned, Format::Old));
    EXPECT_FALSE(isSeen(field("m_RenderFace", 1), "objects.o.position=[0, 0, -5]"));
    EXPECT_FALSE(isSeen(isTransparent, "objects.o.position=[0, 0, 0]"));
    EXPECT_TRUE(isSeen(isTransparent + ", " + field("m_ZTestMode", 8), "objects.o.position=[0, 0, 0]"));
}

TEST_F(GraphBlending, APropertyMayNameWhatThePipelineSupplies) {
    writeImageAsset("preview", {1, 1}, [](vec2) { return Color(1); });
    for (const char* name : {"_CameraOpaqueTexture", "_CameraSortingLayerTexture"}) {
        GraphBuilder graph("Unlit", isTransparent);
        const Wire behind = graph.add(
            "SampleTexture2D",
            {in("Texture", "Texture2DInput", graph.property("Texture2D", name, imageField("m_Value", "preview"))),
             unwired("UV", "UV"), unwired("Sampler", "SamplerState"), out(4, "RGBA")});
        graph.show(graph.add("Multiply",
                             {dynamic("A", behind), dynamic("B", graph.property("Vector4", "_MainLightColor", ""))}));
        EXPECT_THAT(drawGraph(graph, {headOnSun, R"(background="#cc6633")"}).at(0, 0), shows(0.5f * clay)) << name;
    }
}

}  // namespace
}  // namespace wavereel::test::graphs
