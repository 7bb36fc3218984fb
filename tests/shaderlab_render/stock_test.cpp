#include <numbers>

#include <fmt/format.h>
#include <glm/common.hpp>
#include <glm/geometric.hpp>

#include "shaderlab_render/shader_fixture.hpp"

namespace wavereel::test {
namespace {

using glm::vec3;
using testing::HasSubstr;

const std::string urpLit = "Universal Render Pipeline/Lit";
const std::string urpUnlit = "Universal Render Pipeline/Unlit";

/// What is not metal scatters this share of the light, in gamma mode and under URP.
constexpr float standardMatt = 1 - 0.2209f;
constexpr float urpMatt = 0.96f;

std::string stock(const std::string& name, const std::string& properties = "", const std::string& material = "m") {
    return fmt::format(R"(materials.{}={{"shader": "{}", "properties": {{{}}}}})", material, name, properties);
}

class Stock : public ShaderTest {
protected:
    void SetUp() override {
        writeImage("uv.png", {32, 32}, [](glm::vec2 uv) { return Color(uv, 0, 1); });
        writeImage("halves.png", {32, 32}, [](glm::vec2 uv) { return Color(1, 1, 1, uv.x < 0.5f ? 0 : 1); });
        writePlain("tilt.png", {0.8f, 0.5f, 0.9f, 1});  // The normal (0.6, 0, 0.8).
    }

    void writePlain(const std::string& name, const Color& color) const {
        writeImage(name, {2, 2}, [&](glm::vec2) { return color; });
    }

    /// From so far away that all rays are parallel, before a background of 0.4.
    Picture seen(std::vector<std::string> settings) {
        settings.insert(settings.begin(), {R"(camera={"position": [0, 0, -900], "ortho_size": 4, "near": 800})",
                                           R"(background="#666666")"});
        return draw(settings);
    }

    Color underAmbient(const std::string& name, const std::string& properties = "") {
        return seen({stock(name, properties), "ambient.intensity=1"}).at(2, 0);
    }
    Color inTheDark(const std::string& name, const std::string& properties = "") {
        return seen({stock(name, properties)}).at(2, 0);
    }
    Color litHeadOn(const std::string& name, const std::string& properties = "", float intensity = 1) {
        return seen({stock(name, properties), headOn(intensity)}).at(0, 0);
    }

    /// The light on a white wall behind the left half of a caster, behind its right half, and on average.
    vec3 shadowOf(const std::string& name, const std::string& properties = "") {
        const Picture picture = draw({"materials.m={}", sun, caster, stock(name, properties, "c")});
        float sum = 0;
        for (int x = 0; x < 4; ++x) {
            for (int y = 0; y < 4; ++y)
                sum += picture.at(0.6f + 0.25f * static_cast<float>(x), 0.25f * static_cast<float>(y) - 0.4f).r;
        }
        return vec3(picture.at(0.6f, 0).r, picture.at(1.4f, 0).r, sum / 16) / sunlit;
    }

    static std::string headOn(float intensity = 1) {
        return fmt::format(R"(lights.sun={{"direction": [0, 0, 1], "intensity": {}, "shadows": "none"}})", intensity);
    }

    const std::string matt = R"("_SpecularHighlights": 0, )";
};

using StockBlending = Stock;

TEST_F(Stock, ANearMissGetsAHint) {
    EXPECT_THAT(refusal({stock("Standrad")}), HasSubstr(R"(nor a stock shader; closest is "Standard")"));
    EXPECT_THAT(refusal({stock("Unlit/Colour")}), HasSubstr(R"(closest is "Unlit/Color")"));
    EXPECT_THAT(refusal({stock("Unlit/Color", R"("_Colour": 1)")}),
                HasSubstr(R"(in Unlit/Color; closest is "_Color")"));
    EXPECT_THAT(refusal({stock("Standard.shader")}), testing::Not(HasSubstr("stock")));
}

TEST_F(Stock, StandardsHighlightIsGgxInEitherColourSpace) {
    // Head on, pi D V is 1 / (4 a^2), where a = (1 - smoothness)^2 = 0.25.
    const std::string half = R"("_Color": "#000000", "_Glossiness": 0.5)";
    EXPECT_THAT(litHeadOn("Standard", half), shows(0.2209f * std::sqrt(4.0f)));
    EXPECT_THAT(
        seen({stock("Standard", half), headOn(), R"(output.color_space="linear")", R"(background="#000000")"}).at(0, 0),
        shows(1.055f * std::pow(0.04f * 4, 1 / 2.4f) - 0.055f));
    EXPECT_THAT(litHeadOn("Standard", matt + half), shows(0.0f));
    EXPECT_THAT(litHeadOn("Standard", R"("_Color": "#400000", "_Metallic": 1)"), shows(red * 0.502f));
    EXPECT_THAT(litHeadOn("Standard (Specular setup)", R"("_Color": "#000000", "_SpecColor": "#004000")"),
                shows(green * 0.502f));
    EXPECT_THAT(litHeadOn("Autodesk Interactive", R"("_Color": "#000000", "_Glossiness": 1)"), shows(0.2209f / 2));
}

TEST_F(Stock, AMapTakesThePlaceOfStandardsNumbers) {
    writePlain("metal.png", {1, 0, 0, 1});
    writePlain("dim.png", {0.25f, 0.25f, 0.25f, 0.5f});
    // An image without alpha is as smooth as its scale.
    EXPECT_THAT(litHeadOn("Standard", R"("_Color": "#400000", "_MetallicGlossMap": "metal.png", "_GlossMapScale": 0)"),
                shows(red * 0.125f));
    writePlain("half.png", {0.5f, 0, 0, 1});
    EXPECT_THAT(litHeadOn("Standard", R"("_Color": "#000000", "_MetallicGlossMap": "half.png", "_GlossMapScale": 0.5)"),
                shows(0.2209f));
    EXPECT_THAT(litHeadOn("Standard (Specular setup)", R"("_Color": "#000000", "_SpecGlossMap": "dim.png")"),
                shows(0.5f, 4));
    EXPECT_THAT(litHeadOn("Standard", R"("_Color": "#000000", "_MainTex": "dim.png", "_Glossiness": 0,
                                         "_SmoothnessTextureChannel": 1)"),
                shows(2 * 0.2209f, 3));
}

TEST_F(Stock, ANormalMapTurnsTheSurface) {
    const std::string tilt = R"("_BumpMap": "tilt.png")";
    EXPECT_THAT(litHeadOn("Standard", matt + tilt), shows(0.8f * standardMatt));
    EXPECT_THAT(litHeadOn("Standard", matt + tilt + R"(, "_BumpScale": 0)"), shows(standardMatt));
    EXPECT_THAT(litHeadOn("Standard", matt + R"("_DetailNormalMap": "tilt.png")"), shows(0.8f * standardMatt));
    EXPECT_THAT(litHeadOn(urpLit, matt + tilt), shows(0.8f * urpMatt));
    EXPECT_THAT(litHeadOn(urpLit, matt + R"("_DetailNormalMap": "tilt.png")"), shows(0.8f * urpMatt));
    for (const char* name : {"Bumped Diffuse", "Mobile/Bumped Diffuse", "Universal Render Pipeline/Simple Lit"})
        EXPECT_THAT(litHeadOn(name, tilt), shows(0.8f)) << name;
    // It leans towards +u, and so away from this sun.
    EXPECT_THAT(seen({stock("Bumped Diffuse", tilt), sun}).at(0, 0), shows(0.2f * sunlit));
}

TEST_F(Stock, OcclusionAndDetailScaleTheAlbedo) {
    writePlain("quarter.png", {0.25f, 0.25f, 0.25f, 1});
    for (const auto& [name, share] : {std::pair{std::string("Standard"), standardMatt}, {urpLit, urpMatt}}) {
        const float plain = underAmbient(name).r;
        EXPECT_NEAR(plain, share, 0.1) << name;
        EXPECT_THAT(underAmbient(name, R"("_OcclusionMap": "quarter.png", "_OcclusionStrength": 0.8)"),
                    shows(0.4f * plain));
        const Picture detailed =
            seen({stock(name, matt + R"("_DetailAlbedoMap": "quarter.png", "_DetailMask": "halves.png")"), headOn()});
        EXPECT_THAT(detailed.at(-2, 0), shows(share)) << name;
        EXPECT_THAT(detailed.at(2, 0), shows(0.5f * share)) << name;
    }
    EXPECT_THAT(underAmbient("Diffuse Detail", R"("_Detail": "quarter.png")"), shows(0.5f));
}

TEST_F(Stock, AHeightMapShiftsTheTexturesTowardsTheEye) {
    writePlain("high.png", Color(1));
    // Turned by 45 degrees, the shift is (1 - 0.5) * 0.4 * sin / (cos + 0.42).
    const float shift = 0.2f * sunlit / (sunlit + 0.42f);
    for (const auto& [name, map] : {std::pair{std::string("Standard"), "_EmissionMap"},
                                    {urpLit, "_EmissionMap"},
                                    {"Self-Illumin/Parallax Diffuse", "_MainTex"}}) {
        const auto uAt = [&](float scale) {
            const std::string maps =
                fmt::format(R"("{}": "uv.png", "_ParallaxMap": "high.png", "_Parallax": {})", map, scale);
            return seen({stock(name, maps), "objects.o.rotation=[0, 45, 0]", R"(background="#000000")"}).at(0, 0).r;
        };
        EXPECT_NEAR(uAt(0.4f) - uAt(0), shift, 0.01) << name;
    }
}

TEST_F(Stock, AColourOrAMapIsEnoughToGlow) {
    for (const std::string& name : {std::string("Standard"), urpLit}) {
        EXPECT_THAT(inTheDark(name), shows(0.0f));
        EXPECT_THAT(inTheDark(name, R"("_EmissionColor": "#00ff00")"), shows(green));
        EXPECT_LE(seen({stock(name, R"("_EmissionMap": "uv.png")")}).errorFrom(uvColor), 1.5);
    }
}

TEST_F(Stock, StandardsModeChoosesItsBlending) {
    const auto inMode = [&](int mode, const std::string& more = "") {
        return litHeadOn("Standard", matt + fmt::format(R"("_Color": [1, 1, 1, 0.25], "_Mode": {}{})", mode, more));
    };
    EXPECT_THAT(inMode(0), shows(standardMatt));
    EXPECT_THAT(inMode(1), shows(0.4f));
    EXPECT_THAT(inMode(1, R"(, "_Cutoff": 0.2)"), shows(standardMatt));
    EXPECT_THAT(inMode(2), shows(0.25f * standardMatt + 0.75f * 0.4f));
    EXPECT_THAT(inMode(3), shows(0.25f * standardMatt + 0.75f * standardMatt * 0.4f));
    // A material with its own factors is as Unity saved it, whatever its mode says.
    EXPECT_THAT(inMode(2, R"(, "_SrcBlend": 1, "_DstBlend": 1)"), shows(std::min(standardMatt + 0.4f, 1.0f)));
}

TEST_F(Stock, ASecondLightFadesAsTheFirstDoes) {
    const Picture picture = seen({stock("Standard", matt + R"("_Color": [1, 1, 1, 0.25], "_Mode": 2)"), headOn(0.6f),
                                  R"(lights.moon={"direction": [0, 0, 1], "intensity": 0.4, "shadows": "none"})"});
    EXPECT_THAT(picture.at(0, 0), shows(0.25f * standardMatt + 0.75f * 0.4f));
}

TEST_F(Stock, AModeChoosesTheQueueUnlessOneIsGiven) {
    const auto queueOf = [&](const std::vector<std::string>& settings) {
        return frameOf(settings).panels[0].instants[0].materials[0].queue;
    };
    EXPECT_EQ(queueOf({stock("Standard")}), 2000);
    EXPECT_EQ(queueOf({stock("Standard", R"("_Mode": 1)")}), 2450);
    EXPECT_EQ(queueOf({stock("Standard", R"("_Mode": 3)")}), 3000);
    EXPECT_EQ(queueOf({stock("Standard", R"("_Mode": 3)"), "materials.m.queue=2600"}), 2600);
    EXPECT_EQ(queueOf({stock(urpLit, R"("_AlphaClip": true)")}), 2450);
    EXPECT_EQ(queueOf({stock(urpLit, R"("_AlphaClip": true, "_Surface": 1)")}), 3000);
}

TEST_F(Stock, ShadowsFollowTheMode) {
    const auto lets = [](float left, float right) {
        return testing::FieldsAre(testing::FloatNear(left, 0.02f), testing::FloatNear(right, 0.02f));
    };
    const auto halves = [&](const std::string& name, const std::string& properties) {
        const vec3 light = shadowOf(name, properties);
        return std::pair(light.x, light.y);
    };
    EXPECT_THAT(halves("Standard", R"("_MainTex": "halves.png")"), lets(0, 0));
    EXPECT_THAT(halves("Standard", R"("_MainTex": "halves.png", "_Mode": 1)"), lets(1, 0));
    EXPECT_THAT(halves("Standard", R"("_MainTex": "halves.png", "_Mode": 2)"), lets(1, 0));
    EXPECT_NEAR(shadowOf("Standard", R"("_Color": [1, 1, 1, 0.25], "_Mode": 2)").z, 0.75, 0.1);
    EXPECT_THAT(halves(urpLit, R"("_BaseMap": "halves.png", "_AlphaClip": 1)"), lets(1, 0));
    EXPECT_THAT(halves(urpLit, R"("_Surface": 1)"), lets(1, 1));
    EXPECT_THAT(halves("Transparent/Cutout/Specular", R"("_MainTex": "halves.png")"), lets(1, 0));
    EXPECT_THAT(halves("Mobile/Diffuse", ""), lets(0, 0));
    for (const char* name : {"Transparent/Diffuse", "Unlit/Color", "Sprites/Diffuse"})
        EXPECT_THAT(halves(name, ""), lets(1, 1)) << name;
}

TEST_F(StockBlending, UrpsSurfaceAndBlendChooseItsBlending) {
    const auto blended = [](int blend) {
        return fmt::format(R"("_BaseColor": [0.5, 0.5, 0.5, 0.25], "_Surface": 1, "_Blend": {})", blend);
    };
    EXPECT_THAT(inTheDark(urpUnlit, R"("_BaseColor": [0.5, 0.5, 0.5, 0.25], "_Blend": 2)"), shows(0.5f));
    EXPECT_THAT(inTheDark(urpUnlit, blended(0)), shows(0.125f + 0.3f));
    EXPECT_THAT(inTheDark(urpUnlit, blended(1)), shows(0.5f + 0.3f));
    EXPECT_THAT(inTheDark(urpUnlit, blended(2)), shows(0.125f + 0.4f));
    EXPECT_THAT(inTheDark(urpUnlit, blended(3)), shows(0.875f * 0.4f));

    // Head on, URP's lobe is 1 / (a^2 (4 a + 2)), where a = 0.25.
    const float highlight = 0.04f * 16 / 3;
    EXPECT_THAT(litHeadOn(urpLit, blended(0)), shows(0.125f * urpMatt + highlight + 0.3f));
    EXPECT_THAT(litHeadOn(urpLit, blended(0) + R"(, "_BlendModePreserveSpecular": 0)"),
                shows(0.125f * urpMatt + 0.25f * highlight + 0.3f));
}

TEST_F(Stock, EachOfUrpsModelsHasItsHighlight) {
    const std::string black = R"("_BaseColor": "#000000")";
    EXPECT_THAT(litHeadOn(urpLit, black + R"(, "_WorkflowMode": 0, "_SpecColor": [0.1, 0, 0])"),
                shows(red * 1.6f / 3.0f));
    EXPECT_THAT(litHeadOn("Universal Render Pipeline/Complex Lit",
                          black + R"(, "_ClearCoat": 1, "_ClearCoatMask": 1, "_ClearCoatSmoothness": 0.5)"),
                shows(1.96f * 0.04f * 16 / 3));
    const std::string simple = "Universal Render Pipeline/Simple Lit";
    EXPECT_THAT(litHeadOn(simple, black), shows(0.0f));
    EXPECT_THAT(seen({stock(simple, black + R"(, "_SpecColor": "#ff0000", "_Smoothness": 0.2)"), sun}).at(0, 0),
                shows(red * std::pow(std::cos(std::numbers::pi_v<float> / 8), 8.0f)));
    EXPECT_THAT(litHeadOn("Universal Render Pipeline/Baked Lit"), shows(0.0f));
    EXPECT_THAT(underAmbient("Universal Render Pipeline/Baked Lit", R"("_BaseColor": "#00ff00")"), shows(green));
}

TEST_F(Stock, TheLegacyFamiliesAddTheirOwnTerms) {
    const float lobe = std::pow(std::cos(std::numbers::pi_v<float> / 8), 10.0f);
    EXPECT_THAT(seen({stock("Specular", R"("_Color": "#000000")"), sun}).at(0, 0), shows(0.5f * lobe));
    writePlain("black.png", {0, 0, 0, 1});
    EXPECT_THAT(seen({stock("Mobile/Bumped Specular", R"("_MainTex": "black.png")"), sun}).at(0, 0), shows(lobe));
    EXPECT_THAT(litHeadOn("Transparent/Diffuse", R"("_Color": [1, 1, 1, 0.5])"), shows(0.7f));
    EXPECT_THAT(inTheDark("VertexLit", R"("_Emission": [0.25, 0, 0])"), shows(0.5f * red));
    EXPECT_THAT(inTheDark("Self-Illumin/Diffuse", R"("_Color": "#00ff00", "_Emission": 0.5)"), shows(0.5f * green));
    writePlain("film.png", {1, 0, 0, 0.5f});
    EXPECT_THAT(underAmbient("Decal", R"("_DecalTex": "film.png")"), shows({1, 0.5f, 0.5f}));
    const std::string cube =
        R"("_Cube": ["black.png", "black.png", "black.png", "black.png", "black.png", "film.png"])";
    EXPECT_THAT(inTheDark("Reflective/Diffuse", cube), shows(red));
    EXPECT_THAT(inTheDark("Reflective/Bumped Specular", cube), shows(red));
}

TEST_F(StockBlending, UnlitShadersAndParticlesBlendByTheirNames) {
    constexpr float own = 0.6f, alpha = 0.2f, behind = 0.4f;
    constexpr float over = own * alpha + behind * (1 - alpha);
    writePlain("veil.png", {own, own, own, alpha});
    const std::pair<std::string, float> cases[] = {
        {"Unlit/Texture", own},
        {"Unlit/Transparent", over},
        {"Unlit/Transparent Cutout", behind},
        {"Sprites/Default", over},
        {"UI/Default", over},
        {"Particles/Alpha Blended", over},
        {"Particles/Additive", own * alpha + behind},
        {"Mobile/Particles/Additive", own * alpha + behind},
        {"Particles/Additive (Soft)", own * alpha + behind * (1 - own * alpha)},
        {"Particles/Alpha Blended Premultiply", own + behind * (1 - alpha)},
        {"Particles/Multiply", behind * (1 - alpha + own * alpha)},
        {"Particles/Multiply (Double)", 2 * behind * (0.5f * (1 - alpha) + 2 * own * alpha)},
        {"Particles/Standard Unlit", own},
    };
    const std::string veil = R"("_MainTex": "veil.png")";
    for (const auto& [name, wanted] : cases) EXPECT_THAT(inTheDark(name, veil), shows(wanted)) << name;
    EXPECT_THAT(inTheDark("Particles/Standard Unlit", veil + R"(, "_Mode": 4)"), shows(behind + own * alpha));
    EXPECT_THAT(inTheDark("Particles/Standard Unlit", veil + R"(, "_Mode": 5)"), shows(behind - own * alpha));
    EXPECT_THAT(inTheDark("Particles/Standard Unlit", veil + R"(, "_Mode": 6)"),
                shows(behind * (1 - alpha + own * alpha)));
    EXPECT_THAT(inTheDark("Unlit/Color", R"("_Color": [0, 1, 0, 0])"), shows(green));
}

class StockSky : public Stock {
protected:
    /// Through a lens of 90 degrees.
    Picture sky(const std::string& name, const std::string& properties, vec3 rotation,
                std::vector<std::string> settings = {}) {
        settings.insert(settings.end(),
                        {"objects={}", "materials={}",
                         fmt::format(R"(background={{"shader": "Skybox/{}", "properties": {{{}}}}})", name, properties),
                         fmt::format(R"(camera={{"rotation": [{}, {}, 0], "fov": 90}})", rotation.x, rotation.y)});
        return draw(settings);
    }
};

TEST_F(StockSky, EachSideOfTheBoxStandsUpright) {
    const std::pair<std::string, vec3> sides[] = {{"Front", {0, 0, 0}},   {"Back", {0, 180, 0}}, {"Left", {0, 90, 0}},
                                                  {"Right", {0, -90, 0}}, {"Up", {-90, 0, 0}},   {"Down", {90, 0, 0}}};
    for (const auto& [side, rotation] : sides)
        EXPECT_LE(sky("6 Sided", fmt::format(R"("_{}Tex": "uv.png")", side), rotation).errorFrom(uvColor), 2) << side;
}

TEST_F(StockSky, AnImageIsTurnedTintedAndExposed) {
    const std::string changed = R"("_Rotation": 90, "_Tint": [0.5, 0.25, 0.5], "_Exposure": 0.5, )";
    const auto dimmed = [](float x, float y) { return uvColor(x, y) * vec3(0.5f, 0.25f, 0); };
    EXPECT_LE(sky("6 Sided", changed + R"("_FrontTex": "uv.png")", {0, -90, 0}).errorFrom(dimmed), 2);
    const std::string cube =
        R"("_Tex": ["halves.png", "halves.png", "halves.png", "halves.png", "uv.png", "halves.png"])";
    EXPECT_THAT(sky("Cubemap", changed + cube, {0, -90, 0}).at(1.1f, 2.1f), shows(dimmed(1.125f, 2.125f)));
}

TEST_F(StockSky, APanoramaHasItsMiddleAtPlusX) {
    constexpr float pi = std::numbers::pi_v<float>;
    const auto uvAlong = [&](float x, float y) {
        return vec3(0.5f + std::atan2(x, 4.0f) / (2 * pi), 0.5f + std::atan2(y, std::hypot(x, 4.0f)) / pi, 0);
    };
    EXPECT_LE(sky("Panoramic", R"("_MainTex": "uv.png")", {0, 90, 0}).errorFrom(uvAlong), 2);
    const std::string front = R"("_MainTex": "uv.png", "_ImageType": 1)";
    EXPECT_THAT(sky("Panoramic", front, {0, 180, 0}).at(0, 0), shows(0.0f));
    EXPECT_THAT(sky("Panoramic", front + R"(, "_MirrorOnBack": 1)", {0, 180, 0}).at(0, 0), shows({0.5f, 0.5f, 0}, 4));
}

TEST_F(StockSky, WithoutAirOnlyHazeDimsTheGround) {
    const std::string noon = R"(lights.sun={"direction": [0, -1, 0]})";
    const std::string bare = R"("_AtmosphereThickness": 0, "_GroundColor": [0.8, 0.4, 0.2], "_Exposure": 0.25)";
    EXPECT_THAT(sky("Procedural", bare, {90, 0, 0}, {noon}).at(0, 0), shows({0.4f, 0.2f, 0.1f}));
    EXPECT_THAT(sky("Procedural", bare, {-45, 0, 0}, {noon}).at(0, 0), shows(0.0f));
}

TEST_F(StockSky, ThinAirScattersByTheFourthPowerOfTheFrequency) {
    const Color seen = sky("Procedural", R"("_AtmosphereThickness": 0.2, "_Exposure": 100)", {-45, 0, 0},
                           {R"(lights.sun={"direction": [0, -1, 0]})"})
                           .at(0, 0);
    // Gamma mode shows the square root.
    EXPECT_NEAR(seen.b / seen.r, std::pow(0.65 / 0.475, 2), 0.03);
    EXPECT_NEAR(seen.g / seen.r, std::pow(0.65 / 0.57, 2), 0.03);
}

TEST_F(StockSky, TheSunIsWhereItsLightComesFromAndSetsRedInThickAir) {
    const std::string high = R"(lights.sun={"direction": [0, -1, -1]})";
    for (const int disc : {1, 2}) {
        const Picture picture =
            sky("Procedural", fmt::format(R"("_SunDisk": {}, "_SunSize": 0.15)", disc), {-45, 0, 0}, {high});
        EXPECT_THAT(picture.at(0, 0), shows(1.0f)) << disc;
        EXPECT_LT(picture.at(3, 0).r, 0.6) << disc;
    }
    EXPECT_LT(sky("Procedural", R"("_SunDisk": 0)", {-45, 0, 0}, {high}).at(0, 0).r, 0.6);
    const Color dusk =
        sky("Procedural", R"("_AtmosphereThickness": 2)", {0, 0, 0}, {R"(lights.sun={"direction": [0, 0, -1]})"})
            .at(2, 0.1f);
    EXPECT_GT(dusk.r, 2 * dusk.b);
}

}  // namespace
}  // namespace wavereel::test
