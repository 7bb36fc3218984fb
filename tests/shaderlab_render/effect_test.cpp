#include "shaderlab_render/shader_fixture.hpp"

namespace wavereel::test {
namespace {

using glm::vec3;
using testing::HasSubstr;

using Effects = ShaderTest;

TEST_F(Effects, RunChosenPassesInAChain) {
    writeShader("m", pass(returnUv));
    const std::string picture = "sampler2D _MainTex, _Kept; float4 _MainTex_TexelSize;";
    writeShader("e",
                pass("return tex2D(_MainTex, i.uv) / 2;", R"(Name "Halve")", picture) +
                    pass("return tex2D(_MainTex, i.uv) + float4(0, 0, 4 * _MainTex_TexelSize.x, 0);", "", picture) +
                    pass("return tex2D(_MainTex, i.uv) - tex2D(_Kept, i.uv);", "", picture));
    const auto errorOf = [&](const std::string& effects, float scale, float blue, const std::string& samples = "1") {
        return draw({"camera.effects=" + effects, "output.samples=" + samples}).errorFrom([&](float x, float y) {
            return scale * uvColor(x, y) + vec3(0, 0, blue);
        });
    };
    EXPECT_LE(errorOf(R"({"shader": "e.shader", "passes": [1, "HALVE"]})", 0.5f, 0.0625f), 1.5f);
    EXPECT_LE(errorOf(R"({"shader": "e.shader", "passes": 0})", 0.5f, 0, "16"), 1.5f);
    EXPECT_LE(
        errorOf(R"([{"shader": "e.shader", "passes": [0, 0], "into": "_Kept"}, {"shader": "e.shader", "passes": 2}])",
                0.75f, 0),
        1.5f);
    EXPECT_THAT(draw({R"(camera.effects={"shader": "e.shader", "passes": [0, 1], "downsample": 4})"}).at(0.1f, 0.1f),
                shows({0.258f, 0.258f, 0.5f}));
    EXPECT_THAT(refusal({R"(camera.effects={"shader": "e.shader", "passes": "Halv"})"}),
                HasSubstr(R"(closest is "halve")"));
    EXPECT_THAT(refusal({R"(camera.effects={"shader": "e.shader", "from": "_Kept"})"}),
                HasSubstr("no earlier effect or camera"));
}

TEST_F(Effects, ComeBeforeBloomOnlyInLinearMode) {
    writeShader("m", pass("return float4(3, 0.6, 0, 1);"));
    writeShader("e", pass("return tex2D(_MainTex, i.uv) / 2;", "", "sampler2D _MainTex;"));
    const auto middleIn = [&](const std::string& space) {
        return draw({R"(camera.effects="e.shader")", R"(output.bloom={"intensity": 1})",
                     "output.color_space=\"" + space + '"'})
            .at(0, 0);
    };
    // A third of the halved light is above 1, and two thirds of the whole.
    EXPECT_THAT(middleIn("linear"), shows({1, srgbFromLinear(1 - 0.7f * std::exp(-0.1f)), 0}));
    EXPECT_THAT(middleIn("gamma"), shows({0.5f, (1 - 0.4f * std::exp(-0.4f)) / 2, 0}));
}

TEST_F(Effects, ReadDepthAndNormals) {
    writeShader("m", pass("return 1;"), "", R"(FallBack "Diffuse")");
    writeShader(
        "e",
        pass(R"(float depth; float3 normal; DecodeDepthNormal(tex2D(_CameraDepthNormalsTexture, i.uv), depth, normal);
        return float4(Linear01Depth(SAMPLE_DEPTH_TEXTURE(_CameraDepthTexture, i.uv)), depth, normal.y, 1);)",
             "", "sampler2D _CameraDepthTexture, _CameraDepthNormalsTexture;"));
    // A floor 2 below the eye, which a ray through y meets at a depth of -8 / y.
    std::vector<std::string> settings = {
        R"(camera={"position": [0, 2, 0], "fov": 90, "near": 0.5, "far": 20, "effects": "e.shader"})",
        R"(objects.o.mesh={"shape": "plane", "size": 100})"};
    for (const char* material : {R"(materials.m.shader="m.shader")", "materials.m={}"}) {
        settings.emplace_back(material);
        const Picture seen = draw(settings);
        EXPECT_THAT(seen.at(1, -1.125f), shows({0.4f / 1.125f, 0.4f / 1.125f, 1})) << material;
        // The sky faces the camera, but for its 0.5 being stored as 128 / 255.
        EXPECT_THAT(seen.at(1, 2), shows({1, 1, 2 * 1.7777f / 255})) << material;
    }
}

TEST_F(Effects, TakeTheCamerasMatrices) {
    writeShader("e", pass(R"(float4 world = mul(_Inverse, float4(2 * i.uv - 1, -1, 1));
        return float4(_Corners[3].y / 2, -world.z / world.w / 10, -mul(_Before, float4(0, 0, 0, 1)).x / 4, 1);)",
                          "", "float4x4 _Corners, _Inverse, _Before;"));
    const Picture seen = draw(
        {"materials.m={}",
         R"(camera={"position": ["t", 0, -10], "fov": 90, "near": 2, "effects": {"shader": "e.shader", "properties": {
        "_Corners": {"matrix": "frustum_corners"}, "_Inverse": {"inverse": true, "opengl": true}, "_Before": {"matrix": "view", "delay": 2}}}})"},
        3);
    EXPECT_THAT(seen.at(0, 0), shows({0.5f, 0.8f, 0.25f}));
}

TEST_F(Effects, SeeBrightLightBeforeToneMappingInLinearMode) {
    writeShader("e", pass("return float4(tex2D(_MainTex, i.uv).rgb / 8, 0);", "", "sampler2D _MainTex;"));
    writeShader("m", pass("return 4;"));
    for (const std::string material :
         {R"(materials.m.shader="m.shader")", R"(materials.m={"type": "unlit", "intensity": 4})"}) {
        const auto seen = [&](const std::string& space, const std::string& toneMapping) {
            return draw({material, R"(camera.effects="e.shader")", "output.samples=4",
                         "output.color_space=\"" + space + '"', "output.tone_mapping=\"" + toneMapping + '"'})
                .at(0, 0);
        };
        EXPECT_THAT(seen("linear", "none"), shows(srgbFromLinear(0.5f))) << material;
        EXPECT_THAT(seen("linear", "reinhard"), shows(srgbFromLinear(0.5f / 1.5f))) << material;
        EXPECT_THAT(seen("gamma", "none"), shows(0.125f)) << material;
        EXPECT_THAT(seen("gamma", "reinhard"), shows(0.8f / 8)) << material;
    }
}

TEST_F(Effects, TakeTheFramesOwnTimeUnderAShutter) {
    writeShader("e", pass(R"(float depth = SAMPLE_DEPTH_TEXTURE(_CameraDepthTexture, i.uv);
        return float4(_Time.y / 4, depth, tex2D(_MainTex, i.uv).r, 1);)",
                          "", "sampler2D _MainTex, _CameraDepthTexture;"));
    const std::vector<std::string> settings{R"(camera.effects="e.shader")", R"(objects.o.position=[0, 0, "5 * t - 5"])",
                                            R"(materials.m={"type": "unlit", "color": ["t * t / 4", 0, 0]})"};
    FramePlan frame = frameOf(settings, 0);
    frame.panels[0].instants.push_back(frameOf(settings, 2).panels[0].instants[0]);
    frame.panels[0].atFrameTime = frameOf(settings, 1).panels[0].instants[0];
    // At time 1 the quad is 10 from a camera that sees from 1 to 21. The picture is still the mean of 0 and 1.
    EXPECT_THAT(Picture(renderer().render(frame)).at(0, 0), shows({0.25f, 0.55f, 0.5f}));
}

TEST_F(Effects, ReadThePictureTheDepthAndACameraOfBuiltInMaterials) {
    writeShader(
        "e",
        pass("return float4(tex2D(_MainTex, i.uv).r / 2, tex2D(_CameraDepthTexture, i.uv).r, tex2D(_Seen, 0.5).r, 1);",
             "", "sampler2D _MainTex, _CameraDepthTexture, _Seen;"));
    const FramePlan frame =
        frameOf({R"(materials.m={"type": "unlit"})", R"(cameras.eye={"position": [0, 0, -1], "size": [8, 8]})",
                 R"(camera.effects={"shader": "e.shader", "properties": {"_Seen": {"camera": "eye"}}})"});
    EXPECT_THAT(Picture(renderer().render(frame)).at(0, 0), shows({0.5f, 0.55f, 1}));
}

TEST_F(Effects, ReadAMaskFromAlphaAtAnyNumberOfSamples) {
    writeShader("m", pass("return float4(0, 0, 0, 0.25);"));
    writeShader("e", pass("return tex2D(_MainTex, i.uv).a;", "", "sampler2D _MainTex;"));
    EXPECT_THAT(draw({R"(camera.effects="e.shader")", "output.samples=16"}).at(0, 0), shows(0.25f));
}

TEST_F(Effects, PassOnAnyNumberInLinearMode) {
    writeShader("e", pass("return float4(-0.5, sqrt(-1 - i.uv.x), 0, 4);") +
                         pass("return tex2D(_MainTex, i.uv).rgab / 8 + 0.25;", "", "sampler2D _MainTex;"));
    EXPECT_THAT(draw({"materials.m={}", R"(camera.effects="e.shader")", R"(output.color_space="linear")"}).at(0, 0),
                shows({srgbFromLinear(0.1875f), srgbFromLinear(0.25f), srgbFromLinear(0.75f)}));
}

TEST_F(Effects, ReadTheMainViewsGrabAndNotATextureCameras) {
    writeShader("m", R"(GrabPass { "_Under" })" + pass("return 1;"));
    writeShader("e", pass("return tex2D(_Under, i.uv);", "", "sampler2D _Under;"));
    FramePlan frame = frameOf({R"(camera.effects="e.shader")", R"(background="#00ff00")",
                               R"(cameras.eye={"position": [0, 0, -1], "size": [32, 32], "background": "#ff0000"})"});
    frame.panels[0].instants.push_back(SceneState(frame.panels[0].instants[0]));
    EXPECT_THAT(Picture(renderer().render(frame)).at(0, 0), shows(green));
}

}  // namespace
}  // namespace wavereel::test
