#include "regression/comparison/comparison.hpp"

#include <climits>
#include <cmath>

#include <gmock/gmock.h>

#include "assets/image/image_file.hpp"
#include "core/error.hpp"
#include "core/files.hpp"
#include "core/limits.hpp"
#include "pictures.hpp"
#include "regression/comparison/heat_map.hpp"
#include "support/process.hpp"
#include "support/property.hpp"

namespace wavereel::test {
namespace {

bool passes(const Image& a, const Image& b, const CompareOptions& options = {}) {
    return compare(a, b, options).passed;
}

/// Parts of the harbor scene. llvmpipe drew the golden; an NVIDIA GPU drew the rest.
Image fromTwoDrivers(const std::string& name) {
    const auto file = sourcePath() / "tests/regression/two_drivers" / (name + ".png");
    return decodeImage(readFile(file, limits::assetFileBytes), name);
}

TEST(Comparison, ForgivesAnotherDriverWithRoomToSpare) {
    const Image golden = fromTwoDrivers("golden");
    const Image same = fromTwoDrivers("same_on_nvidia");
    EXPECT_LT(compare(golden, same).score, 0.7);
    EXPECT_FALSE(passes(golden, same, {.tolerance = 0}));
}

TEST(Comparison, CatchesRealChangesMadeOnAnotherDriverWithRoomToSpare) {
    const Image golden = fromTwoDrivers("golden");
    for (const std::string change :
         {"one_frame_later", "one_shadow_gone", "scroll_speed", "shadow_ignores_waves", "shadow_strength", "tint"}) {
        EXPECT_GT(compare(golden, fromTwoDrivers("changed_" + change)).score, 1.5) << change;
    }
}

TEST(Comparison, ForgivesTwoLevelsEverywhereButNotThree) {
    EXPECT_TRUE(passes(plain(grey(100)), plain(grey(102))));
    EXPECT_FALSE(passes(plain(grey(100)), plain({100, 100, 103, 255})));
}

TEST(Comparison, SeesATintOnABusyTexture) {
    Image dark = plain(grey(40));
    Image light = plain(grey(44));
    for (int x = 0; x < 64; x += 2) {
        dark = painted(dark, {x, 0, 1, 48}, grey(200));
        light = painted(light, {x, 0, 1, 48}, grey(204));
    }
    EXPECT_FALSE(passes(dark, light));
}

TEST(Comparison, ForgivesAFewFlippedEdgePixelsButNotAMovedEdge) {
    const Image edge = painted(plain(grey(0)), {0, 0, 30, 48}, grey(255));
    Image flipped = edge;
    for (int y = 0; y < 48; y += 3) flipped = painted(flipped, {30, y, 1, 1}, grey(255));
    EXPECT_TRUE(passes(edge, flipped));
    EXPECT_FALSE(passes(edge, painted(edge, {30, 0, 1, 48}, grey(255))));
}

TEST(Comparison, ForgivesOneEdgeMovingByAQuarterPixelButNotAllOfThem) {
    Image stripes = plain(grey(0));
    for (int x = 0; x < 64; x += 8) stripes = painted(stripes, {x, 0, 4, 48}, grey(255));
    Image drifted = stripes;
    for (int x = 0; x < 64; x += 8) drifted = painted(drifted, {x + 4, 0, 1, 48}, grey(64));
    EXPECT_TRUE(passes(stripes, painted(stripes, {28, 0, 1, 48}, grey(64))));
    EXPECT_FALSE(passes(stripes, drifted));
}

TEST(Comparison, ForgivesOneShadowTexelAtAnySize) {
    for (const int height : {720, 1440}) {
        // A soft edge 7 pixels wide at 720 lines, of which a stretch of 14 moves by one.
        const int scale = height / 720;
        Image edge = plain(grey(150), {height, height});
        Image bulged = edge;
        for (int row = 0; row < 8 * scale; ++row) {
            const auto levelAt = [&](int y) { return grey(std::min(150 + 12 * y / scale, 234)); };
            const Region rest{0, 100 + row, height, row + 1 < 8 * scale ? 1 : height - 100 - row};
            edge = painted(std::move(edge), rest, levelAt(row));
            bulged = painted(std::move(bulged), rest, levelAt(row));
            bulged = painted(std::move(bulged), {200, rest.y, 14 * scale, 1}, levelAt(row + scale));
        }
        EXPECT_TRUE(passes(edge, bulged)) << height;
    }
}

TEST(Comparison, ForgivesOneStrayPixelButNotATinyObjectOrAThinLine) {
    const Image floor = plain(grey(200));
    EXPECT_TRUE(passes(floor, painted(floor, {20, 20, 1, 1}, grey(0))));
    EXPECT_FALSE(passes(floor, painted(floor, {20, 20, 2, 2}, grey(100))));
    EXPECT_FALSE(passes(floor, painted(floor, {20, 20, 1, 8}, grey(160))));
}

TEST(Comparison, AmongThinStrokesForgivesTwoFlippedPixelsButNotThree) {
    Image strokes = plain(grey(0));
    for (int x = 20; x < 30; x += 2) strokes = painted(strokes, {x, 20, 1, 6}, grey(255));
    EXPECT_TRUE(passes(strokes, painted(strokes, {24, 21, 1, 2}, grey(0))));
    EXPECT_FALSE(passes(strokes, painted(strokes, {24, 21, 1, 3}, grey(128))));
}

TEST(Comparison, FindsAFaintSmallShadowWhereverItLies) {
    const Image floor = plain(grey(200), {67, 45});
    for (const Region shadow : {Region{0, 0, 4, 4}, {6, 6, 4, 4}, {63, 41, 4, 4}}) {
        const Comparison found = compare(floor, painted(floor, shadow, grey(180)));
        EXPECT_FALSE(found.passed);
        EXPECT_DOUBLE_EQ(found.worstMean, 20.0 * 16 / 64);
        EXPECT_EQ(found.worstPixel.x, shadow.x);
        EXPECT_EQ(found.worstPixel.y, shadow.y);
        EXPECT_EQ(found.worstPixel.b, grey(180));
    }
}

TEST(Comparison, JudgesPicturesSmallerThanAWindow) {
    EXPECT_FALSE(passes(plain(grey(0), {1, 1}), plain(grey(9), {1, 1})));
    EXPECT_TRUE(passes(plain(grey(0), {1, 3}), plain(grey(1), {1, 3})));
}

TEST(Comparison, SeesAlphaAndOnlyExactSeesHiddenColor) {
    EXPECT_FALSE(passes(plain(grey(0)), plain({0, 0, 0, 240})));
    EXPECT_TRUE(passes(plain({255, 0, 0, 0}), plain({0, 255, 0, 0})));
    EXPECT_FALSE(passes(plain({255, 0, 0, 0}), plain({0, 255, 0, 0}), {.tolerance = 0}));
}

TEST(Comparison, AnotherSizeNeverPasses) {
    EXPECT_FALSE(passes(plain(grey(0), {4, 6}), plain(grey(0), {6, 4}), {.tolerance = 1000}));
}

TEST(Comparison, ToleranceIsTheHighestScoreThatPasses) {
    const double score = compare(plain(grey(100)), plain(grey(110))).score;
    EXPECT_TRUE(passes(plain(grey(100)), plain(grey(110)), {.tolerance = score}));
    EXPECT_FALSE(passes(plain(grey(100)), plain(grey(110)), {.tolerance = 0.99 * score}));
}

TEST(Comparison, PsnrIsTheTextbookOne) {
    EXPECT_NEAR(compare(plain(grey(100)), plain(grey(110))).psnr, 20 * std::log10(25.5), 1e-9);
    EXPECT_TRUE(std::isinf(compare(plain(grey(1)), plain(grey(1))).psnr));
}

TEST(Comparison, IgnoresRegionsToThePixelButNeverEverything) {
    const Image floor = plain(grey(200));
    const Image clock = painted(floor, {50, 0, 14, 10}, grey(0));
    EXPECT_TRUE(compare(floor, clock, {.tolerance = 0, .ignore = {{50, 0, INT_MAX, 10}}}).identical());
    EXPECT_EQ(compare(floor, clock, {.ignore = {{51, 0, 14, 10}}}).differingPixels, 10);
    EXPECT_THROW(compare(floor, clock, {.ignore = {{0, 0, 32, 48}, {32, 0, 32, 48}}}), InputError);
}

TEST(Comparison, HoldsItsLawsForAnyTwoPictures) {
    EXPECT_TRUE(holdsForSeededCases([] {
        Image a(Size{*rc::gen::inRange(1, 24), *rc::gen::inRange(1, 24)});
        Image b = a;
        a.rgba = *rc::gen::container<std::vector<uint8_t>>(a.rgba.size(), rc::gen::arbitrary<uint8_t>());
        b.rgba = *rc::gen::container<std::vector<uint8_t>>(a.rgba.size(), rc::gen::arbitrary<uint8_t>());
        const Comparison found = compare(a, b);
        RC_ASSERT(compare(b, a).score == found.score);
        RC_ASSERT(clipped(found.worstWindow, a.size) == found.worstWindow);
        RC_ASSERT(passes(a, b, {.tolerance = 0}) == (a == b));
        RC_ASSERT(compare(a, a).identical());
    }));
}

TEST(HeatMap, IsGreyWhereNothingChangedAndSpansBothSizes) {
    const Image floor = plain(grey(200));
    const Image map = drawHeatMap(floor, painted(plain(grey(201), {70, 48}), {5, 5, 1, 1}, grey(0)), {});
    const auto colorAt = [&](int x, int y) { return std::vector<int>(map.at(x, y), map.at(x, y) + 4); };
    EXPECT_EQ(map.size, (Size{70, 48}));
    EXPECT_THAT(colorAt(0, 0), testing::ElementsAre(54, 54, 54, 255));
    EXPECT_THAT(colorAt(5, 5), testing::ElementsAre(255, 242, 130, 255));
    EXPECT_EQ(colorAt(69, 0), colorAt(5, 5));
}

}  // namespace
}  // namespace wavereel::test
