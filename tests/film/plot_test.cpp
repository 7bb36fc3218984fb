#include <cmath>
#include <numbers>

#include <fmt/format.h>

#include "film/mathematics/curve_tracing.hpp"
#include "film/mathematics/ticks.hpp"
#include "reels.hpp"

namespace wavereel::test {
namespace {

class Plots : public Reels {
protected:
    Reel openPlot(std::string_view keys, const ReelOptions& options = {}) {
        return open(fmt::format(R"("params": {{"k": 2}}, "overlays": {{"type": "plot", {}}})", keys), options);
    }

    static Sprite curveIn(const FramePlan& plan) { return picturesIn(plan).back(); }
};

/// The y of a function, in an area of 400 by 200 pixels whose x runs from 0 to 400.
std::vector<Polyline> traceOf(double (*function)(double)) {
    const auto pointsAt = [&](std::span<const double> variable) {
        std::vector<glm::dvec2> points;
        for (const double x : variable) points.emplace_back(x, function(x));
        return points;
    };
    return traceCurve(pointsAt, {0, 400}, {400, 200});
}

std::string textOfTicks(glm::dvec2 range, double leastStep) {
    std::string text;
    for (const Tick& tick : ticksIn(range, leastStep)) text += tick.text + ' ';
    return text;
}

TEST(Ticks, AreRoundOrPartsOfPi) {
    constexpr double pi = std::numbers::pi;
    EXPECT_EQ(textOfTicks({-1.2, 1.2}, 0.4), "−1.0 −0.5 0 0.5 1.0 ");
    EXPECT_EQ(textOfTicks({0.1, 0.3}, 0.1), "0.1 0.2 0.3 ");
    EXPECT_EQ(textOfTicks({0, 355}, 130), "0 200 ");
    EXPECT_EQ(textOfTicks({-pi, 2 * pi}, 1), "−π −π/2 0 π/2 π 3π/2 2π ");
    EXPECT_EQ(textOfTicks({0, 6 * pi}, 4), "0 2π 4π 6π ");
    EXPECT_EQ(textOfTicks({-5e9, 1e10}, 4e9), "−5e9 0 5e9 10e9 ");
    EXPECT_EQ(textOfTicks({0, 4e-8}, 2e-8), "0 2e−8 4e−8 ");
    EXPECT_EQ(textOfTicks({1, 1.000001}, 1e-6), "1.000000 1.000001 ");
}

TEST(CurveTracing, BreaksAtPolesJumpsAndHolesButNotAtSteepSlopes) {
    const std::vector<Polyline> pole = traceOf([](double x) { return 100 + 5 / (x - 200.3); });
    ASSERT_EQ(pole.size(), 2);
    EXPECT_NEAR(pole[0].back().y, 0, 0.02);
    EXPECT_NEAR(pole[1].front().y, 200, 0.02);
    EXPECT_EQ(traceOf([](double x) { return 20 * std::floor((x + 0.5) / 101); }).size(), 4);
    EXPECT_EQ(traceOf([](double x) { return 100 + 90 * std::tanh(50 * (x - 200.3)); }).size(), 1);
    const std::vector<Polyline> root = traceOf([](double x) { return 10 * std::sqrt(x - 100.3); });
    ASSERT_EQ(root.size(), 1);
    EXPECT_NEAR(root[0].front().y, 0, 0.05);
    EXPECT_TRUE(traceOf([](double x) { return std::log(-1 - x); }).empty());
}

TEST(CurveTracing, StaysInsideAndBoundedWhateverTheFunction) {
    size_t count = 0;
    for (const Polyline& line : traceOf([](double x) { return 100 + std::exp(x) * std::sin(1e7 * x); })) {
        count += line.size();
        for (const glm::vec2 point : line) EXPECT_NEAR(point.y, 100, 100.1);
    }
    EXPECT_GT(count, 0);
    EXPECT_LE(count, 40'000);
}

TEST(Strokes, CoverTheirAreaOnceHoweverTheyAreCut) {
    const auto areaOf = [](const std::vector<Polyline>& lines) {
        const std::vector<uint8_t> rgba = strokeOf(lines, 4).image->rgba;
        double sum = 0;
        for (size_t index = 3; index < rgba.size(); index += 4) sum += rgba[index] / 255.0;
        return sum;
    };
    Polyline pieces;
    for (int step = 0; step <= 70; ++step) pieces.push_back(glm::vec2(60, 80) * static_cast<float>(step) / 70.0f);
    const Polyline whole{{0, 0}, {60, 80}};
    constexpr double ends = 4 * std::numbers::pi;
    EXPECT_NEAR(areaOf({whole}), 400 + ends, 2);
    EXPECT_NEAR(areaOf({pieces, whole}), 400 + ends, 2);
    EXPECT_NEAR(areaOf(dashesOf({&pieces, 1}, 20)), 3 * (80 + ends), 3);
}

TEST_F(Plots, ACurveFollowsItsExpressionToAPartOfAPixel) {
    const Sprite curve = curveIn(openPlot(R"j("x": [0, "pi"], "y": [-1, 1], "curves": "sin(k * x + t)")j").plan(1));
    const Image& image = *curve.image;
    // It touches all four sides of the area, so the picture is that with the line's margin of 3.5, on whole pixels.
    const double width = image.size.width - 8;
    const double height = image.size.height - 8;
    EXPECT_NEAR(width / height, 2, 0.02);
    for (int column = 10; column < image.size.width - 10; ++column) {
        glm::dvec2 sum(0);
        for (int row = 0; row < image.size.height; ++row)
            sum += glm::dvec2(row + 0.5, 1) * static_cast<double>(image.at(column, row)[3]);
        const double wanted = std::sin(2 * std::numbers::pi * (column + 0.5 - 4) / width + 1);
        ASSERT_NEAR(sum.x / sum.y, 4 + height * (1 - wanted) / 2, 0.3) << column;
    }
}

TEST_F(Plots, WithEqualScaleACircleIsRoundAndItsMarkerRidesOnIt) {
    const Reel reel = openPlot(R"j("x": [-4, 4], "y": [-1.5, 1.5], "equal_scale": true,
        "curves": {"value": ["cos(u)", "sin(u)"], "range": [0, "2 * pi"], "marker": "t"})j");
    const Sprite circle = curveIn(reel.plan(0));
    const Ink ink = inkOf(*circle.image);
    EXPECT_NEAR(ink.width(), ink.height(), 1);
    const glm::vec2 center = circle.origin + 0.5f * glm::vec2(ink.low + ink.high + 1);
    const Sprite dot = reel.plan(2).sprites.back();
    const glm::vec2 wanted = center + static_cast<float>(ink.width() - 3) / 2 * glm::vec2(std::cos(2), -std::sin(2));
    EXPECT_LT(glm::distance(dot.origin + 0.5f * dot.size, wanted), 1);
    EXPECT_EQ(curveIn(reel.plan(2)).image, circle.image);
}

TEST_F(Plots, ACurveDrawsInFromItsOwnStart) {
    const Reel reel = openPlot(R"("curves": {"value": "x", "from": 1, "draw": 2, "fade": 0})");
    EXPECT_EQ(picturesIn(reel.plan(0.9)).size() + 1, picturesIn(reel.plan(2)).size());
    EXPECT_NEAR(curveIn(reel.plan(2)).size.x - 8, (curveIn(reel.plan(3)).size.x - 8) / 2, 1);
    EXPECT_EQ(curveIn(reel.plan(2)).origin.x, curveIn(reel.plan(3)).origin.x);
}

TEST_F(Plots, WithoutYTheyHoldTheirCurvesButNotThePoles) {
    const auto heightOf = [&](std::string_view keys, double time) {
        return curveIn(openPlot(keys).plan(time)).size.y - 8;
    };
    const float whole = heightOf(R"("y": [0, 1], "curves": "x")", 0);
    EXPECT_NEAR(heightOf(R"("to": 4, "fade": 0, "curves": "100 * t * x")", 2), whole / 2 / 1.2, 8);
    EXPECT_NEAR(heightOf(R"j("curves": "1 / (x - 0.50001)")j", 0), whole, 10);
}

TEST_F(Plots, WithoutYTheyHoldANarrowPeakWhole) {
    const float whole = curveIn(openPlot(R"("y": [0, 1], "curves": "x")").plan(0)).size.y - 8;
    for (const char* curve : {"pow(x, 128)", "exp(-9000 * pow(x - 0.501, 2))", "1 - 1 / (1 + 9000 * x * x)"}) {
        const Reel reel = openPlot(fmt::format(R"("curves": "{}")", curve));
        EXPECT_NEAR(curveIn(reel.plan(0)).size.y - 8, whole / 1.2, 4) << curve;
    }
}

TEST_F(Plots, WithoutYTheyHoldACurveOnlyWhileItShows) {
    const auto heightOf = [&](std::string_view scene, std::string_view curve) {
        const Reel reel =
            open(fmt::format(R"({} "overlays": {{"type": "plot", "curves": {{"value": "t * x" {}}}}})", scene, curve));
        return curveIn(reel.plan(2)).size.y;
    };
    const float wanted = heightOf(R"("output": {"duration": 4},)", "");
    EXPECT_GT(wanted, 2 * heightOf("", ""));
    EXPECT_EQ(heightOf(R"("markers": {"end": 3}, "output": {"duration": "end + 1"},)", ""), wanted);
    EXPECT_EQ(heightOf("", R"(, "to": 4)"), wanted);
}

TEST_F(Plots, StayInsideAFrameOfAnySize) {
    const std::string keys =
        R"("x": [1000000, 1000001], "y": [0, 40], "equal_scale": true, "scale": 3, "title": "A title",
        "x_label": "The distance from the shore", "y_label": {"tex": "\\frac{h}{2}"},
        "curves": [{"value": 1, "label": "The first of two"}, {"value": 2, "label": {"tex": "x^2"}}])";
    for (const Size size : {Size{1280, 720}, Size{360, 640}, Size{128, 128}}) {
        const Sprite card = openPlot(keys, {.size = size}).plan(0).sprites.at(0);
        EXPECT_GE(std::min(card.origin.x, card.origin.y), 0);
        EXPECT_LE(card.origin.x + card.size.x, size.width);
        EXPECT_LE(card.origin.y + card.size.y, size.height);
    }
    EXPECT_EQ(openPlot(keys, {.size = Size{1, 1}}).plan(0).size, (Size{1, 1}));
}

TEST_F(Plots, MistakesAreFoundOnOpening) {
    const std::pair<const char*, const char*> cases[] = {
        {R"("x": [2, 1])", "must be above its first"},
        {R"("x": [0, "t"])", "cannot be animated"},
        {R"("curves": {"value": ["x", "u"]})", R"(a function of u: unknown name "x")"},
        {R"("curves": "i")", "no copies"},
        {R"("title": {"tex": "\\alpah"})", R"(closest is \alpha)"}};
    for (const auto& [keys, message] : cases) {
        EXPECT_THAT(errorOf(fmt::format(R"("overlays": {{"type": "plot", {}}})", keys)), testing::HasSubstr(message));
    }
}

}  // namespace
}  // namespace wavereel::test
