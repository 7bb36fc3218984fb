#include "shaderlab_render/shader_fixture.hpp"

namespace wavereel::test {
namespace {

using glm::vec3;

using Derivatives = ShaderTest;

/// The standard quad, from triangles that are each smaller than a pixel.
const std::vector<std::string> fineMesh{R"(objects.o.mesh={"shape": "plane", "size": 8, "segments": 75})",
                                        "objects.o.rotation=[-90, 0, 0]"};

constexpr float pixel = 0.25f;

TEST_F(Derivatives, AreThoseOfTheTrianglesPlaneHoweverSmallItIs) {
    writeShader("m", pass("float v = 2 * i.world.x - i.world.y; return float4(ddx(v), -ddy(v), fwidth(v), 1);"));
    const auto wanted = [](float, float) { return vec3(2, 1, 3) * pixel; };
    EXPECT_LE(draw().errorFrom(wanted), 1);
    EXPECT_LE(draw(fineMesh).errorFrom(wanted), 1);
    EXPECT_LE(draw({fineMesh[0], fineMesh[1], "output.samples=4"}).errorFrom(wanted), 1);
}

TEST_F(Derivatives, CompareTheTwoPixelsOfAPair) {
    writeShader("m", pass("return abs(ddx(i.world.x * i.world.x)) / 2;"));
    const auto middleOfPair = [](float x) { return (std::floor(x / (2 * pixel)) + 0.5f) * 2 * pixel; };
    EXPECT_LE(draw().errorFrom([&](float x, float) { return vec3(std::abs(middleOfPair(x)) * pixel); }), 1);
}

TEST_F(Derivatives, SurviveANeighboursClip) {
    writeShader("m", pass("clip(frac(i.pos.x / 2) - 0.5); return ddx(i.world.x);"));
    EXPECT_LE(draw().errorFrom([](float x, float) { return vec3(glm::fract(x / (2 * pixel)) > 0.5f ? pixel : 0); }), 1);
}

TEST_F(Derivatives, ChooseTheMipLevelOfComputedCoordinates) {
    // Stripes two texels wide: whole at levels 0 and 1, and grey from level 2 on.
    writeImage("stripes.png", {32, 32}, [](glm::vec2 uv) { return Color(vec3(glm::fract(8 * uv.x) < 0.5f), 1); });
    const auto sampled = [&](const std::string& lookup, const std::string& commands = "") {
        writeShader("m", pass("return " + lookup + ";", commands, "sampler2D _MainTex;"), mainTexture);
        return draw({fineMesh[0], fineMesh[1], R"(materials.m.properties._MainTex="stripes.png")"});
    };
    const auto grey = [](float, float) { return vec3(0.5f); };
    const auto stripes = [](float x, float) { return vec3(glm::fract(x) < 0.5f); };
    EXPECT_LE(sampled("tex2D(_MainTex, i.world.xy / 8)").errorFrom(stripes), 2);
    EXPECT_LE(sampled("tex2D(_MainTex, i.world.xy * 0.6)").errorFrom(grey), 2);
    EXPECT_LE(sampled("tex2D(_MainTex, i.world.xy * 0.6)", "Blend One One").errorFrom(grey), 2);
    EXPECT_LE(sampled("tex2Dbias(_MainTex, float4(i.world.xy / 8, 0, 2.5))").errorFrom(grey), 2);
}

}  // namespace
}  // namespace wavereel::test
