#include <fmt/format.h>

#include "film/mathematics/math_layout.hpp"
#include "reels.hpp"
#include "scene/tex/tex_parser.hpp"
#include "scene/tex/tex_symbols.hpp"
#include "support/property.hpp"

namespace wavereel::test {
namespace {

using Formulas = Reels;

MathBox boxOfTex(std::string_view tex) {
    return layOutMath(parseTex(tex).root, MathStyle::Display, {}, {});
}

/// The least and the greatest of a mark's x (axis 0) or y.
glm::vec2 extentOf(const MathMark& mark, int axis) {
    const auto [low, high] = std::ranges::minmax(mark.outline.points, {}, [&](glm::vec2 point) { return point[axis]; });
    return {low[axis], high[axis]};
}

float middleOf(const MathMark& mark, int axis) {
    return glm::dot(extentOf(mark, axis), glm::vec2(0.5f));
}

TEST(MathLayout, SpacesAtomsAsTexDoes) {
    const auto spaceIn = [](std::string_view spaced, std::string_view tight) {
        return 18 * (boxOfTex(spaced).width - boxOfTex(tight).width);
    };
    EXPECT_NEAR(spaceIn("1+2", "1{+}2"), 8, 1e-3);
    EXPECT_NEAR(spaceIn("1=2", "1{=}2"), 10, 1e-3);
    EXPECT_NEAR(spaceIn("1,2", "1{,}2"), 3, 1e-3);
    EXPECT_NEAR(spaceIn(R"(2\sin 3)", R"(2{\sin}3)"), 6, 1e-3);
    EXPECT_NEAR(spaceIn("(-1)", "({-}1)"), 0, 1e-3);
    EXPECT_NEAR(spaceIn("2^{1+2}", "2^{1{+}2}"), 0, 1e-3);
    EXPECT_NEAR(spaceIn(R"(1\term{a}{+2})", "1+2"), 0, 1e-3);
}

TEST(MathLayout, AnyFormulaThatParsesHasAFiniteOutline) {
    const std::vector<std::string> forms{"",
                                         "x",
                                         "@@",
                                         "{@}",
                                         "{@}^{@}",
                                         "{@}_{@}'",
                                         "+",
                                         R"(\!)",
                                         R"(\sum)",
                                         R"(\int\limits_{@})",
                                         R"(\frac{@}{@})",
                                         R"(\binom{@}{@})",
                                         R"(\sqrt[{@}]{@})",
                                         R"(\left\{@\middle|@\right.)",
                                         R"(\Bigg/)",
                                         R"(\vec{@})",
                                         R"(\widehat{@})",
                                         R"(\overbrace{@}^{@})",
                                         R"(\underline{@})",
                                         R"(\boxed{@})",
                                         R"(\phantom{@})",
                                         R"(\text{})",
                                         R"(\text{ я})",
                                         R"(\scriptscriptstyle{@})",
                                         R"(\overset{@}{@})",
                                         R"(\begin{cases}@&@\\{@}\end{cases})"};
    EXPECT_TRUE(holdsForSeededCases(
        [&] {
            std::string tex = "@";
            for (int turn = 0; turn < 20 && tex.find('@') != std::string::npos; ++turn)
                tex.replace(tex.find('@'), 1, ' ' + *rc::gen::elementOf(forms) + ' ');
            std::erase(tex, '@');
            const MathBox box = boxOfTex(tex);
            float sum = box.width + box.height + box.depth;
            for (const MathMark& mark : box.marks) {
                for (const glm::vec2 point : mark.outline.points) sum += point.x + point.y;
            }
            RC_ASSERT(std::isfinite(sum));
        },
        500));
}

TEST(MathLayout, AFractionsRuleLiesLevelWithAMinusSign) {
    const std::vector<MathMark> marks = boxOfTex(R"(-\frac{1}{2})").marks;
    ASSERT_EQ(marks.size(), 4);
    EXPECT_NEAR(middleOf(marks[2], 1), middleOf(marks[0], 1), 0.002);
    EXPECT_GT(extentOf(marks[1], 1).x, extentOf(marks[2], 1).y);
    EXPECT_LT(extentOf(marks[3], 1).y, extentOf(marks[2], 1).x);
}

TEST(MathLayout, DelimitersAndRootsGrowWithWhatTheyHold) {
    std::string rows = "1";
    for (int count = 1; count < 12; ++count, rows += R"(\\1)") {
        const std::string matrix = R"(\begin{matrix})" + rows + R"(\end{matrix})";
        const MathBox inside = boxOfTex(matrix);
        const glm::vec2 brace = extentOf(boxOfTex(R"(\left\{)" + matrix + R"(\right.)").marks.front(), 1);
        EXPECT_GT(brace.y - brace.x, 0.9 * (inside.height + inside.depth)) << count;
        EXPECT_LT(brace.y - brace.x, inside.height + inside.depth + 0.6) << count;
        const std::vector<MathMark> root = boxOfTex(R"(\sqrt{)" + matrix + "}").marks;
        EXPECT_NEAR(extentOf(root[0], 1).y, extentOf(root[1], 1).y, 1e-3) << count;
        EXPECT_GT(extentOf(root[1], 1).x, inside.height) << count;
        EXPECT_LE(extentOf(root[0], 1).x, 1e-3 - inside.depth) << count;
    }
}

TEST(MathLayout, ASumsLimitsStandOverItAndAnIntegralsBeside) {
    const std::vector<MathMark> sum = boxOfTex(R"(\sum_0^8)").marks;
    EXPECT_LT(extentOf(sum.at(1), 1).y, extentOf(sum[0], 1).x);
    EXPECT_GT(extentOf(sum.at(2), 1).x, extentOf(sum[0], 1).y);
    EXPECT_NEAR(middleOf(sum[2], 0), middleOf(sum[0], 0), 0.02);
    const std::vector<MathMark> integral = boxOfTex(R"(\int_0^8)").marks;
    EXPECT_GT(extentOf(integral.at(2), 0).x, extentOf(integral[0], 0).y);
}

TEST(MathLayout, RowsAlignAtTheirAmpersands) {
    const std::vector<MathMark> marks = boxOfTex(R"(1 &= 22 \\ 333 &= 4)").marks;
    EXPECT_NEAR(middleOf(marks.at(1), 0), middleOf(marks.at(7), 0), 1e-4);
    EXPECT_LT(middleOf(marks[7], 1), middleOf(marks[1], 1) - 1);
}

TEST(MathLayout, EveryNamedSymbolIsInTheDefaultFont) {
    for (const std::string& name : texSymbolNames()) {
        const MathNode symbol = parseTex("\\" + name).root.parts.at(0);
        for (const char32_t character : symbol.text) EXPECT_TRUE(FontSet().forMath().has(character)) << name;
    }
}

TEST_F(Formulas, AreDrawnWhereTheyAreLaidOutAndScaleWithTheFrame) {
    for (const int height : {720, 2160}) {
        const float em = 38.0f * static_cast<float>(height) / 720;
        const FramePlan plan =
            open(R"("overlays": {"type": "formula", "tex": "+"})", {.size = Size{2 * height, height}}).plan(0);
        const Sprite plus = picturesIn(plan).at(0);
        const Ink ink = inkOf(*plus.image);
        const glm::vec2 across = extentOf(boxOfTex("+").marks.at(0), 0);
        EXPECT_NEAR(ink.width(), (across.y - across.x) * em, 3);
        EXPECT_NEAR(plus.origin.x + static_cast<float>(ink.low.x + ink.high.x + 1) / 2, height, 1.5);
    }
}

TEST_F(Formulas, ShrinkIntoAFrameOfAnySize) {
    const std::string keys = R"("overlays": {"type": "formula", "tex": ")" + std::string(200, 'x') + "\"}";
    const Sprite card = open(keys, {.size = Size{360, 640}}).plan(0).sprites.at(0);
    EXPECT_GT(card.origin.x, 0);
    EXPECT_LT(card.origin.x + card.size.x, 360);
    EXPECT_EQ(open(keys, {.size = Size{1, 1}}).plan(0).size, (Size{1, 1}));
}

TEST_F(Formulas, OnlyTheNumberChangesWithIt) {
    const Reel reel = open(R"("params": {"a": "30 * t - 20"},
                              "overlays": {"type": "formula", "tex": "y = \\value[1]{a} x", "to": 5, "fade": 0})");
    const std::vector<Sprite> first = picturesIn(reel.plan(0));
    ASSERT_EQ(first.size(), 2);
    for (const double time : {0.7, 4.9}) {
        const std::vector<Sprite> later = picturesIn(reel.plan(time));
        EXPECT_NE(later.at(0).image, first[0].image);
        EXPECT_NEAR(inkOf(*later[0].image).height(), inkOf(*first[0].image).height(), 1);
        EXPECT_EQ(later.at(1).image, first[1].image);
        EXPECT_EQ(later[1].origin, first[1].origin);
    }
    const Reel fixed = open(R"("overlays": {"type": "formula", "tex": "\\value[1]{-2 / 3}"})");
    const Reel typed = open(R"("overlays": {"type": "formula", "tex": "\\text{−0.7}"})");
    EXPECT_NEAR(inkOf(*picturesIn(fixed.plan(0)).at(0).image).count,
                inkOf(*picturesIn(typed.plan(0)).at(0).image).count, 2);
}

TEST_F(Formulas, TermsHaveTheirOwnColourTimeAndHighlight) {
    const Reel reel = open(R"("overlays": {"type": "formula", "tex": "a \\term{p}{b \\term{q}{c}}", "card": false,
        "terms": {"p": {"color": [1, 0, "t / 4"], "from": 1, "fade": 0}, "q": {"opacity": 0.5, "highlight": "t > 3"}}})");
    EXPECT_EQ(reel.plan(0).sprites.size(), 1);
    const std::vector<Sprite> shown = reel.plan(2).sprites;
    ASSERT_EQ(shown.size(), 3);
    EXPECT_EQ(shown[0].origin, reel.plan(0).sprites[0].origin);
    EXPECT_EQ(shown[0].tint, Color(1));
    EXPECT_EQ(shown[1].tint, Color(1, 0, 0.5, 1));
    EXPECT_EQ(shown[2].tint, Color(1, 0, 0.5, 0.5));
    const Sprite plate = reel.plan(4).sprites.at(0);
    EXPECT_NEAR(plate.origin.x + plate.size.x / 2, shown[2].origin.x + shown[2].size.x / 2, 1);
}

TEST_F(Formulas, AreWrittenSignBySign) {
    const Reel reel = open(R"("overlays": {"type": "formula", "tex": "abcdef", "from": 1, "fade": 0, "draw": 2})");
    EXPECT_TRUE(picturesIn(reel.plan(1)).empty());
    const std::vector<Sprite> halfway = picturesIn(reel.plan(2));
    ASSERT_EQ(halfway.size(), 4);
    EXPECT_EQ(halfway.front().tint.a, 1);
    EXPECT_LT(halfway.back().tint.a, 0.5);
    EXPECT_EQ(picturesIn(reel.plan(3)).size(), 1);
}

TEST_F(Formulas, AreDrawnAgainOnlyIfTheyChange) {
    const auto changes = [&](std::string_view keys) {
        const auto hashFrom = [&](int from) {
            return open(fmt::format(R"("overlays": {{"type": "formula", "fade": 0, "from": {}, {}}})", from, keys))
                .contentHash({30, 59});
        };
        return hashFrom(0) != hashFrom(1);
    };
    EXPECT_FALSE(changes(R"("tex": "x")"));
    EXPECT_TRUE(changes(R"("tex": "x", "draw": 3)"));
}

TEST_F(Formulas, MistakesAreFoundOnOpening) {
    using testing::HasSubstr;
    EXPECT_THAT(errorOf(R"("overlays": {"type": "formula", "tex": "\frac12"})"), HasSubstr("double each backslash"));
    EXPECT_THAT(errorOf(R"("overlays": {"type": "formula", "tex": "\\value{q}"})"), HasSubstr(R"(unknown name "q")"));
    EXPECT_THAT(errorOf(R"("overlays": {"type": "formula", "tex": "\\term{wave}x", "terms": {"wav": "#fff"}})"),
                HasSubstr(R"(no \term{wav}; closest is "wave")"));
    EXPECT_THAT(errorOf(R"("overlays": {"type": "formula", "tex": "\ud80c\udc00"})"), HasSubstr("U+13000"));
    folder.write("plain.ttf", FontSet().require(U'a', Typeface::Regular, HanForms::Chinese).data().bytes);
    EXPECT_THAT(errorOf(R"("fonts": {"math": "plain.ttf"}, "overlays": {"type": "formula", "tex": "x"})"),
                HasSubstr("has no MATH table"));
}

}  // namespace
}  // namespace wavereel::test
