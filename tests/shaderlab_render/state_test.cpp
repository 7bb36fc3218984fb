#include <fmt/format.h>

#include "shaderlab_render/shader_fixture.hpp"

namespace wavereel::test {
namespace {

using glm::vec3;
using testing::AllOf;
using testing::HasSubstr;

using State = ShaderTest;

TEST_F(State, BlendingMasksAndOperations) {
    const auto over = [&](const std::string& commands) {
        writeShader("m", pass("return float4(0.2, 0.4, 0.6, 0.25);", commands), R"(_Src ("", Float) = 5)");
        return draw({"background=[0.8, 0.4, 0.2]"}).at(0, 0);
    };
    EXPECT_THAT(over("Blend [_Src] OneMinusSrcAlpha"), shows({0.65f, 0.4f, 0.3f}));
    EXPECT_THAT(over("Blend DstColor Zero ColorMask GB"), shows({0.8f, 0.16f, 0.12f}));
    EXPECT_THAT(over("Blend One One BlendOp RevSub"), shows({0.6f, 0, 0}));
    EXPECT_THAT(over("Cull Front"), shows({0.8f, 0.4f, 0.2f}));
    EXPECT_EQ(over("").a, 1) << "an opaque picture stays opaque";
    writeShader("m", pass("return 1;", "Cull [_Cull]"), R"(_Cull ("", Float) = 0)");
    EXPECT_THAT(refusal({"materials.m.properties._Cull=9"}),
                AllOf(HasSubstr("m.shader:2"), HasSubstr("Cull takes 0 to 2")));
}

TEST_F(State, EveryBlendFactorAndOperation) {
    const vec3 source(0.2f, 0.4f, 0.6f);
    const vec3 target(0.8f, 0.4f, 0.2f);
    constexpr float sourceAlpha = 0.25f;
    constexpr float targetAlpha = 0.6f;
    const auto over = [&](const std::string& commands) {
        writeShader("m",
                    pass("return float4(0.8, 0.4, 0.2, 0.6);") + pass("return float4(0.2, 0.4, 0.6, 0.25);", commands));
        return draw({"output.samples=4"}).at(0, 0);
    };
    EXPECT_THAT(over("Blend SrcColor OneMinusSrcColor"), shows(source * source + target * (1.0f - source)));
    EXPECT_THAT(over("Blend OneMinusDstColor DstColor"), shows(source * (1.0f - target) + target * target));
    EXPECT_THAT(over("Blend DstAlpha OneMinusDstAlpha"), shows(glm::mix(target, source, targetAlpha)));
    EXPECT_THAT(over("Blend SrcAlphaSaturate SrcAlpha"), shows((source + target) * sourceAlpha));
    EXPECT_THAT(over("Blend One One BlendOp Sub"), shows({0, 0, 0.4f}));
    EXPECT_THAT(over("Blend One One BlendOp Min"), shows(glm::min(source, target)));
    EXPECT_THAT(over("Blend One One BlendOp Max"), shows(glm::max(source, target)));
}

TEST_F(State, EveryStencilOperation) {
    const std::string writeOnly = "ColorMask 0 ZWrite Off ";
    const auto leaves = [&](int before, const std::string& commands, int after) {
        writeShader("m", fmt::format("Pass {{ {0} Stencil {{ Ref {1} Pass Replace }} }} Pass {{ {0} {2} }}", writeOnly,
                                     before, commands) +
                             pass("return 1;", fmt::format("Stencil {{ Ref {} Comp Equal }}", after)));
        return draw().at(0, 0).r == 1;
    };
    EXPECT_TRUE(leaves(6, "Stencil { Pass Zero }", 0));
    EXPECT_FALSE(leaves(6, "Stencil { Pass Zero }", 6));
    EXPECT_TRUE(leaves(255, "Stencil { Pass IncrSat }", 255));
    EXPECT_TRUE(leaves(255, "Stencil { Pass IncrWrap }", 0));
    EXPECT_TRUE(leaves(0, "Stencil { Pass DecrSat }", 0));
    EXPECT_TRUE(leaves(0, "Stencil { Pass DecrWrap }", 255));
    EXPECT_TRUE(leaves(6, "Stencil { Pass Invert WriteMask 15 }", 9));
    EXPECT_TRUE(leaves(6, "Stencil { Ref 2 ReadMask 3 Comp NotEqual Pass Zero Fail IncrSat }", 7));
    EXPECT_TRUE(leaves(6, "ZTest Greater Stencil { Pass Zero ZFail DecrSat }", 5));
    EXPECT_TRUE(leaves(6, "Cull Off Stencil { PassFront IncrSat PassBack Zero }", 7));
}

TEST_F(State, LayersBlendInTheirOrderHoweverMany) {
    // Each of 200 copies replaces half of what is there, and only the nearest two are white.
    writeShader("m", transparent + pass("return float4((i.world.z < 0.015).xxx, 0.5);",
                                        "ZWrite Off Blend SrcAlpha OneMinusSrcAlpha"));
    EXPECT_THAT(draw({"objects.o.count=200", R"(objects.o.position=[0, 0, "0.01*i"])"}).at(0, 0), shows(0.75f));
}

TEST_F(State, AVertexThatIsNotANumberTakesOnlyItsOwnTriangles) {
    for (const char* commands : {"", "Blend One One"}) {
        writeShader("m", pass("return 1;", commands,
                              "float _Zero;\n#define MOVE if (v.vertex.x > 1) v.vertex.y = sqrt(_Zero - 1)"));
        const Picture seen =
            draw({R"(objects.o.mesh={"shape": "plane", "size": 8, "segments": 4})", "objects.o.rotation=[-90, 0, 0]"});
        EXPECT_EQ(seen.errorFrom([](float x, float) { return vec3(x < 0); }), 0) << commands;
    }
}

TEST_F(State, DepthTestsAndOffsetsMeanNearerAndFarther) {
    const auto against = [&](const std::string& commands, const std::string& z) {
        writeShader("m", transparent + pass("return float4(0, 1, 0, 1);", commands));
        return draw({R"(materials.red={"type": "unlit", "color": "#ff0000"})",
                     R"(objects.wall={"mesh": "quad", "scale": 8, "material": "red", "position": [0, 0, )" + z + "]}"})
            .at(0, 0);
    };
    EXPECT_THAT(against("", "-1"), shows(red));
    EXPECT_THAT(against("ZTest Greater", "-1"), shows(green));
    EXPECT_THAT(against("ZTest Greater", "1"), shows(red));
    EXPECT_THAT(against("ZTest Less Offset 0, -1", "0"), shows(green));
    EXPECT_THAT(against("Offset 0, 1", "0"), shows(red));
}

TEST_F(State, AnOffsetPushesNothingOutOfView) {
    writeShader("m", pass("return 1;", "Offset 0, 100000000"));
    EXPECT_THAT(draw().at(0, 0), shows(1.0f));
}

TEST_F(State, AtEqualDepthsTheLaterPassOrQueueWinsOverOneWithHoles) {
    const std::string holed = pass("clip(i.world.x); return float4(1, 0, 0, 1);");
    writeShader("m", holed + pass("return float4(0, 1, 0, 1);"));
    EXPECT_THAT(draw().at(2, 0), shows(green));

    writeShader("m", holed);
    writeShader("later", R"(Tags { "Queue" = "Geometry+1" })" + pass("return float4(0, 1, 0, 1);"));
    const std::string later = R"(materials.later.shader="later.shader")";
    EXPECT_THAT(draw({later, R"(objects.b={"mesh": {"shape": "quad", "size": 8}, "material": "later"})"}).at(2, 0),
                shows(green));

    const Picture behind =
        draw({R"(materials.green={"type": "unlit", "color": "#00ff00"})",
              R"(objects.b={"mesh": "quad", "scale": 8, "material": "green", "position": [0, 0, 1]})"});
    EXPECT_EQ(behind.errorFrom([](float x, float) { return x > 0 ? red : green; }), 0);
}

TEST_F(State, ADepthPassMeetsAnOldStylePassExactly) {
    writeShader("m", R"(Pass { ColorMask 0 } Pass { ZTest Equal CGPROGRAM
        #pragma vertex vert
        #pragma fragment frag
        float4 vert(float4 p : POSITION) : POSITION { return mul(UNITY_MATRIX_MVP, p); }
        float4 frag() : COLOR { return 1; }
        ENDCG })");
    const Picture seen = draw({R"(camera={"position": [0.3, 0.7, -3.1], "rotation": [7, 3, 11]})",
                               "objects.o.rotation=[13, 17, 5]", "objects.o.scale=3.3"});
    EXPECT_EQ(seen.errorFrom([](float, float) { return vec3(1); }), 0);
}

TEST_F(State, AStencilMasksALaterQueue) {
    writeShader("mask",
                R"(Tags { "Queue" = "Geometry-1" } Pass { ColorMask 0 ZWrite Off Stencil { Ref 5 Pass Replace } })");
    writeShader("m", pass("return 1;", "Stencil { Ref [_Ref] Comp Less }"), R"(_Ref ("", Int) = 4)");
    const Picture seen = draw({"output.samples=4", R"(materials.mask.shader="mask.shader")",
                               R"(objects.mask={"mesh": "quad", "scale": 4, "material": "mask"})"});
    EXPECT_EQ(seen.errorFrom([](float x, float y) { return vec3(std::abs(x) < 2 && std::abs(y) < 2); }), 0);
}

TEST_F(State, AGrabPassSeesWhatIsBehind) {
    writeShader("m", pass(returnUv));
    const auto inverting = [&](const std::string& grab, const std::string& name, const std::string& samples) {
        writeShader("g", transparent + grab +
                             pass("return 1 - tex2Dproj(" + name + ", i.screen);", "", "sampler2D " + name + ";"));
        return draw(
            {"output.samples=" + samples, R"(materials.g.shader="g.shader")",
             R"(objects.g={"mesh": "quad", "scale": 8, "material": "g", "count": 2, "position": [0, 0, "-1 - i"]})"});
    };
    // Twice, if each copy grabs anew.
    EXPECT_LE(inverting("GrabPass {}", "_GrabTexture", "4").errorFrom(uvColor), 1);
    EXPECT_LE(inverting(R"(GrabPass { "_Once" })", "_Once", "1").errorFrom([](float x, float y) {
        return 1.0f - uvColor(x, y);
    }),
              1);
}

TEST_F(State, AlphaIsCoverageInATransparentPictureAndHarmlessUnderToneMapping) {
    const auto drawn = [&](const std::string& commands, const std::string& setting) {
        writeShader("m", pass("return float4(1, 1, 1, 0.25);", commands));
        return draw({setting}).at(0, 0);
    };
    EXPECT_EQ(drawn("", "background=[0, 0, 0, 0]"), Color(1));
    const Color blended = drawn("Blend SrcAlpha OneMinusSrcAlpha", "background=[0, 0, 0, 0]");
    EXPECT_THAT(blended, shows(1.0f));
    EXPECT_NEAR(blended.a, 0.25f, 0.004f);
    EXPECT_THAT(drawn("", R"(output.tone_mapping="reinhard")"), shows(0.5f));
}

TEST_F(State, AnimatedOffsetsAndStencilReferencesShareOnePipeline) {
    writeShader("m", pass("return 1;", "Offset 0, [_Value] Stencil { Ref [_Value] Comp NotEqual }"),
                R"(_Value ("", Float) = 0)");
    const std::vector<std::string> settings{R"(materials.m.properties._Value="t")"};
    EXPECT_THAT(draw(settings, 0).at(0, 0), shows(0.0f));
    const int64_t pipelines = renderer().stats().pipelines;
    for (int time = 1; time < 5; ++time) EXPECT_THAT(draw(settings, time).at(0, 0), shows(1.0f));
    EXPECT_EQ(renderer().stats().pipelines, pipelines);
}

TEST_F(State, TheSkyLiesBehindWhatWritesNoDepthOrNoColour) {
    const std::string sky = R"(background={"top": "#00ff00", "horizon": "#00ff00", "bottom": "#00ff00"})";
    writeShader("m", pass("return float4(1, 0, 0, 1);", "ZWrite Off"));
    EXPECT_THAT(draw({sky}).at(0, 0), shows(red));
    writeShader("m", pass("return float4(1, 0, 0, 1);", "ColorMask 0"));
    EXPECT_THAT(draw({sky}).at(0, 0), shows(green));
}

TEST_F(State, SamplePassesMoveEveryProjectionAlike) {
    const auto edge = [&](const std::string& position) {
        writeShader("m", R"(Pass { CGPROGRAM
            #pragma vertex vert
            #pragma fragment frag
            float4 vert(float4 p : POSITION) : POSITION { return )" +
                             position + R"(; }
            float4 frag() : COLOR { return 1; }
            ENDCG })");
        return draw({"output.samples=64", "objects.o.position=[4.175, 0, 0]"}).at(0.1f, 0);
    };
    EXPECT_THAT(edge("mul(UNITY_MATRIX_MVP, p)"), shows(0.3f, 5));
    EXPECT_THAT(edge("mul(UNITY_MATRIX_P, mul(UNITY_MATRIX_MV, p))"), shows(0.3f, 5));
}

TEST_F(State, TheSkyLiesBehindWhatIsPutOnTheFarPlane) {
    writeShader("m", R"(Pass { CGPROGRAM
        #pragma vertex vert
        #pragma fragment frag
        float4 vert(float4 p : POSITION) : POSITION { return UnityObjectToClipPos(p) * float4(1, 1, 0, 1); }
        float4 frag() : COLOR { return float4(1, 0, 0, 1); }
        ENDCG })");
    EXPECT_THAT(draw({R"(background={"top": "#00ff00"})"}).at(0, 0), shows(red));
}

TEST_F(State, EverySamplePassCanPauseForAGrab) {
    writeShader("m", "GrabPass {}");
    const FramePlan frame = frameOf({"output.samples=8", R"(materials.red={"type": "unlit", "color": "#ff0000"})",
                                     R"(objects.wall={"mesh": "quad", "material": "red"})"});
    EXPECT_THAT(Picture(renderer().render(frame)).at(0.1f, 0.1f), shows(red));
}

TEST_F(State, AShortLoopDrawsTheSameWithOrWithoutItsCheck) {
    writeShader("m", transparent + pass("float sum = 0; for (int k = 0; k < _Count; ++k) sum += 0.1; return sum;", "",
                                        "int _Count;"));
    const FramePlan frame =
        frameOf({"materials.m.properties._Count=4", R"(objects.wall={"mesh": "quad", "position": [0, 0, 1]})"});
    EXPECT_THAT(Picture(renderer().render(frame)).at(0, 0), shows(0.4f));
    EXPECT_THAT(Picture(Renderer({.raster = testedRaster(), .tuning = Tuning::Gpu}).render(frame)).at(0, 0),
                shows(0.4f));
}

}  // namespace
}  // namespace wavereel::test
