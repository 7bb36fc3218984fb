#include "shaderlab_render/shader_fixture.hpp"

namespace wavereel::test {
namespace {

using glm::vec3;

class ShadedParticles : public ShaderTest {
protected:
    /// A particle of material "p", whose shader returns this. It sees the vertex `i`, in world space.
    void writeParticleShader(const std::string& color) const {
        writeShader("p", R"(Pass { CGPROGRAM
            #pragma vertex vert
            #pragma fragment frag
            #include "UnityCG.cginc"
            struct Pixel { float4 pos : SV_POSITION; float4 color : COLOR; float2 uv : TEXCOORD0; float2 life : TEXCOORD1;
                           float3 world : TEXCOORD2; };
            Pixel vert(appdata_full v) {
                Pixel o = {UnityObjectToClipPos(v.vertex), v.color, v.texcoord.xy, v.texcoord1.xy, v.vertex.xyz};
                return o;
            }
            float4 frag(Pixel i) : SV_Target { return )" +
                             color + "; } ENDCG }");
    }

    const std::string material = R"(materials.p={"shader": "p.shader"})";
    const std::string emitter = R"(particles.p={"material": "p", "bursts": [[0, 1]], "lifetime": 4, "size": 4,
        "velocity": [1, 0, -1], "color": [0.5, 0.25, 1], "layer": "sparks"})";
};

TEST_F(ShadedParticles, ReachAShaderAsAMeshInWorldSpace) {
    writeShader("m", pass("return 0;"));
    const auto errorOf = [&](const std::string& color, const std::function<vec3(float, float)>& formula,
                             const std::string& space = "gamma") {
        writeParticleShader(color);
        return draw({material, emitter, "output.color_space=\"" + space + '"'}, 1).errorFrom([&](float x, float y) {
            return x > -1 && x < 3 && std::abs(y) < 2 ? formula(x, y) : vec3(0);
        });
    };
    for (const char* space : {"gamma", "linear"})
        EXPECT_LE(errorOf("i.color", [](float, float) { return vec3(0.5, 0.25, 1); }, space), 1) << space;
    EXPECT_LE(
        errorOf("float4(i.uv, i.life.x, 1)", [](float x, float y) { return vec3((x + 1) / 4, (y + 2) / 4, 0.25); }), 1);
    EXPECT_LE(errorOf("float4(i.world / 8 + 0.5, 1)", [](float x, float y) { return vec3(x, y, -1) / 8.0f + 0.5f; }),
              1);
}

TEST_F(ShadedParticles, FaceEachCameraInOneFrame) {
    writeShader("m", pass("return tex2D(_Seen, i.uv).gggg;", "", "sampler2D _Seen;"));
    writeParticleShader("i.color");
    // The camera looks along -X, so the particle is at its left.
    const Picture picture = draw({material, emitter, "particles.p.size=2", "particles.p.velocity=[2, 0, -2]",
                                  R"(materials.m.properties._Seen={"camera": "side", "filter": "nearest"})",
                                  R"(cameras.side={"position": [9, 0, 0], "rotation": [0, -90, 0], "ortho_size": 4,
                                                   "size": [32, 32], "layers": "sparks"})"},
                                 1);
    EXPECT_LE(picture.errorFrom([](float x, float y) {
        if (std::abs(std::abs(x) - 2) > 1 || std::abs(y) > 1) return vec3(0);
        return x > 0 ? vec3(0.5, 0.25, 1) : vec3(0.25);
    }),
              1);
}

}  // namespace
}  // namespace wavereel::test
