#include <numbers>

#include <fmt/format.h>

#include "shaderlab_render/shader_fixture.hpp"

namespace wavereel::test {
namespace {

using Lookups = ShaderTest;

/// On 32 texels, red has a period of 8 along u, and green one of 2 along v.
Color crossedStripesAt(glm::vec2 uv) {
    return {0.5f + 0.5f * std::sin(8 * std::numbers::pi_v<float> * uv.x), static_cast<int>(32 * uv.y) % 2, 0, 1};
}

TEST_F(Lookups, AreAnisotropicUnlessTheirSamplerOrTheirLevelSaysOtherwise) {
    writeImage("stripes.png", {32, 32}, crossedStripesAt);
    const auto errorOf = [&](const std::string& lookup, const std::string& texture, bool sharp) {
        writeShader("m",
                    pass("float2 uv = i.uv * float2(1, 16); return " + lookup + ";", "",
                         "Texture2D _MainTex; SamplerState sampler_MainTex, linear_repeat, linear_repeat_aniso8;"),
                    mainTexture);
        return draw({fmt::format(R"(materials.m.properties._MainTex={{"file": "stripes.png"{}}})", texture)})
            .errorFrom(
                [&](float x, float y) { return glm::vec3(sharp ? crossedStripesAt(uvColor(x, y)).r : 0.5f, 0.5f, 0); });
    };
    EXPECT_LE(errorOf("_MainTex.Sample(sampler_MainTex, uv)", "", true), 3);
    EXPECT_LE(errorOf("_MainTex.SampleGrad(sampler_MainTex, uv, ddx(uv), ddy(uv))", "", true), 3);
    EXPECT_LE(errorOf("_MainTex.Sample(linear_repeat_aniso8, uv)", "", true), 3);
    EXPECT_LE(errorOf("_MainTex.Sample(sampler_MainTex, uv)", R"(, "filter": "trilinear")", false), 3);
    EXPECT_LE(errorOf("_MainTex.Sample(linear_repeat, uv)", "", false), 3);
    EXPECT_LE(errorOf("_MainTex.SampleBias(sampler_MainTex, uv, 3)", "", false), 3);
    EXPECT_LE(errorOf("_MainTex.SampleLevel(sampler_MainTex, uv, 3)", "", false), 3);
}

TEST_F(Lookups, InAnArrayAreAnisotropicToo) {
    writeImage("stripes.png", {32, 32}, crossedStripesAt);
    writeImage("blue.png", {32, 32}, [](glm::vec2) { return Color(0, 0, 1, 1); });
    writeShader("m",
                pass("return UNITY_SAMPLE_TEX2DARRAY(_Slices, float3(i.uv * float2(1, 16), 1));", "",
                     "UNITY_DECLARE_TEX2DARRAY(_Slices);"),
                R"(_Slices ("", 2DArray) = "" {})");
    EXPECT_LE(draw({R"(materials.m.properties._Slices=["blue.png", "stripes.png"])"}).errorFrom([](float x, float y) {
        return glm::vec3(crossedStripesAt(uvColor(x, y)).r, 0.5f, 0);
    }),
              3);
}

TEST_F(Lookups, KeepAFarFenceWithACoverageCutoff) {
    writeImage("fence.png", {256, 256}, [](glm::vec2 uv) { return Color(1, 1, 1, glm::fract(16 * uv.x) < 5.0f / 16); });
    writeShader("m", pass("clip(tex2Dlod(_MainTex, float4(i.uv, 0, 4)).a - 0.5); return 1;", "", "sampler2D _MainTex;"),
                mainTexture);
    const auto coverOf = [&](const std::string& keys) {
        const Picture fence = draw({R"(background="#000")",
                                    fmt::format(R"(materials.m.properties._MainTex={{"file": "fence.png"{}}})", keys)});
        float sum = 0;
        for (int y = 0; y < 30; ++y) {
            for (int x = 0; x < 30; ++x)
                sum += fence.at((static_cast<float>(x) - 14.5f) / 16, (static_cast<float>(y) - 14.5f) / 16).r;
        }
        return sum / 900;
    };
    EXPECT_EQ(coverOf(""), 0);
    EXPECT_NEAR(coverOf(R"(, "coverage_cutoff": 0.5)"), 5.0 / 16, 0.07);  // Filtering rounds off lone texels.
}

TEST_F(Lookups, StayWithinATileOfAnAtlas) {
    writeImage("atlas.png", {2, 1}, [](glm::vec2 uv) { return Color(uv.x > 0.5f, uv.x < 0.5f, 0, 1); });
    writeShader("m", pass("return tex2D(_MainTex, 0.002 + 0.496 * i.uv);", "", "sampler2D _MainTex;"), mainTexture);
    const Picture tiles = draw(
        {"output.samples=4", R"(background="#00ff00")", R"(camera={"position": [0.3, 1.5, -3], "look_at": [0, 0, 0]})",
         R"(materials.m.properties._MainTex={"file": "atlas.png", "filter": "nearest"})",
         R"x(objects.o={"mesh": {"shape": "plane", "size": 1, "segments": 1}, "material": "m", "count": 16,
                        "position": ["i % 4 - 2", 0, "floor(i / 4) - 2"]})x"});
    EXPECT_EQ(tiles.errorFrom([](float, float) { return green; }), 0);
}

TEST_F(Lookups, KeepTheirDerivativesAlongTheEdgesOfTriangles) {
    writeImage("black.png", {1, 1}, [](glm::vec2) { return Color(0, 0, 0, 1); });
    // The coordinate passes through a loop, and changes by 1 / 4 a pixel.
    writeShader("m",
                pass(R"(float2 uv = i.uv;
                        for (int k = 0; k < _Rounds; ++k) uv *= 2;
                        return tex2D(_MainTex, uv) + float4(abs(ddx(uv.x)), abs(ddy(uv.y)), 0, 0);)",
                     "", "sampler2D _MainTex; float _Rounds;"),
                mainTexture + R"(_Rounds ("", Float) = 3)");
    const Picture seen =
        draw({"output.samples=4", R"(materials.m.properties._MainTex="black.png")",
              R"(objects.o.mesh={"shape": "plane", "size": 8, "segments": 13})", "objects.o.rotation=[-90, 0, 0]"});
    EXPECT_LE(seen.errorFrom([](float, float) { return glm::vec3(0.25f, 0.25f, 0); }), 1.5f);
}

TEST_F(Lookups, ShowNoTrianglesInWhatIsSmoothAcrossThem) {
    writeImage("stripes.png", {32, 32}, crossedStripesAt);
    const auto drawn = [&](int samples) {
        return draw({fmt::format("output.samples={}", samples), R"(materials.m.properties._MainTex="stripes.png")",
                     R"(objects.o.mesh={"shape": "plane", "size": 8, "segments": 13})",
                     "objects.o.rotation=[-90, 0, 0]"});
    };
    // A projected place, the slope of what was read, and the slope of what went through an array.
    for (const std::string body :
         {"return tex2Dproj(_MainTex, float4(i.uv, 0, 1 + 1e-6 * i.uv.x));",
          "return 2 * abs(ddx(tex2D(_MainTex, i.uv).r));",
          "float2 a[2] = {i.uv, 2 * i.uv}; return 1e-4 * tex2D(_MainTex, i.uv) + 8 * ddx(a[(int)_Index].x);"}) {
        writeShader("m", pass(body, "", "sampler2D _MainTex; float _Index;"),
                    mainTexture + R"(_Index ("", Float) = 1)");
        const Picture single = drawn(1);
        EXPECT_LE(drawn(4).errorFrom([&](float x, float y) { return glm::vec3(single.at(x, y)); }), 1.5f) << body;
    }
}

}  // namespace
}  // namespace wavereel::test
