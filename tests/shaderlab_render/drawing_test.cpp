#include <cmath>

#include <glm/geometric.hpp>

#include "shaderlab_render/studio.hpp"

namespace wavereel::test {
namespace {

using glm::vec3;
using testing::AllOf;
using testing::HasSubstr;

const vec3 red{1, 0, 0};
const vec3 green{0, 1, 0};

vec3 uvColor(float x, float y) {
    return {x / 8 + 0.5f, y / 8 + 0.5f, 0};
}

const std::string returnUv = "return float4(i.uv, 0, 1);";
const std::string mainTexture = R"(_MainTex ("", 2D) = "white" {})";
const std::string transparent = R"(Tags { "Queue" = "Transparent" } )";

/// It slants so that a shadow lies 2 to the right of a caster at z = -2.
const std::string sun = R"(lights.sun={"direction": [1, 0, 1], "shadows": {"resolution": 256}})";
const float sunlit = std::sqrt(0.5f);
const std::string caster = R"(objects.caster={"mesh": "quad", "scale": 2, "position": [-1, 0, -2], "material": "c"})";

using Properties = Studio;

TEST_F(Properties, TakeDefaultsValuesAndAnimation) {
    writeShader(
        "m", pass("return float4(_Number, _Vector.y, _Tint.b, 1);", "", "float _Number; float2 _Vector; fixed4 _Tint;"),
        R"(_Number ("", Float) = 0.25 _Vector ("", Vector) = (0, 0.5, 0, 0) _Tint ("", Color) = (0, 0, 0.75, 1))");
    EXPECT_THAT(shoot().at(0, 0), shows({0.25f, 0.5f, 0.75f}));
    const std::string animated =
        R"(materials.m.properties={"_Number": "t / 4", "_Vector": {"keys": [[0, [0, 0]], [4, [0, 0.5]]]}, "_Tint": "#000033"})";
    EXPECT_THAT(shoot({animated}, 2).at(0, 0), shows({0.5f, 0.25f, 0.2f}));
    // Only the colour is decoded, and all three are encoded.
    EXPECT_THAT(shoot({R"(output.color_space="linear")"}).at(0, 0),
                shows({srgbFromLinear(0.25f), srgbFromLinear(0.5f), 0.75f}));
    EXPECT_THAT(refusal({"materials.m.properties._Numbr=1"}),
                HasSubstr(R"(no property "_Numbr" in m.shader; closest is "_Number")"));
}

TEST_F(Properties, TimeIsUnitys) {
    writeShader("m", pass("return float4(_Time.x + _Time.w / 12, _SinTime.z, 10 * unity_DeltaTime.x, 1);"));
    EXPECT_THAT(shoot({"output.fps=25"}, 2).at(0, 0), shows({0.6f, std::sin(1.0f), 0.4f}));
}

TEST_F(Properties, UniformsThatAScriptWouldSet) {
    writeShader("m", pass("return float4(_Weights[_Index], _Points[1].y * _On, mul(_Turn, float3(0, 1, 0)).x, 1);", "",
                          "float _Weights[4]; int _Index; bool _On; float4 _Points[2]; float3x3 _Turn;"));
    EXPECT_THAT(
        shoot(
            {R"(materials.m.properties={"_Weights": [0, 0, 0.25], "_Index": 2, "_On": true, "_Points": [[1, 1], [0, 0.5]],
        "_Turn": [[0, 0.75, 0, 0], [0, 0, 0, 0], [0, 0, 0, 0], [0, 0, 0, 0]]})"})
            .at(0, 0),
        shows({0.25f, 0.5f, 0.75f}));
}

TEST_F(Properties, KeywordsAndTogglesChooseTheVariant) {
    writeShader("m",
                pass("float4 c = 0;\n#if RED\nc.r = 1;\n#endif\n#if _GREEN_ON\nc.g = 1;\n#endif\nreturn c;", "",
                     "#pragma multi_compile _ RED\n#pragma shader_feature _GREEN_ON"),
                R"([Toggle] _Green ("", Float) = 0)");
    EXPECT_THAT(shoot().at(0, 0), shows(0.0f));
    EXPECT_THAT(shoot({R"(materials.m.keywords=["RED"])"}).at(0, 0), shows(red));
    EXPECT_THAT(shoot({R"(materials.m.properties._Green="t > 1")"}, 2).at(0, 0), shows(green));
    EXPECT_THAT(refusal({R"(materials.m.keywords="REED")"}), HasSubstr(R"(closest is "RED")"));
}

TEST_F(Properties, EachCopyHasItsOwnPlaceAndValues) {
    writeShader("m", pass("return float4(unity_ObjectToWorld._14 / 4, _Value, 0, 1);", "", "float _Value;"));
    const std::string copies =
        R"(objects.o={"mesh": "quad", "material": "m", "count": 3, "position": ["i + 1", 0, 0]})";
    EXPECT_THAT(shoot({copies}).at(3, 0), shows({0.75f, 0, 0}));
    EXPECT_THAT(shoot({copies, R"(materials.m.properties._Value="i / 4")"}).at(2, 0), shows({0.5f, 0.25f, 0}));
}

using Textures = Studio;

TEST_F(Textures, AreUprightTiledAndMeasured) {
    writeImage("uv.png", {64, 32}, [](glm::vec2 uv) { return Color(uv, 0, 1); });
    writeShader(
        "m",
        pass("return tex2D(_MainTex, TRANSFORM_TEX(i.uv, _MainTex)) + float4(0, 0, 8 * _MainTex_TexelSize.y, 0);", "",
             "sampler2D _MainTex; float4 _MainTex_ST, _MainTex_TexelSize;"),
        mainTexture);
    const Shot shot =
        shoot({R"(materials.m.properties._MainTex={"file": "uv.png", "tiling": 0.5, "offset": [0.25, 0.125]})"});
    EXPECT_LE(shot.errorFrom([](float x, float y) { return 0.5f * uvColor(x, y) + vec3(0.25f, 0.125f, 0.25f); }), 1.5f);
}

TEST_F(Textures, DefaultsAreUnitys) {
    writeShader(
        "m",
        pass("return float4(tex2D(_A, 0).r - tex2D(_B, 0).a, UnpackNormal(tex2D(_C, 0)).z / 4, texCUBE(_D, 1).g, 1);",
             "", "sampler2D _A, _B, _C; samplerCUBE _D;"),
        R"(_A ("", 2D) = "white" {} _B ("", 2D) = "black" {} _C ("", 2D) = "bump" {} _D ("", Cube) = "" {})");
    EXPECT_THAT(shoot().at(0, 0), shows({1, 0.25f, 0.5f}));
}

TEST_F(Textures, ANormalMapIsNeverDecodedAndServesEitherPacking) {
    writeImage("n.png", {1, 1}, [](glm::vec2) { return Color(0.8f, 0.6f, 0.9f, 1); });
    writeShader(
        "m",
        pass("float4 n = tex2D(_N, 0); return float4(GammaToLinearSpace(float3(UnpackNormal(n).xy, 2 * n.w - 1)), 1);",
             "", "sampler2D _N;"),
        R"(_N ("", 2D) = "bump" {})");
    EXPECT_THAT(shoot({R"(output.color_space="linear")", R"(materials.m.properties._N="n.png")"}).at(0, 0),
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
        EXPECT_LE(shoot({"materials.m.properties._Sky=" + source}).errorFrom([&](float x, float y) {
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
        shoot(
            {R"(materials.m.properties={"_V": {"file": ["a.png", "b.png"]}, "_A": {"file": ["a.png", "b.png"]}, "_T": "a.png"})"})
            .at(0, 0),
        shows({0.4f, 0.6f, 0.2f}));
}

using State = Studio;

TEST_F(State, BlendingMasksAndOperations) {
    const auto over = [&](const std::string& commands) {
        writeShader("m", pass("return float4(0.2, 0.4, 0.6, 0.25);", commands), R"(_Src ("", Float) = 5)");
        return shoot({"background=[0.8, 0.4, 0.2]"}).at(0, 0);
    };
    EXPECT_THAT(over("Blend [_Src] OneMinusSrcAlpha"), shows({0.65f, 0.4f, 0.3f}));
    EXPECT_THAT(over("Blend DstColor Zero ColorMask GB"), shows({0.8f, 0.16f, 0.12f}));
    EXPECT_THAT(over("Blend One One BlendOp RevSub"), shows({0.6f, 0, 0}));
    EXPECT_THAT(over("Cull Front"), shows({0.8f, 0.4f, 0.2f}));
    EXPECT_EQ(over("").a, 1) << "an opaque picture stays opaque";
    writeShader("m", pass("return 1;", "Cull [_Cull]"), R"(_Cull ("", Float) = 0)");
    EXPECT_THAT(refusal({"materials.m.properties._Cull=9"}),
                AllOf(HasSubstr("m.shader:2"), HasSubstr("Cull takes 0 to 2")));
}

TEST_F(State, DepthTestsAndOffsetsMeanNearerAndFarther) {
    const auto against = [&](const std::string& commands, const std::string& z) {
        writeShader("m", transparent + pass("return float4(0, 1, 0, 1);", commands));
        return shoot({R"(materials.red={"type": "unlit", "color": "#ff0000"})",
                      R"(objects.wall={"mesh": "quad", "scale": 8, "material": "red", "position": [0, 0, )" + z + "]}"})
            .at(0, 0);
    };
    EXPECT_THAT(against("", "-1"), shows(red));
    EXPECT_THAT(against("ZTest Greater", "-1"), shows(green));
    EXPECT_THAT(against("ZTest Greater", "1"), shows(red));
    EXPECT_THAT(against("ZTest Less Offset 0, -1", "0"), shows(green));
    EXPECT_THAT(against("Offset 0, 1", "0"), shows(red));
}

TEST_F(State, ADepthPassMeetsAnOldStylePassExactly) {
    writeShader("m", R"(Pass { ColorMask 0 } Pass { ZTest Equal CGPROGRAM
        #pragma vertex vert
        #pragma fragment frag
        float4 vert(float4 p : POSITION) : POSITION { return mul(UNITY_MATRIX_MVP, p); }
        float4 frag() : COLOR { return 1; }
        ENDCG })");
    const Shot shot = shoot({R"(camera={"position": [0.3, 0.7, -3.1], "rotation": [7, 3, 11]})",
                             "objects.o.rotation=[13, 17, 5]", "objects.o.scale=3.3"});
    EXPECT_EQ(shot.errorFrom([](float, float) { return vec3(1); }), 0);
}

TEST_F(State, AStencilMasksALaterQueue) {
    writeShader("mask",
                R"(Tags { "Queue" = "Geometry-1" } Pass { ColorMask 0 ZWrite Off Stencil { Ref 5 Pass Replace } })");
    writeShader("m", pass("return 1;", "Stencil { Ref [_Ref] Comp Less }"), R"(_Ref ("", Int) = 4)");
    const Shot shot = shoot({"output.samples=4", R"(materials.mask.shader="mask.shader")",
                             R"(objects.mask={"mesh": "quad", "scale": 4, "material": "mask"})"});
    EXPECT_EQ(shot.errorFrom([](float x, float y) { return vec3(std::abs(x) < 2 && std::abs(y) < 2); }), 0);
}

TEST_F(State, AGrabPassSeesWhatIsBehind) {
    writeShader("m", pass(returnUv));
    const auto inverting = [&](const std::string& grab, const std::string& name, const std::string& samples) {
        writeShader("g", transparent + grab +
                             pass("return 1 - tex2Dproj(" + name + ", i.screen);", "", "sampler2D " + name + ";"));
        return shoot(
            {"output.samples=" + samples, R"(materials.g.shader="g.shader")",
             R"(objects.g={"mesh": "quad", "scale": 8, "material": "g", "count": 2, "position": [0, 0, "-1 - i"]})"});
    };
    // Twice, if each copy grabs anew.
    EXPECT_LE(inverting("GrabPass {}", "_GrabTexture", "4").errorFrom(uvColor), 1);
    EXPECT_LE(inverting(R"(GrabPass { "_Once" })", "_Once", "1").errorFrom([](float x, float y) {
        return 1.0f - uvColor(x, y);
    }),
              1);
}

TEST_F(State, AlphaIsCoverageInATransparentPictureAndHarmlessUnderToneMapping) {
    const auto drawn = [&](const std::string& commands, const std::string& setting) {
        writeShader("m", pass("return float4(1, 1, 1, 0.25);", commands));
        return shoot({setting}).at(0, 0);
    };
    EXPECT_EQ(drawn("", "background=[0, 0, 0, 0]"), Color(1));
    const Color blended = drawn("Blend SrcAlpha OneMinusSrcAlpha", "background=[0, 0, 0, 0]");
    EXPECT_THAT(blended, shows(1.0f));
    EXPECT_NEAR(blended.a, 0.25f, 0.004f);
    EXPECT_THAT(drawn("", R"(output.tone_mapping="reinhard")"), shows(0.5f));
}

class Lighting : public Studio {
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
        const Shot ours = shoot(settings);
        settings.emplace_back("materials.m={}");
        const Shot builtIn = shoot(settings);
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
    const Shot shot = shoot({sun, "materials.c={}", caster});
    EXPECT_THAT(shot.at(1, 0), shows(0.0f));
    EXPECT_THAT(shot.at(3, 0), shows(sunlit));
    EXPECT_THAT(shoot({sun, "materials.c={}", caster, "objects.o.receive_shadows=false"}).at(1, 0), shows(sunlit));
}

TEST_F(Lighting, FogFollowsDepthUnderEitherLens) {
    writeLit();
    const std::string white = "ambient.intensity=1";
    EXPECT_THAT(shoot({white, R"(fog={"start": 5, "end": 25, "color": "#000000"})"}).at(3, 3), shows(0.75f));
    EXPECT_THAT(
        shoot({white, R"(fog={"density": 0.1, "color": "#000000"})", R"(camera={"position": [0, 0, -10], "fov": 40})"})
            .at(3, 3),
        shows(std::exp(-1.0f)));
}

TEST_F(Lighting, TheFalloffTextureMatchesTheMacro) {
    writeShader("m", pass("return 0;", R"(Tags { "LightMode" = "ForwardBase" })") +
                         pass("float3 at = mul(_LightMatrix0, float4(i.world, 1)); return tex2D(_LightTexture0, "
                              "dot(at, at).rr).UNITY_ATTEN_CHANNEL;",
                              R"(Tags { "LightMode" = "ForwardAdd" } Blend One One)",
                              "#pragma multi_compile_fwdadd\n#include \"AutoLight.cginc\""));
    const Shot shot = shoot({R"(lights.bulb={"type": "point", "position": [0, 0, -1], "shadows": "none"})"});
    EXPECT_LE(shot.errorFrom([](float x, float y) { return vec3(1 / (1 + (x * x + y * y + 1) / 4)); }), 1.5f);
}

TEST_F(Lighting, AVertexPassGetsItsLights) {
    writeShader("m", pass("return float4(i.normal, 1);", R"(Tags { "LightMode" = "Vertex" })",
                          "#define UnityObjectToWorldNormal(n) ShadeVertexLights(v.vertex, n)"));
    EXPECT_THAT(shoot({sun, "ambient.intensity=0.1"}).at(0, 0), shows(0.1f + sunlit));
}

TEST_F(Lighting, AShaderCastsThroughItsOwnPassOrItsFallBacks) {
    const auto shadowAt = [&](float y, std::vector<std::string> settings = {}) {
        settings.insert(settings.begin(), {"materials.m={}", sun, caster, R"(materials.c.shader="c.shader")"});
        return shoot(settings).at(1, y);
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
    const Shot baked =
        shoot({"ambient.intensity=1", R"(materials.m.lightmap={"file": "baked.png", "intensity": 0.5})"});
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
    EXPECT_THAT(shoot(settings).at(0, 0), shows(0.25f * sunlit + vec3(0.5f * std::pow(nh, 16.0f), 0, 0.5f)));

    // A white metal: GGX with roughness 0.25, whose lobe gamma mode takes the root of.
    writeSurface(
        "Standard",
        input +
            "void surf(Input i, inout SurfaceOutputStandard o) { o.Albedo = 1; o.Metallic = 1; o.Smoothness = 0.5; }");
    const float distribution = 0.0625f / std::pow(1 - 0.9375f * nh * nh, 2.0f);
    const float visibility = 0.5f / (sunlit + (0.75f * sunlit + 0.25f));
    EXPECT_THAT(shoot(settings).at(0, 0), shows(sunlit * std::sqrt(distribution * visibility)));

    writeSurface(
        "Own",
        input +
            R"(half4 LightingOwn(SurfaceOutput s, half3 light, half3 eye, half atten) { return half4(-light.x, -eye.z * atten / 2, s.Normal.y, 1); }
        void surf(Input i, inout SurfaceOutput o) { o.Normal = float3(0, 0.6, 0.8); })");
    EXPECT_THAT(shoot(settings).at(0, 0), shows({sunlit, 0.5f, 0.6f}));
}

TEST_F(Lighting, AMirrorSurfaceReflectsTheSky) {
    writeSurface("Standard",
                 "struct Input { float3 worldPos; }; void surf(Input i, inout SurfaceOutputStandard o) { o.Albedo = 1; "
                 "o.Metallic = 1; o.Smoothness = 1; }");
    const std::string sky = R"(background={"top": "#ff0000", "horizon": "#00ff00", "bottom": "#0000ff"})";
    EXPECT_THAT(shoot({sky, "objects.o.rotation=[45, 0, 0]"}).at(0, 0), shows(red, 3));
}

TEST_F(Lighting, SurfaceOptions) {
    writeSurface("Lambert alpha:fade vertex:vert finalcolor:last", R"(struct Input { float mine; float4 screenPos; };
        void vert(inout appdata_full v, out Input o) { UNITY_INITIALIZE_OUTPUT(Input, o); o.mine = 0.8; v.vertex.x += 4; }
        void last(Input i, SurfaceOutput o, inout fixed4 color) { color.b = i.screenPos.y / i.screenPos.w; }
        void surf(Input i, inout SurfaceOutput o) { o.Emission.g = i.mine; o.Alpha = 0.5; })",
                 "m", transparent);
    EXPECT_LE(shoot({R"(background="#ff0000")"}).errorFrom([](float x, float y) {
        return x < 0 ? red : vec3(0.5f, 0.4f, uvColor(x, y).y / 2);
    }),
              1.5f);

    writeSurface("Lambert vertex:vert addshadow", R"(struct Input { float3 worldPos; };
        void vert(inout appdata_base v) { v.vertex.y += 1; }
        void surf(Input i, inout SurfaceOutput o) { clip(i.worldPos.y - 2); })",
                 "c");
    const Shot shot = shoot({"materials.m={}", sun, caster, R"(materials.c.shader="c.shader")"});
    EXPECT_THAT(shot.at(1, 2.6f), shows(0.0f));
    EXPECT_THAT(shot.at(1, 1.4f), shows(sunlit));
}

using Projectors = Studio;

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
    EXPECT_LE(shoot(settings).errorFrom(projected), 1);
    writeShader("m", R"(Tags { "IgnoreProjector" = "True" })" + pass("return 1;"));
    EXPECT_THAT(shoot(settings).at(0, 0), shows(1.0f));
    settings.emplace_back(R"(materials.m={"type": "unlit"})");
    EXPECT_LE(shoot(settings).errorFrom(projected), 1);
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
    const Shot ours = shoot(settings);
    settings.emplace_back(R"(materials.m={"type": "unlit", "color": [0.6, 0.6, 0.6]})");
    const Shot builtIn = shoot(settings);
    EXPECT_LT(ours.at(-1, 0).g, 0.2f);
    EXPECT_LE(ours.errorFrom([&](float x, float y) { return vec3(builtIn.at(x, y)); }), 2.5f);
}

using Views = Studio;

TEST_F(Views, ShowAShadersOwnGeometry) {
    writeShader("m", pass("clip(i.world.y); return 0;", "", "#define MOVE v.vertex.x += 4"));
    const Shot shot = shoot({}, 0, {ViewMode::Normals});
    EXPECT_LE(shot.errorFrom([](float x, float y) { return x > 0 && y > 0 ? vec3(0.5f, 0.5f, 0) : vec3(0); }), 1);
    EXPECT_NE(shoot({}, 0, {ViewMode::Wireframe}).at(2, 3), shoot({}, 0, {ViewMode::Wireframe}).at(-2, 3));
}

using Effects = Studio;

TEST_F(Effects, RunChosenPassesInAChain) {
    writeShader("m", pass(returnUv));
    const std::string picture = "sampler2D _MainTex, _Kept; float4 _MainTex_TexelSize;";
    writeShader("e",
                pass("return tex2D(_MainTex, i.uv) / 2;", R"(Name "Halve")", picture) +
                    pass("return tex2D(_MainTex, i.uv) + float4(0, 0, 4 * _MainTex_TexelSize.x, 0);", "", picture) +
                    pass("return tex2D(_MainTex, i.uv) - tex2D(_Kept, i.uv);", "", picture));
    const auto errorOf = [&](const std::string& effects, float scale, float blue, const std::string& samples = "1") {
        return shoot({"camera.effects=" + effects, "output.samples=" + samples}).errorFrom([&](float x, float y) {
            return scale * uvColor(x, y) + vec3(0, 0, blue);
        });
    };
    EXPECT_LE(errorOf(R"({"shader": "e.shader", "passes": [1, "HALVE"]})", 0.5f, 0.0625f), 1.5f);
    EXPECT_LE(errorOf(R"({"shader": "e.shader", "passes": 0})", 0.5f, 0, "16"), 1.5f);
    EXPECT_LE(
        errorOf(R"([{"shader": "e.shader", "passes": [0, 0], "into": "_Kept"}, {"shader": "e.shader", "passes": 2}])",
                0.75f, 0),
        1.5f);
    EXPECT_THAT(shoot({R"(camera.effects={"shader": "e.shader", "passes": [0, 1], "downsample": 4})"}).at(0.1f, 0.1f),
                shows({0.258f, 0.258f, 0.5f}));
    EXPECT_THAT(refusal({R"(camera.effects={"shader": "e.shader", "passes": "Halv"})"}),
                HasSubstr(R"(closest is "halve")"));
    EXPECT_THAT(refusal({R"(camera.effects={"shader": "e.shader", "from": "_Kept"})"}),
                HasSubstr("no earlier effect or camera"));
}

TEST_F(Effects, ReadDepthAndNormals) {
    writeShader("m", pass("return 1;"), "", R"(FallBack "Diffuse")");
    writeShader(
        "e",
        pass(R"(float depth; float3 normal; DecodeDepthNormal(tex2D(_CameraDepthNormalsTexture, i.uv), depth, normal);
        return float4(Linear01Depth(SAMPLE_DEPTH_TEXTURE(_CameraDepthTexture, i.uv)), depth, normal.y, 1);)",
             "", "sampler2D _CameraDepthTexture, _CameraDepthNormalsTexture;"));
    // A floor 2 below the eye, which a ray through y meets at a depth of -8 / y.
    std::vector<std::string> settings = {
        R"(camera={"position": [0, 2, 0], "fov": 90, "near": 0.5, "far": 20, "effects": "e.shader"})",
        R"(objects.o.mesh={"shape": "plane", "size": 100})"};
    for (const char* material : {R"(materials.m.shader="m.shader")", "materials.m={}"}) {
        settings.emplace_back(material);
        const Shot shot = shoot(settings);
        EXPECT_THAT(shot.at(1, -1.125f), shows({0.4f / 1.125f, 0.4f / 1.125f, 1})) << material;
        // The sky faces the camera, but for its 0.5 being stored as 128 / 255.
        EXPECT_THAT(shot.at(1, 2), shows({1, 1, 2 * 1.7777f / 255})) << material;
    }
}

TEST_F(Effects, TakeTheCamerasMatrices) {
    writeShader("e", pass(R"(float4 world = mul(_Inverse, float4(2 * i.uv - 1, -1, 1));
        return float4(_Corners[3].y / 2, -world.z / world.w / 10, -mul(_Before, float4(0, 0, 0, 1)).x / 4, 1);)",
                          "", "float4x4 _Corners, _Inverse, _Before;"));
    const Shot shot = shoot(
        {"materials.m={}",
         R"(camera={"position": ["t", 0, -10], "fov": 90, "near": 2, "effects": {"shader": "e.shader", "properties": {
        "_Corners": {"matrix": "frustum_corners"}, "_Inverse": {"inverse": true, "opengl": true}, "_Before": {"matrix": "view", "delay": 2}}}})"},
        3);
    EXPECT_THAT(shot.at(0, 0), shows({0.5f, 0.8f, 0.25f}));
}

class Cameras : public Studio {
protected:
    /// "m" shows what the camera "eye" sees of a red square in the layer "seen", up and to the right of its axis.
    Shot through(const std::string& camera, std::vector<std::string> settings = {}) {
        writeShader("m", pass("return tex2Dproj(_Seen, mul(_ToSeen, float4(i.world, 1)));", "",
                              "sampler2D _Seen; float4x4 _ToSeen;"));
        settings.insert(
            settings.begin(),
            {R"(cameras.eye={"position": [0, 0, -20], "ortho_size": 4, "near": 0, "far": 10, "size": [32, 32], "layers": "seen", )" +
                 camera + "}",
             R"(materials.m.properties={"_Seen": {"camera": "eye"}, "_ToSeen": {"camera": "eye", "matrix": "texture"}})",
             R"(materials.red={"type": "unlit", "color": "#ff0000"})",
             R"(objects.square={"mesh": "quad", "scale": 2, "position": [2, 1, -16], "material": "red", "layer": "seen"})",
             R"(objects.other={"mesh": "quad", "scale": 8, "position": [0, 0, -18]})"});
        return shoot(settings);
    }

    static auto square(vec3 inside, vec3 outside) {
        return [=](float x, float y) { return x > 1 && x < 3 && y > 0 && y < 2 ? inside : outside; };
    }
};

TEST_F(Cameras, DrawChosenLayersIntoATexture) {
    EXPECT_LE(through(R"("background": "#00ff00")").errorFrom(square(red, green)), 1);
    EXPECT_LE(through(R"("format": "depth")").errorFrom(square({0.6f, 0, 0}, vec3(0))), 1);
}

TEST_F(Cameras, AReplacementShaderSeesEachMaterialsTagAndProperties) {
    folder.write("r.shader", R"(Shader "R" { SubShader { Tags { "RenderType" = "Transparent" } )" +
                                 pass("return float4(0, 1, 0, 1);") +
                                 R"(} SubShader { Tags { "RenderType" = "Opaque" } )" +
                                 pass("return _Color.grgr / 2;", "", "float4 _Color;") + "} }");
    const std::string byTag = R"("shader": "r.shader", "tag": "RenderType")";
    EXPECT_LE(through(R"("shader": "r.shader")").errorFrom(square(green, vec3(0))), 1);
    EXPECT_LE(through(byTag).errorFrom(square({0, 0.5f, 0}, vec3(0))), 1);
    EXPECT_LE(through(byTag, {R"(materials.red.blend="cutout")"}).errorFrom(square(vec3(0), vec3(0))), 1);
}

TEST_F(Cameras, PackedNumbersSurviveLinearMode) {
    writeShader("r", pass("return EncodeFloatRGBA(0.123456);"));
    writeShader("m",
                pass("return abs(DecodeFloatRGBA(tex2D(_Seen, i.uv)) - 0.123456) < 1e-6;", "", "sampler2D _Seen;"));
    const Shot shot = shoot({R"(output.color_space="linear")", R"(materials.m.properties._Seen={"camera": "eye"})",
                             R"(cameras.eye={"position": [0, 0, -1], "size": [8, 8], "shader": "r.shader"})"});
    EXPECT_THAT(shot.at(0, 0), shows(1.0f));
}

}  // namespace
}  // namespace wavereel::test
