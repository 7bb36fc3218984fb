#include <numbers>
#include <set>

#include <fmt/format.h>

#include "render/drawing_fixture.hpp"
#include "render/plan/camera.hpp"

namespace wavereel::test {
namespace {

ON_EVERY_PATH(Shadows);

/// A white floor that is half as bright in shadow, under a sun that throws shadows as far to the right as things are
/// high.
const std::string slantingSun = R"("lights": {"sun": {"direction": [1, -1, 0], "shadows": {"resolution": 1024}}},
    "materials": {"floor": {"type": "unlit", "shadow_scale": 0.5}, "thing": {"type": "unlit", "color": "#ff0000"}},
    "objects": {"floor": {"mesh": "plane", "material": "floor"},
                "thing": {"mesh": {"shape": "plane", "size": [2, 6], "segments": [1, 128]}, "material": "thing", "position": [-2, 4, 0]}})";

/// What the floor right of the middle shows, given the distance inside the shadow.
Expectation shadowWhere(const std::function<float(float, float)>& inside) {
    return [=](float x, float z) { return x > 0 ? either(inside(x, z), 1.5, grey(0.5), grey(1)) : std::nullopt; };
}

const Expectation plainShadow = shadowWhere([](float x, float z) { return insideBox(x - 2, z, 1, 3); });
const Expectation noShadow = shadowWhere([](float, float) { return -1.0f; });

TEST_P(Shadows, OweNothingToAnEarlierFramesMap) {
    draw(slantingSun, {"objects.thing.scale=4"});
    EXPECT_TRUE(shows(draw(slantingSun), plainShadow));
    EXPECT_TRUE(shows(draw(slantingSun, {"objects.thing.cast_shadows=false"}), noShadow));
}

TEST_P(Shadows, OfTheLargestFlatSurfaceFallOnWhatIsUnderIt) {
    EXPECT_TRUE(shows(draw(slantingSun, {"objects.thing.scale=[1, 1, 30]", "objects.floor.scale=0.8"}),
                      shadowWhere([](float x, float z) { return insideBox(x - 2, z, 1, 9); })));
}

TEST_P(Shadows, NoAcneAndNoGapAtAnyScaleAngleOrResolution) {
    struct Case {
        double scale;
        double elevation;
        int resolution;
        const char* mode;
    };
    for (const auto& [scale, elevation, resolution, mode] :
         {Case{0.01, 5, 512, "soft"}, Case{0.01, 45, 512, "hard"}, Case{1, 5, 4096, "hard"}, Case{1, 45, 512, "soft"},
          Case{1, 90, 512, "hard"}, Case{100, 5, 512, "hard"}, Case{100, 45, 4096, "soft"},
          Case{100, 90, 512, "soft"}}) {
        const Image picture = draw(
            fmt::format(R"("materials": {{"m": {{"type": "unlit", "shadow_scale": 0}}}},
                "lights": {{"sun": {{"rotation": [{1}, 90, 0], "shadows": {{"mode": "{3}", "resolution": {2}}}}}}},
                "objects": {{"floor": {{"mesh": "plane", "material": "m", "scale": {0}}},
                            "box": {{"mesh": "cube", "material": "m", "scale": {0}, "position": [0, "{0}/2", 0]}}}})",
                        scale, elevation, resolution, mode),
            {fmt::format(
                R"(camera={{"position": [0, {}, 0], "rotation": [90, 0, 0], "ortho_size": {}, "near": {}, "far": {}}})",
                10 * scale, 4 * scale, 0.1 * scale, 40 * scale)});
        const auto length = static_cast<float>(1 / std::tan(elevation * std::numbers::pi / 180));
        EXPECT_TRUE(shows(picture,
                          [&](float x, float z) -> std::optional<glm::vec3> {
                              if (insideBox(x, z, 0.5, 0.5) > 0)
                                  return x < 0.4f ? std::optional(grey(1)) : std::nullopt;
                              if (length > 0.5f && x > 0.5f && x < 0.7f && std::abs(z) < 0.4f)
                                  return grey(0);  // From the first pixel on.
                              return either(insideBox(x - length / 2, z, 0.5f + length / 2, 0.5), 2, grey(0), grey(1));
                          }))
            << "scale " << scale << ", " << elevation << " degrees, " << resolution << ' ' << mode;
    }
}

TEST_P(Shadows, ACurvedSurfaceDoesNotShadowItsOwnLitSide) {
    const std::string keys = R"("lights": {"sun": {"direction": [1, -0.6, 0.3], "intensity": 0.75}},
        "objects": {"ball": {"mesh": {"shape": "sphere", "size": 7, "segments": [96, 48]}}})";
    EXPECT_LE(largestDifference(draw(keys), draw(keys, {"lights.sun.shadows=none"})), 4);
}

TEST_P(Shadows, ACoarseRoundMeshIsLitWhereverItsNormalsFaceTheLight) {
    const glm::vec3 lamp(12, 5, -2);
    const std::string keys = R"("materials": {"m": {"type": "unlit", "shadow_scale": 0}}, "background": "#ffffff",
        "lights": {"l": {"type": "point", "position": [12, 5, -2], "look_at": [0, 0, 0], "range": 100}},
        "objects": {"ball": {"mesh": {"shape": "sphere", "size": 7, "segments": [12, 6]}, "material": "m"}})";
    for (const std::string type : {"directional", "spot", "point"}) {
        const SceneState state = stateOf(keys, {fromFront, "lights.l.type=" + type, "lights.l.angle=60"});
        const Image normals = draw(state, {.mode = ViewMode::Normals});
        const auto expected = [&](float x, float y) -> std::optional<glm::vec3> {
            if (std::hypot(x, y) > 3.2f) return std::nullopt;
            const glm::vec3 normal = glm::vec3(pixelAt(normals, x, y)) / 127.5f - 1.0f;
            const float facing = glm::dot(normal, glm::normalize(type == "directional" ? lamp : lamp - 3.4f * normal));
            if (facing > 0.06f) return grey(1);
            return facing < -0.04f ? std::optional(grey(0)) : std::nullopt;
        };
        EXPECT_TRUE(shows(draw(state), expected)) << type;
    }
}

TEST_P(Shadows, NoLightLeaksThroughAThinWallAndNoneIsLostBeforeIt) {
    // The view holds only the walls and the floor at their feet, which runs on under them.
    const std::string keys = R"("materials": {"m": {"type": "unlit", "shadow_scale": 0.5},
                                               "wall": {"type": "unlit", "shadow_scale": 1, "cull": "none"}},
        "lights": {"l": {"type": "point", "position": [7, 9, 8], "look_at": [0, 0, 0], "range": 200}},
        "objects": {"floor": {"mesh": "plane", "material": "m"},
                    "back": {"mesh": {"shape": "quad", "size": 10}, "material": "wall", "position": [0, 0, 0.5]},
                    "side": {"mesh": "cube", "scale": [0.002, 10, 10], "material": "wall", "position": [0.5, 0, 0]}})";
    const std::string camera = R"(camera={"position": [-1.5, 2, -3], "look_at": [0.3, 0, 0.3], "fov": 35})";
    for (const std::string type : {"directional", "spot", "point"}) {
        const std::vector<std::string> sets{camera, "lights.l.type=" + type, "lights.l.angle=60"};
        std::vector<std::string> behind = sets;
        behind.emplace_back("materials.wall.color=[0.5,0.5,0.5]");
        // Where both walls meet the floor, the map shows no one plane.
        const auto dark = [](float x, float y) {
            return std::hypot(x - 0.2f, y - 0.3f) > 0.15f ? std::optional(grey(0.5)) : std::nullopt;
        };
        EXPECT_TRUE(shows(draw(stateOf(keys, behind), {}, 4), dark)) << type;
        std::vector<std::string> before = sets;
        before.emplace_back("lights.l.position=[-4,9,-4.5]");
        // The soft filter's outer texels reach into a wall. One sample in shadow would take 32 steps.
        EXPECT_TRUE(showsOnly(draw(stateOf(keys, before), {}, 4), grey(1), 10)) << type;
    }
}

TEST_P(Shadows, AClosedRoomOfThinWallsStaysDarkWhereTheyMeet) {
    const std::string keys = R"("ambient": {"intensity": 0}, "materials": {"m": {"cull": "none"}},
        "lights": {"sun": {"shadows": "soft"}},
        "objects": {"room": {"mesh": "cube", "scale": [6, 3, 6], "position": [0, 1.5, 0], "material": "m"}})";
    const std::string camera = R"(camera={"position": [-2, 1.3, -2.4], "look_at": [3, 1.5, 3], "fov": 75})";
    // Where two walls meet the floor, the map shows no one plane.
    const auto dark = [](float x, float y) {
        return std::hypot(x + 0.1f, y + 1.1f) > 0.2f ? std::optional(grey(0)) : std::nullopt;
    };
    // The second sun grazes a wall from inside, and the third one from outside.
    for (const std::string direction : {"[-0.6,-0.7,-0.45]", "[-0.3,-0.9,0.35]", "[-0.9,-0.25,-0.15]"})
        EXPECT_TRUE(shows(draw(stateOf(keys, {camera, "lights.sun.direction=" + direction}), {}, 4), dark))
            << direction;
}

TEST_P(Shadows, APillarIsNotTakenForAWallThatHidesTheLitFloorBesideIt) {
    const std::string keys = R"("materials": {"m": {"type": "unlit", "shadow_scale": 0}}, "background": "#ffffff",
        "lights": {"sun": {"direction": [-1, -0.7, -0.2]}},
        "objects": {"floor": {"mesh": "plane", "material": "m"},
                    "pillar": {"mesh": "cylinder", "scale": 2, "material": "m", "receive_shadows": false}})";
    const Image picture =
        draw(stateOf(keys, {R"(camera={"position": [0, 3, -10], "look_at": [0, 0, 0], "ortho_size": 4})"}), {}, 4);
    EXPECT_TRUE(shows(picture, [](float x, float) { return x > 1 ? std::optional(grey(1)) : std::nullopt; }));
}

TEST_P(Shadows, BallsInAFloorLeaveNoDarkDotsWhereTheirOutlinesMeetIt) {
    // Their shadows fall to the left, and the floor to their right is in the open.
    const std::string keys = R"("materials": {"m": {"type": "unlit", "shadow_scale": 0}}, "background": "#ffffff",
        "lights": {"sun": {"direction": [-1, -1, 0.3]}},
        "objects": {"floor": {"mesh": "plane", "material": "m", "scale": 4},
                    "balls": {"mesh": {"shape": "sphere", "segments": [9, 6]}, "count": 12, "material": "m",
                              "position": ["0.013*i", 0, "1.5*i - 8"], "rotation": [0, "47*i", 0], "receive_shadows": false}})";
    const Image picture =
        draw(stateOf(keys, {R"(camera={"position": [0, 5, -10], "look_at": [0, 0, 0], "ortho_size": 4})"}), {}, 4);
    EXPECT_TRUE(shows(picture, [](float x, float) { return x > 0.4f ? std::optional(grey(1)) : std::nullopt; }));
}

TEST_P(Shadows, AThinBoardIsNotTakenForAWallOnItsOwnDarkFace) {
    const std::string keys = R"("materials": {"m": {"type": "unlit", "shadow_scale": 0}},
        "lights": {"sun": {"direction": [-1, -0.5, -0.4], "shadows": {"resolution": 256}}},
        "objects": {"board": {"mesh": "cube", "scale": [10, 10, 1], "material": "m"}})";
    for (const double thickness : {0.08, 0.09}) {
        const std::string scale = "objects.board.scale.2=" + std::to_string(thickness);
        const Image picture = draw(stateOf(keys, {fromFront, scale}), {}, 4);
        EXPECT_TRUE(showsOnly(picture, grey(1), 10)) << thickness;
    }
}

TEST_P(Shadows, FollowWaves) {
    const std::string wave =
        R"(materials.thing.waves=[{"amplitude": 0.5, "frequency": 1.5, "speed": 2, "axis": [1, 0, 0]}])";
    EXPECT_TRUE(shows(draw(slantingSun, {wave}, 0.37), shadowWhere([](float x, float z) {
                          return insideBox(x - 2 - 0.5f * std::sin(1.5f * z + 0.74f), z, 1, 3);
                      })));
}

TEST_P(Shadows, ComeFromOffScreenAndFromWhereOnlyAWaveReaches) {
    EXPECT_TRUE(shows(draw(slantingSun, {"objects.thing.position=[-48,50,0]"}), plainShadow));
    const Image swung =
        draw(slantingSun,
             {"objects.thing.position=[-2,4,-90]", "lights.sun.shadows=soft",
              R"(materials.thing.waves=[{"amplitude": 90, "frequency": 0, "phase": "pi/2", "axis": [0, 0, 1]}])"});
    EXPECT_TRUE(shows(swung, plainShadow));
    EXPECT_EQ(pixelAt(swung, -2, 0), glm::ivec4(255, 0, 0, 255));
}

TEST_P(Shadows, CutoutsCastTheirScrollingHoles) {
    writeTexture("bars.png", {1, 64}, [](float, float v) { return glm::vec4(1, 1, 1, v < 0.5); });
    SceneState state = stateOf(slantingSun.substr(0, slantingSun.find(R"("color")")) +
                                   R"("blend": "cutout", "textures": [{"file": "bars.png", "scroll": [0, 0.25]}], )" +
                                   slantingSun.substr(slantingSun.find(R"("color")")),
                               {}, -1);
    const Expectation middleHalf = shadowWhere([](float x, float z) { return insideBox(x - 2, z, 1, 1.5); });
    EXPECT_TRUE(shows(draw(state), middleHalf));
    for (MaterialState& material : state.materials) {
        if (material.blend == Blend::Cutout) material.blend = Blend::Alpha;
    }
    EXPECT_TRUE(shows(draw(state), middleHalf));
}

TEST_P(Shadows, ObeyTheSwitches) {
    EXPECT_TRUE(shows(draw(slantingSun, {"objects.thing.rotation=[180,0,0]"}), plainShadow));
    EXPECT_TRUE(shows(draw(slantingSun, {"objects.thing.cast_shadows=false"}), noShadow));
    EXPECT_TRUE(shows(draw(slantingSun, {"objects.floor.receive_shadows=false"}), noShadow));
    EXPECT_TRUE(shows(draw(slantingSun, {"materials.thing.blend=additive"}), noShadow));
    EXPECT_NEAR(pixelAt(draw(slantingSun, {R"(lights.sun.shadows={"strength": 0.5})"}), 2, 0).r, 191, 1);
}

TEST_P(Shadows, DoNotShimmerAsTheCameraPans) {
    for (const char* floorScale : {"1", "500"}) {
        const std::string keys = slantingSun;
        const auto panned = [&](int pixels) {
            return draw(keys, {"objects.thing.rotation=[0,17,0]", R"(lights.sun.shadows={"resolution": 256})",
                               std::string("objects.floor.scale=") + floorScale,
                               fmt::format("camera.position=[{},10,0]", pixels * viewPixel)});
        };
        const Image first = panned(0);
        for (const int pixels : {1, 7}) {
            EXPECT_TRUE(shows(
                panned(pixels),
                [&](float x, float z) -> std::optional<glm::vec3> {
                    if (x < 0.2f || x > 3.5f) return std::nullopt;
                    return glm::vec3(pixelAt(first, x + static_cast<float>(pixels) * viewPixel, z)) / 255.0f;
                },
                1.5))
                << pixels << " pixels, floor x" << floorScale;
        }
    }
}

TEST_P(Shadows, StayStillWhileAnotherCasterLeaves) {
    const std::string keys = slantingSun.substr(0, slantingSun.size() - 1) +
                             R"(, "rocket": {"mesh": "cube", "position": [-4.6, "0.5+30*t", "4.6+90*t"]}})";
    const std::vector<std::string> sets{"objects.thing.rotation=[0,17,0]", R"(lights.sun.shadows={"resolution": 256})"};
    EXPECT_LE(largestDifference(draw(keys, sets, 1), draw(keys, sets, 9)), 1);
}

TEST_P(Shadows, CascadesKeepNearShadowsSharpInADeepScene) {
    // The lens sees the floor as the standard view does, but the scene runs on for a kilometre.
    const std::vector<std::string> sets{R"(camera={"position": [0, 12, 0], "rotation": [90, 0, 0], "fov": 36.8699})",
                                        "lights.sun.shadows=soft", "objects.floor.scale=100",
                                        "objects.thing.position=[-18,20,0]"};
    EXPECT_TRUE(shows(draw(slantingSun, sets), plainShadow));

    const SceneState toTheHorizon =
        stateOf(slantingSun, {R"(camera={"position": [2, 2, -6], "fov": 60})", "objects.floor.scale=100"});
    const Image tints = draw(toTheHorizon, {.mode = ViewMode::Cascades});
    EXPECT_NE(pixelAt(tints, 3.9f, -3.9f), pixelAt(tints, 3.9f, -0.1f));
    // Floor and sky meet within a pixel of the middle; below that, no cascade and no seam may show on the open floor.
    EXPECT_TRUE(shows(draw(toTheHorizon), [](float x, float y) {
        return y < -0.1f && std::abs(x) > -0.6f * y + 0.3f ? std::optional(grey(1)) : std::nullopt;
    }));
    EXPECT_NEAR(pixelAt(draw(toTheHorizon), 0, -2.3f).r, 128, 1);
}

TEST_P(Shadows, StaySharpOverAWideFloorWhateverTheLens) {
    // Each lens sees the floor as the standard view does.
    for (const auto& [height, near] : {std::pair{12.0, 1e-5}, {12.0, 6.0}, {600.0, 0.1}, {600.0, 400.0}}) {
        const std::string camera =
            fmt::format(R"x(camera={{"position": [0, {0}, 0], "rotation": [90, 0, 0], "near": {1},
                                     "fov": "2 * degrees(atan(4 / {0}))"}})x",
                        height, near);
        EXPECT_TRUE(shows(draw(slantingSun, {camera, "lights.sun.shadows=soft", "objects.floor.scale=300",
                                             "objects.thing.position=[-18,20,0]"}),
                          plainShadow))
            << "from " << height << " with a near plane at " << near;
    }
}

TEST(Receivers, AFlatFloorFillsTheViewFromAnyHeight) {
    const Bounds floor{{-500, 0, -500}, {500, 0, 500}};
    for (int step = 0; step < 200; ++step) {
        const float height = 10 + 0.037f * static_cast<float>(step);
        LensState lens;
        lens.worldFromView = {{1, 0, 0, 0}, {0, 0, 1, 0}, {0, -1, 0, 0}, {0, height, 0, 1}};
        lens.fovDegrees = 90;
        Bounds seen;
        std::set<std::pair<bool, bool>> corners;
        for (const glm::vec3& point : ViewCamera(lens, 1).visiblePart(floor)) {
            seen.add(point);
            corners.emplace(point.x > 0, point.z > 0);
        }
        ASSERT_EQ(corners.size(), 4) << "from " << height;
        EXPECT_NEAR(seen.size().x, 2 * height, 1e-3);
    }
}

TEST_P(Shadows, LampsFadeWithDistanceAndCastAcrossCubeFaces) {
    const std::string keys =
        R"("lights": {"lamp": {"position": [-2, 4, 0], "rotation": [90, 0, 0], "range": 30, "type": "point"}},
        "objects": {"floor": {"mesh": "plane"}, "tile": {"mesh": {"shape": "plane", "size": [0.8, 0.8]}, "position": [0, 2, 0]}})";
    const auto expectation = [](float widestAngle) {
        return [=](float x, float z) -> std::optional<glm::vec3> {
            const float distance = std::hypot(x + 2, 4.0f, z);
            const float share = std::acos(4 / distance) / (widestAngle * std::numbers::pi_v<float> / 360);
            if (insideBox(x, z, 0.5, 0.5) > 0 || (share > 0.8f && share < 1)) return std::nullopt;
            const double lit = share < 1 ? 4 / distance / (1 + 25 * distance * distance / 900) : 0;
            return either(insideBox(x - 2, z, 0.8f, 0.8f), 2, grey(0.25), grey(0.25 + lit));
        };
    };
    EXPECT_TRUE(shows(draw(keys), expectation(360)));
    EXPECT_TRUE(shows(draw(keys, {"lights.lamp.type=spot", "lights.lamp.angle=115"}), expectation(115)));
    EXPECT_TRUE(shows(draw(keys, {"lights.lamp.type=spot", "lights.lamp.angle=170"}), expectation(170)));
    EXPECT_TRUE(showsOnly(draw(keys, {"lights.lamp.range=1.9"}), grey(0.25)));
}

TEST_P(Shadows, EightLightsCastAtOnce) {
    std::string lights;
    for (int index = 0; index < 8; ++index) {
        lights += fmt::format(
            R"({}"l{}": {{"rotation": [45, {}, 0], "intensity": 0.15, "shadows": {{"mode": "hard", "resolution": {}}}}})",
            index == 0 ? "" : ",", index, 45 * index, index % 3 == 0 ? 512 : 200);
    }
    const Image picture = draw(R"("ambient": {"intensity": 0}, "lights": {)" + lights + R"(},
        "objects": {"floor": {"mesh": "plane"}, "ball": {"mesh": "sphere", "position": [0, 3, 0]}})");
    const double each = 255 * 0.15 / std::numbers::sqrt2;
    EXPECT_NEAR(pixelAt(picture, 1.5, 0).r, 8 * each, 1);
    for (int index = 0; index < 8; ++index) {
        const float angle = std::numbers::pi_v<float> / 4 * static_cast<float>(index);
        EXPECT_NEAR(pixelAt(picture, 3 * std::sin(angle), 3 * std::cos(angle)).r, 7 * each, 1) << "light " << index;
    }
}

TEST_P(Shadows, APenumbraGrowsWithTheCastersDistance) {
    // A disc of light gives an edge the profile of a circle's segment.
    const auto penumbra = [](float radius) {
        return [=](float x, float z) -> std::optional<glm::vec3> {
            if (std::abs(x - 2) > 0.2f || z < 0) return std::nullopt;
            const double across = std::clamp((z - 3) / radius, -1.0f, 1.0f);
            return grey(1 - 0.5 * (std::acos(across) - across * std::sqrt(1 - across * across)) / std::numbers::pi);
        };
    };
    const float spread = std::numbers::sqrt2_v<float> * std::tan(4 * std::numbers::pi_v<float> / 180);
    EXPECT_TRUE(shows(draw(slantingSun, {"lights.sun.size=8"}), penumbra(4 * spread), 14));
    EXPECT_TRUE(shows(draw(slantingSun, {"lights.sun.size=8", "objects.thing.position=[0.5,1.5,0]"}),
                      penumbra(1.5f * spread), 14));
}

TEST_P(Shadows, APenumbraDoesNotDependOnHowFarItsCasterRunsOn) {
    std::vector<std::string> sets{"lights.sun.size=8", "lights.sun.shadows.resolution=256", "objects.floor.scale=50",
                                  "materials.thing.cull=front"};
    const Image narrow = draw(slantingSun, sets);
    sets.insert(sets.end(), {"objects.thing.mesh.size=[20,20]", "objects.thing.position=[7,4,0]"});
    EXPECT_TRUE(shows(
        draw(slantingSun, sets),
        [&](float x, float z) -> std::optional<glm::vec3> {
            if (x > 2 || std::abs(z) > 0.25f) return std::nullopt;
            return glm::vec3(pixelAt(narrow, x, z)) / 255.0f;
        },
        6));
}

TEST_P(Shadows, ACatcherShowsOnlyTheShadow) {
    const Image picture =
        draw(slantingSun + R"(, "background": [0, 0, 0, 0])", {R"(materials.floor={"type": "shadow_catcher"})"});
    EXPECT_EQ(pixelAt(picture, 0, 0), glm::ivec4(0));
    const double direct = 1 / std::numbers::sqrt2;
    EXPECT_NEAR(pixelAt(picture, 2, 0).a, 255 * direct / (0.25 + direct), 1);
    EXPECT_EQ(pixelAt(picture, 2, 0).r, 0);
}

}  // namespace
}  // namespace wavereel::test
