#include "shaderlab_render/shader_fixture.hpp"

namespace wavereel::test {
namespace {

using glm::vec3;

using Views = ShaderTest;

TEST_F(Views, ShowAShadersOwnGeometry) {
    writeShader("m", pass("clip(i.world.y); return 0;", "", "#define MOVE v.vertex.x += 4"));
    const Picture seen = draw({}, 0, {ViewMode::Normals});
    EXPECT_LE(seen.errorFrom([](float x, float y) { return x > 0 && y > 0 ? vec3(0.5f, 0.5f, 0) : vec3(0); }), 1);
    needsHardware = true;
    EXPECT_NE(draw({}, 0, {ViewMode::Wireframe}).at(2, 3), draw({}, 0, {ViewMode::Wireframe}).at(-2, 3));
}

TEST_F(Views, ShowTheNormalsThatAVertexFunctionMakes) {
    const vec3 leaning = 0.5f + 0.5f * vec3(0.6f, 0, -0.8f);
    const auto normalOf = [&](const std::string& subShader) {
        writeShader("m", subShader);
        return draw({}, 0, {ViewMode::Normals}).at(0, 0);
    };
    EXPECT_THAT(normalOf(pass("return 0;", "", "#define MOVE v.normal = float3(0.6, 0, -0.8)")), shows(leaning));
    EXPECT_THAT(normalOf(R"(CGPROGRAM
        #pragma surface surf Lambert vertex:vert
        struct Input { float3 worldPos; };
        void vert(inout appdata_full v) { v.vertex.xyz += UnityObjectToWorldNormal(v.normal); v.normal = float3(0.6, 0, -0.8); }
        void surf(Input i, inout SurfaceOutput o) {}
        ENDCG)"),
                shows(leaning));
}

TEST_F(Views, DoNotTakeATangentForTheNormal) {
    writeShader("m",
                pass("return 0;", "", "#define MOVE v.texcoord.xyz = UnityObjectToWorldNormal(float3(1, 0, -0.3))"));
    EXPECT_THAT(draw({}, 0, {ViewMode::Normals}).at(0, 0), shows({0.5f, 0.5f, 0}));
}

}  // namespace
}  // namespace wavereel::test
