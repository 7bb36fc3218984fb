#include "shaderlab_render/shader_fixture.hpp"

namespace wavereel::test {
namespace {

using glm::vec3;

class FixedFunctionPass : public ShaderTest {
protected:
    Picture drawPass(const std::string& commands, const std::vector<std::string>& settings = {}) {
        writeShader("m", "Pass { " + commands + " }",
                    mainTexture + R"(_Color ("", Color) = (0.5, 0.25, 0.4, 0.5) _Half ("", Float) = 0.5)");
        return draw(settings);
    }
};

TEST_F(FixedFunctionPass, EachCombinerHasItsFormula) {
    const vec3 primary(0.2f, 0.4f, 0.6f);
    const vec3 constant(0.5f, 0.25f, 0.4f);
    const std::pair<const char*, vec3> cases[] = {
        {"primary * constant", primary * constant},
        {"primary + constant", primary + constant},
        {"primary - constant", glm::max(primary - constant, 0.0f)},
        {"primary +- constant", primary + constant - 0.5f},
        {"Previous * Constant + Primary", primary * constant + primary},
        {"primary * constant DOUBLE", 2.0f * primary * constant},
        {"primary * constant quad, texture", 4.0f * primary * constant},
        {"primary lerp (primary) constant", glm::mix(constant, primary, 0.25f)},
        {"one - primary", 1.0f - primary},
        {"texture * one - primary alpha", vec3(0.75f)}};
    for (const auto& [combiner, expected] : cases) {
        const std::string stage =
            "SetTexture [_MainTex] { constantColor [_Color] combine " + std::string(combiner) + " }";
        EXPECT_THAT(drawPass("Color (0.2, 0.4, 0.6, 0.25) " + stage).at(0, 0), shows(expected)) << combiner;
    }
}

TEST_F(FixedFunctionPass, StagesChainAndAlphaHasItsOwnCombiner) {
    writeImage("a.png", {32, 32}, [](glm::vec2 uv) { return Color(uv, 0, 1); });
    const Picture seen = drawPass(R"(Blend SrcAlpha Zero SetTexture [_MainTex] {}
        SetTexture [_MainTex] { constantColor (0, 0, 1, [_Half]) combine previous + constant, constant })",
                                  {R"(materials.m.properties={"_MainTex": {"file": "a.png", "offset": [0.25, 0]}})"});
    EXPECT_THAT(seen.at(-1.125f, 2.125f), shows(0.5f * (uvColor(0.875f, 2.125f) + vec3(0, 0, 1))));
}

TEST_F(FixedFunctionPass, AMaterialIsLitAtHalfStrength) {
    const std::string lit = "Material { Diffuse [_Color] Ambient (1, 1, 1) Emission (0, 0, 0.1) } Lighting On ";
    const vec3 primary = 0.5f * (sunlit * vec3(0.5f, 0.25f, 0.4f) + 0.2f) + vec3(0, 0, 0.1f);
    EXPECT_THAT(drawPass(lit, {sun, "ambient.intensity=0.2"}).at(0, 0), shows(primary));
    EXPECT_THAT(drawPass(lit + "ColorMaterial AmbientAndDiffuse", {sun}).at(0, 0),
                shows(0.5f * sunlit + vec3(0, 0, 0.1f)));
    const Color shiny =
        drawPass("Material { Specular (0.5, 0, 0) Shininess 0 } Lighting On SeparateSpecular On", {sun}).at(0, 0);
    EXPECT_THAT(shiny, shows(0.5f * red));
}

TEST_F(FixedFunctionPass, TestsAlphaAndTakesFogUnlessToldNotTo) {
    EXPECT_THAT(drawPass("Color (1, 0, 0, 0.4) AlphaTest Greater [_Half]").at(0, 0), shows(0.0f));
    EXPECT_THAT(drawPass("Color (1, 0, 0, 0.4) AlphaTest LEqual 0.5").at(0, 0), shows(red));
    const std::string fog = R"(fog={"end": 20, "color": "#0f0"})";
    EXPECT_THAT(drawPass("Color (1, 0, 0)", {fog}).at(0, 0), shows({0.5f, 0.5f, 0}));
    EXPECT_THAT(drawPass("Color (1, 0, 0) Fog { Color (0, 0, 1) }", {fog}).at(0, 0), shows({0.5f, 0, 0.5f}));
    EXPECT_THAT(drawPass("Color (1, 0, 0) Fog { Mode Off }", {fog}).at(0, 0), shows(red));
}

TEST_F(FixedFunctionPass, ProjectsThroughTexGenAndAMatrix) {
    writeImage("a.png", {32, 32}, [](glm::vec2 uv) { return Color(uv, 0, 1); });
    writeShader("p", "Pass { ZWrite Off SetTexture [_Cookie] { combine texture Matrix [_Projector] } }",
                R"(_Cookie ("", 2D) = "" { TexGen ObjectLinear })");
    const Picture seen =
        draw({"materials.m={}", R"(materials.p={"shader": "p.shader", "properties": {"_Cookie": "a.png"}})",
              R"(projectors.p={"material": "p", "position": [0, 0, -3], "ortho_size": 2})"});
    EXPECT_THAT(seen.at(1.125f, -0.625f), shows(uvColor(2.25f, -1.25f)));
}

TEST_F(FixedFunctionPass, CoordinatesComeFromABoundChannelOrTheScreen) {
    writeImage("a.png", {32, 32}, [](glm::vec2 uv) { return Color(uv, 0, 1); });
    const std::vector<std::string> image{
        R"(materials.m.properties={"_MainTex": {"file": "a.png", "tiling": 0.125, "offset": [0.25, 0.5]}})"};
    EXPECT_THAT(
        drawPass(
            R"(SetTexture [_MainTex] { Matrix [_Unset] } BindChannels { Bind "Vertex", texcoord0 Bind "Color", color })",
            image)
            .at(1.125f, 2.125f),
        shows(uvColor(-0.875f, 2.125f)));

    writeShader("m", pass(returnUv));
    writeShader("c", transparent + "GrabPass {} Pass { SetTexture [_GrabTexture] { combine one - texture } }");
    EXPECT_THAT(draw({caster, R"(materials.c={"shader": "c.shader"})"}).at(-1.625f, 0.625f),
                shows(1.0f - uvColor(-1.625f, 0.625f)));
}

TEST_F(FixedFunctionPass, ACubeIsASky) {
    writeImage("faces.png", {12, 2}, [](glm::vec2 uv) { return Color(std::floor(6 * uv.x) / 8, 0, 0, 1); });
    writeShader("m", "Pass { SetTexture [_Cube] { combine texture } }", R"(_Cube ("", Cube) = "" {})");
    const Picture seen =
        draw({"objects={}", R"(background={"shader": "m.shader", "properties": {"_Cube": "faces.png"}})"});
    EXPECT_THAT(seen.at(1, 1), shows(0.5f * red));
}

TEST_F(FixedFunctionPass, AMistakeIsNamedAtItsPlace) {
    writeShader("m", "Pass {\nSetTexture [_MainTex] { combine textrue } }");
    EXPECT_THAT(refusal({}),
                testing::HasSubstr("m.shader:3:33: error: expected one of: previous primary texture constant"));
}

}  // namespace
}  // namespace wavereel::test
