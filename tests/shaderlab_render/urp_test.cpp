#include <cmath>

#include <fmt/format.h>

#include "shaderlab_render/shader_fixture.hpp"

namespace wavereel::test {
namespace {

using glm::vec3;

const std::string library = "Packages/com.unity.render-pipelines.universal/";
const std::string mainShadows = "#pragma multi_compile _ _MAIN_LIGHT_SHADOWS _MAIN_LIGHT_SHADOWS_CASCADE";

std::string including(const std::string& path) {
    return "\n#include \"" + library + path + ".hlsl\"\n";
}

/// Its fragment function sees `i.world`, `i.normal`, `i.uv` and `i.fog`.
std::string urpPass(const std::string& body, const std::string& globals = "", const std::string& commands = "") {
    return fmt::format(R"(Pass {{ {} HLSLPROGRAM
        #pragma vertex vert
        #pragma fragment frag
        {} {}
        struct Pixel {{ float4 pos : SV_POSITION; float3 world : TEXCOORD0, normal : TEXCOORD1; float2 uv : TEXCOORD2;
                        real fog : TEXCOORD3; }};
        Pixel vert(float4 p : POSITION, float3 n : NORMAL, float2 uv : TEXCOORD0) {{
            VertexPositionInputs at = GetVertexPositionInputs(p.xyz);
            Pixel o = {{at.positionCS, at.positionWS, GetVertexNormalInputs(n).normalWS, uv, ComputeFogFactor(at.positionCS.z)}};
            return o;
        }}
        half4 frag(Pixel i) : SV_Target {{ {} }}
        ENDHLSL }})",
                       commands, including("ShaderLibrary/Lighting"), globals, body);
}

std::string inMode(const std::string& mode) {
    return R"(Tags { "LightMode" = ")" + mode + "\" } ";
}

using Urp = ShaderTest;

TEST_F(Urp, DrawsTheFirstPassOfEachModeInItsOwnOrder) {
    writeShader("m", urpPass("return half4(0.5, 1, 1, 1);", "", inMode("UniversalForward") + "Blend DstColor Zero") +
                         urpPass("return half4(1, 0.5, 0, 1);") + urpPass("return 0;") +
                         urpPass("return 0;", "", inMode("DepthOnly")));
    EXPECT_THAT(draw().at(0, 0), shows({0.5f, 0.5f, 0}));
}

TEST_F(Urp, TheMainLightShadowsOnlyUnderItsKeywordButInAnyQueue) {
    const std::string body = R"(Light sun = GetMainLight(TransformWorldToShadowCoord(i.world));
        return half4(sun.shadowAttenuation * LightingLambert(sun.color, sun.direction, i.normal), 1);)";
    writeShader("m", transparent + urpPass(body, mainShadows));
    const Picture seen = draw({sun, caster, "materials.c={}"});
    EXPECT_THAT(seen.at(1, 0), shows(0.0f));
    EXPECT_THAT(seen.at(3, 0), shows(sunlit));
    writeShader("m", urpPass(body));
    EXPECT_THAT(draw({sun, caster, "materials.c={}"}).at(1, 0), shows(sunlit));
}

TEST_F(Urp, AVertexFunctionMayAskForAShadow) {
    writeShader("m", "Pass { HLSLPROGRAM\n#pragma vertex vert\n#pragma fragment frag\n" + mainShadows +
                         including("ShaderLibrary/Lighting") + R"(
        float4 vert(float3 p : POSITION, out float lit : TEXCOORD0) : SV_POSITION {
            lit = MainLightRealtimeShadow(TransformWorldToShadowCoord(float3(1, 0, 0)));
            return TransformObjectToHClip(p);
        }
        half4 frag(float lit : TEXCOORD0) : SV_Target { return 0.25 + lit; }
        ENDHLSL })");
    EXPECT_THAT(draw({sun, caster, "materials.c={}"}).at(3, 3), shows(0.25f));
}

TEST_F(Urp, OtherLightsFallOffAsDocumentedAndCastShadows) {
    writeShader("m", urpPass(R"(half3 sum = 0;
        LIGHT_LOOP_BEGIN(GetAdditionalLightsCount())
            Light light = GetAdditionalLight(lightIndex, i.world, 1);
            sum += light.color * light.distanceAttenuation * light.shadowAttenuation;
        LIGHT_LOOP_END
        return half4(sum, 1);)",
                             "#pragma multi_compile _ _ADDITIONAL_LIGHT_SHADOWS"));
    const std::string lamp = R"(lights.lamp={"type": "point", "position": [0, 0, -4], "range": 6, "intensity": 16,
                                             "color": "#ff0000", "shadows": {"resolution": 256}})";
    const auto falloff = [](float x, float y) {
        const float squared = x * x + y * y + 16;
        return 16 * std::pow(std::max(1 - std::pow(squared / 36, 2.0f), 0.0f), 2.0f) / squared;
    };
    EXPECT_LE(draw({lamp}).errorFrom([&](float x, float y) { return vec3(falloff(x, y), 0, 0); }), 1.5f);

    const Picture seen =
        draw({sun, lamp, R"(lights.fill={"color": "#000080", "shadows": "none"})", caster, "materials.c={}"});
    EXPECT_THAT(seen.at(-3.1f, 0.1f), shows({0, 0, 0.5f}));
    EXPECT_THAT(seen.at(1.1f, 0.1f), shows({falloff(1.125f, 0.125f), 0, 0.5f}));
}

TEST_F(Urp, PhysicallyBasedShadingFollowsItsFormula) {
    writeShader("m", urpPass(R"(InputData at = (InputData)0;
        at.normalWS = i.normal; at.viewDirectionWS = GetWorldSpaceNormalizeViewDir(i.world); at.bakedGI = SampleSH(i.normal);
        return UniversalFragmentPBR(at, half3(0.5, 0, 0), 0, 0, 0.5, 1, half3(0, 0, 0.25), 1);)"));
    // Head on, the lobe is 1 / (roughness^2 x (4 roughness + 2)).
    const float highlight = 0.04f / (0.0625f * 3);
    EXPECT_THAT(draw({R"(lights.sun={"direction": [0, 0, 1]})", "ambient.intensity=0.25"}).at(0, 0),
                shows(vec3(0.5f * 0.96f * 1.25f, 0, 0.25f) + highlight));
}

TEST_F(Urp, FogFollowsDepth) {
    writeShader("m", urpPass("return half4(MixFog(half3(1, 0, 0), i.fog), 1);", "#pragma multi_compile_fog"));
    EXPECT_THAT(draw({R"(fog={"start": 0, "end": 40, "color": "#00ff00"})"}).at(0, 0), shows({0.75f, 0.25f, 0}));
    const float clear = std::exp(-0.5f);
    EXPECT_THAT(draw({R"(fog={"mode": "exp", "density": 0.05, "color": "#00ff00"})"}).at(0, 0),
                shows({clear, 1 - clear, 0}));
}

TEST_F(Urp, SceneTexturesHoldTheOpaqueQueuesWithoutACaster) {
    writeShader("m", urpPass("return half4(i.uv, 0, 1);"));
    const auto over = [&](const std::string& value) {
        writeShader(
            "g", transparent + urpPass("float2 uv = GetNormalizedScreenSpaceUV(i.pos); return half4(" + value + ", 1);",
                                       including("ShaderLibrary/DeclareOpaqueTexture"), "ZWrite Off"));
        return draw(
            {R"(materials.g.shader="g.shader")",
             R"(objects.g={"mesh": "quad", "scale": 8, "material": "g", "count": 2, "position": [0, 0, "-1 - i"]})"});
    };
    EXPECT_LE(over("1 - SampleSceneColor(uv)").errorFrom([](float x, float y) { return 1.0f - uvColor(x, y); }), 1);
    EXPECT_THAT(over("LinearDepthToEyeDepth(SampleSceneDepth(uv)) / 20, -SampleSceneNormals(uv).yz / 4").at(0, 0),
                shows({0.5f, 0, 0.25f}));
    EXPECT_LE(over("ComputeWorldSpacePosition(uv, SampleSceneDepth(uv), UNITY_MATRIX_I_VP) / 8 + float3(0.5, 0.5, 0)")
                  .errorFrom(uvColor),
              1);
}

TEST_F(Urp, AFullScreenPassBlendsOnceOverEachPixel) {
    writeShader("m", urpPass("return half4(i.uv / 2, 0, 1);"));
    writeShader("e",
                "Pass { Blend One One HLSLPROGRAM\n#pragma vertex Vert\n#pragma fragment FragNearest\n"
                "#include \"Packages/com.unity.render-pipelines.core/Runtime/Utilities/Blit.hlsl\"\nENDHLSL }");
    EXPECT_LE(draw({R"(camera.effects="e.shader")"}).errorFrom(uvColor), 2);
}

TEST_F(Urp, AFullScreenPassHasTheCamerasMatricesAndTheLights) {
    writeShader("m", urpPass("return 0;"));
    writeShader("e", "Pass { HLSLPROGRAM\n#pragma vertex Vert\n#pragma fragment frag\n" + mainShadows +
                         including("ShaderLibrary/Lighting") + including("ShaderLibrary/DeclareDepthTexture") + R"(
        #include "Packages/com.unity.render-pipelines.core/Runtime/Utilities/Blit.hlsl"
        half4 frag(Varyings i) : SV_Target {
            float3 at = ComputeWorldSpacePosition(i.texcoord, SampleSceneDepth(i.texcoord), UNITY_MATRIX_I_VP);
            Light sun = GetMainLight(TransformWorldToShadowCoord(at));
            return half4(at.x / 8 + 0.5, TransformWorldToHClip(at).y / 2 + 0.5, sun.color.b * sun.shadowAttenuation, 1);
        }
        ENDHLSL })");
    const Picture seen = draw({R"(camera.effects="e.shader")", sun, caster, "materials.c={}"});
    EXPECT_THAT(seen.at(1.1f, 0.1f), shows(uvColor(1.125f, 0.125f)));
    EXPECT_THAT(seen.at(3.1f, 2.1f), shows(uvColor(3.125f, 2.125f) + vec3(0, 0, 1)));
}

TEST_F(Urp, AnIncludeUnderAFalseConditionLeavesAShaderBuiltIn) {
    writeShader(
        "m", pass("return 1;", inMode("ForwardBase"), "#ifdef USE_URP" + including("ShaderLibrary/Core") + "#endif"));
    EXPECT_THAT(draw().at(0, 0), shows(1.0f));
}

TEST_F(Urp, StockPassesAreBorrowedByIncludeOrByName) {
    const auto shadowOf = [&](const std::string& passes, const std::string& after = "") {
        writeShader("c", urpPass("return 1;") + passes, R"(_BaseColor ("", Color) = (1, 1, 1, 1))", after);
        return draw({"materials.m={}", sun, caster, R"(materials.c.shader="c.shader")"}).at(1, 0);
    };
    const auto stock = [](const std::string& mode, const std::string& stem, const std::string& file) {
        return fmt::format(
            "Pass {{ {0} HLSLPROGRAM\n#pragma vertex {1}Vertex\n#pragma fragment {1}Fragment{2}ENDHLSL }}",
            inMode(mode), stem, including("Shaders/" + file));
    };
    EXPECT_THAT(shadowOf(stock("DepthOnly", "DepthOnly", "DepthOnlyPass")), shows(sunlit));
    EXPECT_THAT(shadowOf(stock("ShadowCaster", "ShadowPass", "ShadowCasterPass")), shows(0.0f));
    EXPECT_THAT(
        shadowOf(
            R"(UsePass "Universal Render Pipeline/Lit/ShadowCaster" UsePass "Universal Render Pipeline/Lit/DepthOnly")"),
        shows(0.0f));
    EXPECT_THAT(shadowOf(R"(UsePass "Universal Render Pipeline/Unlit/DepthOnly")"), shows(sunlit));
    EXPECT_THAT(shadowOf("", R"(FallBack "Universal Render Pipeline/Lit")"), shows(0.0f));
}

TEST_F(Urp, TheUnlitAndParallaxFilesCanBeIncluded) {
    writeShader("m", urpPass(R"(float2 shift = ParallaxOffset1Step(1, 2, float3(3, 0, 4));
                                return UniversalFragmentUnlit((InputData)0, float3(shift, 1), 1);)",
                             including("ShaderLibrary/Unlit") + including("ShaderLibrary/ParallaxMapping")));
    EXPECT_THAT(draw().at(0, 0), shows({0.6f / (0.8f + 0.42f), 0, 1}));
}

TEST_F(Urp, PragmasComeWithAnIncludeThatAsksForThem) {
    folder.write("keywords.hlsl", "#pragma multi_compile FIRST SECOND\n");
    writeShader("m", urpPass("return FIRST ? 0.5 : 0;", "#include_with_pragmas \"keywords.hlsl\""));
    EXPECT_THAT(draw().at(0, 0), shows(0.5f));
}

TEST_F(Urp, ColoursAndNormalsSurviveTheirConversions) {
    writeShader("m", urpPass("return half4(HsvToRgb(RgbToHsv(half3(i.uv, 0.3))), 1);"));
    EXPECT_LE(draw().errorFrom([](float x, float y) { return uvColor(x, y) + vec3(0, 0, 0.3f); }), 1);
    writeShader("m", urpPass(R"(float3 n = normalize(float3(i.world.xy, -1));
        return half4(distance(n, UnpackNormalOctQuadEncode(PackNormalOctQuadEncode(n))), RgbToHsv(half3(0, 0.5, 0.5)).xz, 1);)"));
    EXPECT_LE(draw().errorFrom([](float, float) { return vec3(0, 0.5f, 0.5f); }), 1);
}

}  // namespace
}  // namespace wavereel::test
