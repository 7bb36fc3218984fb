#include "shaderlab_render/shader_fixture.hpp"

namespace wavereel::test {
namespace {

using glm::vec3;
using testing::HasSubstr;

using Projectors = ShaderTest;

TEST_F(Projectors, AMaterialIsProjectedAsUnityDoes) {
    writeShader("p",
                pass("float4 at = mul(unity_WorldToObject, float4(i.world, 1)), uv = mul(unity_Projector, at);"
                     "return float4(uv.xy / uv.w, mul(unity_ProjectorClip, at).x, 1);",
                     "ZWrite Off Blend DstColor Zero Offset -1, -1", "float4x4 unity_Projector, unity_ProjectorClip;"));
    std::vector<std::string> settings = {
        R"(materials.p.shader="p.shader")",
        R"(projectors.p={"material": "p", "position": [0, 0, -4], "fov": 90, "near": 2, "far": 10})"};
    const auto projected = [](float x, float y) { return uvColor(x, y) + vec3(0, 0, 0.25f); };
    writeShader("m", pass("return 1;"));
    EXPECT_LE(draw(settings).errorFrom(projected), 1);
    writeShader("m", R"(Tags { "IgnoreProjector" = "True" })" + pass("return 1;"));
    EXPECT_THAT(draw(settings).at(0, 0), shows(1.0f));
    settings.emplace_back(R"(materials.m={"type": "unlit"})");
    EXPECT_LE(draw(settings).errorFrom(projected), 1);
    settings.emplace_back("materials.p={}");
    EXPECT_THAT(refusal(settings), HasSubstr(R"(needs a "shader")"));
}

TEST_F(Projectors, BuiltInOnesPaintAShaderUnderItsFog) {
    writeShader("m",
                pass("float4 c = 0.6; UNITY_APPLY_FOG(i.fogCoord, c); return c;", "", "#pragma multi_compile_fog"));
    std::vector<std::string> settings = {
        R"(fog={"start": 0, "end": 30, "color": "#0000ff"})",
        R"(projectors={"blob": {"position": [-1, 0, -4], "ortho_size": 3, "resolution": 64},
                                            "glow": {"position": [2, 1, -4], "ortho_size": 2, "blend": "additive", "color": "#ff0000", "resolution": 64}})"};
    const Picture ours = draw(settings);
    settings.emplace_back(R"(materials.m={"type": "unlit", "color": [0.6, 0.6, 0.6]})");
    const Picture builtIn = draw(settings);
    EXPECT_LT(ours.at(-1, 0).g, 0.2f);
    EXPECT_LE(ours.errorFrom([&](float x, float y) { return vec3(builtIn.at(x, y)); }), 2.5f);
}

}  // namespace
}  // namespace wavereel::test
