#include <numbers>
#include <set>

#include <fmt/format.h>
#include <glm/geometric.hpp>

#include "reels.hpp"

namespace wavereel::test {
namespace {

using testing::HasSubstr;

class SceneMarks : public Reels {
protected:
    Marks marksOf(std::string_view keys, double time = 0) { return open(keys).plan(time).panels.at(0).marks; }
};

glm::vec3 wayOf(const MarkLine& line) {
    return line.points.back() - line.points.front();
}

testing::AssertionResult isCloseTo(const glm::vec3& found, const glm::vec3& wanted, float within = 1e-4f) {
    if (glm::distance(found, wanted) <= within) return testing::AssertionSuccess();
    return testing::AssertionFailure() << fmt::format("({}, {}, {}) is not ({}, {}, {})", found.x, found.y, found.z,
                                                      wanted.x, wanted.y, wanted.z);
}

TEST_F(SceneMarks, ArrowsPointWhereTheyAreTold) {
    const auto arrow = [&](std::string_view direction) {
        const std::string scene = R"("camera": {"position": [0, 1, -5]}, "params": {"wind": [1, 0, "t"]},
            "lights": {"sun": {"direction": [3, -4, 0]}, "lamp": {"type": "point", "position": [2, 1, 0]}},
            "objects": {"top": {"mesh": "plane", "position": [0, 1, 0]}, "far": {"position": [0, 5, "t"]}},
            "overlays": {"type": "arrow", "object": "top", "direction": )";
        const MarkLine line = marksOf(fmt::format("{}{}}}", scene, direction), 2).lines.at(0);
        EXPECT_TRUE(isCloseTo(line.points[0], {0, 1, 0}));
        return wayOf(line);
    };
    EXPECT_TRUE(isCloseTo(arrow(R"([1, "t", 3])"), {1, 2, 3}));
    EXPECT_TRUE(isCloseTo(arrow(R"([0, 0, 9], "length": "t")"), {0, 0, 2}));
    EXPECT_TRUE(isCloseTo(arrow(R"("wind")"), {1, 0, 2}));
    EXPECT_TRUE(isCloseTo(arrow(R"("2 * wind")"), {2, 0, 4}));
    EXPECT_TRUE(isCloseTo(arrow(R"("normal")"), {0, 1, 0}));
    EXPECT_TRUE(isCloseTo(arrow(R"("tangent")"), {1, 0, 0}));
    EXPECT_TRUE(isCloseTo(arrow(R"("bitangent")"), {0, 0, 1}));
    EXPECT_TRUE(isCloseTo(arrow(R"("light")"), {-0.6f, 0.8f, 0}));
    EXPECT_TRUE(isCloseTo(arrow(R"("reflection")"), {0.6f, 0.8f, 0}));
    EXPECT_TRUE(isCloseTo(arrow(R"("camera")"), {0, 0, -1}));
    EXPECT_TRUE(isCloseTo(arrow(R"("halfway")"), glm::normalize(glm::vec3(-0.6f, 0.8f, -1))));
    EXPECT_TRUE(isCloseTo(arrow(R"({"light": "lamp"})"), {1, 0, 0}));
    EXPECT_TRUE(isCloseTo(arrow(R"({"object": "far"})"), {0, 4, 2}));
}

TEST_F(SceneMarks, NormalsAreThoseOfAGerstnerWaveFromAMaterialOrAShader) {
    folder.write("Wave.shader", R"(Shader "Wave" { SubShader { Pass { CGPROGRAM
        #pragma vertex vert
        #pragma fragment frag
        #include "UnityCG.cginc"
        float4 vert(float4 v : POSITION) : SV_POSITION {
            return UnityObjectToClipPos(v + float4(0.25 * cos(v.x), 0.5 * sin(v.x), 0, 0));
        }
        float4 frag() : SV_Target { return 1; }
        ENDCG } } })");
    for (const char* material : {R"({"shader": "Wave.shader"})", R"({"waves": [{"type": "gerstner", "amplitude": 0.5,
             "steepness": 0.5, "frequency": 1, "direction": [1, 0, 0]}]})"}) {
        const Marks marks = marksOf(fmt::format(R"("materials": {{"m": {}}},
            "objects": {{"sea": {{"mesh": {{"shape": "plane", "segments": 128}}, "material": "m"}}}},
            "overlays": {{"type": "normals", "object": "sea", "row": [[-5, 0, 1], [5, 0, 1]], "count": 11,
                          "show": ["normal", "tangent"], "length": 1}})",
                                                material));
        ASSERT_EQ(marks.lines.size(), 22);
        for (int index = 0; index < 11; ++index) {
            const auto x = static_cast<float>(index - 5);
            const glm::vec3 tangent = glm::normalize(glm::vec3(1 - 0.25f * std::sin(x), 0.5f * std::cos(x), 0));
            const float within = index % 10 == 0 ? 0.03f : 0.003f;  // At an edge, the difference is one-sided.
            const MarkLine& normal = marks.lines[2 * index];
            EXPECT_TRUE(isCloseTo(normal.points[0], {x + 0.25f * std::cos(x), 0.5f * std::sin(x), 1}, 0.001f));
            EXPECT_TRUE(isCloseTo(wayOf(normal), {-tangent.y, tangent.x, 0}, within)) << x;
            EXPECT_TRUE(isCloseTo(wayOf(marks.lines[2 * index + 1]), tangent, within)) << x;
        }
    }
}

TEST_F(SceneMarks, NormalsAreThinnedEvenly) {
    const auto normalsOf = [&](std::string_view object, int count) {
        return marksOf(fmt::format(R"("objects": {{"o": {}}},
            "overlays": {{"type": "normals", "object": "o", "count": {}, "length": 1}})",
                                   object, count))
            .lines;
    };
    std::set<std::pair<float, float>> places;
    for (const MarkLine& line : normalsOf(R"({"mesh": {"shape": "plane", "size": 8, "segments": 128}})", 81))
        places.emplace(line.points[0].x, line.points[0].z);
    ASSERT_EQ(places.size(), 81);
    EXPECT_EQ(*places.begin(), std::pair(-3.75f, -3.75f));
    EXPECT_EQ(*places.rbegin(), std::pair(3.75f, 3.75f));
    EXPECT_EQ(normalsOf(R"({"mesh": "cube"})", 100).size(), 24);
    EXPECT_EQ(normalsOf(R"({"mesh": "quad"})", 1).size(), 1);

    // A mirrored ellipsoid's normals are the gradient of its equation.
    const std::vector<MarkLine> lines = normalsOf(R"({"mesh": "sphere", "scale": [-2, 4, 2]})", 40);
    ASSERT_EQ(lines.size(), 40);
    for (const MarkLine& line : lines) {
        EXPECT_TRUE(isCloseTo(wayOf(line), glm::normalize(line.points[0] / glm::vec3(1, 4, 1))));
        const auto isNear = [&](const MarkLine& other) {
            return glm::distance(line.points[0], other.points[0]) < 0.35f;
        };
        EXPECT_EQ(std::ranges::count_if(lines, isNear), 1);
    }
}

TEST_F(SceneMarks, AxesAndGridsTurnWithTheirObject) {
    const Marks marks = marksOf(R"("objects": {"o": {"position": [1, 2, 3], "rotation": [0, 90, 0], "scale": 7}},
        "overlays": [{"type": "axes", "object": "o", "length": 2},
                     {"type": "grid", "object": "o", "plane": "xy", "size": 4, "step": 0.5}])");
    ASSERT_EQ(marks.lines.size(), 3 + 2 * 9);
    EXPECT_EQ(marks.names.size(), 3);
    EXPECT_TRUE(isCloseTo(marks.lines[0].points[1], {1, 2, 1}));
    EXPECT_TRUE(isCloseTo(marks.lines[2].points[1], {3, 2, 3}));
    EXPECT_TRUE(isCloseTo(marks.lines[3].points[0], {1, 0, 5}));
    EXPECT_EQ(marksOf(R"("overlays": {"type": "grid", "size": 1000})").lines.size(), 2 * 101);
}

TEST_F(SceneMarks, AnAngleSpansItsSidesAndSaysItsSize) {
    const Reel reel = open(R"json("overlays": [
        {"type": "angle", "between": [[5, 0, 0], ["cos(t)", "sin(t)", 0]], "radius": 2, "text": "a", "value": "cosine"},
        {"type": "angle", "between": [[1, 0, 0], [1, 0, 0]], "text": "a = −0.42"}])json");
    const Marks marks = reel.plan(2).panels.at(0).marks;
    EXPECT_TRUE(isCloseTo(marks.lines.at(0).points.front(), {2, 0, 0}));
    EXPECT_TRUE(isCloseTo(marks.lines[0].points.back(), {2 * std::cos(2), 2 * std::sin(2), 0}));
    EXPECT_EQ(marks.names.at(0).image, marks.names.at(1).image);
}

TEST_F(SceneMarks, ALightsConeIsOutlinedWhereTheEyeGrazesIt) {
    const Marks marks = marksOf(R"("camera": {"position": [1, 3, -9]}, "overlays": {"type": "cone", "light": "lamp"},
        "lights": {"lamp": {"type": "spot", "direction": [0, -1, 0], "angle": 90, "range": 2}})");
    const float side = std::numbers::sqrt2_v<float>;
    for (const glm::vec3& point : marks.lines.at(0).points)
        EXPECT_TRUE(isCloseTo({std::hypot(point.x, point.z), point.y, 0}, {side, -side, 0}));
    for (const glm::vec3& end : {marks.lines.at(1).points.front(), marks.lines[1].points.back()})
        EXPECT_NEAR(glm::dot(glm::vec3(end.x, side, end.z), glm::vec3(1, 3, -9)), 0, 1e-3);
}

TEST_F(SceneMarks, ShowInTheirViewsAndFade) {
    const Reel reel = open(R"("objects": {"o": {"mesh": "cube"}}, "views": [{}, {}, {"mode": "shadow_map"}],
        "overlays": [{"type": "arrow", "direction": [0, 1, 0], "from": 1, "fade": 1, "to": 5},
                     {"type": "arrow", "direction": [1, 0, 0], "view": 1}])");
    const FramePlan plan = reel.plan(1.5);
    EXPECT_EQ(plan.panels.at(0).marks.lines.size(), 1);
    EXPECT_EQ(plan.panels.at(1).marks.lines.size(), 2);
    EXPECT_TRUE(plan.panels.at(2).marks.lines.empty());
    EXPECT_FLOAT_EQ(plan.panels[0].marks.lines.at(0).paint.color.a, 0.5f);
    EXPECT_TRUE(reel.plan(0.5).panels.at(0).marks.lines.empty());
}

TEST_F(SceneMarks, FadeWithTheirShotOnlyOnce) {
    folder.write("shot.json", R"({"overlays": {"type": "arrow", "direction": [0, 1, 0], "opacity": 0.8}})");
    const Reel reel = open(R"("shots": [{"scene": "shot.json", "to": 2}, {"scene": "shot.json", "to": 2, "fade": 1}])");
    const FramePlan plan = reel.plan(1.5);
    EXPECT_NEAR(plan.panels.at(1).opacity, 0.5, 0.05);
    for (const Panel& panel : plan.panels) EXPECT_FLOAT_EQ(panel.marks.lines.at(0).paint.color.a, 0.8f);
}

TEST_F(SceneMarks, AMagnifierStandsAcrossFromItsPosition) {
    const auto leftOf = [&](std::string_view keys) {
        return open(fmt::format(R"("overlays": {{"type": "magnifier", {}}})", keys)).plan(0).sprites.back().origin.x;
    };
    EXPECT_GT(leftOf(R"("position": [0.15, 0.5])"), 640);
    EXPECT_LT(leftOf(R"("position": [0.85, 0.5])"), 100);
    EXPECT_GT(leftOf(R"("position": [0.85, 0.9], "anchor": "top_right")"), 640);
}

TEST_F(SceneMarks, AMagnifierFindsItsPixel) {
    const auto lensOf = [&](std::string_view keys) {
        const FramePlan plan =
            open(fmt::format(R"("camera": {{"position": [0, 0, -9], "rotation": [0, 0, 0], "ortho_size": 3.6}},
            "objects": {{"o": {{"mesh": "cube", "position": [1.005, 0.995, 0]}}}},
            "views": [{{"rect": [0.5, 0.5, 0.25, 0.25], "mode": "shadow_map"}}],
            "overlays": {{"type": "magnifier", {}}})",
                             keys))
                .plan(0);
        return plan.sprites.back().magnification;
    };
    EXPECT_EQ(lensOf(R"("position": [0.25, 1])")->source, glm::ivec2(320, 719) - 3);
    EXPECT_EQ(lensOf(R"("object": "o", "pixels": 5)")->source, glm::ivec2(740, 260) - 2);
    EXPECT_EQ(lensOf(R"("view": 0)")->source, glm::ivec2(800, 450) - 3);
    EXPECT_GT(lensOf(R"("pixels": 9)")->smallGlyph.y, 0);
    EXPECT_EQ(lensOf(R"("pixels": 15)")->smallGlyph.y, 0);
}

TEST_F(SceneMarks, MistakesAreNamed) {
    const auto refusal = [&](std::string_view overlay) {
        return errorOf(fmt::format(R"("objects": {{"o": {{"mesh": "cube"}}, "empty": {{}}}},
            "views": [{{"mode": "shadow_map"}}], "overlays": {{"type": {}}})",
                                   overlay));
    };
    EXPECT_THAT(refusal(R"("arrow", "direction": "normal")"), HasSubstr(R"(needs the key "object")"));
    EXPECT_THAT(refusal(R"("arrow", "direction": "nromal")"), HasSubstr("nromal"));
    EXPECT_THAT(refusal(R"("arrow", "direction": {"light": "sunn"})"), HasSubstr(R"(no light "sunn")"));
    EXPECT_THAT(refusal(R"("arrow", "direction": {"object": "o", "copy": 1})"), HasSubstr("no copy 1"));
    EXPECT_THAT(refusal(R"("angle", "between": ["light"])"), HasSubstr("two directions"));
    EXPECT_THAT(refusal(R"("cone", "light": "sun")"), HasSubstr("is no spot"));
    EXPECT_THAT(refusal(R"("normals", "object": "empty")"), HasSubstr(R"(has no "mesh")"));
    EXPECT_THAT(refusal(R"("grid", "view": 1)"), HasSubstr("no view 1"));
    EXPECT_THAT(refusal(R"("magnifier", "view": 0, "object": "o")"), HasSubstr("shows a map"));
    folder.write("shot.json", "{}");
    EXPECT_THAT(errorOf(R"("shots": [{"scene": "shot.json"}], "overlays": {"type": "axes"})"),
                HasSubstr("belongs in its shot's"));
}

}  // namespace
}  // namespace wavereel::test
