#include <fmt/format.h>

#include "shaderlab_render/shader_fixture.hpp"

namespace wavereel::test {
namespace {

using glm::vec3;

const std::string wideBall = R"(objects.o.mesh={"shape": "sphere", "size": 12, "segments": [192, 192]})";
const std::string inLinear = R"(output.color_space="linear")";
const vec3 skyBlue{0, 0, 1};

vec3 wideBallNormal(float x, float y) {
    return vec3(x, y, -std::sqrt(36 - x * x - y * y)) / 6.0f;
}

vec3 encodedLight(const vec3& light) {
    return {srgbFromLinear(light.r), srgbFromLinear(light.g), srgbFromLinear(light.b)};
}

class Surroundings : public ShaderTest {
protected:
    /// Of the direction `d`.
    void writeSky(const std::string& color, const std::string& globals = "") const {
        writeShader("sky", pass("float3 d = normalize(i.world); return float4(" + color + ", 1);", "", globals));
    }

    /// White and matt, in each way of writing a material.
    std::vector<std::string> mattMaterials() const {
        writeShader("surface", R"(CGPROGRAM
            #pragma surface surf Lambert
            struct Input { float3 worldPos; };
            void surf(Input at, inout SurfaceOutput o) { o.Albedo = 1; }
            ENDCG)");
        writeShader("urp", R"(Tags { "RenderPipeline" = "UniversalPipeline" } Pass {
            Tags { "LightMode" = "UniversalForward" }
            HLSLPROGRAM
            #pragma vertex vert
            #pragma fragment frag
            #include "Packages/com.unity.render-pipelines.universal/ShaderLibrary/Lighting.hlsl"
            struct Pixel { float4 pos : SV_POSITION; float3 normal : NORMAL, world : TEXCOORD0; };
            Pixel vert(float3 p : POSITION, float3 n : NORMAL) {
                Pixel o = {TransformObjectToHClip(p), TransformObjectToWorldNormal(n), TransformObjectToWorld(p)};
                return o;
            }
            float4 frag(Pixel i) : SV_Target {
                float3 n = normalize(i.normal);
                Light sun = GetMainLight(float4(i.world, 1), i.world, (float4)1);
                float3 sum = SampleSH(n) + LightingLambert(sun.color, sun.direction, n);
                for (int index = 0; index < GetAdditionalLightsCount(); ++index) {
                    Light light = GetAdditionalLight(index, i.world, (float4)1);
                    sum += LightingLambert(light.color, light.direction, n);
                }
                return float4(sum, 1);
            }
            ENDHLSL })");
        return {R"(materials.m={"type": "lambert"})", R"(materials.m={"shader": "surface.shader"})",
                R"(materials.m={"shader": "urp.shader"})"};
    }

    static std::vector<std::string> mirrors() {
        return {R"(materials.m={"type": "pbr", "metallic": 1, "roughness": 0})",
                R"(materials.m={"shader": "Standard", "properties": {"_Metallic": 1, "_Glossiness": 1}})",
                R"(materials.m={"shader": "Universal Render Pipeline/Lit",
                                "properties": {"_Metallic": 1, "_Smoothness": 1, "_BaseColor": [1, 1, 1]}})"};
    }

    /// Each pixel looks into its probe along (x, y, -4).
    void writeProbeViewer() const {
        writeShader("m", pass("return float4(DecodeHDR(UNITY_SAMPLE_TEXCUBE_LOD(unity_SpecCube0, "
                              "float3(i.world.xy, -4), 0), unity_SpecCube0_HDR), 1);"));
    }

    const std::string shaderSky = R"(background={"shader": "sky.shader"})";
    const std::string skyAmbient = R"(ambient={"type": "sky"})";
    /// Behind the camera: red, at x and y from 0 to 12.
    const std::string redWall =
        R"(objects.wall={"mesh": "quad", "scale": 12, "position": [6, 6, -12], "material": "red", "layer": "walls"})";
    const std::string redPaint = R"(materials.red={"type": "unlit", "color": [1, 0, 0], "cull": "none"})";
};

// A matt surface keeps 2/3 of a sky's first order and 1/4 of its second.
TEST_F(Surroundings, AShadersSkyLightsEveryKindOfMaterialAsItsHarmonics) {
    writeSky(
        "0.5 + 0.3 * d.x + 0.4 * d.y * d.z, 0.5 + 0.3 * d.y + 0.2 * (d.x * d.x - d.y * d.y), "
        "0.2 * d.z + 0.6 * d.z * d.z + 0.3 + 0.2 * d.x * (d.y + d.z)");
    const auto gathered = [](float x, float y) {
        const vec3 n = wideBallNormal(x, y);
        return encodedLight({0.5 + 0.2 * n.x + 0.1 * n.y * n.z, 0.5 + 0.2 * n.y + 0.05 * (n.x * n.x - n.y * n.y),
                             0.5 + 0.4 / 3 * n.z + 0.15 * (n.z * n.z - 1.0 / 3) + 0.05 * n.x * (n.y + n.z)});
    };
    for (const std::string& material : mattMaterials())
        EXPECT_LT(draw({inLinear, shaderSky, skyAmbient, wideBall, material}).errorFrom(gathered), 1.5) << material;
}

TEST_F(Surroundings, InGammaModeTheSkyIsGatheredInLinearLightAndThenEncoded) {
    writeSky("(float3)(d.y > 0)");
    const auto gathered = [](float /*x*/, float y) { return encodedLight(vec3(0.5f + y / 12)); };
    for (const std::string& material : mattMaterials())
        EXPECT_LT(draw({shaderSky, skyAmbient, wideBall, material}).errorFrom(gathered), 1.5) << material;
}

TEST_F(Surroundings, AnyBackgroundCanBeTheAmbientLight) {
    writeImage("sky.png", {256, 128}, [](glm::vec2 /*uv*/) { return Color(0.8f, 0.4f, 0, 1); });
    for (const std::string sky :
         {"[0.8, 0.4, 0]", R"("sky.png")", R"({"top": [0.8, 0.4, 0], "bottom": [0.8, 0.4, 0]})"}) {
        const Picture seen = draw(
            {inLinear, "background=" + sky, R"(ambient={"type": "sky", "intensity": 0.5})", mattMaterials().front()});
        EXPECT_THAT(seen.at(0, 0), shows(encodedLight({linearFromSrgb(0.8f) / 2, linearFromSrgb(0.4f) / 2, 0}))) << sky;
    }
}

TEST_F(Surroundings, TheSkysLightFollowsItsTimeAndItsSun) {
    writeSky("_Time.y, _LightColor0.g, 0");
    writeShader("m", pass("return float4(ShadeSH9(float4(i.normal, 1)), 1);"));
    for (const auto& [time, sunlight] : {std::pair(0.25f, 0.25f), {0.25f, 0.25f}, {0.75f, 0.25f}, {0.75f, 0.5f}}) {
        const std::string light = fmt::format(R"(lights.sun={{"intensity": {}}})", sunlight);
        EXPECT_THAT(draw({shaderSky, skyAmbient, light}, time).at(0, 0), shows(vec3(time, sunlight, 0)));
    }
}

TEST_F(Surroundings, TheProceduralSunIsSeenButGivesNoSkyLight) {
    writeSky("DISK, 0.5, 0",
             "#pragma multi_compile _SUNDISK_SIMPLE _SUNDISK_NONE\n"
             "#ifdef _SUNDISK_NONE\n#define DISK 0\n#else\n#define DISK 1\n#endif\n");
    const Picture seen = draw({shaderSky, skyAmbient, "objects.o.scale=0.5", mattMaterials().front()});
    EXPECT_THAT(seen.at(0, 0), shows(vec3(0, 0.5f, 0)));
    EXPECT_THAT(seen.at(3, 3), shows(vec3(1, 0.5f, 0)));
}

TEST_F(Surroundings, AGradientIsItsHorizonWithALightAboveAndBelow) {
    const auto gathered = [](float /*x*/, float y) {
        const auto lobe = [](float c) { return (3 + 16 * c + 15 * c * c) / 34; };
        const float up = y / 6;
        return encodedLight(glm::max(vec3(lobe(up), 1 - lobe(up) - lobe(-up), 0.0f), 0.0f));
    };
    const std::string gradient = R"(ambient={"top": [1, 0, 0], "horizon": [0, 1, 0], "bottom": [0, 0, 0]})";
    for (const std::string& material : mattMaterials()) {
        const Picture seen = draw({gradient, wideBall, material});
        for (const float y : {0.125f, 1.875f, 3.875f}) EXPECT_THAT(seen.at(0, y), shows(gathered(0, y))) << material;
    }
}

TEST_F(Surroundings, UnderTheSkysLightTheAmbientColoursStayAsGiven) {
    writeShader("m",
                pass("return float4(UNITY_LIGHTMODEL_AMBIENT.r, unity_AmbientEquator.g, unity_AmbientGround.b, 1);"));
    const std::string ambient =
        R"(ambient={"type": "sky", "intensity": 3, "top": [0.2, 0, 0], "horizon": [0, 0.4, 0], "bottom": [0, 0, 0.6]})";
    EXPECT_THAT(draw({ambient, "background=[1, 1, 1]"}).at(0, 0), shows(vec3(0.2f, 0.4f, 0.6f)));
}

TEST_F(Surroundings, ABackdropHidesASkyThatStillLightsAndIsReflected) {
    writeSky("0, 0, 1");
    for (const std::string& material : {mattMaterials().front(), mirrors().front()}) {
        const Picture seen =
            draw({shaderSky, "background.backdrop=[1, 0, 0]", skyAmbient, "objects.o.scale=0.5", material});
        EXPECT_THAT(seen.at(0, 0), shows(skyBlue, 3)) << material;
        EXPECT_THAT(seen.at(3, 3), shows(red));
    }
    EXPECT_EQ(draw({shaderSky, "background.backdrop=[0, 0, 0, 0]", "materials={}", "objects={}"}).at(0, 0).a, 0);
}

TEST_F(Surroundings, ReflectionsHaveAnIntensityAndMayHaveACubeOfTheirOwn) {
    writeSky("0, 0, 1");
    writeImage("red.png", {4, 4}, [](glm::vec2 /*uv*/) { return Color(red, 1); });
    writeImage("green.png", {4, 4}, [](glm::vec2 /*uv*/) { return Color(green, 1); });
    const std::string cube =
        R"(reflections.cube={"file": ["red.png", "red.png", "red.png", "red.png", "red.png", "green.png"]})";
    for (const std::string& mirror : mirrors()) {
        const std::string half = "reflections.intensity=0.5";
        EXPECT_THAT(draw({shaderSky, half, mirror}).at(0, 0), shows(0.5f * skyBlue, 3)) << mirror;
        EXPECT_THAT(draw({shaderSky, half, cube, mirror}).at(0, 0), shows(0.5f * green, 3)) << mirror;
    }
}

TEST_F(Surroundings, AProbeSeesEachSideTheRightWayRound) {
    writeSky("0.5 + 0.5 * d");
    writeShader(
        "m",
        pass("return UNITY_SAMPLE_TEXCUBE_LOD(unity_SpecCube0, float3(i.world.xy, 4 - 2 * length(i.world.xy)), 0);"));
    const Picture seen = draw({shaderSky, redWall, redPaint, R"(probes.p={"layers": [], "resolution": 64})"});
    EXPECT_LT(seen.errorFrom(
                  [](float x, float y) { return 0.5f + 0.5f * glm::normalize(vec3(x, y, 4 - 2 * std::hypot(x, y))); }),
              3);
}

TEST_F(Surroundings, AProbeDrawsTheSceneAroundItForWhatTouchesItsBox) {
    writeProbeViewer();
    const std::string probe =
        R"(probes.p={"position": [0, 0, -1], "size": [4, 4, 4], "background": [0, 1, 0], "intensity": 0.5, "resolution": 32})";
    const Picture seen = draw({redWall, redPaint, probe});
    EXPECT_THAT(seen.at(2, 2), shows(0.5f * red));
    EXPECT_THAT(seen.at(-2, 2), shows(0.5f * green));
    EXPECT_THAT(seen.at(2, -2), shows(0.5f * green));
    EXPECT_THAT(draw({redWall, redPaint, probe, "probes.p.far=5"}).at(2, 2), shows(0.5f * green));
    EXPECT_THAT(draw({redWall, redPaint, probe, "probes.p.center=[0, 0, -2]"}).at(2, 2), shows(0.0f));
}

TEST_F(Surroundings, WhatAProbeSeesIsLitByTheSky) {
    writeSky("0, 0, 1");
    writeProbeViewer();
    const Picture seen = draw({shaderSky, skyAmbient, redWall, R"(probes.p={"resolution": 32})",
                               R"(materials.red={"type": "lambert", "color": [1, 1, 0.5], "cull": "none"})"});
    EXPECT_THAT(seen.at(2, 2), shows(0.5f * skyBlue));
}

TEST_F(Surroundings, AProbeBlendsAsThePictureDoes) {
    writeProbeViewer();
    writeShader("wall", transparent + pass("return float4(0.25, 0, 0, 3);", "Cull Off Blend SrcAlpha Zero"));
    const Picture seen =
        draw({redWall, R"(materials.red={"shader": "wall.shader"})", R"(probes.p={"resolution": 32})"});
    EXPECT_THAT(seen.at(2, 2), shows(0.25f * red));
}

TEST_F(Surroundings, EachCopyTakesTheMostImportantProbeAndThenTheSmallest) {
    writeProbeViewer();
    std::vector<std::string> settings{
        "objects.o.count=2", "objects.o.scale=0.25", R"(objects.o.position=["4 * i - 2", 0, 0])",
        R"(probes.wide={"size": [20, 20, 20], "background": [1, 0, 0], "layers": [], "resolution": 16})",
        R"(probes.right={"position": [2, 0, 0], "size": [3, 3, 3], "background": [0, 1, 0], "layers": [], "resolution": 16})"};
    const Picture seen = draw(settings);
    EXPECT_THAT(seen.at(-2, 0), shows(red));
    EXPECT_THAT(seen.at(2, 0), shows(green));
    settings.emplace_back("probes.wide.importance=2");
    EXPECT_THAT(draw(settings).at(2, 0), shows(red));
}

// The rays all leave along -Z, so only the box can tell where they meet the wall.
TEST_F(Surroundings, BoxProjectionPutsAMirrorsPictureWhereTheWallIs) {
    const std::string probe = R"(probes.p={"position": [-3, -3, -1], "center": [3, 3, 1], "size": [24, 24, 24],
                                           "background": [0, 1, 0], "box_projection": true})";
    for (const std::string& mirror : mirrors()) {
        const Picture seen = draw({redWall, redPaint, probe, mirror});
        EXPECT_THAT(seen.at(1, 1), shows(red, 3)) << mirror;
        EXPECT_THAT(seen.at(-1, 1), shows(green, 3)) << mirror;
        EXPECT_THAT(seen.at(1, -1), shows(green, 3)) << mirror;
        EXPECT_THAT(draw({redWall, redPaint, probe, mirror, "probes.p.box_projection=false"}).at(1, 1),
                    shows(green, 3));
    }
}

TEST_F(Surroundings, ALightReachesOnlyItsLayers) {
    for (const std::string& material : mattMaterials()) {
        const Picture seen =
            draw({material,
                  R"(objects.o={"mesh": "quad", "scale": 4, "position": [-2, 0, 0], "material": "m", "layer": "a"})",
                  R"(objects.p={"mesh": "quad", "scale": 4, "position": [2, 0, 0], "material": "m", "layer": "b"})",
                  R"(lights.bright={"color": [0, 1, 0], "layers": "a", "shadows": "none"})",
                  R"(lights.dim={"color": [0, 0, 1], "layers": "b", "shadows": "none"})",
                  R"(lights.all={"color": [0.5, 0, 0], "shadows": "none"})"});
        EXPECT_THAT(seen.at(-2, 0), shows(vec3(0.5f, 1, 0))) << material;
        EXPECT_THAT(seen.at(2, 0), shows(vec3(0.5f, 0, 1))) << material;
    }
}

TEST_F(Surroundings, WhatALightOrTheCameraLeavesOutCastsNoShadow) {
    const auto drawn = [&](const std::string& setting) {
        return draw({mattMaterials().front(), sun, caster, R"(materials.c={"type": "unlit", "color": [1, 0, 0]})",
                     R"(objects.o.layer="floor")", setting});
    };
    EXPECT_THAT(drawn("ambient.intensity=0").at(1, 0), shows(0.0f));
    const Picture unlit = drawn(R"(lights.sun.layers="floor")");
    EXPECT_THAT(unlit.at(1, 0), shows(sunlit));
    EXPECT_THAT(unlit.at(-1, 0), shows(red));
    const Picture unseen = drawn(R"(camera.layers="floor")");
    EXPECT_THAT(unseen.at(1, 0), shows(sunlit));
    EXPECT_THAT(unseen.at(-1, 0), shows(sunlit));
}

TEST_F(Surroundings, ASunsCookieRepeatsAndGivesItsAlphaOrElseItsColour) {
    writeImage("corner.png", {64, 64},
               [](glm::vec2 uv) { return Color(0, 0, 0, uv.x > 0.5f && uv.y > 0.5f ? 0.6f : 0); });
    writeImage("red.png", {4, 4}, [](glm::vec2 /*uv*/) { return Color(red, 1); });
    const std::string masked = R"(lights.sun={"cookie": "corner.png", "cookie_size": 4, "shadows": "none"})";
    for (const std::string& material : mattMaterials()) {
        const Picture seen = draw({material, masked});
        EXPECT_THAT(seen.at(1, 1), shows(0.6f)) << material;
        EXPECT_THAT(seen.at(-3, -3), shows(0.6f)) << material;
        EXPECT_THAT(seen.at(-1, 1), shows(0.0f)) << material;
        EXPECT_THAT(seen.at(1, -1), shows(0.0f)) << material;
    }
    const Picture both =
        draw({mattMaterials().back(), masked, R"(lights.red={"cookie": "red.png", "intensity": 0.2})"});
    EXPECT_THAT(both.at(1, 1), shows(vec3(0.8f, 0.6f, 0.6f)));
}

TEST_F(Surroundings, ASpotsCookieFillsTheSquareAroundItsCone) {
    writeImage("half.png", {64, 64}, [](glm::vec2 uv) { return Color(1, 1, 1, uv.x > 0.5f ? 1 : 0); });
    const std::vector<std::string> materials = mattMaterials();
    for (const std::string& material : {materials[0], materials[1]}) {
        const Picture seen = draw({material, R"(lights.spot={"type": "spot", "position": [0, 0, -3], "angle": 90,
                                                "range": 1000, "cookie": "half.png", "shadows": "none"})"});
        EXPECT_THAT(seen.at(2.625f, 2.625f), shows(3 / glm::length(vec3(2.625f, 2.625f, 3)))) << material;
        EXPECT_THAT(seen.at(-1, 0), shows(0.0f)) << material;
        EXPECT_THAT(seen.at(3.5f, 0), shows(0.0f)) << material;
    }
}

TEST_F(Surroundings, ASpotFadesFromItsInnerAngle) {
    const std::vector<std::string> materials = mattMaterials();
    const auto litBy = [&](const std::string& material, float innerAngle) {
        return draw(
                   {material, fmt::format(R"(lights.spot={{"type": "spot", "position": [0.125, 0.125, -3], "angle": 120,
                                              "inner_angle": {}, "range": 1000, "shadows": "none"}})",
                                          innerAngle)})
            .at(3.125f, 0.125f);  // 45 degrees from the axis.
    };
    for (const std::string& material : {materials[0], materials[1]}) {
        EXPECT_THAT(litBy(material, 60), shows(0.5f * sunlit)) << material;
        EXPECT_THAT(litBy(material, 150), shows(sunlit)) << material;
    }
    // URP's lamp falls off with the distance squared, which is 18.
    writeShader("urp", R"(Tags { "RenderPipeline" = "UniversalPipeline" } Pass {
        Tags { "LightMode" = "UniversalForward" }
        HLSLPROGRAM
        #pragma vertex vert
        #pragma fragment frag
        #include "Packages/com.unity.render-pipelines.universal/ShaderLibrary/Lighting.hlsl"
        float4 vert(float3 p : POSITION) : SV_POSITION { return TransformObjectToHClip(p); }
        float4 frag() : SV_Target { return 18 * GetAdditionalLight(0, float3(3.125, 0.125, 0)).distanceAttenuation; }
        ENDHLSL })");
    EXPECT_THAT(litBy(materials[2], 0), shows(std::pow(2 * sunlit - 1, 2.0f)));
    EXPECT_THAT(litBy(materials[2], 120), shows(1.0f));
}

TEST_F(Surroundings, ShadowsFadeOverTheLastFifthOfTheirDistance) {
    const std::vector<std::string> materials = mattMaterials();
    for (const std::string& material : {materials[0], materials[1]}) {
        for (const auto& [distance, open] :
             {std::pair(12.5, 0.0f), {100.0 / 9, 0.5f}, {10.0, 1.0f}}) {  // It lies at 10.
            const Picture seen = draw({material, sun, caster, R"(materials.c={"type": "unlit"})",
                                       fmt::format("lights.sun.shadows.distance={}", distance)});
            EXPECT_THAT(seen.at(1, 0), shows(open * sunlit)) << material << distance;
        }
    }
}

// Hable's curve f gives f(5.3) = 0.76139, and light x becomes f(x / 0.76139) / 0.76139.
TEST_F(Surroundings, NeutralToneMappingFollowsItsCurve) {
    writeShader("m", pass("return float4(0.18, 1, 4.0354, 1);"));
    EXPECT_THAT(draw({R"(output.tone_mapping="neutral")"}).at(0, 0), shows(vec3(0.1817f, 0.6311f, 1)));
}

TEST_F(Surroundings, ClampBlendsLightAboveOne) {
    writeShader("m", pass("return float4(3, 0.8, 8, 0.25);", "Blend SrcAlpha Zero"));
    EXPECT_THAT(draw({R"(output.tone_mapping="clamp")"}).at(0, 0), shows(vec3(0.75f, 0.2f, 1)));
    EXPECT_THAT(draw().at(0, 0), shows(vec3(0.25f, 0.2f, 0.25f)));
}

TEST_F(Surroundings, AProbesMistakesAreNamed) {
    writeProbeViewer();
    EXPECT_THAT(refusal({R"(probes.p={"resolution": 100})"}), testing::HasSubstr("a power of two"));
    EXPECT_THAT(refusal({R"(probes.p={"near": 3, "far": 2})"}), testing::HasSubstr("must lie beyond near"));
    EXPECT_THAT(refusal({R"(probes.p={"layers": "walls"})"}), testing::HasSubstr("no object is in a layer"));
}

}  // namespace
}  // namespace wavereel::test
