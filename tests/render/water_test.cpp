#include "render/drawing_fixture.hpp"

namespace wavereel::test {
namespace {

ON_EVERY_PATH(Water);

/// With an index of 1, a surface that is seen head on reflects only this, which the fit of Fresnel's term leaves.
constexpr float passes = 0.996f;

/// Water over a white bed, which lies 1 - x / 4 under it. Anything else goes in `more`.
std::string poolWith(const std::string& water, const std::string& more = "") {
    return R"("ambient": {"intensity": 0}, "materials": {"water": )" + water + R"(, "bed": {"type": "unlit"},
            "red": {"type": "unlit", "color": "#f00"}, "other": {}},
        "objects": {"water": {"mesh": {"shape": "plane", "size": 9, "segments": 64}, "material": "water"},
                    "bed": {"mesh": {"shape": "plane", "size": 12, "segments": 1}, "material": "bed",
                            "position": [0, -1, 0], "rotation": [0, 0, 14.03624]})" +
           more + "}";
}

/// Blends half of a colour over the picture, with more state or passes.
std::string veilShader(const std::string& color, const std::string& more = "") {
    return R"(Shader "Veil" { SubShader { Tags { "Queue" = "Transparent" } Blend SrcAlpha OneMinusSrcAlpha ZWrite Off )" +
           more + R"( Pass { CGPROGRAM
        #pragma vertex vert
        #pragma fragment frag
        float4 vert(float4 position : POSITION) : SV_POSITION { return UnityObjectToClipPos(position); }
        float4 frag() : SV_Target { return float4()" +
           color + R"(, 0.5); }
        ENDCG } } })";
}

std::string materialWith(const std::string& shader) {
    return R"({"shader": ")" + shader + R"("})";
}

float depthAt(float x) {
    return 1 - x / 4;
}

glm::vec4 redToTheRight(float u, float /*v*/) {
    return {u, 0, 0, 1};
}

TEST_P(Water, AbsorbsByBeersLaw) {
    const std::string keys =
        poolWith(R"({"transmission": 1, "ior": 1, "attenuation_color": [0.25, 0.5, 1], "attenuation_distance": 2})");
    const auto after = [](float metres) { return passes * glm::pow(glm::vec3(0.25, 0.5, 1), glm::vec3(metres / 2)); };
    EXPECT_TRUE(shows(draw(keys), [&](float x, float) { return after(depthAt(x)); }));
    EXPECT_TRUE(showsOnly(draw(keys, {"materials.water.thickness=0"}), after(0), 2));
    EXPECT_TRUE(showsOnly(draw(keys, {"materials.water.thickness=2", "objects.water.scale=2"}), after(4), 2));
}

TEST_P(Water, MurkIsLitAndHidesTheBed) {
    const Image picture = draw(poolWith(R"({"transmission": 1, "ior": 1, "deep_color": "#00f", "deep_distance": 1.5})"),
                               {"ambient.intensity=0.5"});
    EXPECT_TRUE(shows(picture, [](float x, float) {
        return glm::mix(glm::vec3(0, 0, 0.5), grey(passes), std::pow(0.05f, depthAt(x) / 1.5f));
    }));
}

TEST_P(Water, RefractsBySnellsLaw) {
    const std::string ramp = writeTexture("ramp.png", {256, 1}, redToTheRight);
    writeTexture("lean.png", {1, 1}, [](float, float) { return glm::vec4(191, 127.5, 255, 255) / 255.0f; });
    const std::string keys = poolWith(R"({"transmission": 1, "ior": 1.33, "normal_map": "lean.png"})");
    const std::vector<std::string> level{"materials.bed.textures=" + ramp, "objects.bed.rotation=[0,0,0]",
                                         "objects.bed.position=[0,-4,0]"};
    const glm::vec3 ray = glm::refract({0, -1, 0}, glm::normalize(glm::vec3(127.0f / 255, 1, 0)), 1 / 1.33f);
    const auto bedAfter = [&](float metres) {
        return [=](float x, float) -> std::optional<glm::vec3> {
            if (std::abs(x) > 3) return std::nullopt;
            return glm::vec3(0.975f * ((x + metres * ray.x) / 12 + 0.5f), 0, 0);
        };
    };
    EXPECT_TRUE(shows(draw(keys, level), bedAfter(4)));
    std::vector<std::string> glass = level;
    glass.emplace_back("materials.water.thickness=2");
    EXPECT_TRUE(shows(draw(keys, glass), bedAfter(2)));
}

TEST_P(Water, TakesNothingFromInFront) {
    const std::string keys =
        poolWith(R"({"transmission": 1, "color": "#0ff", "waves": [{"amplitude": 0.2, "frequency": 4,
        "direction": [1, 0, 0.5]}]})",
                 R"(, "leaf": {"mesh": "sphere", "scale": 2, "position": [-2, 2, 0], "material": "red"})");
    // The water passes no red, and the leaf has nothing else: where it bled, the water would be dark.
    for (const char* roughness : {"materials.water.roughness=0", "materials.water.roughness=0.5"}) {
        EXPECT_TRUE(shows(
            draw(stateOf(keys, {roughness}), {}, 4),
            [](float x, float y) -> std::optional<glm::vec3> {
                return x < 3 && std::hypot(x + 2, y) > 1 + 3 * viewPixel ? std::optional(glm::vec3(0, 0.95, 0.95))
                                                                         : std::nullopt;
            },
            10));
    }
}

TEST_P(Water, ShowsBlendedThingsAndGlassBehindIt) {
    const std::string keys =
        poolWith(R"({"transmission": 1, "ior": 1, "color": [0.5, 0.5, 0.5]})",
                 R"(, "veil": {"mesh": {"shape": "plane", "size": 1}, "count": 2, "material": "other",
                      "position": ["-2*i", "i - 0.5", 0]})");
    const Image veiled =
        draw(keys, {R"(materials.other={"type": "unlit", "blend": "alpha", "color": [0, 1, 0, 0.5]})"});
    EXPECT_NEAR(pixelAt(veiled, 0, 0).r, 64, 2);
    EXPECT_NEAR(pixelAt(veiled, 0, 0).g, 127, 2);
    EXPECT_NEAR(pixelAt(veiled, -2, 0).g, 191, 2);
    const Image glazed = draw(keys, {R"(materials.other={"transmission": 1, "ior": 1, "color": [0.5, 1, 1]})"});
    for (const float x : {0.0f, -2.0f}) {
        EXPECT_NEAR(pixelAt(glazed, x, 0).r, 64, 2);
        EXPECT_NEAR(pixelAt(glazed, x, 0).g, 127, 2);
    }
}

TEST_P(Water, ShowsBothPartsOfWhatCrossesIt) {
    // The veil is under the water where x < 0. The water ends at y = 2, and the veil goes on.
    const std::string keys = poolWith(
        R"({"transmission": 1, "ior": 1, "color": [0.5, 0.5, 0.5]})",
        R"(, "veil": {"mesh": {"shape": "cube", "size": [4, 0.01, 7]}, "rotation": [0, 0, 10], "material": "other"})");
    const auto check = [&](const std::string& water, const std::string& veil, glm::vec3 under, glm::vec3 over,
                           glm::vec3 dry) {
        SCOPED_TRACE(water + veil);
        const Image picture = draw(keys, {"objects.water.mesh=" + water, "materials.other=" + veil});
        const auto expected = [=](float x, float y) -> std::optional<glm::vec3> {
            if (std::abs(x) < 0.3f || std::abs(x) > 1.8f || std::abs(y) > 3.3f || std::abs(std::abs(y) - 2) < 0.2f)
                return std::nullopt;
            return std::abs(y) > 2 ? dry : x < 0 ? under : over;
        };
        EXPECT_TRUE(shows(picture, expected, 3));
    };
    const std::string sheet = R"({"shape": "plane", "size": [9, 4]})";
    const std::string shaded = materialWith(writeFile("Veil.shader", veilShader("0, 1, 0")));
    const std::string xRay = materialWith(writeFile("XRay.shader", veilShader("0, 1, 0", "ZTest Always")));
    for (const std::string& water : {sheet, std::string(R"({"shape": "cube", "size": [9, 0.02, 4]})")}) {
        check(water, R"({"type": "unlit", "blend": "alpha", "color": [0, 1, 0, 0.5]})", {0.25, 0.5, 0.25},
              {0.25, 0.75, 0.25}, {0.5, 1, 0.5});
        check(water, shaded, {0.25, 0.5, 0.25}, {0.25, 0.75, 0.25}, {0.5, 1, 0.5});
    }
    check(sheet, xRay, {0.25, 0.75, 0.25}, {0.25, 0.75, 0.25}, {0.5, 1, 0.5});
    check(sheet, R"({"type": "unlit", "blend": "multiply", "color": [0.5, 1, 1]})", {0.25, 0.5, 0.5}, {0.25, 0.5, 0.5},
          {0.5, 1, 1});
    check(sheet, R"({"transmission": 1, "ior": 1, "color": [0.5, 1, 1]})", {0.25, 0.5, 0.5}, {0.25, 0.5, 0.5},
          {0.5, 1, 1});
}

TEST_P(Water, ShowsGlassInsideGlassWhereverItsMiddleIs) {
    const std::string keys = poolWith(R"({"transmission": 1, "ior": 1, "color": [0.5, 0.5, 0.5]})",
                                      R"(, "ice": {"mesh": "cube", "scale": [2, 0.4, 2], "material": "other"})");
    for (const char* place : {"objects.ice.position=[0,1.5,0]", "objects.ice.position=[0,2.5,0]"}) {
        const Image picture = draw(
            keys,
            {place, R"(objects.water={"mesh": "cube", "scale": [6, 2, 6], "position": [0, 2, 0], "material": "water"})",
             R"(materials.other={"transmission": 1, "ior": 1, "color": [0.5, 1, 1]})"});
        EXPECT_NEAR(pixelAt(picture, 0, 0).r, 64, 2) << place;
        EXPECT_NEAR(pixelAt(picture, 0, 0).g, 127, 2) << place;
    }
}

TEST_P(Water, ShowsParticlesUnderItsSurface) {
    // One red square sinks to x = -2, and one of the same emitter flies at x = 2.
    const std::string keys = poolWith(R"({"transmission": 1, "ior": 1, "color": [0.5, 0.5, 0.5]})") +
                             R"(, "particles": {"drops": {"material": "other", "mesh": "quad", "facing": "camera",
        "size": 1, "speed": 0, "rate": 0, "lifetime": 9, "bursts": [[0, 1], [1, 1]], "shape": {"type": "sphere", "radius": 0},
        "position": ["4*t - 2", "t - 0.5", 0]}})";
    const Image picture =
        draw(stateOf(keys, {R"(materials.other={"type": "unlit", "blend": "alpha", "color": "#f00"})"}, 2));
    EXPECT_NEAR(pixelAt(picture, -2, 0).r, 127, 2);
    EXPECT_EQ(pixelAt(picture, -2, 0).g, 0);
    EXPECT_EQ(pixelAt(picture, 2, 0).r, 255);

    const std::string shaded = materialWith(writeFile("Veil.shader", veilShader("1, 0, 0")));
    const Image veiled = draw(stateOf(keys, {"materials.other=" + shaded}, 2));
    EXPECT_NEAR(pixelAt(veiled, -2, 0).r, 127, 2);
    EXPECT_NEAR(pixelAt(veiled, -2, 0).g, 64, 2);
    EXPECT_NEAR(pixelAt(veiled, 2, 0).r, 191, 2);
}

TEST_P(Water, LeavesNoGapInABlendedThingThatCrossesItsWaves) {
    const std::string keys =
        poolWith(R"({"transmission": 1, "waves": [{"amplitude": 0.1, "frequency": 2, "direction": [1, 0, 0]}]})",
                 R"(, "veil": {"mesh": {"shape": "plane", "size": [12, 4], "segments": 1},
        "rotation": [0, 0, 26.56505], "material": "red"})");
    for (const char* phase : {"materials.water.waves.0.phase=0.1", "materials.water.waves.0.phase=3.2"}) {
        const Image picture =
            draw(stateOf(keys, {"objects.bed.position=[0,-4,0]", "materials.red.blend=alpha", phase}), {}, 4);
        // In the pixel that the parts share, up to a quarter of the bed shows.
        const auto veil = [](float x, float y) {
            return std::abs(x) < 2 && std::abs(y) < 1.5f ? std::optional(glm::vec3(1, 0, 0)) : std::nullopt;
        };
        EXPECT_TRUE(shows(picture, veil, 80)) << phase;
    }
}

TEST_P(Water, ColoursBlendedThingsByTheirOwnDepth) {
    // The veil is under the water where x < 0, and the bed is 3 metres lower than usual.
    const std::string keys = poolWith(R"({"transmission": 1, "ior": 1, "attenuation_color": [0.25, 0.5, 1],
        "attenuation_distance": 2, "deep_color": "#0f0", "deep_distance": 6})",
                                      R"(, "veil": {"mesh": {"shape": "plane", "size": [12, 4], "segments": 1},
        "rotation": [0, 0, 26.56505], "material": "other"})");
    const auto seen = [](glm::vec3 color, float depth) {
        const glm::vec3 left = passes * color * glm::pow(glm::vec3(0.25, 0.5, 1), glm::vec3(depth / 2));
        return glm::mix(glm::vec3(0, 0.5, 0), left, std::pow(0.05f, depth / 6));
    };
    const auto check = [&](const std::string& blend, const std::vector<std::string>& more, float sunk) {
        std::vector<std::string> sets{"ambient.intensity=0.5", "objects.bed.position=[0,-4,0]",
                                      R"(materials.other={"type": "unlit", "color": [1, 0.2, 0.4, 0.6]})",
                                      "materials.other.blend=" + blend};
        sets.insert(sets.end(), more.begin(), more.end());
        const auto expected = [&](float x, float y) -> std::optional<glm::vec3> {
            const float depth = sunk - x / 2;
            if (std::abs(depth) < 0.1f || std::abs(std::abs(y) - 2) < 0.1f) return std::nullopt;
            const glm::vec3 bed = seen(grey(1), depthAt(x) + 3);
            if (std::abs(y) > 2) return bed;
            const glm::vec3 veil = seen({1, 0.2, 0.4}, std::max(depth, 0.0f));
            if (blend == "alpha") return glm::mix(bed, veil, 0.6f);
            return bed + 0.6f * (veil - seen(grey(0), std::max(depth, 0.0f)));
        };
        EXPECT_TRUE(shows(draw(keys, sets), expected, 3)) << blend << sunk;
    };
    check("alpha", {}, 0);
    check("alpha", {"objects.veil.position=[0,-2.8,0]"}, 2.8f);
    check("additive", {}, 0);
}

TEST_P(Water, ShowsThroughGlassThatStandsInItThoughItMirrors) {
    const std::string keys =
        poolWith(R"({"transmission": 1, "ior": 1, "color": [0.5, 0.5, 0.5], "reflection": "planar"})",
                 R"(, "ice": {"mesh": "cube", "material": "other"})");
    // The smaller of the two is drawn in parts.
    for (const char* size : {"objects.ice.scale=[2,4,2]", "objects.ice.scale=[7,4,7]"}) {
        const Image picture =
            draw(keys,
                 {size,
                  R"(objects.water={"mesh": "cube", "scale": [6, 1, 6], "position": [0, 0.5, 0], "material": "water"})",
                  R"(materials.other={"transmission": 1, "ior": 1, "color": [0.5, 1, 1]})"});
        EXPECT_NEAR(pixelAt(picture, 0, 0).r, 64, 2) << size;
        EXPECT_NEAR(pixelAt(picture, 0, 0).g, 127, 2) << size;
    }
}

TEST_P(Water, TakesItsThicknessFromAMapsGreen) {
    writeTexture("map.png", {1, 1}, [](float, float) { return glm::vec4(0.6f, 0.2f, 0, 1); });
    const std::string keys = poolWith(R"({"transmission": 1, "ior": 1, "thickness": 5,
        "attenuation_color": [0.25, 0.5, 1], "attenuation_distance": 1, "thickness_map": "map.png"})");
    EXPECT_TRUE(showsOnly(draw(keys), passes * glm::vec3(0.25, 0.5, 1), 2));
}

TEST_P(Water, CastsNoShadowOnItsBed) {
    const std::string keys =
        poolWith(R"({"transmission": 1, "ior": 1})") + R"(, "lights": {"sun": {"direction": [0, -1, 1]}})";
    EXPECT_TRUE(showsOnly(draw(keys, {"materials.bed.shadow_scale=0"}), grey(passes), 2));
}

TEST_P(Water, MirrorsEverythingBeyondTheCriticalAngle) {
    const std::string keys = R"("background": "#00f", "materials": {"red": {"type": "unlit", "color": "#f00"},
        "water": {"transmission": 1, "ior": 1.33, "reflection": "planar", "cull": "none"}},
        "objects": {"water": {"mesh": {"shape": "plane", "size": 60}, "material": "water"},
                    "bed": {"mesh": {"shape": "plane", "size": 200}, "material": "red", "position": [0, -30, 0]}})";
    const auto from = [&](const std::string& place) {
        return draw(keys, {R"(camera={"look_at": [0, 0, 0], "ortho_size": 4, "far": 200, "position": )" + place + "}"});
    };
    EXPECT_TRUE(showsOnly(from("[0, -10, -13]"), {1, 0, 0}, 2));
    EXPECT_TRUE(showsOnly(from("[0, -10, -2]"), {0.025, 0, 0.975}, 2));
}

TEST_P(Water, LetsATransparentBackgroundThrough) {
    const Image picture = draw(poolWith(R"({"transmission": 0.75, "ior": 1})") + R"(, "background": [0, 0, 0, 0])",
                               {"objects.bed.position=[6,-2,0]"});
    EXPECT_NEAR(pixelAt(picture, -3, 0).a, 64, 2);
    EXPECT_EQ(pixelAt(picture, 3, 0).a, 255);
}

TEST_P(Water, FoamsNearShoresAndPosts) {
    writeTexture("even.png", {1, 1}, [](float, float) { return glm::vec4(0.6f); });
    const std::string keys =
        poolWith(R"({"type": "unlit", "color": "#00f", "foam": {"width": 0.5, "texture": "even.png"}})",
                 R"(, "post": {"mesh": "cube", "scale": [1, 4, 1], "position": [-2, -1.99, 0], "material": "red"},
             "bird": {"mesh": "sphere", "position": [-2, 2, 3], "material": "red"})");
    // It reaches 0.3 metres, give or take the softness of its edge and the gaps between lookups.
    EXPECT_TRUE(shows(draw(keys), [](float x, float y) -> std::optional<glm::vec3> {
        const float toPost = glm::length(glm::max(glm::abs(glm::vec2(x + 2, y)) - 0.5f, 0.0f));
        if (toPost == 0 || std::hypot(x + 2, y - 3) < 0.55f) return std::nullopt;
        if (depthAt(x) < 0.24f || (toPost < 0.1f && std::abs(y) < 0.4f)) return grey(1);
        return std::min(depthAt(x), toPost) > 0.37f ? std::optional(glm::vec3(0, 0, 1)) : std::nullopt;
    }));
}

TEST_P(Water, FoamsAroundACutoutToo) {
    const std::string keys =
        poolWith(R"({"type": "unlit", "color": "#00f", "foam": 0.5})",
                 R"(, "post": {"mesh": "cube", "scale": [1, 4, 1], "position": [-2, -1.99, 0], "material": "red"})");
    EXPECT_EQ(draw(keys, {"materials.red.blend=cutout"}).rgba, draw(keys).rgba);
}

}  // namespace
}  // namespace wavereel::test
