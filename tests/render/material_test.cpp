#include <numbers>

#include "render/drawing_fixture.hpp"

namespace wavereel::test {
namespace {

ON_EVERY_PATH(Materials);

/// One object that fills the view from above, so that uv is (x, z) / 8 + 0.5.
std::string floorOf(const std::string& material, int segments = 1) {
    return R"("materials": {"m": )" + material + R"(}, "objects": {"o": {"material": "m",
        "mesh": {"shape": "plane", "size": [8, 8], "segments": )" +
           std::to_string(segments) + "}}}";
}

const std::string heightAsGrey =
    R"({"type": "unlit", "height_ramp": {"from": -1, "to": 1, "colors": ["#000000", "#ffffff"]}})";

glm::vec4 gradientTexel(float u, float v) {
    return {u, v, 0, 1};
}

TEST_P(Materials, WavesLiftVerticesByTheirFormulas) {
    const auto heights = [&](const std::string& wave, double time) {
        return draw(floorOf(heightAsGrey, 128), {"materials.m.waves=[" + wave + "]"}, time);
    };
    // A hundred hours on, the phase is as exact as at the start.
    for (const double t : {0.7, 360000.7}) {
        EXPECT_TRUE(shows(heights(R"({"amplitude": 0.5, "frequency": 2, "speed": 3, "phase": 1})", t),
                          [&](float, float z) { return grey(0.5 + 0.25 * std::sin(2 * z + 3 * t + 1)); }));
    }
    EXPECT_TRUE(
        shows(heights(R"({"type": "radial", "amplitude": 0.5, "frequency": 2, "speed": 1, "center": [1, 0, 0]})", 1),
              [](float x, float z) { return grey(0.5 + 0.25 * std::sin(1 - 2 * std::hypot(x - 1, z))); }));
    EXPECT_TRUE(shows(heights(R"({"type": "gerstner", "amplitude": 0.5, "frequency": 1, "direction": [1, 0, 0]})", 0),
                      [](float x, float) -> std::optional<glm::vec3> {
                          double rest = x;
                          for (int step = 0; step < 30; ++step) rest = x - 0.5 * std::cos(rest);
                          return std::abs(rest) < 3.9 ? std::optional(grey(0.5 + 0.25 * std::sin(rest))) : std::nullopt;
                      }));
}

TEST_P(Materials, NormalsFollowWaves) {
    const std::string sun =
        R"(, "ambient": {"intensity": 0}, "lights": {"sun": {"direction": [0, -1, 0], "shadows": "none"}})";
    EXPECT_TRUE(shows(draw(floorOf(R"({"waves": [{"amplitude": 0.5, "frequency": 2}]})", 128) + sun),
                      [](float, float z) { return grey(1 / std::hypot(1, std::cos(2 * z))); }));
    // The vertex at a ripple's very centre has no direction to lean in.
    const Image ripple = draw(floorOf(R"({"waves": [{"type": "radial", "amplitude": 0.1, "frequency": 1}]})", 8) + sun);
    EXPECT_TRUE(showsOnly(ripple, grey(1), 3));
}

TEST_P(Materials, NormalsSurviveUnevenAndMirroredScales) {
    const std::string keys =
        R"("ambient": {"intensity": 0}, "lights": {"sun": {"direction": [0, -1, 0], "shadows": "none"}},
        "objects": {"o": {"mesh": {"shape": "sphere", "size": 2, "segments": [128, 64]}, "scale": [-3, 1, 3]}})";
    EXPECT_TRUE(shows(draw(keys), [](float x, float z) -> std::optional<glm::vec3> {
        const float radius = std::hypot(x, z) / 3;
        const float height = std::sqrt(1 - radius * radius);
        return radius < 0.9f ? std::optional(grey(height / std::hypot(height, radius / 3))) : std::nullopt;
    }));
}

TEST_P(Materials, CullModesAndBackFacesAreLitFromTheirOwnSide) {
    const std::string keys =
        floorOf("{}") + R"(, "lights": {"sun": {"direction": [0, -1, 0], "intensity": 0.5, "shadows": "none"}})";
    const std::string flipped = "objects.o.rotation=[180,0,0]";
    EXPECT_TRUE(showsOnly(draw(keys), grey(0.75)));
    EXPECT_TRUE(showsOnly(draw(keys, {flipped}), grey(0)));
    EXPECT_TRUE(showsOnly(draw(keys, {"materials.m.cull=front"}), grey(0)));
    EXPECT_TRUE(showsOnly(draw(keys, {"materials.m.cull=none"}), grey(0.75)));
    EXPECT_TRUE(showsOnly(draw(keys, {"materials.m.cull=none", flipped}), grey(0.75)));
    EXPECT_TRUE(showsOnly(draw(keys, {"materials.m.cull=none", "objects.o.scale=[-1,1,1]"}), grey(0.75)));
}

TEST_P(Materials, LayersTileScrollWrapAndCombine) {
    writeTexture("uv.png", {64, 64}, gradientTexel);
    writeTexture("veil.png", {1, 1}, [](float, float) { return glm::vec4(0, 0, 1, 0.4); });
    const std::string keys = floorOf(R"({"type": "unlit", "textures": [
        {"file": "uv.png", "tiling": [2, 1], "offset": [0, -0.25], "scroll": [0.1, 0], "wrap": "mirror"},
        {"file": "veil.png", "combine": "over"}]})");
    const auto base = [](float x, float z) {
        const auto mirrored = [](float value) { return 1 - std::abs(1 - std::fmod(value + 2, 2.0f)); };
        return glm::vec3(mirrored(x / 4 + 1 + 0.3f), mirrored(z / 8 + 0.25f), 0);
    };
    EXPECT_TRUE(shows(draw(keys, {}, 3), [&](float x, float z) { return glm::mix(base(x, z), {0, 0, 1}, 0.4f); }, 3));
    EXPECT_TRUE(shows(
        draw(keys, {"materials.m.textures.1.combine=add"}, 3),
        [&](float x, float z) { return base(x, z) + glm::vec3(0, 0, 1); }, 3));
}

TEST_P(Materials, DistantTexturesAverageInTheWorkingSpace) {
    writeTexture("checks.png", {2, 2}, [](float u, float v) { return glm::vec4(grey((u < 0.5) != (v < 0.5)), 1); });
    const std::string keys =
        floorOf(R"({"type": "unlit", "textures": [{"file": "checks.png", "tiling": [301, 301]}]})");
    EXPECT_TRUE(showsOnly(draw(keys), grey(0.5)));
    EXPECT_TRUE(showsOnly(draw(keys, {"output.color_space=linear"}), grey(srgbFromLinear(0.5f))));
}

TEST_P(Materials, BlendModes) {
    const std::string keys =
        floorOf(R"({"type": "unlit", "color": [1, 0.5, 0, 0.4]})") + R"(, "background": [0.2, 0.4, 0.8])";
    const auto blended = [&](const std::string& mode) { return draw(keys, {"materials.m.blend=" + mode}); };
    EXPECT_TRUE(showsOnly(blended("opaque"), {1, 0.5, 0}));
    EXPECT_TRUE(showsOnly(blended("cutout"), {0.2, 0.4, 0.8}));
    EXPECT_TRUE(showsOnly(blended("alpha"), {0.52, 0.44, 0.48}));
    EXPECT_TRUE(showsOnly(blended("additive"), {0.6, 0.6, 0.8}));
    EXPECT_TRUE(showsOnly(blended("multiply"), {0.2, 0.32, 0.48}));
    // A fragment is clamped before it is blended.
    EXPECT_TRUE(showsOnly(draw(keys, {"materials.m.blend=alpha", "materials.m.intensity=9"}), {0.52, 0.64, 0.48}));
}

TEST_P(Materials, BlendedObjectsDrawFarToNearUnlessQueued) {
    const std::string keys = R"("materials": {
            "red": {"type": "unlit", "blend": "alpha", "color": [1, 0, 0, 0.5]},
            "blue": {"type": "unlit", "blend": "alpha", "color": [0, 0, 1, 0.5]},
            "green": {"type": "unlit", "color": [0, 1, 0]}},
        "objects": {"red": {"mesh": "plane", "material": "red", "position": [0, 1, 0]},
                    "blue": {"mesh": "plane", "material": "blue"},
                    "green": {"mesh": "plane", "material": "green", "position": [0, 99, 0]}})";
    EXPECT_TRUE(showsOnly(draw(keys), {0.5, 0, 0.25}, 1.5));
    EXPECT_TRUE(showsOnly(draw(keys, {"objects.blue.position=[0,2,0]"}), {0.25, 0, 0.5}, 1.5));
    EXPECT_TRUE(showsOnly(draw(keys, {"materials.blue.queue=3001"}), {0.25, 0, 0.5}, 1.5));
    // A solid object queued between them covers the first, and its depth hides the second.
    EXPECT_TRUE(showsOnly(
        draw(keys, {"materials.blue.queue=3002", "materials.green.queue=3001", "objects.green.position=[0,0.5,0]"}),
        {0, 1, 0}));
}

TEST_P(Materials, InvisibleTexelsLeaveNoDarkFringe) {
    writeTexture("half.png", {2, 1}, [](float u, float) { return glm::vec4(u < 0.5 ? 1 : 0); });
    const std::string keys =
        floorOf(R"({"type": "unlit", "blend": "alpha", "textures": ["half.png"]})") + R"(, "background": "#ffffff")";
    EXPECT_TRUE(showsOnly(draw(keys, {"output.color_space=linear"}), grey(1)));
}

TEST_P(Materials, VertexColorsAreSrgb) {
    SceneState state = stateOf(floorOf(R"({"type": "unlit"})"), {"output.color_space=linear"});
    auto mesh = std::make_shared<Mesh>(*state.objects[0].mesh);
    mesh->colors.assign(mesh->positions.size(), {0.5, 0.25, 1, 1});
    state.objects[0].mesh = mesh;
    EXPECT_TRUE(showsOnly(draw(state), {0.5, 0.25, 1}));
}

TEST_P(Materials, SplatWeighsLayersAndALightmapReplacesTheAmbientLight) {
    writeTexture("control.png", {64, 1}, [](float u, float) { return glm::vec4(u, 0, 0, 1 - u); });
    writeTexture("red.png", {1, 1}, [](float, float) { return glm::vec4(1, 0, 0, 1); });
    writeTexture("green.png", {1, 1}, [](float, float) { return glm::vec4(0, 1, 0, 1); });
    writeTexture("baked.png", {1, 64}, [](float, float v) { return glm::vec4(grey(v / 2), 1); });
    const std::string keys = floorOf(R"({"lightmap": {"file": "baked.png", "wrap": "clamp"},
        "splat": {"control": "control.png", "layers": ["red.png", "red.png", "red.png", "green.png"]}})") +
                             R"(, "lights": {"sun": {"direction": [0, -1, 0], "intensity": 0.5}})";
    EXPECT_TRUE(shows(
        draw(keys), [](float x, float z) { return glm::vec3(0.5f + x / 8, 0.5f - x / 8, 0) * (0.75f + z / 16); }, 3));
}

TEST_P(Materials, FogKeepsWhatItsFormulaSays) {
    const std::string keys = floorOf(R"({"type": "unlit", "color": "#ff0000"})") + R"(, "fog": {"color": "#0000ff"})";
    const auto keeps = [](double share) { return glm::vec3(share, 0, 1 - share); };
    EXPECT_TRUE(showsOnly(draw(keys, {"fog.mode=linear", "fog.start=5", "fog.end=25"}), keeps(0.75)));
    EXPECT_TRUE(showsOnly(draw(keys, {"fog.mode=exp", "fog.density=0.05"}), keeps(std::exp(-0.5))));
    EXPECT_TRUE(showsOnly(draw(keys, {"fog.mode=exp2", "fog.density=0.05"}), keeps(std::exp(-0.25))));
    EXPECT_TRUE(showsOnly(draw(keys, {"fog.mode=exp", "fog.density=0.05", "materials.m.blend=additive"}),
                          {std::exp(-0.5), 0, 0}));
}

TEST_P(Materials, PbrReflectsByTheGgxFormula) {
    const std::string keys =
        floorOf(R"({"type": "pbr", "color": [0.5, 0.5, 0.5], "roughness": 0.8, "metallic": 0})") +
        R"(, "ambient": {"intensity": 0}, "lights": {"sun": {"direction": [0, -1, 0], "shadows": "none"}})";
    // Head on, pi x the specular term is F0 / (4 roughness^4).
    const double specular = 1 / (4 * std::pow(0.8, 4));
    EXPECT_TRUE(showsOnly(draw(keys), grey(0.96 * 0.5 + 0.04 * specular)));
    EXPECT_TRUE(showsOnly(draw(keys, {"materials.m.metallic=1", "materials.m.emission=[0.5,0,0]"}),
                          grey(0.5 * specular) + glm::vec3(0.5, 0, 0)));
}

TEST_P(Materials, ANormalMapsGreenLeansAlongV) {
    writeTexture("lean.png", {1, 1}, [](float, float) { return glm::vec4(0.5, 0.8, 0.9, 1); });
    const std::string keys =
        floorOf(R"({"type": "pbr", "roughness": 1, "normal_map": "lean.png"})") +
        R"(, "ambient": {"intensity": 0}, "lights": {"sun": {"direction": [0, -4, -3], "shadows": "none"}})";
    EXPECT_TRUE(showsOnly(draw(keys), grey(0.97), 3));  // Its normal is (0, 0.8, 0.6), straight at the sun.
    EXPECT_TRUE(showsOnly(draw(keys, {"lights.sun.direction=[0,-3,4]"}), grey(0), 2));

    // On a second set whose v runs the other way, so does the lean.
    SceneState state = stateOf(keys, {"lights.sun.direction=[0,-4,3]"});
    Mesh mesh = *state.objects.at(0).mesh;
    for (const glm::vec2& uv : mesh.uvs) mesh.uvs2.push_back(1.0f - uv);
    state.objects[0].mesh = std::make_shared<const Mesh>(std::move(mesh));
    state.materials.at(state.objects[0].material).pbr.normalMap.uvSet = 1;
    EXPECT_TRUE(showsOnly(draw(state), grey(0.97), 3));
}

TEST_P(Materials, ATinySunPastTheLargestHalfFloatGivesAllItsLight) {
    constexpr double pi = std::numbers::pi;
    constexpr Size size{256, 128};
    writeTexture("sky.png", size, [](float, float) { return glm::vec4(0, 0, 0, 1); });
    const auto lit = [&](const std::string& material) {
        SceneState state = stateOf(floorOf(material) + R"(, "ambient": {"type": "sky"},
            "background": {"image": "sky.png", "intensity": 5e-5})",
                                   {"output.color_space=linear"});
        auto sky = std::make_shared<Texture>(*state.background.environment);
        sky->radiance.resize(size.area());
        // Two texels, which meet 30 rows from the zenith.
        sky->radiance[29 * size.width] = sky->radiance[30 * size.width] = glm::vec3(5e7);
        state.background.environment = sky;
        return draw(state);
    };
    const double fromZenith = pi * 30 / size.height;
    const double light = 5e7 * 5e-5 * 2 * std::pow(pi / size.height, 2) * std::sin(fromZenith);
    const double cosine = std::cos(fromZenith);
    // The blurred panorama's top row lies 3 degrees from the zenith.
    EXPECT_TRUE(showsOnly(lit(R"({"type": "pbr", "roughness": 1, "metallic": 0})"),
                          grey(srgbFromLinear(static_cast<float>(light * cosine / pi))), 4));
    // The cosine lobe, as harmonics up to order 2 have it.
    const double lobe = 0.25 + 0.5 * cosine + 5.0 / 32 * (3 * cosine * cosine - 1);
    EXPECT_TRUE(showsOnly(lit("{}"), grey(srgbFromLinear(static_cast<float>(light * lobe / pi))), 2));
}

TEST_P(Materials, AnEnvironmentIsSeenMirroredAndGathered) {
    // Red around +Z, green around +X, blue elsewhere.
    writeTexture("sky.png", {256, 128}, [](float u, float) {
        const bool ahead = std::abs(u - 0.5) < 0.125;
        const bool right = std::abs(u - 0.75) < 0.125;
        return glm::vec4(ahead, right, !ahead && !right, 1);
    });
    const std::string keys = R"("background": {"image": "sky.png"},
        "materials": {"m": {"type": "pbr", "metallic": 1, "roughness": 0}},
        "objects": {"o": {"mesh": {"shape": "sphere", "size": 4}, "material": "m"}})";
    const Image picture = draw(keys, {fromFront});
    EXPECT_EQ(pixelAt(picture, 0, 3), glm::ivec4(255, 0, 0, 255));
    EXPECT_GT(pixelAt(picture, 0, 0).b, 240);
    EXPECT_GT(pixelAt(picture, std::numbers::sqrt2_v<float>, 0).g, 240);
    EXPECT_EQ(pixelAt(draw(keys, {fromFront, "background.rotation=-90"}), 0, 3), glm::ivec4(0, 255, 0, 255));
    // Facing -Z, the cosine lobe takes in (1 - sin 45) / 2 of the quarter around +X.
    const glm::ivec4 matt = pixelAt(draw(keys, {fromFront, "materials.m.metallic=0", "materials.m.roughness=1"}), 0, 0);
    EXPECT_NEAR(matt.g, 255 * 0.146, 4);
    EXPECT_NEAR(matt.g + matt.b, 255, 2);
}

TEST_P(Materials, AGradientSkyRunsFromBottomToTop) {
    const std::string keys = R"("background": {"top": "#0000ff", "horizon": "#ff0000", "bottom": "#00ff00"})";
    EXPECT_GT(pixelAt(draw(keys), 0, 0).g, 250);
    EXPECT_GT(pixelAt(draw(keys, {fromFront}), 0, 0).r, 250);
    EXPECT_GT(pixelAt(draw(keys, {"camera.rotation=[-90,0,0]"}), 0, 0).b, 250);
}

}  // namespace
}  // namespace wavereel::test
