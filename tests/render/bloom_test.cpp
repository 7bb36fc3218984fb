#include <cmath>

#include <fmt/format.h>
#include <glm/exponential.hpp>
#include <glm/geometric.hpp>

#include "render/drawing_fixture.hpp"

namespace wavereel::test {
namespace {

ON_EVERY_PATH(Blooms);

/// A square of light, 1 across, on black.
const std::string glowingSquare = R"("materials": {"m": {"type": "unlit", "intensity": 5}},
    "objects": {"o": {"mesh": {"shape": "plane", "size": 1, "segments": 1}, "material": "m"}})";

/// The light that a pixel's red has gained over black, in gamma mode.
double glowOf(uint8_t red) {
    return -std::log(1 - red / 255.0);
}

TEST_P(Blooms, LeaveLightUpToTheThresholdAlone) {
    for (const char* curve : {"output.tone_mapping=none", "output.tone_mapping=aces"}) {
        std::vector<std::string> sets{curve, "output.exposure=2", "materials.m.intensity=1", "background=#345"};
        const Image plain = draw(glowingSquare, sets);
        sets.emplace_back("output.bloom=true");
        EXPECT_LE(largestDifference(draw(glowingSquare, sets), plain), 1) << curve;
    }
}

TEST_P(Blooms, ScreenTheExcessOverAnEvenPicture) {
    const auto even = [&](const std::string& keys, int samples) {
        return draw(stateOf(glowingSquare, {"objects.o.scale=9", "output.tone_mapping=reinhard", "output.exposure=0.2",
                                            "output.bloom=" + keys}),
                    {}, samples);
    };
    // The light maps to a half, and has 3 above the threshold.
    const auto screened = [](glm::vec3 light) { return 1.0f - 0.5f * glm::exp(-0.2f * light); };
    for (const int samples : {1, 4, 16}) {
        EXPECT_TRUE(showsOnly(even(R"({"threshold": 2, "intensity": 1.5, "tint": [1, 0.5, 0]})", samples),
                              screened({4.5, 2.25, 0})));
    }
    EXPECT_TRUE(showsOnly(even(R"({"intensity": 1, "clamp": 2, "spread": 1})", 1), screened(grey(2))));
}

TEST_P(Blooms, SpreadAllOfTheExcess) {
    const Image picture = draw(glowingSquare, {R"(output.bloom={"intensity": 1, "spread": 1})"});
    double light = 0;
    for (int y = 0; y < viewSide; ++y) {
        for (int x = 0; x < viewSide; ++x) {
            const bool hidden = picture.at(x, y)[0] == 255;  // By the square, beside which the glow is nearly even.
            light += glowOf(hidden ? pixelAt(picture, 0.55f, 0).r : picture.at(x, y)[0]) * viewPixel * viewPixel;
        }
    }
    EXPECT_NEAR(light, 4, 0.08);
}

TEST_P(Blooms, LookTheSameAtAnySize) {
    const SceneState state = stateOf(glowingSquare, {R"(output.bloom={"intensity": 2})"});
    const Image small = draw(state);
    FramePlan frame = frameOf(state);
    frame.size = frame.panels[0].size = {5 * viewSide, 5 * viewSide};
    const Image large = sharedRenderer(GetParam()).render(frame);
    for (int x = 0; x < viewSide; ++x) EXPECT_NEAR(small.at(x, 60)[0], large.at(5 * x + 2, 302)[0], 2) << x;
    EXPECT_GT(pixelAt(small, 0.7f, 0).r, 100);
}

TEST_P(Blooms, StayTheSameAsASmallLightMoves) {
    // It is a pixel wide, so it always covers four samples, in up to four pixels.
    const auto glowAt = [&](float pixels) {
        const SceneState state =
            stateOf(glowingSquare, {R"(output.bloom={"intensity": 100, "threshold": 3})", "objects.o.scale=0.0625",
                                    fmt::format("objects.o.position=[{0}, 0, {0}]", pixels * viewPixel)});
        const Image picture = draw(state, {}, 4);
        double light = 0;
        for (int y = 0; y < viewSide; ++y) {
            for (int x = 0; x < viewSide; ++x) {
                const glm::vec2 offset = glm::vec2(x - 63.5, 63.5 - y) - pixels;
                const float ring = (glm::length(offset) - 8) / 2;
                if (std::abs(ring) < 3) light += glowOf(picture.at(x, y)[0]) * std::exp(-ring * ring);
            }
        }
        return light;
    };
    const double first = glowAt(0.5f);
    EXPECT_GT(first, 10);
    for (const float pixels : {1.0f, 1.75f, 2.5f, 4.25f, 6.0f}) EXPECT_NEAR(glowAt(pixels), first, 0.03 * first);
}

TEST_P(Blooms, KeepEdgesSmooth) {
    // The right edge halves a pixel, which lies halfway between white and the glow.
    const Image picture = draw(stateOf(glowingSquare, {R"(output.bloom={"intensity": 10, "spread": 1})",
                                                       "objects.o.position=[0.03125, 0, 0]"}),
                               {}, 4);
    const int beside = pixelAt(picture, 0.59f, 0).r;
    EXPECT_GT(beside, 160);
    EXPECT_LT(beside, 240);
    EXPECT_NEAR(pixelAt(picture, 0.53f, 0).r, (255 + beside) / 2.0, 1.5);
}

TEST_P(Blooms, CoverATransparentBackground) {
    for (const char* space : {"output.color_space=gamma", "output.color_space=linear"}) {
        std::vector<std::string> sets{space, R"(output.bloom={"intensity": 1})", "materials.m.color=#f80"};
        const Image opaque = draw(glowingSquare, sets);
        sets.emplace_back("background=#0000");
        Image overBlack = draw(glowingSquare, sets);
        EXPECT_NEAR(pixelAt(overBlack, 0.7f, 0).a, pixelAt(opaque, 0.7f, 0).r, 1) << space;
        for (size_t index = 0; index < overBlack.rgba.size(); ++index) {
            const int alpha = overBlack.rgba[index | 3];
            overBlack.rgba[index] = index % 4 == 3 ? 255 : (overBlack.rgba[index] * alpha + 127) / 255;
        }
        EXPECT_LE(largestDifference(overBlack, opaque), 1) << space;
    }
}

TEST_P(Blooms, TakeEveryInstantOfTheShutter) {
    const auto at = [&](const std::string& light) {
        return stateOf(glowingSquare, {R"(output.bloom={"intensity": 1})", "materials.m.intensity=" + light});
    };
    FramePlan frame = frameOf(at("7"), {}, 8);
    frame.panels[0].instants.push_back(at("1"));
    EXPECT_LE(largestDifference(sharedRenderer(GetParam()).render(frame), draw(at("4"), {}, 8)), 1);
}

}  // namespace
}  // namespace wavereel::test
