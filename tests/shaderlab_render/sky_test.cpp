#include <glm/geometric.hpp>

#include "shaderlab_render/shader_fixture.hpp"

namespace wavereel::test {
namespace {

using glm::vec3;

/// It shows `color`, which may read the ray as `i.fromPosition`, `i.fromUv` or `i.inWorld`.
std::string skyPass(const std::string& color) {
    return R"(Pass { CGPROGRAM
        #pragma vertex vert
        #pragma fragment frag
        struct Pixel { float4 pos : SV_POSITION; float3 fromPosition : TEXCOORD0, fromUv : TEXCOORD1, inWorld : TEXCOORD2; };
        float _Level;
        float3 shown(float3 ray) { return 0.5 + 0.5 * normalize(ray); }
        Pixel vert(float4 p : POSITION, float3 uv : TEXCOORD0) {
            Pixel o = {UnityObjectToClipPos(p), p.xyz, uv, mul(unity_ObjectToWorld, p).xyz};
            return o;
        }
        float4 frag(Pixel i) : SV_Target { return float4()" +
           color + ", 1); }\nENDCG }";
}

const std::string shaderSky = R"(background={"shader": "sky.shader"})";
const std::string noObjects = "objects={}";

vec3 shown(const vec3& ray) {
    return 0.5f + 0.5f * glm::normalize(ray);
}

class ShaderSky : public ShaderTest {
protected:
    void SetUp() override {
        writeShader("m", pass("return float4(1, 0, 0, 1);"));
        writeShader("sky", skyPass("shown(i.fromPosition)"));
    }
};

TEST_F(ShaderSky, EachWayOfFindingTheRayGivesIt) {
    for (const std::string ray : {"i.fromPosition", "i.fromUv", "i.inWorld"}) {
        writeShader("sky", skyPass("shown(" + ray + ")"));
        const Picture seen = draw(
            {shaderSky, noObjects, R"(camera={"position": [7, 3, -20], "rotation": [0, 90, 0], "fov": 90, "far": 5})"});
        EXPECT_LT(seen.errorFrom([](float x, float y) { return shown({4, y, -x}); }), 1.5) << ray;
    }
}

TEST_F(ShaderSky, LiesBehindOpaqueThingsAndUnderBlendedOnesAndGrabs) {
    writeShader("c", transparent + "GrabPass {}" +
                         pass("return 0.5 * tex2Dproj(_GrabTexture, i.screen);", "", "sampler2D _GrabTexture;"));
    const Picture seen = draw({shaderSky, "objects.o.scale=0.1", "objects.o.position=[2, 0, 10.9]", caster,
                               R"(materials.c={"shader": "c.shader"})"});
    const float lens = 4 * std::sqrt(3.0f);  // Parallel rays see it as 60 degrees would.
    EXPECT_THAT(seen.at(2, 0), shows(red));
    EXPECT_THAT(seen.at(3.125f, 2.125f), shows(shown({3.125f, 2.125f, lens})));
    EXPECT_THAT(seen.at(-1.125f, 0.125f), shows(0.5f * shown({-1.125f, 0.125f, lens})));
}

TEST_F(ShaderSky, SixPassesAreTheSidesOfABox) {
    std::string passes;
    for (int side = 1; side <= 6; ++side) passes += skyPass("i.fromUv.xy, " + std::to_string(side) + " / 8.0");
    writeShader("sky", passes);
    const char* rotations[] = {"[0, 0, 0]", "[0, 180, 0]", "[0, 90, 0]", "[0, -90, 0]", "[-90, 0, 0]", "[90, 0, 0]"};
    for (int side = 0; side < 6; ++side) {
        const Picture seen =
            draw({shaderSky, noObjects, std::string(R"(camera={"fov": 90, "rotation": )") + rotations[side] + "}"});
        EXPECT_LT(seen.errorFrom(
                      [&](float x, float y) { return uvColor(x, y) + vec3(0, 0, static_cast<float>(side + 1) / 8); }),
                  1.5)
            << side;
    }
}

TEST_F(ShaderSky, IsInTheReflectionProbeFromEverySide) {
    writeShader(
        "m", pass("return UNITY_SAMPLE_TEXCUBE_LOD(unity_SpecCube0, float3(i.world.xy, 4 - length(i.world.xy)), 0);"));
    EXPECT_LT(draw({shaderSky}).errorFrom([](float x, float y) { return shown({x, y, 4 - std::hypot(x, y)}); }), 3);
}

TEST_F(ShaderSky, LightsAPbrMaterialAsTheSamePanoramaWould) {
    writeImage("sky.png", {128, 64}, [](glm::vec2 uv) {
        const glm::vec2 angles = (uv - 0.5f) * glm::vec2(6.2832f, 3.1416f);
        return Color(shown({std::sin(angles.x) * std::cos(angles.y), std::sin(angles.y),
                            std::cos(angles.x) * std::cos(angles.y)}),
                     1);
    });
    for (const std::string finish :
         {R"("metallic": 1, "roughness": 0.1)", R"("metallic": 1, "roughness": 0.6)", R"("roughness": 1)"}) {
        const auto ballUnder = [&](const std::string& sky) {
            return draw({sky, R"(objects.o.mesh={"shape": "sphere", "size": 7})",
                         R"(materials.m={"type": "pbr", )" + finish + "}"});
        };
        const Picture expected = ballUnder(R"(background="sky.png")");
        EXPECT_LT(ballUnder(shaderSky).errorFrom([&](float x, float y) { return vec3(expected.at(x, y)); }), 4)
            << finish;
    }
}

TEST_F(ShaderSky, IsSeenAndReflectedInATextureCameraToo) {
    writeShader("c", pass("return UNITY_SAMPLE_TEXCUBE_LOD(unity_SpecCube0, i.normal, 0);"));
    writeShader("m",
                pass("return tex2D(_MainTex, i.uv) * UNITY_SAMPLE_TEXCUBE_LOD(unity_SpecCube0, float3(1, 1, 1), 0);",
                     "", "sampler2D _MainTex;"),
                mainTexture);
    const Picture seen = draw({shaderSky, caster, "objects.caster.position=[20, 0, 0]", R"(objects.caster.layer="far")",
                               R"(materials.c={"shader": "c.shader"})",
                               R"(cameras.k={"position": [20, 0, -4], "fov": 90, "size": [32, 32], "layers": "far"})",
                               R"(materials.m.properties={"_MainTex": {"camera": "k"}})"});
    EXPECT_THAT(seen.at(0, 0), shows(shown({0, 0, -1}) * shown(vec3(1)), 3));
    EXPECT_THAT(seen.at(3.125f, 0.125f), shows(shown({3.125f, 0.125f, 4}) * shown(vec3(1)), 3));
}

TEST_F(ShaderSky, ItsLightFollowsItsAnimatedProperties) {
    writeShader("sky", skyPass("(float3)_Level"));
    writeShader("m", pass("return UNITY_SAMPLE_TEXCUBE_LOD(unity_SpecCube0, i.normal, 6);"));
    for (const float time : {0.25f, 0.75f})
        EXPECT_THAT(draw({shaderSky, R"(background.properties={"_Level": "t"})"}, time).at(0, 0), shows(time));
}

}  // namespace
}  // namespace wavereel::test
