#include <gmock/gmock.h>

#include "scene/description/scene.hpp"
#include "scene/load.hpp"
#include "support/process.hpp"
#include "support/temp_folder.hpp"

namespace wavereel::test {
namespace {

class LoneShader : public testing::Test {
protected:
    std::shared_ptr<const Scene> load(const std::string& example, const LoadOptions& options = {}) {
        return loadScene(sourcePath() / "examples/shaders" / example, {assets, inputs, diagnostics}, options);
    }

    std::string notes() const {
        std::string all;
        for (const Diagnostic& diagnostic : diagnostics.all()) all += diagnostic.message + "\n";
        return all;
    }

    AssetCache assets;
    InputFiles inputs;
    Diagnostics diagnostics;
};

TEST_F(LoneShader, GetsTheStageThatSuitsIt) {
    EXPECT_EQ(load("River.shader")->objects.back().geometry.shape->type, ShapeType::Plane);
    EXPECT_EQ(load("Toon.shader")->objects.back().geometry.shape->type, ShapeType::Sphere);
    EXPECT_EQ(load("InkOutline.shader")->camera.effects.size(), 1u);
    EXPECT_EQ(load("SilhouetteProjector.shader")->projectors.size(), 1u);
}

TEST_F(LoneShader, LitWaterLiesFlat) {
    const TempFolder folder;
    const auto shapeFor = [&](const std::string& name) {
        const auto path = folder.write(name + ".shader", "Shader \"" + name + R"(" { SubShader { CGPROGRAM
            #pragma surface surf Lambert vertex:vert
            struct Input { float3 worldPos; };
            void vert(inout appdata_full v) { v.vertex.y += sin(v.vertex.x + _Time.y); }
            void surf(Input i, inout SurfaceOutput o) { o.Albedo = 1; }
            ENDCG } })");
        return loadScene(path, {assets, inputs, diagnostics})->objects.back().geometry.shape->type;
    };
    EXPECT_EQ(shapeFor("Waves"), ShapeType::Plane);
    EXPECT_EQ(shapeFor("Jelly"), ShapeType::Sphere);
}

TEST_F(LoneShader, SaysWhatWasGuessedAndTakesAnotherUse) {
    const TempFolder folder;
    const auto stageFor = [&](const std::string& name, const std::string& tags, const LoadOptions& options = {}) {
        diagnostics = {};
        const auto path = folder.write(
            "a.shader", "Shader \"" + name + R"(" { Properties { _MainTex ("", 2D) = "" {} } SubShader { )" + tags + R"(
            Pass { CGPROGRAM
            #pragma vertex vert_img
            #pragma fragment frag
            #include "UnityCG.cginc"
            sampler2D _MainTex;
            float4 frag(v2f_img i) : SV_Target { return tex2D(_MainTex, i.uv); }
            ENDCG } } })");
        return loadScene(path, {assets, inputs, diagnostics}, options);
    };
    EXPECT_EQ(stageFor("Pattern", "")->objects.back().geometry.shape->type, ShapeType::Quad);
    EXPECT_THAT(notes(), testing::HasSubstr("on a quad, since it is a flat pattern"));
    EXPECT_EQ(stageFor("Pattern", R"(Tags { "PreviewType" = "Sphere" })")->objects.back().geometry.shape->type,
              ShapeType::Sphere);
    EXPECT_EQ(stageFor("Pattern", R"(Tags { "PreviewType" = "Skybox" })")->background.type, BackgroundType::Shader);
    EXPECT_EQ(stageFor("Hidden/Tint", "")->camera.effects.size(), 1u);
    EXPECT_THAT(notes(), testing::HasSubstr("as an image effect, since it reads a picture and is hidden"));
    EXPECT_EQ(stageFor("Hidden/Tint", "", {.use = ShaderUse::Surface})->camera.effects.size(), 0u);
    EXPECT_EQ(stageFor("Pattern", "", {.use = ShaderUse::ImageEffect})->camera.effects.size(), 1u);
    EXPECT_EQ(notes(), "");
    EXPECT_EQ(load("Grass.shader")->objects.back().geometry.shape,
              (Shape{ShapeType::Plane, {10, 0, 10}, {10, 10}, UvLayout::Unity}));
}

TEST_F(LoneShader, OneThatReadsTheOpaqueTextureIsDrawnAfterIt) {
    const TempFolder folder;
    const auto path = folder.write("a.shader", R"(Shader "Lens" { SubShader { Pass { CGPROGRAM
        #pragma vertex vert_img
        #pragma fragment frag
        #include "UnityCG.cginc"
        sampler2D _CameraOpaqueTexture;
        float4 frag(v2f_img i) : SV_Target { return tex2D(_CameraOpaqueTexture, i.uv); }
        ENDCG } } })");
    EXPECT_EQ(loadScene(path, {assets, inputs, diagnostics}, {.use = ShaderUse::Surface})->materials.front().queue,
              3000);
}

TEST_F(LoneShader, IsToldOfWhatItLacks) {
    load("Dissolve.shader");
    load("ShadowMapReceiver.shader");
    EXPECT_THAT(notes(), testing::HasSubstr("_Noise shows a noise pattern"));
    EXPECT_THAT(notes(), testing::HasSubstr("gives them a value: _MapFromWorld\n"));
}

TEST_F(LoneShader, EveryExampleSceneLoadsWithoutAWord) {
    int scenes = 0;
    for (const auto& entry : std::filesystem::directory_iterator(sourcePath() / "examples/shaders")) {
        if (entry.path().extension() != ".json") continue;
        load(entry.path().filename());
        ++scenes;
    }
    EXPECT_GT(scenes, 0);
    EXPECT_EQ(notes(), "");
}

}  // namespace
}  // namespace wavereel::test
