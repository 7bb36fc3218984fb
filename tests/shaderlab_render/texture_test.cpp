#include <cmath>

#include <glm/geometric.hpp>

#include "shaderlab_render/shader_fixture.hpp"

namespace wavereel::test {
namespace {

using glm::vec3;

using Textures = ShaderTest;

TEST_F(Textures, AreUprightTiledAndMeasured) {
    writeImage("uv.png", {64, 32}, [](glm::vec2 uv) { return Color(uv, 0, 1); });
    writeShader(
        "m",
        pass("return tex2D(_MainTex, TRANSFORM_TEX(i.uv, _MainTex)) + float4(0, 0, 8 * _MainTex_TexelSize.y, 0);", "",
             "sampler2D _MainTex; float4 _MainTex_ST, _MainTex_TexelSize;"),
        mainTexture);
    const Picture seen =
        draw({R"(materials.m.properties._MainTex={"file": "uv.png", "tiling": 0.5, "offset": [0.25, 0.125]})"});
    EXPECT_LE(seen.errorFrom([](float x, float y) { return 0.5f * uvColor(x, y) + vec3(0.25f, 0.125f, 0.25f); }), 1.5f);
}

TEST_F(Textures, DefaultsAreUnitys) {
    writeShader(
        "m",
        pass("return float4(tex2D(_A, 0).r - tex2D(_B, 0).a, UnpackNormal(tex2D(_C, 0)).z / 4, texCUBE(_D, 1).g, 1);",
             "", "sampler2D _A, _B, _C; samplerCUBE _D;"),
        R"(_A ("", 2D) = "white" {} _B ("", 2D) = "black" {} _C ("", 2D) = "bump" {} _D ("", Cube) = "" {})");
    EXPECT_THAT(draw().at(0, 0), shows({1, 0.25f, 0.5f}));
}

TEST_F(Textures, ANormalMapIsNeverDecodedAndServesEitherPacking) {
    writeImage("n.png", {1, 1}, [](glm::vec2) { return Color(0.8f, 0.6f, 0.9f, 1); });
    writeShader(
        "m",
        pass("float4 n = tex2D(_N, 0); return float4(GammaToLinearSpace(float3(UnpackNormal(n).xy, 2 * n.w - 1)), 1);",
             "", "sampler2D _N;"),
        R"(_N ("", 2D) = "bump" {})");
    EXPECT_THAT(draw({R"(output.color_space="linear")", R"(materials.m.properties._N="n.png")"}).at(0, 0),
                shows({0.6f, 0.2f, 0.6f}));
}

TEST_F(Textures, CubesFromFacesCrossesAndPanoramasAgree) {
    // Each image shows, as a colour, the direction in which it is seen from inside.
    const vec3 forwards[] = {{1, 0, 0}, {-1, 0, 0}, {0, 1, 0}, {0, -1, 0}, {0, 0, 1}, {0, 0, -1}};
    const auto colorOf = [](vec3 direction) { return Color(0.5f + 0.5f * glm::normalize(direction), 1); };
    const auto faceColor = [&](int face, glm::vec2 uv) {
        const vec3 up = face / 2 == 1 ? vec3(0, 0, -forwards[face].y) : vec3(0, 1, 0);
        return colorOf(forwards[face] + (2 * uv.x - 1) * glm::cross(up, forwards[face]) + (2 * uv.y - 1) * up);
    };
    for (int face = 0; face < 6; ++face)
        writeImage(std::to_string(face) + ".png", {32, 32}, [&](glm::vec2 uv) { return faceColor(face, uv); });
    writeImage("cross.png", {128, 96}, [&](glm::vec2 uv) {
        const glm::vec2 cell = uv * glm::vec2(4, 3);
        constexpr int around[] = {1, 4, 0, 5};
        return faceColor(cell.y < 1 ? 3 : (cell.y > 2 ? 2 : around[static_cast<int>(cell.x)]), glm::fract(cell));
    });
    writeImage("panorama.png", {128, 64}, [&](glm::vec2 uv) {
        const glm::vec2 angle = (uv - 0.5f) * glm::vec2(6.28319f, 3.14159f);
        return colorOf(
            {std::sin(angle.x) * std::cos(angle.y), std::sin(angle.y), std::cos(angle.x) * std::cos(angle.y)});
    });
    writeShader(
        "m",
        pass("return texCUBElod(_Sky, float4(i.world.xy, i.world.x * i.world.y / 2 + 1, 0));", "", "samplerCUBE _Sky;"),
        R"(_Sky ("", Cube) = "" {})");
    for (const std::string source : {R"({"file": ["0.png", "1.png", "2.png", "3.png", "4.png", "5.png"]})",
                                     R"("cross.png")", R"("panorama.png")"}) {
        EXPECT_LE(draw({"materials.m.properties._Sky=" + source}).errorFrom([&](float x, float y) {
            return vec3(colorOf({x, y, x * y / 2 + 1}));
        }),
                  3)
            << source;
    }
}

TEST_F(Textures, VolumesArraysAndNamedSamplers) {
    writeImage("a.png", {2, 1}, [](glm::vec2 uv) { return Color(uv.x < 0.5f ? 0.2f : 1); });
    writeImage("b.png", {2, 1}, [](glm::vec2) { return Color(0.6f); });
    writeShader("m", pass("return float4(tex3D(_V, float3(0.25, 0.5, 0.5)).r, UNITY_SAMPLE_TEX2DARRAY(_A, float3(0.25, "
                          "0.5, 1)).r, _T.Sample(point_clamp, -0.1).r, 1);",
                          "", "sampler3D _V; UNITY_DECLARE_TEX2DARRAY(_A); Texture2D _T; SamplerState point_clamp;"));
    EXPECT_THAT(
        draw(
            {R"(materials.m.properties={"_V": {"file": ["a.png", "b.png"]}, "_A": {"file": ["a.png", "b.png"]}, "_T": "a.png"})"})
            .at(0, 0),
        shows({0.4f, 0.6f, 0.2f}));
}

TEST_F(Textures, OneSetOfImagesServesPassesThatDeclareItDifferently) {
    writeImage("a.png", {1, 1}, [](glm::vec2) { return Color(0.2f); });
    writeImage("b.png", {1, 1}, [](glm::vec2) { return Color(0.6f); });
    writeShader("m",
                pass("return tex3D(_T, 0.5);", "ColorMask R", "sampler3D _T;") +
                    pass("return UNITY_SAMPLE_TEX2DARRAY(_T, 1);", "ColorMask G", "UNITY_DECLARE_TEX2DARRAY(_T);"),
                R"(_T ("", 3D) = "" {})");
    EXPECT_THAT(draw({R"(materials.m.properties._T={"file": ["a.png", "b.png"]})"}).at(0, 0), shows({0.4f, 0.6f, 0}));
}

}  // namespace
}  // namespace wavereel::test
