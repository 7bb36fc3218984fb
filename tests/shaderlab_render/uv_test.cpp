#include "shaderlab_render/shader_fixture.hpp"

namespace wavereel::test {
namespace {

using glm::vec3;
using Uvs = ShaderTest;

TEST_F(Uvs, UnitysLayoutTurnsAPlaneAndThreeFacesOfACube) {
    writeShader("m", pass(returnUv));
    const auto isTurned = [&](const std::string& shape, const std::string& rotation) {
        const auto seen = [&](const std::string& layout) {
            return draw({R"(objects.o.mesh={"size": 8, "shape": ")" + shape + R"(", "uvs": ")" + layout + "\"}",
                         "objects.o.rotation=" + rotation});
        };
        const Picture upright = seen("upright");
        const Picture unity = seen("unity");
        const bool turned = unity.errorFrom([&](float x, float y) { return vec3(upright.at(-x, -y)); }) < 1;
        EXPECT_NE(turned, unity.errorFrom([&](float x, float y) { return vec3(upright.at(x, y)); }) < 1);
        return turned;
    };
    EXPECT_TRUE(isTurned("plane", "[-90, 0, 0]"));
    EXPECT_FALSE(isTurned("quad", "[0, 0, 0]"));
    for (const char* rotation : {"[0, 0, 0]", "[90, 0, 0]", "[-90, 0, 0]"})
        EXPECT_TRUE(isTurned("cube", rotation)) << rotation;
    for (const char* rotation : {"[0, 90, 0]", "[0, 180, 0]", "[0, 270, 0]"})
        EXPECT_FALSE(isTurned("cube", rotation)) << rotation;
}

TEST_F(Uvs, UnitysSphereStartsAQuarterTurnOn) {
    writeShader("m", pass(returnUv));
    EXPECT_THAT(draw({R"(objects.o.mesh={"shape": "sphere", "size": 8})"}).at(0, 0), shows({0.5f, 0.5f, 0}, 3));
    EXPECT_THAT(draw({R"(objects.o.mesh={"shape": "sphere", "size": 8, "uvs": "unity"})"}).at(0, 0),
                shows({0.25f, 0.5f, 0}, 3));
}

TEST_F(Uvs, AShaderReadsFourSetsAndOneThatIsAbsentRepeatsTheOneBefore) {
    writeShader("m", R"(Pass { CGPROGRAM
        #pragma vertex vert
        #pragma fragment frag
        #include "UnityCG.cginc"
        float4 vert(appdata_full v, out float3 sets : TEXCOORD0) : SV_POSITION {
            sets = float3(v.texcoord1.x, v.texcoord2.x, v.texcoord3.y);
            return UnityObjectToClipPos(v.vertex);
        }
        float4 frag(float3 sets : TEXCOORD0) : SV_Target { return float4(sets, 1); }
        ENDCG })");
    const auto seenWith = [&](size_t sets) {
        FramePlan frame = frameOf({});
        std::shared_ptr<const Mesh>& placed = frame.panels[0].instants[0].objects[0].mesh;
        Mesh mesh = *placed;
        mesh.uvs2.assign(4, {0.2f, 0.3f});
        if (sets > 2) mesh.uvs3.assign(4, {0.4f, 0.5f});
        if (sets > 3) mesh.uvs4.assign(4, {0.6f, 0.7f});
        placed = std::make_shared<const Mesh>(mesh);
        return Picture(renderer().render(frame)).at(0, 0);
    };
    EXPECT_THAT(seenWith(2), shows({0.2f, 0.2f, 0.3f}));
    EXPECT_THAT(seenWith(3), shows({0.2f, 0.4f, 0.5f}));
    EXPECT_THAT(seenWith(4), shows({0.2f, 0.4f, 0.7f}));
}

}  // namespace
}  // namespace wavereel::test
