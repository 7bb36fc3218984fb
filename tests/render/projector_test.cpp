#include <numbers>

#include "render/drawing_fixture.hpp"

namespace wavereel::test {
namespace {

ON_EVERY_PATH(Projectors);

/// A white floor, and a projector over it with more keys.
std::string projecting(const std::string& keys) {
    return R"("materials": {"m": {"type": "unlit"}}, "objects": {"floor": {"mesh": "plane", "material": "m"}},
        "projectors": {"p": {"position": [0, 4, 0], "rotation": [90, 0, 0], "near": 2, )" +
           keys + "}}";
}

TEST_P(Projectors, PaintACookieUprightAndNothingOutsideIt) {
    writeTexture("cookie.png", {64, 64}, [](float u, float v) { return glm::vec4(u, v, 0, 1); });
    const auto painted = [](float amount) {
        return [=](float x, float z) {
            return either(insideBox(x, z, 2, 2), 0.4f, glm::mix(grey(1), {0.5f + x / 4, 0.5f + z / 4, 0}, amount),
                          grey(1));
        };
    };
    EXPECT_TRUE(shows(draw(projecting(R"("cookie": "cookie.png", "ortho_size": 2)")), painted(0.75)));
    EXPECT_TRUE(shows(draw(projecting(R"("cookie": "cookie.png", "fov": 53.1301, "falloff": "none", "strength": 0.5)")),
                      painted(0.5)));

    writeTexture("falloff.png", {16, 1}, [](float u, float) { return glm::vec4(1, 1, 1, u); });
    EXPECT_TRUE(
        shows(draw(projecting(R"("cookie": "cookie.png", "ortho_size": 2, "falloff": "falloff.png")")), painted(0.25)));
}

TEST_P(Projectors, FilterTheirCookies) {
    writeTexture("two.png", {2, 1}, [](float u, float) { return glm::vec4(grey(u > 0.5f), 1); });
    EXPECT_TRUE(shows(draw(projecting(R"("cookie": "two.png", "ortho_size": 4, "falloff": "none")")),
                      [](float x, float) { return grey(0.5 + x / 4); }));

    writeTexture("fine.png", {1024, 1024},
                 [](float u, float) { return glm::vec4(grey(glm::fract(256 * u) > 0.5f), 1); });
    EXPECT_TRUE(
        showsOnly(draw(projecting(R"("cookie": "fine.png", "ortho_size": 4.1, "falloff": "none")")), grey(0.5), 2));
}

TEST_P(Projectors, PaintNothingBehindThemOrPastTheirReach) {
    EXPECT_TRUE(showsOnly(draw(projecting(R"("fov": 60, "occlusion": false)"), {"projectors.p.rotation=[-90,0,0]"}),
                          grey(1), 0));
    EXPECT_TRUE(showsOnly(draw(projecting(R"("fov": 60, "far": 3.9, "falloff": "none")")), grey(1), 0));
}

TEST_P(Projectors, AddLightOrDarkenBeforeFog) {
    const std::string blob = projecting(R"("ortho_size": 2, "falloff": "none")");
    EXPECT_EQ(pixelAt(draw(blob), 0, 0).r, 0);
    EXPECT_EQ(pixelAt(draw(blob), 1.9f, 1.9f).r, 255);
    const glm::ivec4 fogged =
        pixelAt(draw(blob, {R"(fog={"mode": "linear", "start": 0, "end": 50, "color": "#0000ff"})"}), 0, 0);
    EXPECT_EQ(fogged, glm::ivec4(0, 0, 51, 255));
    const Image lit =
        draw(blob, {"materials.m.color=[0.2,0.2,0.2]", "projectors.p.blend=additive", "projectors.p.color=[0.4,0,0]"});
    EXPECT_EQ(pixelAt(lit, 0, 0), glm::ivec4(153, 51, 51, 255));
}

TEST_P(Projectors, DarkenOnlyTheFirstSurfaceBeyondTheCaster) {
    const std::string keys = R"("materials": {"m": {"type": "unlit"}},
        "objects": {"roof": {"mesh": {"shape": "plane", "size": 2}, "material": "m", "position": [0, 6, 0]},
                    "player": {"mesh": {"shape": "cube", "size": 0.5}, "material": "m", "position": [0, 4, 0]},
                    "floor": {"mesh": {"shape": "plane", "size": 2}, "material": "m", "position": [0, 2, 0]},
                    "cellar": {"mesh": {"shape": "plane", "size": 2}, "material": "m"}},
        "projectors": {"p": {"parent": "player", "position": [0, 4, 0], "rotation": [90, 0, 0], "ortho_size": 1, "falloff": "none"}})";
    const auto darkLevels = [&](const std::string& change) {
        const Image picture =
            draw(keys, {R"(camera={"position": [0, 8.7735, -10], "rotation": [30, 0, 0], "ortho_size": 4})", change});
        std::vector<float> dark;
        for (const float level : {6.0f, 4.25f, 2.0f, 0.0f}) {
            if (pixelAt(picture, 0, (level - 3) * std::numbers::sqrt3_v<float> / 2).r < 255) dark.push_back(level);
        }
        return dark;
    };
    EXPECT_EQ(darkLevels("projectors.p.occlusion=true"), std::vector<float>({2}));
    EXPECT_EQ(darkLevels("projectors.p.occlusion=false"), std::vector<float>({6, 2, 0}));
    EXPECT_EQ(darkLevels("projectors.p.ignore=floor"), std::vector<float>({0}));
}

TEST_P(Projectors, LeaveNoSeamInACorner) {
    const std::string keys = R"("materials": {"m": {"type": "unlit"}},
        "objects": {"floor": {"mesh": "plane", "material": "m", "scale": 3},
                    "wall": {"mesh": {"shape": "quad", "size": 30}, "material": "m", "rotation": [0, 9, 0]}},
        "projectors": {"p": {"position": [0, 5, -5], "look_at": [0, 0, 0], "ortho_size": 8, "far": 20,
                             "falloff": "none", "cookie": "black.png", "resolution": 2048}})";
    writeTexture("black.png", {1, 1}, [](float, float) { return glm::vec4(0, 0, 0, 1); });
    const SceneState state =
        stateOf(keys, {R"(camera={"position": [0, 6, -8], "look_at": [0, 0, 0], "ortho_size": 4})"});
    EXPECT_TRUE(showsOnly(draw(state, {}, 4), grey(0)));
}

TEST_P(Projectors, FadeOnSteepFaces) {
    const std::string keys = R"("materials": {"m": {"type": "unlit"}},
        "objects": {"step": {"mesh": {"shape": "cube", "size": 8}, "material": "m", "position": [0, 0, 4]}},
        "projectors": {"p": {"position": [0, 5, 0], "rotation": [90, 0, 0], "ortho_size": 2, "falloff": "none", "occlusion": false}})";
    EXPECT_TRUE(showsOnly(draw(keys, {fromFront}), grey(1), 0));
    EXPECT_EQ(pixelAt(draw(keys), 0, 0.2f).r, 0);
}

TEST_P(Projectors, ASilhouetteFollowsWaves) {
    const std::string keys = R"("materials": {"m": {"type": "unlit"},
            "river": {"type": "unlit", "waves": [{"amplitude": 0.5, "frequency": 1.5, "speed": 2, "axis": [1, 0, 0]}]}},
        "objects": {"floor": {"mesh": "plane", "material": "m"},
                    "river": {"mesh": {"shape": "plane", "size": [2, 6], "segments": [1, 128]}, "material": "river", "position": [-2, 4, 0]}},
        "projectors": {"p": {"position": [-4, 6, 0], "direction": [1, -1, 0], "ortho_size": 4, "far": 12, "falloff": "none",
                             "strength": 0.5, "cookie": {"silhouette": ["river"]}}})";
    const SceneState state = stateOf(keys, {}, 0.37);
    EXPECT_TRUE(shows(draw(state), [](float x, float z) {
        return either(insideBox(x - 2 - 0.5f * std::sin(1.5f * z + 0.74f), z, 1, 3), 1.5, grey(0.5), grey(1));
    }));
    const Image cookie = draw(state, {.mode = ViewMode::Cookie});
    EXPECT_EQ(pixelAt(cookie, 0, 0).r, 0);
    EXPECT_EQ(pixelAt(cookie, 0, 3).r, 255);
}

}  // namespace
}  // namespace wavereel::test
