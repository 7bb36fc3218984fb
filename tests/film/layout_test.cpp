#include <random>

#include <fmt/format.h>

#include "drawn_text.hpp"
#include "film/layout/occupancy.hpp"
#include "reels.hpp"
#include "scene/state/shader_state.hpp"
#include "scene/state/simulation_rules.hpp"

namespace wavereel::test {
namespace {

using testing::AllOf;
using testing::HasSubstr;
using testing::IsEmpty;

class Layout : public Reels {
protected:
    Layout() {
        folder.write("scene.json", R"({"output": {"duration": 4}})");
        // A TGA of 2x1 pixels.
        folder.write("wide.tga", std::string("\0\0\2\0\0\0\0\0\0\0\0\0\2\0\1\0\x20\x08", 18) + std::string(8, '\xFF'));
    }

    static Box boxOfSprite(const Sprite& sprite) { return {sprite.origin, sprite.size}; }

    /// Of the images, the plates of captions and labels, and the insets.
    static std::vector<Box> boxesIn(const FramePlan& plan) {
        std::vector<Box> boxes;
        for (const Sprite& sprite : plan.sprites) {
            const bool isPlate = sprite.cornerRadius > 0 && sprite.cornerRadius < sprite.size.y / 2;
            if (isPlate || sprite.image->size == Size{2, 1}) boxes.push_back(boxOfSprite(sprite));
        }
        for (const Panel& panel : plan.panels) {
            if (panel.size.height < plan.size.height) boxes.push_back({panel.origin, boxOf(panel.size).size});
        }
        return boxes;
    }

    static testing::AssertionResult areApart(const FramePlan& plan, size_t count) {
        const std::vector<Box> boxes = boxesIn(plan);
        if (boxes.size() != count) return testing::AssertionFailure() << boxes.size() << " boxes";
        for (size_t a = 0; a < count; ++a) {
            if (boxes[a].sharedArea(boxOf(plan.size)) < 0.999f * boxes[a].area())
                return testing::AssertionFailure() << a << " leaves the frame";
            for (size_t b = 0; b < a; ++b) {
                if (boxes[a].sharedArea(boxes[b]) > 0) return testing::AssertionFailure() << a << " covers " << b;
            }
        }
        return testing::AssertionSuccess();
    }

    static std::string image(double width, std::string_view anchor, std::string_view more = "") {
        return fmt::format(R"({{"type": "image", "file": "wide.tga", "width": {}, "anchor": "{}"{}}})", width, anchor,
                           more);
    }

    static constexpr std::string_view longLine = "A caption that is long enough to reach well into both lower corners";

    static constexpr std::string_view shaderWithInputs = R"(Shader "A" { SubShader { Pass { CGPROGRAM
        #pragma vertex vert_img
        #pragma fragment frag
        #include "UnityCG.cginc"
        float4x4 _M;
        float _N;
        float4 frag(v2f_img i) : SV_Target { return _N * _M[0]; }
        ENDCG } } })";
};

TEST_F(Layout, RandomOverlaysInsetsAndCaptionsCoverNothingAndNeverMove) {
    const std::vector<std::string> anchors{"top_left", "top",         "top_right", "left",        "center",
                                           "right",    "bottom_left", "bottom",    "bottom_right"};
    std::minstd_rand random(1);
    for (int round = 0; round < 30; ++round) {
        std::string overlays = image(0.2, anchors[random() % 9], R"(, "from": 2)");
        for (int count = 0; count < 5; ++count)
            overlays += ", " + image(0.1 + 0.05 * static_cast<double>(random() % 6), anchors[random() % 9]);
        const Reel reel =
            open(fmt::format(R"("overlays": [{}], "views": {{"inset": "{}"}}, "captions": {{"text": "{}", "from": 2}})",
                             overlays, anchors[random() % 9], longLine),
                 {.size = round % 2 == 0 ? Size{1280, 720} : Size{720, 1280}});
        ASSERT_TRUE(areApart(reel.plan(3), 8)) << round;
        for (size_t index = 0; index < 5; ++index)
            EXPECT_EQ(boxesIn(reel.plan(0))[index].origin, boxesIn(reel.plan(3))[index + 1].origin);
    }
    EXPECT_THAT(warnings.all(), IsEmpty());
}

TEST_F(Layout, OnlyTheCaptionsOfItsOwnTimeMoveAnOverlay) {
    const Reel reel = open(fmt::format(R"("overlays": [{}, {}], "captions": [{{"text": "{}", "from": 1, "to": 2}},
        {{"text": "Short", "from": 2}}])",
                                       image(0.2, "bottom_left", R"(, "to": 2)"),
                                       image(0.2, "bottom_left", R"(, "from": 2)"), longLine));
    EXPECT_EQ(boxesIn(reel.plan(0)).at(0).end().y, boxesIn(reel.plan(1)).at(1).origin.y - 12);
    EXPECT_EQ(boxesIn(reel.plan(3)).at(0).end().y, 720 - 36);
}

TEST_F(Layout, AnAssFileIsMeasured) {
    folder.write("a.ass", assWith("Dialogue: 0,0:00:01.00,0:00:02.00,Default,{\\an7}In the corner\r\n"));
    const FramePlan plan = open(R"("captions": "a.ass", "overlays": )" + image(0.2, "top_left")).plan(1.5);
    EXPECT_EQ(boxOfSprite(plan.sprites.at(0)).sharedArea(boxOfSprite(plan.sprites.at(1))), 0);
}

TEST_F(Layout, AFilmAndItsShotsKeepClearOfEachOther) {
    const Reel reel = open(fmt::format(
        R"("overlays": [{}, {}], "captions": {{"text": "{}", "from": 1, "to": 2}}, "shots": [
            {{"scene": "scene.json", "from": 10, "to": 12, "overlays": [{}, {}]}},
            {{"scene": "scene.json", "to": 2, "overlays": {}, "captions": {{"text": "Up here", "anchor": "top"}}}}])",
        image(0.2, "top_left", R"(, "to": 2)"), image(0.1, "top", R"(, "from": 2)"), longLine, image(0.2, "top_left"),
        image(0.2, "bottom"), image(0.2, "top_left")));
    EXPECT_TRUE(areApart(reel.plan(1.5), 4));
    EXPECT_TRUE(areApart(reel.plan(3), 3));
    EXPECT_EQ(boxesIn(reel.plan(3)).at(0).origin, glm::vec2(36, 36));
}

TEST_F(Layout, AShotsCaptionsStackPastTheFilms) {
    for (const char* anchor : {"top", "center", "bottom"}) {
        const auto filmWith = [&](double from) {
            return open(fmt::format(R"("captions": {{"text": "Film", "anchor": "{0}", "from": {1}}}, "shots": [{{
                "scene": "scene.json", "from": 10, "to": 14, "overlays": {2}, "captions": [
                    {{"text": "One", "anchor": "{0}", "to": 13}}, {{"text": "Two", "anchor": "{0}", "from": 12}}]}}])",
                                    anchor, from, image(0.1, anchor)));
        };
        const Reel reel = filmWith(1);
        EXPECT_TRUE(areApart(reel.plan(1.5), 3)) << anchor;
        EXPECT_TRUE(areApart(reel.plan(2.5), 4)) << anchor;
        EXPECT_EQ(boxesIn(reel.plan(0)).at(1).origin, boxesIn(reel.plan(1.5)).at(1).origin) << anchor;
        EXPECT_NE(boxesIn(reel.plan(0)).at(1).origin, boxesIn(filmWith(3).plan(0)).at(1).origin) << anchor;
    }
}

TEST_F(Layout, FramesChangeTheirHashWhenTheFilmsCaptionMovesTheShots) {
    const auto hashWith = [&](std::string_view anchor) {
        return open(fmt::format(R"("captions": {{"text": "Film", "anchor": "{}", "from": 2}},
            "shots": [{{"scene": "scene.json", "captions": {{"text": "Shot"}}}}])",
                                anchor))
            .contentHash({0, 9});
    };
    EXPECT_EQ(hashWith("top"), hashWith("bottom_left"));
    EXPECT_NE(hashWith("top"), hashWith("bottom"));
}

TEST_F(Layout, WhatFindsNoRoomShrinksAndOnlyThenWarns) {
    const std::string two = image(0.7, "top_left") + ", " + image(0.7, "top_right");
    const FramePlan plan = open(R"("overlays": [)" + two + "]").plan(0);
    EXPECT_TRUE(areApart(plan, 2));
    EXPECT_THAT(warnings.all(), IsEmpty());

    open(fmt::format(R"("overlays": [{0}, {0}, {0}])", two));
    ASSERT_FALSE(warnings.all().empty());
    EXPECT_THAT(toString(warnings.all()[0]), AllOf(HasSubstr("main.json:1:"), HasSubstr("no free room")));
}

TEST_F(Layout, AnOffsetAndABackdropStayAsWritten) {
    const std::vector<Box> boxes =
        boxesIn(open(fmt::format(R"("overlays": [{}, {}, {}], "captions": {{"text": "{}"}})", image(1, "center"),
                                 image(0.2, "bottom", R"(, "offset": [0, 0])"), image(0.2, "center"), longLine))
                    .plan(0));
    EXPECT_EQ(boxes.at(0).size.x, 1280);
    EXPECT_EQ(boxes.at(1).end().y, 720 - 36);
    EXPECT_EQ(boxes.at(2).center(), glm::vec2(640, 360));
    EXPECT_THAT(warnings.all(), IsEmpty());
}

TEST_F(Layout, APortraitFrameKeepsWidthsAndItsMiddle) {
    const FramePlan plan =
        open(fmt::format(R"("overlays": [{}, {}, {}], "captions": {{"text": "{}"}})", image(0.4, "top_right"),
                         image(0.3, "left"), image(0.2, "top_left"), longLine),
             {.size = Size{720, 1280}})
            .plan(0);
    EXPECT_TRUE(areApart(plan, 4));
    EXPECT_EQ(boxesIn(plan)[0].size.x, 512);
    EXPECT_EQ(boxesIn(plan)[0].center().x, 360);
    for (const Box& box : boxesIn(plan)) EXPECT_EQ(box.sharedArea({{0, 440}, {720, 400}}), 0);
}

TEST_F(Layout, ALabelSlidesAroundPanelsAndCaptions) {
    const Reel reel = open(fmt::format(
        R"json("camera": {{"position": [0, 0, -10], "ortho_size": 4}}, "captions": {{"text": "{}"}}, "overlays": [{}, {},
            {{"type": "label", "text": "Crest", "point": ["6.5 * cos(t)", "3.6 * sin(3 * t)", 0]}}])json",
        longLine, image(0.4, "top_right"), image(0.15, "top_left", R"(, "from": 1.8, "to": 3, "fade": 0)")));
    const auto labelAt = [&](double time) { return boxesIn(reel.plan(time)).end()[-2].origin; };
    for (double time = 0; time < 6.3; time += 0.002) {
        ASSERT_TRUE(areApart(reel.plan(time), time >= 1.8 && time < 3 ? 4 : 3)) << time;
        ASSERT_LT(glm::distance(labelAt(time), labelAt(time + 0.002)), 15) << time;  // Its point moves up to 2.3.
    }
}

TEST_F(Layout, ALabelBesideAPanelStaysWhereItIs) {
    const std::string keys = R"("camera": {"position": [0, 0, -10], "ortho_size": 4},
        "overlays": [{"type": "label", "text": "a", "point": [0, 2, 0]})";
    EXPECT_EQ(boxesIn(open(keys + ", " + image(0.38, "top_right") + "]").plan(0)).at(0).origin,
              boxesIn(open(keys + "]").plan(0)).at(0).origin);
}

TEST_F(Layout, LabelsOfOnePointKeepApartWhereverItIs) {
    for (const double height : {0.0, 3.5, -3.5}) {
        const std::string label = fmt::format(R"({{"type": "label", "text": "Crest", "point": [0, {}, 0]}})", height);
        const Reel reel = open(fmt::format(R"("camera": {{"position": [0, 0, -10], "ortho_size": 4}},
            "overlays": [{0}, {0}, {1}], "captions": {{"text": "{2}"}})",
                                           label, image(0.2, "top"), longLine));
        EXPECT_TRUE(areApart(reel.plan(0), 4)) << height;
    }
}

TEST_F(Layout, FramesChangeTheirHashWhenALaterCaptionMovesTheirOverlay) {
    const auto hashWith = [&](std::string_view text) {
        return open(fmt::format(R"("overlays": {}, "captions": {{"text": "{}", "from": 4}})", image(0.2, "bottom_left"),
                                text))
            .contentHash({0, 9});
    };
    EXPECT_EQ(hashWith("Short"), hashWith("Brief"));
    EXPECT_NE(hashWith("Short"), hashWith(longLine));
}

TEST_F(Layout, ANarrowFrameKeepsTheCamerasWidthIfAsked) {
    const std::string keys = R"("output": {"min_aspect": 1}, "camera": {"position": [0, 0, -10], "fov": 90})";
    const auto fovIn = [&](Size size) {
        return open(keys, {.size = size}).plan(0).panels[0].instants[0].camera.fovDegrees;
    };
    EXPECT_EQ(fovIn({200, 100}), 90);
    EXPECT_NEAR(std::tan(glm::radians(fovIn({100, 200})) / 2), 2, 1e-5);
}

TEST_F(Layout, MirrorsAndShadersMatricesWidenWithTheCamera) {
    folder.write("a.shader", shaderWithInputs);
    const FramePlan plan = open(R"("output": {"min_aspect": 1, "size": [100, 200]},
        "camera": {"position": [0, 1, -10], "effects": [{"shader": "a.shader", "properties": {"_M": {"delay": 1}}}]},
        "cameras": {"mirror": {"mirror": "floor"}, "own": {"fov": 40}},
        "simulations": {"s": {"shader": "a.shader", "properties": {"_M": {"matrix": "projection"}}}},
        "materials": {"m": {"shader": "a.shader", "properties": {"_M": {"camera": "mirror", "matrix": "texture"}}}},
        "objects": {"floor": {"mesh": "plane", "material": "m"}})")
                               .plan(0);
    const SceneState& state = plan.panels[0].instants[0];
    const auto fovOf = [](const ShaderMaterialState& material) {
        return material.values.at("_M").camera->lens.fovDegrees;
    };
    const float widened = state.camera.fovDegrees;
    EXPECT_GT(widened, 90);
    EXPECT_EQ(state.shaders->cameras.at(0).lens.fovDegrees, widened);
    EXPECT_EQ(state.shaders->cameras.at(1).lens.fovDegrees, 40);
    EXPECT_EQ(fovOf(state.shaders->effects.at(0).material), widened);
    EXPECT_EQ(fovOf(*state.materials.at(0).shader), widened);
    EXPECT_EQ(fovOf(state.shaders->simulations.at(0).evaluate(1, false).material), widened);
}

TEST_F(Layout, ASimulationStartsAgainInAnotherFrameOnlyIfItNamesTheAspect) {
    folder.write("a.shader", shaderWithInputs);
    const auto identityOf = [&](std::string_view value, Size size) {
        const std::string keys =
            fmt::format(R"("simulations": {{"s": {{"shader": "a.shader", "properties": {{"_N": "{}"}}}}}})", value);
        return open(keys, {.size = size}).plan(0).panels[0].instants[0].shaders->simulations.at(0).rules->identity;
    };
    EXPECT_EQ(identityOf("2", {200, 100}), identityOf("2", {100, 200}));
    EXPECT_NE(identityOf("aspect", {200, 100}), identityOf("aspect", {100, 200}));
}

TEST_F(Layout, ADraftIsTheSamePictureSmaller) {
    const std::string keys = fmt::format(R"("output": {{"size": [1920, 1080], "shutter": 0.5}}, "overlays": {},
        "views": {{"inset": "bottom_right"}}, "captions": {{"text": "{}"}})",
                                         image(0.3, "bottom"), longLine);
    const Reel full = open(keys);
    const Reel draft = open(keys, {.draft = true});
    EXPECT_EQ(draft.plan(0).size, (Size{640, 360}));
    EXPECT_EQ(draft.frameCount(), full.frameCount());
    EXPECT_EQ(draft.plan(0).panels[0].instants.size(), 1);
    EXPECT_NE(draft.contentHash({0, 9}), full.contentHash({0, 9}));
    const std::vector<Box> large = boxesIn(full.plan(0));
    const std::vector<Box> small = boxesIn(draft.plan(0));
    ASSERT_EQ(small.size(), 3);
    for (size_t index = 0; index < small.size(); ++index) {
        EXPECT_LT(glm::distance(small[index].origin, large[index].origin / 3.0f), 3);
        EXPECT_LT(glm::distance(small[index].end(), large[index].end() / 3.0f), 3);
    }
}

TEST(ClaimTree, AgreesWithASearchOfEveryClaim) {
    std::minstd_rand random(2);
    const auto anyPeriod = [&] {
        const auto from = static_cast<double>(random() % 100);
        return Period{from, from + static_cast<double>(1 + random() % 9)};
    };
    std::vector<Claim> claims;
    for (int count = 0; count < 60; ++count) {
        const ClaimTree tree(claims);
        const Period period = anyPeriod();
        Bounds expected;
        for (const Claim& claim : claims) {
            if (claim.period.overlaps(period)) expected.add(Bounds{{claim.box.origin, 0}, {claim.box.end(), 0}});
        }
        Bounds found;
        tree.addTo(found, period);
        EXPECT_EQ(found.low, expected.low);
        EXPECT_EQ(found.high, expected.high);
        claims.push_back({{{random() % 100, random() % 100}, {5, 5}}, anyPeriod()});
    }
}

}  // namespace
}  // namespace wavereel::test
