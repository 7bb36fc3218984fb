#include <cmath>

#include "shaderlab_render/shader_fixture.hpp"

namespace wavereel::test {
namespace {

using glm::vec3;

class Lighting : public ShaderTest {
protected:
    void writeLit() const {
        const std::string direct = R"(UNITY_LIGHT_ATTENUATION(atten, i, i.world)
            float4 c = _LightColor0 * atten * max(dot(i.normal, normalize(UnityWorldSpaceLightDir(i.world))), 0);)";
        const std::string common = "\n#pragma multi_compile_fog\n#include \"AutoLight.cginc\"";
        const std::string finish = "UNITY_APPLY_FOG(i.fogCoord, c); return c;";
        writeShader("m", pass(direct + "c += UNITY_LIGHTMODEL_AMBIENT;" + finish,
                              R"(Tags { "LightMode" = "ForwardBase" })", "#pragma multi_compile_fwdbase" + common) +
                             pass(direct + finish, R"(Tags { "LightMode" = "ForwardAdd" } Blend One One)",
                                  "#pragma multi_compile_fwdadd_fullshadows" + common));
    }

    void writeSurface(const std::string& pragma, const std::string& code, const std::string& name = "m",
                      const std::string& tags = "") const {
        writeShader(name, tags + "CGPROGRAM\n#pragma surface surf " + pragma + "\n" + code + "\nENDCG",
                    mainTexture + R"( _SpecColor ("", Color) = (1, 0, 0, 1))");
    }

    /// How far "m" is from the built-in white lambert material.
    float errorFromBuiltIn(std::vector<std::string> settings) {
        const Picture ours = draw(settings);
        settings.emplace_back("materials.m={}");
        const Picture builtIn = draw(settings);
        return ours.errorFrom([&](float x, float y) { return vec3(builtIn.at(x, y)); });
    }

    const std::vector<std::string> everyLight = {
        R"(lights={"sun": {"direction": [1, 0, 1], "intensity": 0.3, "shadows": {"resolution": 256}},
                   "moon": {"direction": [0, -1, 1], "intensity": 0.1, "shadows": "none"},
                   "bulb": {"type": "point", "position": [-1, 0.5, -4], "color": "#ff0000", "range": 20, "shadows": {"resolution": 128}},
                   "torch": {"type": "spot", "position": [0, 0, -5], "angle": 60, "color": "#00ff00", "range": 20, "shadows": {"resolution": 128}}})",
        "ambient.intensity=0.1", "materials.c={}", caster,
        R"(fog={"density": 0.03, "mode": "exp2", "color": "#0000ff"})"};
};

TEST_F(Lighting, ForwardPassesMatchTheBuiltInMaterialUnderEveryLight) {
    writeLit();
    EXPECT_LE(errorFromBuiltIn(everyLight), 3);
    const Picture seen = draw({sun, "materials.c={}", caster});
    EXPECT_THAT(seen.at(1, 0), shows(0.0f));
    EXPECT_THAT(seen.at(3, 0), shows(sunlit));
    EXPECT_THAT(draw({sun, "materials.c={}", caster, "objects.o.receive_shadows=false"}).at(1, 0), shows(sunlit));
}

TEST_F(Lighting, FogFollowsDepthUnderEitherLens) {
    writeLit();
    const std::string white = "ambient.intensity=1";
    EXPECT_THAT(draw({white, R"(fog={"start": 5, "end": 25, "color": "#000000"})"}).at(3, 3), shows(0.75f));
    EXPECT_THAT(
        draw({white, R"(fog={"density": 0.1, "color": "#000000"})", R"(camera={"position": [0, 0, -10], "fov": 40})"})
            .at(3, 3),
        shows(std::exp(-1.0f)));
}

TEST_F(Lighting, TheFalloffTextureMatchesTheMacro) {
    writeShader("m", pass("return 0;", R"(Tags { "LightMode" = "ForwardBase" })") +
                         pass("float3 at = mul(_LightMatrix0, float4(i.world, 1)); return tex2D(_LightTexture0, "
                              "dot(at, at).rr).UNITY_ATTEN_CHANNEL;",
                              R"(Tags { "LightMode" = "ForwardAdd" } Blend One One)",
                              "#pragma multi_compile_fwdadd\n#include \"AutoLight.cginc\""));
    const Picture seen = draw({R"(lights.bulb={"type": "point", "position": [0, 0, -1], "shadows": "none"})"});
    EXPECT_LE(seen.errorFrom([](float x, float y) { return vec3(1 / (1 + (x * x + y * y + 1) / 4)); }), 1.5f);
}

TEST_F(Lighting, AVertexPassGetsItsLights) {
    writeShader("m", pass("return float4(i.normal, 1);", R"(Tags { "LightMode" = "Vertex" })",
                          "#define UnityObjectToWorldNormal(n) ShadeVertexLights(v.vertex, n)"));
    EXPECT_THAT(draw({sun, "ambient.intensity=0.1"}).at(0, 0), shows(0.1f + sunlit));
}

TEST_F(Lighting, AShaderCastsThroughItsOwnPassOrItsFallBacks) {
    const auto shadowAt = [&](float y, std::vector<std::string> settings = {}) {
        settings.insert(settings.begin(), {"materials.m={}", sun, caster, R"(materials.c.shader="c.shader")"});
        return draw(settings).at(1, y);
    };
    writeShader("c", pass("return 1;"));
    EXPECT_THAT(shadowAt(0), shows(sunlit));

    writeShader("c", pass("return 1;") +
                         pass("return 0;", R"(Tags { "LightMode" = "ShadowCaster" })", "#define MOVE v.vertex.y += 1"));
    EXPECT_THAT(shadowAt(0), shows(sunlit));
    EXPECT_THAT(shadowAt(2), shows(0.0f));
    EXPECT_THAT(shadowAt(2, {"objects.caster.rotation=[0, 180, 0]"}), shows(sunlit));
    EXPECT_THAT(shadowAt(2, {"objects.caster.rotation=[0, 180, 0]", R"(objects.caster.cast_shadows="two_sided")"}),
                shows(0.0f));

    writeImage("top.png", {1, 16}, [](glm::vec2 uv) { return Color(1, 1, 1, uv.y > 0.5f ? 1 : 0); });
    writeShader("c", pass("return 1;"), mainTexture, R"(FallBack "Transparent/Cutout/VertexLit")");
    EXPECT_THAT(shadowAt(0.6f, {R"(materials.c.properties._MainTex="top.png")"}), shows(0.0f));
    EXPECT_THAT(shadowAt(-0.6f, {R"(materials.c.properties._MainTex="top.png")"}), shows(sunlit));
}

TEST_F(Lighting, LambertSurfacesMatchTheBuiltInMaterial) {
    writeSurface("Lambert fullforwardshadows",
                 "struct Input { float2 uv_MainTex; }; void surf(Input i, inout SurfaceOutput o) { o.Albedo = 1; }");
    EXPECT_LE(errorFromBuiltIn(everyLight), 3);

    writeImage("baked.png", {32, 32}, [](glm::vec2 uv) { return Color(uv, 0, 1); });
    const Picture baked =
        draw({"ambient.intensity=1", R"(materials.m.lightmap={"file": "baked.png", "intensity": 0.5})"});
    EXPECT_LE(baked.errorFrom([](float x, float y) { return 0.5f * uvColor(x, y); }), 1.5f);
}

TEST_F(Lighting, SurfaceModelsFollowTheirFormulas) {
    const std::string input = "struct Input { float3 worldPos; };\n";
    // The camera is far away, so the eye lies straight along -Z.
    const std::vector<std::string> settings = {sun, "camera.position=[0, 0, -1000]", "camera.far=2000"};
    const float nh = std::cos(0.3927f);

    writeSurface("BlinnPhong", input +
                                   "void surf(Input i, inout SurfaceOutput o) { o.Albedo = 0.25; o.Specular = 0.125; "
                                   "o.Gloss = 0.5; o.Emission.b = 0.5; }");
    EXPECT_THAT(draw(settings).at(0, 0), shows(0.25f * sunlit + vec3(0.5f * std::pow(nh, 16.0f), 0, 0.5f)));

    // A white metal: GGX with roughness 0.25, whose lobe gamma mode takes the root of.
    writeSurface(
        "Standard",
        input +
            "void surf(Input i, inout SurfaceOutputStandard o) { o.Albedo = 1; o.Metallic = 1; o.Smoothness = 0.5; }");
    const float distribution = 0.0625f / std::pow(1 - 0.9375f * nh * nh, 2.0f);
    const float visibility = 0.5f / (sunlit + (0.75f * sunlit + 0.25f));
    EXPECT_THAT(draw(settings).at(0, 0), shows(sunlit * std::sqrt(distribution * visibility)));

    writeSurface(
        "Own",
        input +
            R"(half4 LightingOwn(SurfaceOutput s, half3 light, half3 eye, half atten) { return half4(-light.x, -eye.z * atten / 2, s.Normal.y, 1); }
        void surf(Input i, inout SurfaceOutput o) { o.Normal = float3(0, 0.6, 0.8); })");
    EXPECT_THAT(draw(settings).at(0, 0), shows({sunlit, 0.5f, 0.6f}));
}

TEST_F(Lighting, AMirrorSurfaceReflectsTheSky) {
    writeSurface("Standard",
                 "struct Input { float3 worldPos; }; void surf(Input i, inout SurfaceOutputStandard o) { o.Albedo = 1; "
                 "o.Metallic = 1; o.Smoothness = 1; }");
    const std::string sky = R"(background={"top": "#ff0000", "horizon": "#00ff00", "bottom": "#0000ff"})";
    EXPECT_THAT(draw({sky, "objects.o.rotation=[45, 0, 0]"}).at(0, 0), shows(red, 3));
    EXPECT_THAT(draw({"ambient.intensity=1"}).at(0, 0), shows(0.0f)) << "with no sky it has nothing to reflect";
}

TEST_F(Lighting, AnUntaggedPassReceivesShadowsAndAnAlwaysPassDoesNot) {
    const auto inShadow = [&](const std::string& tags) {
        writeShader("m", pass("return SHADOW_ATTENUATION(i);", tags,
                              "#pragma multi_compile_fwdbase\n#include \"AutoLight.cginc\""));
        return draw({sun, caster, "materials.c={}"}).at(1, 0);
    };
    EXPECT_THAT(inShadow(""), shows(0.0f));
    EXPECT_THAT(inShadow(R"(Tags { "LightMode" = "Always" })"), shows(1.0f));
}

TEST_F(Lighting, ASecondSunIsDirectionalAndALampIsNot) {
    writeShader(
        "m",
        pass("\n#ifdef USING_DIRECTIONAL_LIGHT\nreturn float4(0.5, 0, 0, 1);\n#endif\nreturn float4(0, 0.25, 0, 1);",
             R"(Tags { "LightMode" = "ForwardAdd" } Blend One One)", "#pragma multi_compile_fwdadd"));
    EXPECT_THAT(draw({R"(lights={"a": {}, "b": {"intensity": 0.5}, "c": {"type": "point"}})"}).at(0, 0),
                shows({0.5f, 0.25f, 0}));
}

TEST_F(Lighting, FinalColorTakesFogsPlace) {
    writeSurface("Lambert finalcolor:color vertex:v", R"(struct Input { float3 worldPos; };
        void v(inout appdata_base named) {}  // As variables of the generated code are.
        void surf(Input i, inout SurfaceOutput o) {}
        void color(Input i, SurfaceOutput o, inout fixed4 c) { c = fixed4(1, 0, 0, 1); })");
    EXPECT_THAT(draw({R"(fog={"end": 20, "color": "#0000ff"})"}).at(0, 0), shows(red));
}

TEST_F(Lighting, LinearModeKeepsHdrColoursAndHasItsOwnLuminance) {
    writeShader(
        "m",
        pass("return float4(_Hdr.r, _Plain.r, Luminance(float3(0, 0.214 / 0.458, 0)), 1);", "", "float4 _Hdr, _Plain;"),
        R"([HDR] _Hdr ("", Color) = (0.214, 0, 0, 1) _Plain ("", Color) = (0.5, 0, 0, 1))");
    EXPECT_THAT(draw({R"(output.color_space="linear")"}).at(0, 0), shows(0.5f));
}

TEST_F(Lighting, SurfaceOptions) {
    writeSurface("Lambert alpha:fade vertex:vert finalcolor:last", R"(struct Input { float mine; float4 screenPos; };
        void vert(inout appdata_full v, out Input o) { UNITY_INITIALIZE_OUTPUT(Input, o); o.mine = 0.8; v.vertex.x += 4; }
        void last(Input i, SurfaceOutput o, inout fixed4 color) { color.b = i.screenPos.y / i.screenPos.w; }
        void surf(Input i, inout SurfaceOutput o) { o.Emission.g = i.mine; o.Alpha = 0.5; })",
                 "m", transparent);
    EXPECT_LE(draw({R"(background="#ff0000")"}).errorFrom([](float x, float y) {
        return x < 0 ? red : vec3(0.5f, 0.4f, uvColor(x, y).y / 2);
    }),
              1.5f);

    writeSurface("Lambert vertex:vert addshadow", R"(struct Input { float3 worldPos; };
        void vert(inout appdata_base v) { v.vertex.y += 1; }
        void surf(Input i, inout SurfaceOutput o) { clip(i.worldPos.y - 2); })",
                 "c");
    const Picture seen = draw({"materials.m={}", sun, caster, R"(materials.c.shader="c.shader")"});
    EXPECT_THAT(seen.at(1, 2.6f), shows(0.0f));
    EXPECT_THAT(seen.at(1, 1.4f), shows(sunlit));
}

}  // namespace
}  // namespace wavereel::test
