#include <fmt/format.h>
#include <gmock/gmock.h>

#include "assets/asset_cache.hpp"
#include "render/plan/panel_plan.hpp"
#include "scene/evaluation/evaluate.hpp"
#include "scene/load.hpp"
#include "support/temp_folder.hpp"

namespace wavereel::test {
namespace {

using testing::Each;
using testing::ElementsAre;
using testing::Field;
using testing::IsEmpty;
using testing::SizeIs;

/// The name of each item's object.
std::vector<std::string> objectsOf(std::span<const DrawItem> items) {
    std::vector<std::string> names;
    for (const DrawItem& item : items) names.push_back(item.batch != nullptr ? item.batch->object->name : "screen");
    return names;
}

std::string shaderPass(const std::string& commands, const std::string& color = "1", const std::string& globals = "") {
    return fmt::format(R"(Pass {{ {} CGPROGRAM
        #pragma vertex vert
        #pragma fragment frag
        {}
        float4 vert(float4 p : POSITION) : SV_POSITION {{ return UnityObjectToClipPos(p); }}
        float4 frag() : SV_Target {{ return {}; }}
        ENDCG }})",
                       commands, globals, color);
}

std::string passIn(const std::string& lightMode) {
    return shaderPass(R"(Tags { "LightMode" = ")" + lightMode + "\" }");
}

/// Plans scenes that are seen along +Z, from -10, over -4..4 each way.
class Planning : public testing::Test {
protected:
    const ViewPlan& plan(const std::string& keys, const std::string& cameraKeys = "", const View& view = {}) {
        const std::string text = fmt::format(
            R"({{"camera": {{"position": [0, 0, -10], "ortho_size": 4, "far": 40 {}}}, {}}})", cameraKeys, keys);
        AssetCache assets;
        InputFiles inputs;
        Diagnostics diagnostics;
        const auto scene = loadSceneText(text, {"scene.json", folder_.path()}, {assets, inputs, diagnostics});
        frame = {.size = {64, 64}, .panels = {{.instants = {evaluate(*scene, 0)}, .view = view, .size = {64, 64}}}};
        panels = planPanels(frame);
        return panels.at(0).views.front();
    }

    void writeShader(const std::string& name, const std::string& subShader) const {
        write(name + ".shader", fmt::format("Shader \"{}\" {{ SubShader {{ {} }} }}", name, subShader));
    }

    void write(const std::string& name, const std::string& text) const { folder_.write(name, text); }

    FramePlan frame;
    std::vector<PanelPlan> panels;

private:
    TempFolder folder_;
};

/// Objects of the materials "glass", "both" (which shows both sides) and "sea" (which has waves, 0.1 steep).
std::string blendedScene(const std::string& objects, const std::string& materials = "") {
    return R"("materials": {"glass": {"blend": "alpha"}, "both": {"blend": "alpha", "cull": "none"},
        "sea": {"blend": "alpha", "waves": [{"amplitude": 0.1, "frequency": 1}]})" +
           materials + R"(}, "objects": {)" + objects + "}";
}

TEST_F(Planning, BlendedThingsThatSortRightAreDrawnPlainly) {
    for (
        const char* objects : {
            R"("sheet": {"mesh": "plane", "material": "both", "rotation": [-30, 20, 0]})",
            R"("ball": {"mesh": "sphere", "material": "glass"})",
            R"("sea": {"mesh": "plane", "material": "sea", "rotation": [-20, 0, 0]})",
            R"("row": {"mesh": "cube", "material": "glass", "count": 3, "position": ["2 * i", 0, 0]})",
            R"("pile": {"mesh": "quad", "material": "glass", "count": 5000, "position": [0, 0, "i / 500"]})",
            R"("deck": {"mesh": "quad", "material": "glass", "count": 9, "position": [0, 0, "i / 99"], "rotation": [0, 50, 0]})",
            R"("tiles": {"mesh": "quad", "material": "glass", "count": 4, "position": [0, "i", 0], "rotation": [0, 50, 0]})",
        }) {
        EXPECT_THAT(plan(blendedScene(objects)).layerGroups, IsEmpty()) << objects;
    }
}

TEST_F(Planning, BlendedThingsThatMayHideEachOtherAreLayered) {
    for (const char* objects : {
             R"("ball": {"mesh": "sphere", "material": "both"})",
             R"("sea": {"mesh": "plane", "material": "sea", "rotation": [-4, 0, 0]})",
             R"("cross": {"mesh": "quad", "material": "glass", "count": 2, "rotation": [0, "60 * i - 30", 0]})",
             // The small one is in front, though its middle is the farther.
             R"("wall": {"mesh": "quad", "material": "glass", "scale": 8, "rotation": [0, 45, 0]},
                "card": {"mesh": "quad", "material": "glass", "position": [-2, 0, 1]})",
         }) {
        EXPECT_THAT(plan(blendedScene(objects)).layerGroups, SizeIs(1)) << objects;
    }
}

TEST_F(Planning, AShaderBetweenLayersIsDrawnBesideThem) {
    writeShader("smoke", R"(Tags { "Queue" = "Transparent" })" + shaderPass("Blend One One ZWrite Off"));
    const auto planned = [&](int farHeight) -> const ViewPlan& {
        return plan(blendedScene(fmt::format(R"(
            "far": {{"mesh": {{"shape": "quad", "size": [9, {}]}}, "material": "glass", "rotation": [0, 40, 0], "position": [0, -2, 1]}},
            "smoke": {{"mesh": "quad", "material": "smoke", "position": [0, 2, 0]}},
            "near": {{"mesh": "quad", "material": "glass", "scale": 9, "rotation": [0, -40, 0], "position": [0, 0, -1]}})",
                                             farHeight),
                                 R"(, "smoke": {"shader": "smoke.shader"})"));
    };
    const ViewPlan& clear = planned(2);
    EXPECT_THAT(objectsOf(clear.items), ElementsAre("smoke", "far", "near"));
    EXPECT_THAT(objectsOf(clear.itemsOf(clear.layerGroups.at(0))), ElementsAre("far", "near"));
    const ViewPlan& overlapping = planned(20);
    EXPECT_THAT(objectsOf(overlapping.items), ElementsAre("far", "near", "smoke"));
    EXPECT_THAT(objectsOf(overlapping.itemsOf(overlapping.layerGroups.at(0))), ElementsAre("far", "near"));
}

TEST_F(Planning, AnObjectThatOnlyCastsIsInTheShadowMapAlone) {
    const ViewPlan& view = plan(R"("objects": {"ghost": {"mesh": "cube", "cast_shadows": "only"},
        "wall": {"mesh": "cube", "scale": [8, 8, 1], "position": [0, 0, 1.5], "cast_shadows": false}})");
    EXPECT_THAT(objectsOf(view.items), ElementsAre("wall"));
    EXPECT_THAT(objectsOf(view.maps.tiles.at(0).items), ElementsAre("ghost"));
}

TEST_F(Planning, BothKindsOfMaterialShareOneOrder) {
    writeShader("solid", shaderPass(""));
    writeShader("glass", R"(Tags { "Queue" = "Transparent" })" + shaderPass("Blend One One ZWrite Off"));
    const ViewPlan& view = plan(R"("lights": {}, "background": {"top": "#fff"},
        "materials": {"solid": {"shader": "solid.shader"}, "glass": {"shader": "glass.shader"}, "mist": {"blend": "alpha"}},
        "objects": {"nearMist": {"mesh": "quad", "material": "mist", "position": [0, 0, 1]},
                    "glass": {"mesh": "quad", "material": "glass", "position": [0, 0, 2]},
                    "farMist": {"mesh": "cube", "material": "mist", "position": [0, 0, 3]},
                    "farWall": {"mesh": "quad", "position": [0, 0, 5]},
                    "nearWall": {"mesh": "quad", "material": "solid", "position": [0, 0, 4]}})");
    EXPECT_THAT(objectsOf(view.opaque()), ElementsAre("nearWall", "farWall"));
    EXPECT_TRUE(view.sky);
    EXPECT_THAT(objectsOf(view.blended()), ElementsAre("farMist", "glass", "nearMist"));
    EXPECT_THAT(view.blended(), Each(Field(&DrawItem::queue, 3000)));
}

TEST_F(Planning, CopiesAreOneItemAndWhatIsOutOfViewStillCasts) {
    const ViewPlan& view = plan(R"("lights": {"sun": {"direction": [1, 0, 1]}}, "objects": {
        "wall": {"mesh": {"shape": "quad", "size": 8}, "cast_shadows": false},
        "row": {"mesh": "cube", "count": 3, "position": ["i", 0, -2]},
        "aside": {"mesh": "sphere", "position": [-6, 0, -5]}})");
    EXPECT_THAT(objectsOf(view.items), ElementsAre("row", "wall"));
    EXPECT_EQ(view.items[0].copyCount, 3);
    ASSERT_THAT(view.maps.tiles, SizeIs(1));
    EXPECT_THAT(objectsOf(view.maps.tiles[0].items), ElementsAre("aside", "row"));
    EXPECT_THAT(view.maps.tiles[0].items[0].program->code.stages, SizeIs(1))
        << "a solid caster needs no fragment stage";
}

TEST_F(Planning, ASunsMapIsDrawnOnlyWhereAShadowCanFall) {
    const std::string keys = R"("lights": {"sun": {"direction": [0, 0, 1], "shadows": {"resolution": 1024}}},
        "objects": {"wall": {"mesh": {"shape": "quad", "size": 8}}, "o": {"mesh": "cube", "position": [2, 2, -2]}})";
    const Tile narrow = plan(keys).maps.tiles.at(0);
    const float cubeTexels = 1 / narrow.block.texelSize;
    EXPECT_THAT(narrow.window.width, testing::AllOf(testing::Gt(cubeTexels), testing::Lt(cubeTexels + 32)));
    EXPECT_EQ(plan(keys, "", {.mode = ViewMode::ShadowMap}).maps.tiles.at(0).window.width, 1024);
}

TEST_F(Planning, AFloorCastsOnlyIfAReceiverCanBeSeenBehindIt) {
    const auto wallCasts = [&](const std::string& position, const std::string& material = "{}",
                               const std::string& mesh = R"({"shape": "quad", "size": 6})", int travel = 1) {
        const ViewPlan& view = plan(fmt::format(
            R"("lights": {{"sun": {{"direction": [0.5, 0, {}]}}}}, "materials": {{"m": {}}},
               "objects": {{"wall": {{"mesh": {}, "material": "m"}}, "o": {{"mesh": "cube", "position": {}}}}})",
            travel, material, mesh, position));
        return std::ranges::count(objectsOf(view.maps.tiles.at(0).items), "wall") > 0;
    };
    EXPECT_FALSE(wallCasts("[0, 0, -0.5]", R"({"blend": "alpha"})")) << "it stands on the wall";
    EXPECT_FALSE(wallCasts("[0, 0, 0]")) << "its sunk half is hidden";
    EXPECT_TRUE(wallCasts("[3.2, 0, 2]")) << "it shows past the edge";
    EXPECT_TRUE(wallCasts("[0, 0, 2]", R"({"blend": "alpha"})"));
    EXPECT_TRUE(wallCasts("[0, 0, 2]", R"({"blend": "cutout"})"));
    EXPECT_TRUE(wallCasts("[0, 0, 2]", R"({"cull": "front"})"));
    EXPECT_TRUE(wallCasts("[0, 0, -2]", "{}", R"({"shape": "quad", "size": 6})", -1)) << "the sun is behind the wall";
    EXPECT_TRUE(wallCasts("[0, 0, 2]", R"({"queue": 2600})")) << "it is drawn among what blends";
    write("half.obj", "v -3 -3 0\nv 3 -3 0\nv 3 3 0\nf 1 2 3\n");
    EXPECT_TRUE(wallCasts("[0, 0, 2]", R"({"cull": "none"})", R"("half.obj")"));
}

TEST_F(Planning, EachLightGetsItsMapsOnlyIfAShadowCouldShow) {
    const std::string keys = R"("objects": {"o": {"mesh": "cube", "material": "m"}}, "lights": {
        "bulb": {"type": "point", "position": [0, 0, -3]}, "torch": {"type": "spot", "position": [0, 0, -3]},
        "fill": {"shadows": "none"}}, )";
    EXPECT_THAT(
        plan(keys + R"("materials": {"m": {}})").maps.lights,
        ElementsAre(Field(&LightMaps::tileCount, 6), Field(&LightMaps::tileCount, 1), Field(&LightMaps::tileCount, 0)));
    EXPECT_THAT(plan(keys + R"("materials": {"m": {"type": "unlit"}})").maps.tiles, IsEmpty());
}

TEST_F(Planning, ThePipelinesTableChoosesAShadersPasses) {
    writeShader("m", passIn("Vertex") + passIn("ForwardBase") + passIn("ForwardAdd") + passIn("Deferred") +
                         passIn("ShadowCaster"));
    const ViewPlan& view =
        plan(R"("materials": {"m": {"shader": "m.shader"}}, "objects": {"o": {"mesh": "cube", "material": "m"}},
        "lights": {"sun": {}, "near": {"type": "point", "position": [0, 0, -3], "shadows": "none"},
                   "far": {"type": "point", "position": [0, 0, -30], "shadows": "none"}})");
    ASSERT_THAT(view.items, SizeIs(2)) << "the base pass, and one more for the lamp that reaches it";
    EXPECT_NE(view.items[0].constants[CONSTANT_SHADOW_KINDS], 0);
    EXPECT_EQ(view.items[1].constants[CONSTANT_SHADOW_KINDS], 0);
    EXPECT_THAT(objectsOf(view.maps.tiles.at(0).items), ElementsAre("o"));
}

TEST_F(Planning, BlendedCopiesEachGetAllTheirPassesAndGrabs) {
    writeShader("m", R"(Tags { "Queue" = "Transparent" } GrabPass {})" + shaderPass("Cull Front") + shaderPass(""));
    const ViewPlan& view = plan(R"("materials": {"m": {"shader": "m.shader"}},
        "objects": {"o": {"mesh": "cube", "material": "m", "count": 2, "position": [0, 0, "i"]}})");
    const auto copy = [](uint32_t first) { return Field(&DrawItem::firstCopy, first); };
    EXPECT_THAT(view.items, ElementsAre(copy(0), copy(0), copy(1), copy(1)));
    EXPECT_THAT(view.grabs, ElementsAre(Field(&Grab::beforeItem, 0), Field(&Grab::beforeItem, 2)));
    EXPECT_EQ(view.opaqueCount, 0);
}

TEST_F(Planning, AProjectorsMaterialFollowsEachReceiverInItsReach) {
    writeShader("p", shaderPass("Blend DstColor Zero ZWrite Off"));
    const ViewPlan& view = plan(R"("materials": {"p": {"shader": "p.shader"}},
        "projectors": {"p": {"material": "p", "position": [0, 0, -4], "ortho_size": 1, "ignore": "proof"}},
        "objects": {"hit": {"mesh": "quad"}, "proof": {"mesh": "quad", "layer": "proof", "position": [0, 0, 1]},
                    "missed": {"mesh": "quad", "position": [3, 0, 2], "receive_shadows": false}})");
    EXPECT_THAT(objectsOf(view.items), ElementsAre("hit", "hit", "proof", "missed"));
    EXPECT_GT(view.items[1].dynamic.depthBiasUnits, 0);
}

TEST_F(Planning, AReplacementShaderDrawsWhatHasItsTag) {
    writeShader("r", R"(Tags { "RenderType" = "Opaque" })" + shaderPass(""));
    const ViewPlan& view = plan(R"("materials": {"mist": {"blend": "alpha"}},
        "cameras": {"eye": {"position": [0, 0, -5], "size": [8, 4], "shader": "r.shader", "tag": "RenderType"}},
        "objects": {"wall": {"mesh": "quad"}, "mist": {"mesh": "quad", "material": "mist"}})");
    ASSERT_THAT(view.textureCameras, SizeIs(1));
    const ViewPlan& eye = view.textureCameras.front();
    EXPECT_THAT(objectsOf(eye.items), ElementsAre("wall"));
    EXPECT_THAT(eye.maps.tiles, IsEmpty()) << "the shader is unlit";
    EXPECT_EQ(eye.effects.back().color->size(), (Size{8, 4}));
}

TEST_F(Planning, DepthTexturesAreDrawnOnlyForAReader) {
    writeShader("plain", shaderPass(""));
    writeShader("deep", shaderPass("", "tex2D(_CameraDepthTexture, 0)", "sampler2D _CameraDepthTexture;"));
    const std::string keys = R"("materials": {"m": {"shader": "plain.shader"}},
        "objects": {"wall": {"mesh": "quad"}, "castless": {"mesh": "quad", "material": "m"}})";
    EXPECT_THAT(plan(keys, R"(, "effects": "plain.shader")").depthTextures, IsEmpty());
    EXPECT_THAT(objectsOf(plan(keys, R"(, "effects": "deep.shader")").depthTextures.at(0).items), ElementsAre("wall"));
}

TEST_F(Planning, AShutterSharesThePassesAndRunsTheEffectsOnce) {
    writeShader("e", shaderPass(""));
    plan(R"("objects": {"o": {"mesh": "cube"}})", R"(, "effects": "e.shader")");
    Panel& panel = frame.panels[0];
    panel.instants.push_back(SceneState(panel.instants[0]));
    panel.samples = 16;
    panels = planPanels(frame);
    std::vector<std::pair<size_t, bool>> views;
    for (const ViewPlan& view : panels[0].views) views.emplace_back(view.passes.size(), !view.effects.empty());
    EXPECT_THAT(views, ElementsAre(std::pair(2, false), std::pair(2, false), std::pair(0, true)));
}

TEST_F(Planning, AWireframeIsFacesPushedBackAndThenLines) {
    const ViewPlan& view = plan(R"("objects": {"o": {"mesh": "cube"}})", "", {ViewMode::Wireframe});
    ASSERT_THAT(view.items, SizeIs(2));
    EXPECT_LT(view.items[0].dynamic.depthBiasUnits, 0);
    EXPECT_TRUE(view.items[1].state.wireframe);
}

TEST_F(Planning, TheSkysLightIsKeptUntilSomethingThatItReadsChanges) {
    const auto sourceUnder = [&](const std::string& sun, const std::string& rest, const std::string& cameraKeys = "") {
        const std::string keys = R"("background": {"shader": "Skybox/Procedural"}, "ambient": {"type": "sky"},
                                    "lights": {"sun": {"rotation": )" +
                                 sun + "}" + rest + "}";
        return plan(keys, cameraKeys).skyProvenance.value().hash;
    };
    const Hash noon = sourceUnder("[90, 0, 0]", "");
    EXPECT_EQ(sourceUnder("[90, 0, 0]", R"(, "lamp": {"type": "point"})", R"(, "rotation": [0, 30, 0])"), noon);
    EXPECT_NE(sourceUnder("[20, 0, 0]", ""), noon);
}

TEST_F(Planning, MirrorsInOnePlaneShareAViewAndThoseThatDoNotShowHaveNone) {
    const auto viewsFor = [&](const std::string& keys) {
        return plan(
                   R"("materials": {"m": {"reflection": "planar"}}, "objects": {"o": {"mesh": "quad", "material": "m", )" +
                   keys + "}}")
            .textureCameras.size();
    };
    EXPECT_EQ(viewsFor(R"("count": 40, "position": ["i / 10", 0, 0], "rotation": [0, 0, "7 * i"])"), 1);
    EXPECT_EQ(viewsFor(R"("count": 40, "position": [0, 0, "i % 3"])"), 3);
    EXPECT_EQ(viewsFor(R"("count": 40, "position": ["100 * i", 0, "i"])"), 1);
    EXPECT_EQ(viewsFor(R"("rotation": [0, 180, 0])"), 0);
    EXPECT_THAT([&] { viewsFor(R"("count": 17, "position": [0, 0, "i"])"); },
                testing::ThrowsMessage<InputError>(testing::HasSubstr("past the limit of 16")));
}

TEST_F(Planning, GlassIsGrabbedForAgainOnlyWhereItOverlaps) {
    const auto grabsFor = [&](const std::string& keys) {
        const ViewPlan& view =
            plan(R"("materials": {"m": {"transmission": 1}}, "objects": {"o": {"mesh": "quad", "material": "m", )" +
                 keys + "}}");
        EXPECT_EQ(std::ranges::count_if(view.grabs, &Grab::ofDepth), 1);
        return view.grabs.size() - 1;
    };
    EXPECT_EQ(grabsFor(R"("count": 3, "position": ["3 * i - 3", 0, "i"])"), 1);
    EXPECT_EQ(grabsFor(R"("count": 3, "position": [0, 0, "i"])"), 3);
    EXPECT_EQ(grabsFor(R"("count": 20, "position": [0, 0, "i"])"), 8);
}

TEST_F(Planning, AProbeIsDrawnOnlyIfSomethingReflectsIt) {
    const auto probesFor = [&](const std::string& type) {
        return plan(R"("probes": {"near": {}, "far": {"position": [50, 0, 0]}}, "materials": {"m": {"type": ")" + type +
                    R"("}}, "objects": {"o": {"mesh": "cube", "material": "m"}})")
            .probes.size();
    };
    EXPECT_EQ(probesFor("lambert"), 0);
    EXPECT_EQ(probesFor("pbr"), 1);
}

TEST_F(Planning, ParticlesFollowBlendedSurfacesThatDoNotHideThem) {
    const ViewPlan& view = plan(R"("materials": {"glass": {"blend": "alpha"}}, "objects": {
        "pane": {"mesh": "quad", "material": "glass", "position": [2, 1, -5]},
        "pond": {"mesh": "plane", "material": "glass"}}, "particles": {
        "hidden": {"bursts": [[0, 1]], "position": [2, 1, 3]},
        "near": {"bursts": [[0, 1]], "position": [0, 1, 1]},
        "far": {"bursts": [[0, 1]], "position": [0, 1, 2]}})");
    EXPECT_THAT(objectsOf(view.items), ElementsAre("pond", "hidden", "pane", "far", "near"));
}

TEST_F(Planning, EmittersAreLayeredOnlyWhereNoSortCanOrderThem) {
    const auto planned = [&](const std::string& other) -> const ViewPlan& {
        return plan(R"("materials": {"m": {"blend": "alpha"}}, "particles": {
            "p": {"rate": 9, "prewarm": true, "trail": 1}, "q": {"rate": 9, "prewarm": true, )" +
                    other + "}}");
    };
    EXPECT_THAT(objectsOf(planned(R"("trail": 2)").items), ElementsAre("p", "p"));
    EXPECT_THAT(planned(R"("trail": 2)").layerGroups, IsEmpty());
    EXPECT_THAT(planned(R"("material": "m", "position": [0, 0, 9])").layerGroups, IsEmpty());
    EXPECT_THAT(planned(R"("material": "m")").layerGroups, SizeIs(1));
}

TEST_F(Planning, SprayThatEndsAtTheWaterIsDrawnOnce) {
    const auto planned = [&](const std::string& floor) -> const ViewPlan& {
        return plan(R"("materials": {"water": {"transmission": 1, "waves": [{"amplitude": 0.1}]}},
            "objects": {"pond": {"mesh": "plane", "material": "water"}},
            "particles": {"spray": {"rate": 9, "prewarm": true, "floor": )" +
                    floor + "}}");
    };
    EXPECT_THAT(objectsOf(planned("0").items), ElementsAre("pond", "spray"));
    EXPECT_THAT(planned("0").depthTextures, SizeIs(0));
    // The water tints its bed first.
    EXPECT_THAT(objectsOf(planned("-1").items), ElementsAre("pond", "spray", "pond", "spray"));
}

TEST_F(Planning, AShadersParticlesArePartedAtWaterOrElseGoToTheSideWhereTheyStart) {
    const auto startingAt = [&](const std::string& z, const std::string& test = "Always") {
        writeShader("drop",
                    R"(Tags { "Queue" = "Transparent" })" + shaderPass("Blend One One ZWrite Off ZTest " + test));
        return objectsOf(plan(R"("materials": {"water": {"transmission": 1}, "drop": {"shader": "drop.shader"}},
            "objects": {"pane": {"mesh": "quad", "material": "water"}},
            "particles": {"drops": {"material": "drop", "rate": 9, "prewarm": true, "position": [0, 0, )" +
                              z + "]}}")
                             .items);
    };
    EXPECT_THAT(startingAt("1", "LEqual"), ElementsAre("drops", "pane", "drops"));
    EXPECT_THAT(startingAt("1"), ElementsAre("drops", "pane"));
    EXPECT_THAT(startingAt("-1"), ElementsAre("pane", "drops"));
}

TEST_F(Planning, AMillionParticlesGoInMeshesThatAnyDeviceCanBind) {
    const ViewPlan& view = plan(R"("particles": {"p": {"bursts": [[0, 1000000]]}})");
    uint32_t count = 0;
    for (const DrawItem& item : view.items) {
        EXPECT_EQ(item.batch->firstParticle, count);
        EXPECT_LE(item.batch->vertexCount() * 72 + item.batch->triangleCount() * 12, 1 << 27);
        count += item.batch->particleCount;
    }
    EXPECT_EQ(count, 1'000'000);
    EXPECT_THAT(view.items, SizeIs(3));
}

}  // namespace
}  // namespace wavereel::test
