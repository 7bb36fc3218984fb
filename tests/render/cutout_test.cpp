// How much of a pixel a cutout covers, near and far.

#include <fmt/format.h>

#include "render/drawing_fixture.hpp"

namespace wavereel::test {
namespace {

ON_EVERY_PATH(Cutouts);

/// A white cutout that fills the view from above, on black.
const std::string cutoutKeys = R"(
    "materials": {"m": {"type": "unlit", "blend": "cutout", "textures": [{"file": "holes.png", "tiling": 128}]}},
    "objects": {"o": {"mesh": {"shape": "plane", "size": 8, "segments": 1}, "material": "m", "position": [0, 1, 0]}})";

/// White, with 5 texels of each 16 solid.
glm::vec4 fenceTexel(float u, float /*v*/) {
    return {1, 1, 1, u < 5.0f / 16};
}

/// The mean of the red channel, from 0 to 1, over the middle half of the picture each way.
double meanOfMiddle(const Image& picture) {
    double sum = 0;
    for (int y = viewSide / 4; y < viewSide * 3 / 4; ++y) {
        for (int x = viewSide / 4; x < viewSide * 3 / 4; ++x) sum += picture.at(x, y)[0];
    }
    return 4 * sum / (255.0 * viewSide * viewSide);
}

TEST_P(Cutouts, AFenceKeepsItsCoverAtAnyDistance) {
    writeTexture("holes.png", {16, 16}, fenceTexel);
    for (const double tiling : {4.0, 12.0, 20.0, 44.0, 128.0, 1000.0}) {
        const SceneState state = stateOf(cutoutKeys, {fmt::format("materials.m.textures.0.tiling={}", tiling)});
        for (const int samples : {1, 4})
            EXPECT_NEAR(meanOfMiddle(draw(state, {}, samples)), 5.0 / 16, 0.025) << tiling << ", " << samples;
    }
    EXPECT_TRUE(showsOnly(draw(stateOf(cutoutKeys), {}, 64), grey(5.0 / 16), 5));
}

TEST_P(Cutouts, AFarFenceObeysItsCutoffAndItsColorsAlpha) {
    writeTexture("holes.png", {16, 16}, fenceTexel);
    const auto cover = [&](double cutoff, double alpha) {
        return meanOfMiddle(draw(cutoutKeys, {fmt::format("materials.m.cutoff={}", cutoff),
                                              fmt::format("materials.m.color=[1,1,1,{}]", alpha)}));
    };
    for (const double cutoff : {0.05, 0.9, 1.0}) EXPECT_NEAR(cover(cutoff, 1), 5.0 / 16, 0.01) << cutoff;
    EXPECT_NEAR(cover(0.5, 0.6), 5.0 / 16, 0.01);
    EXPECT_EQ(cover(0.5, 0.4), 0);
    EXPECT_EQ(cover(0, 1), 1);
}

TEST_P(Cutouts, SoftAlphaCoversWhatReachesTheCutoff) {
    const auto cover = [&](double cutoff) {
        return meanOfMiddle(draw(cutoutKeys, {fmt::format("materials.m.cutoff={}", cutoff)}));
    };
    writeTexture("holes.png", {64, 64}, [](float u, float) { return glm::vec4(1, 1, 1, u); });
    for (const double cutoff : {0.2, 0.5, 0.8}) EXPECT_NEAR(cover(cutoff), 1 - cutoff, 0.02);
    // A thin wire with soft sides, of which half reaches the cutoff.
    writeTexture("holes.png", {64, 64},
                 [](float u, float) { return glm::vec4(1, 1, 1, std::max(1 - std::abs(u - 0.5f) / 0.1f, 0.0f)); });
    EXPECT_NEAR(cover(0.5), 0.1, 0.02);
    writeTexture("holes.png", {64, 64}, [](float u, float) { return glm::vec4(1, 1, 1, u < 0.02f ? 0.45f : 0.4f); });
    EXPECT_EQ(cover(0.5), 0);
    EXPECT_EQ(cover(0.35), 1);
}

TEST_P(Cutouts, FencesBehindEachOtherAddUp) {
    writeTexture("holes.png", {16, 16}, fenceTexel);
    const SceneState state = stateOf(cutoutKeys, {"objects.o.count=3", R"(objects.o.position=[0,"i",0])"});
    EXPECT_NEAR(meanOfMiddle(draw(state, {}, 4)), 1 - std::pow(11.0 / 16, 3), 0.04);
}

TEST_P(Cutouts, FencesOfTwoMaterialsAddUp) {
    writeTexture("holes.png", {16, 16}, fenceTexel);
    const std::string keys = R"("materials": {
        "a": {"type": "unlit", "blend": "cutout", "textures": [{"file": "holes.png", "tiling": 128}]},
        "b": {"type": "unlit", "blend": "cutout", "textures": [{"file": "holes.png", "tiling": 256}]}},
        "objects": {"a": {"mesh": {"shape": "plane", "size": 8, "segments": 1}, "material": "a"},
                    "b": {"mesh": {"shape": "plane", "size": 8, "segments": 1}, "material": "b", "position": [0, 1, 0]}})";
    EXPECT_NEAR(meanOfMiddle(draw(stateOf(keys), {}, 4)), 1 - std::pow(11.0 / 16, 2), 0.04);
}

TEST_P(Cutouts, AFenceKeepsItsGrainAsItMoves) {
    writeTexture("holes.png", {16, 16}, fenceTexel);
    const Image moved = draw(stateOf(cutoutKeys, {"objects.o.position=[0,1.5,0]"}), {}, 4);
    EXPECT_EQ(largestDifference(draw(stateOf(cutoutKeys), {}, 4), moved), 0);
}

TEST_P(Cutouts, ANearEdgeIsAntiAliasedAndKeepsItsColor) {
    // The edge is the middle of a column of pixels, so two of their four samples are solid.
    writeTexture("holes.png", {16, 16}, [](float u, float) { return glm::vec4(u < 0.5f ? 1 : 0); });
    const Expectation halves = [](float x, float) -> std::optional<glm::vec3> {
        if (std::abs(x) > 3) return std::nullopt;
        return grey(x < 0 ? 1 : x < viewPixel ? 0.5 : 0);
    };
    for (const char* filter : {"linear", "nearest"}) {
        const SceneState state = stateOf(
            cutoutKeys, {"materials.m.textures.0.tiling=1", fmt::format("objects.o.position=[{},1,0]", viewPixel / 2),
                         fmt::format("materials.m.textures.0.filter={}", filter)});
        EXPECT_TRUE(shows(draw(state, {}, 4), halves)) << filter;
    }
}

TEST_P(Cutouts, AFarFenceCastsItsShareOfShadow) {
    writeTexture("holes.png", {16, 16}, fenceTexel);
    const std::string keys = R"("ambient": {"intensity": 0},
        "lights": {"sun": {"direction": [0, -1, 0], "shadows": {"mode": "soft", "resolution": 256}}},
        "materials": {"m": {"blend": "cutout", "textures": [{"file": "holes.png", "tiling": 512}]}},
        "objects": {"floor": {"mesh": "plane"},
                    "o": {"mesh": "plane", "material": "m", "position": [0, 1, 0], "cast_shadows": "only"}})";
    const Image still = draw(keys);
    EXPECT_NEAR(meanOfMiddle(still) / meanOfMiddle(draw(keys, {"objects.o.cast_shadows=false"})), 11.0 / 16, 0.02);

    // Its grain stays on the floor as the camera pans.
    const Image panned = draw(keys, {fmt::format("camera.position=[{},10,0]", 9 * viewPixel)});
    int largest = 0;
    for (int x = 40; x < 80; ++x) largest = std::max(largest, std::abs(panned.at(x, 64)[0] - still.at(x + 9, 64)[0]));
    EXPECT_LE(largest, 2);
}

}  // namespace
}  // namespace wavereel::test
