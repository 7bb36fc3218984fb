#include "shaderlab_render/shader_fixture.hpp"

namespace wavereel::test {
namespace {

using glm::vec3;
using Buffers = ShaderTest;

const std::string byColumn = "uint k = i.uv.x * 2; ";

TEST_F(Buffers, HoldNumbersAndVectorsAndKnowTheirLength) {
    writeShader("m", pass(byColumn + "uint n, stride; _Counts.GetDimensions(n, stride); return float4(_Points[k].z, "
                                     "_Counts[k] / 8.0, n / 4.0, 1);",
                          "", "StructuredBuffer<float3> _Points; Buffer<int> _Counts;"));
    const Picture seen = draw(
        {R"(materials.m.properties={"_Points": [[0, 0, 0.2], [0, 0, "t"], [0, 0, 1]], "_Counts": [2, 6, 0]})"}, 0.6);
    EXPECT_THAT(seen.at(-2, 0), shows({0.2f, 0.25f, 0.75f}));
    EXPECT_THAT(seen.at(2, 0), shows({0.6f, 0.75f, 0.75f}));
}

TEST_F(Buffers, HoldStructsThatBothStagesRead) {
    writeShader(
        "m",
        pass(byColumn +
                 "return float4(_Things[k].tint.gb, mul(_Things[k].place, float4(0, 0, 0, 1)).x + _Things[k].on, 1);",
             "", R"(
        struct Thing { float size; float3 tint; float2 unset; float4x4 place; bool on; };
        StructuredBuffer<Thing> _Things;
        #define MOVE v.vertex.y *= _Things[1].size)"));
    const Picture seen = draw({R"(materials.m.properties={"_Things": [{"tint": [0, 0.2, 0.4], "on": true},
        {"size": 0.5, "tint": "#009933", "place": [[1, 0, 0, 0.3], [0, 1, 0, 0], [0, 0, 1, 0], [0, 0, 0, 1]]}]})"});
    EXPECT_THAT(seen.at(-2, 0), shows({0.2f, 0.4f, 1}));
    EXPECT_THAT(seen.at(2, 0), shows({0.6f, 0.2f, 0.3f}));
    EXPECT_THAT(seen.at(2, 3), shows(0.0f));
}

TEST_F(Buffers, MayBePassedToAFunctionAndKeepTheirIntegersExact) {
    writeShader("m",
                pass("return low(_Bits) / 255.0;", "",
                     "StructuredBuffer<uint> _Bits; uint low(StructuredBuffer<uint> from) { return from[0] & 255; }"));
    EXPECT_THAT(draw({R"(materials.m.properties={"_Bits": [16777011]})"}).at(0, 0), shows(0.2f, 0.1f));
    EXPECT_THAT(refusal({R"(materials.m.properties={"_Bits": [4278190335]})"}), testing::HasSubstr("at most 16777216"));
}

TEST_F(Buffers, OneThatIsNotFilledIsZeroAndMistakesAreNamed) {
    writeShader("m", pass("return 0.5 + _Things[7].size;", "",
                          "struct Thing { float size; }; StructuredBuffer<Thing> _Things;"));
    EXPECT_THAT(draw().at(0, 0), shows(0.5f));
    EXPECT_THAT(refusal({R"(materials.m.properties={"_Things": [{"sise": 1}]})"}),
                testing::HasSubstr(R"(no field "sise" in _Things; closest is "size")"));
    writeShader(
        "m", pass("return _Things[0].all[1];", "", "struct Thing { float all[2]; }; StructuredBuffer<Thing> _Things;"));
    EXPECT_THAT(refusal({}), testing::HasSubstr("a buffer may hold numbers"));
}

using ComparisonSamplers = ShaderTest;

TEST_F(ComparisonSamplers, FilterTheResultsAndNotTheDepths) {
    writeImage("a.png", {2, 1}, [](glm::vec2 uv) { return Color(uv.x < 0.5f ? 0.9f : 0.2f, 0, 0, 1); });
    writeShader(
        "m",
        pass("return float4(_Map.SampleCmpLevelZero(sampler_Map, i.uv, 0.3), _Map.SampleCmp(sampler_Map, i.uv, 0.95), "
             "UNITY_SAMPLE_SHADOW(_Map, float3(i.uv, 0.1)), 1);",
             "", "Texture2D _Map; SamplerComparisonState sampler_Map;"));
    const Picture seen = draw({R"(materials.m.properties={"_Map": {"file": "a.png", "wrap": "clamp"}})"});
    EXPECT_LT(seen.errorFrom([](float x, float /*y*/) { return vec3(0.5f + x / 4, 1, 0); }), 1.5);
}

}  // namespace
}  // namespace wavereel::test
