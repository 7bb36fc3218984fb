#include "render/drawing_fixture.hpp"

namespace wavereel::test {
namespace {

ON_EVERY_PATH(DrawnMarks);

constexpr Color markRed{1, 0, 0, 1};

const std::string nothingMarked = R"("objects": {})";

/// A blue square from -1 to 1, at a height of 1.
const std::string markedLid = R"("materials": {"m": {"type": "unlit", "color": [0, 0, 1]}},
    "objects": {"o": {"mesh": {"shape": "plane", "size": 2}, "material": "m", "position": [0, 1, 0]}})";

Image drawMarked(DrawingPath path, FramePlan frame, Marks marks) {
    frame.panels[0].marks = std::move(marks);
    return sharedRenderer(path).render(frame);
}

/// In pixels.
double redInColumn(const Image& picture, int x) {
    double sum = 0;
    for (int y = 0; y < picture.size.height; ++y) sum += picture.at(x, y)[0] / 255.0;
    return sum;
}

TEST_P(DrawnMarks, AreHiddenByWhatStandsInFrontUnlessTheyShowThrough) {
    const Image picture = drawMarked(GetParam(), frameOf(stateOf(markedLid)),
                                     {.fans = {{{-3, 0, -0.9f}, {{3, 0, -0.9f}, {0, 0, -0.7f}}, {markRed}}},
                                      .lines = {{{{-3, 0, 0}, {3, 0, 0}}, {markRed}, 3},
                                                {{{-3, 0, 0.5f}, {3, 0, 0.5f}}, {markRed, 0.4f}, 3},
                                                {{{-3, 2, -0.5f}, {3, 2, -0.5f}}, {markRed}, 3}}});
    for (const float z : {0.0f, 0.5f, -0.5f, -0.85f}) EXPECT_EQ(pixelAt(picture, 1.2f, z).r, 255) << z;
    EXPECT_EQ(pixelAt(picture, 0.9f, 0).r, 0);
    EXPECT_EQ(pixelAt(picture, 0.9f, -0.85f).r, 0);
    EXPECT_NEAR(pixelAt(picture, 0.9f, 0.5f).r, 102, 1);
    EXPECT_EQ(pixelAt(picture, 0.9f, -0.5f).r, 255);
}

TEST_P(DrawnMarks, OnASlantedFloorAreWholeAndEquallyThickNearAndFar) {
    const FramePlan frame = frameOf(stateOf(markedLid, {R"(camera={"position": [0, 2, -4], "look_at": [0, 1, 4]})",
                                                        "objects.o.scale=100", "output.tone_mapping=aces"}));
    for (const float z : {-1.0f, 3.0f, 30.0f}) {
        const Image picture = drawMarked(GetParam(), frame, {.lines = {{{{-50, 1, z}, {50, 1, z}}, {markRed}, 3}}});
        for (const int x : {0, 64, 127}) EXPECT_NEAR(redInColumn(picture, x), 3, 0.05) << z;
    }
}

TEST_P(DrawnMarks, EndAtTheNearPlane) {
    const FramePlan frame =
        frameOf(stateOf(nothingMarked, {R"(camera={"position": [0, 0, 0], "rotation": [0, 0, 0], "fov": 90})"}));
    const Image picture = drawMarked(GetParam(), frame, {.lines = {{{{1, 0, 4}, {1, 0, -4}}, {markRed}, 2, 0, 12}}});
    // It starts a quarter of the way to the right side, and has no head where it leaves.
    for (const int x : {0, 40, 76}) EXPECT_EQ(redInColumn(picture, x), 0) << x;
    for (const int x : {82, 110, 127}) EXPECT_NEAR(redInColumn(picture, x), 2, 0.05) << x;
}

TEST_P(DrawnMarks, HaveHeadsAndJoinWithoutBeads) {
    const FramePlan frame = frameOf(stateOf(nothingMarked));
    const Image arrow = drawMarked(GetParam(), frame, {.lines = {{{{-2, 0, 0}, {2, 0, 0}}, {markRed}, 2, 0, 20}}});
    EXPECT_NEAR(redInColumn(arrow, 80), 2 * 0.4 * (96 - 80.5), 0.3);
    EXPECT_NEAR(redInColumn(arrow, 70), 2, 0.05);
    EXPECT_EQ(redInColumn(arrow, 97), 0);

    const Image loop = drawMarked(GetParam(), frame,
                                  {.lines = {{circlePoints({0, 0, 0}, {3, 0, 0}, {0, 0, 3}), {{1, 0, 0, 0.5f}}, 5}}});
    EXPECT_TRUE(shows(loop, [](float x, float y) {
        return either(2.5f * viewPixel - std::abs(std::hypot(x, y) - 3), 0.6f, {0.5f, 0, 0}, grey(0));
    }));
}

TEST_P(DrawnMarks, KeepToTheirPanelAndFadeWithIt) {
    FramePlan frame = frameOf(stateOf(nothingMarked));
    Panel& panel = frame.panels[0];
    panel.origin = {32, 32};
    panel.size = {64, 64};
    panel.edge = {1, 0, -48};
    panel.opacity = 0.5f;
    const Image picture = drawMarked(GetParam(), frame, {.lines = {{{{-9, 0, 0}, {9, 0, 0}}, {markRed}, 4}}});
    for (const int x : {20, 47, 96}) EXPECT_EQ(redInColumn(picture, x), 0) << x;
    for (const int x : {48, 95}) EXPECT_NEAR(redInColumn(picture, x), 2, 0.05) << x;
}

TEST_P(DrawnMarks, NamesStandPastTheirPointAndAreHiddenWithIt) {
    auto image = std::make_shared<Image>(Size{8, 8});
    std::ranges::fill(image->rgba, 255);
    const Image picture =
        drawMarked(GetParam(), frameOf(stateOf(markedLid)),
                   {.names = {{.image = image, .point = {2, 0, 0}, .from = {0, 0, 0}, .gap = 4},
                              {.image = image, .point = {-0.9f, 0, 0}, .from = {0, 0, 0}, .gap = 4}}});
    for (int x = 0; x < viewSide; ++x) EXPECT_NEAR(redInColumn(picture, x), x >= 100 && x < 108 ? 8 : 0, 0.05) << x;
}

/// Each of its glyphs is one pixel, whose alpha is 20 times its number from 1.
Sprite testMagnifier(glm::ivec2 source, PixelValues values) {
    auto glyphs = std::make_shared<Image>(Size{11, 1});
    for (int index = 0; index < 11; ++index) glyphs->at(index, 0)[3] = static_cast<uint8_t>(20 * (index + 1));
    const Magnification lens{.source = source, .pixels = 3, .values = values, .largeGlyph = {1, 1}};
    return {.image = glyphs, .size = {36, 40}, .magnification = std::make_shared<const Magnification>(lens)};
}

TEST_P(DrawnMarks, AMagnifierShowsThePixelsUnderThem) {
    for (const ViewMode mode : {ViewMode::Color, ViewMode::ShadowMap}) {
        FramePlan frame = frameOf(stateOf(R"("lights": {"sun": {"rotation": [50, 20, 0]}},
            "objects": {"floor": {"mesh": "plane", "position": [0, -3, 0]}, "ball": {"mesh": "sphere", "scale": 5}})"),
                                  {.mode = mode});
        const Image plain = sharedRenderer(GetParam()).render(frame);
        frame.sprites = {testMagnifier({70, 63}, PixelValues::Bytes)};
        const Image picture = drawMarked(GetParam(), frame, {.lines = {{{{-4, 4, 0}, {4, 4, 0}}, {markRed}, 6}}});
        EXPECT_NE(plain.at(70, 63)[0], plain.at(72, 65)[0]);
        for (int cell = 0; cell < 9; ++cell) {
            const glm::ivec2 place(cell % 3, cell / 3);
            EXPECT_EQ(picture.at(12 * place.x + 6, 12 * place.y + 6)[0], plain.at(70 + place.x, 63 + place.y)[0]);
        }
    }
}

TEST_P(DrawnMarks, AMagnifierWritesTheValueOfTheTopPanelsPixel) {
    FramePlan frame = frameOf(stateOf(nothingMarked));
    frame.panels.push_back({.instants = {stateOf(R"("background": "#890000")")}, .origin = {64, 64}, .size = {32, 32}});
    const auto redAs = [&](PixelValues values) {
        frame.sprites = {testMagnifier({63, 63}, values)};
        const Image picture = sharedRenderer(GetParam()).render(frame);
        std::string text;
        for (int x = 0; x < 12; ++x) {
            if (const int ink = picture.at(x, 38)[0]; ink > 0) text += Magnification::glyphs.at((ink + 10) / 20 - 1);
        }
        return text;
    };
    EXPECT_EQ(redAs(PixelValues::Bytes), "137");
    EXPECT_EQ(redAs(PixelValues::Decimal), "0.537");
    EXPECT_EQ(redAs(PixelValues::Linear), "0.250");
}

}  // namespace
}  // namespace wavereel::test
