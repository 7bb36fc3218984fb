#include <algorithm>

#include <fmt/format.h>

#include "reels.hpp"
#include "scene/state/shader_state.hpp"

namespace wavereel::test {
namespace {

using testing::HasSubstr;

class CodePanel : public Reels {
protected:
    /// `keys` are a panel's, and `scene` ends in a comma.
    Reel panel(const std::string& keys, const std::string& scene = "", const ReelOptions& options = {}) {
        return open(scene + R"("overlays": {"type": "code", "title": "", "fade": 0, )" + keys + "}", options);
    }

    std::string refusal(const std::string& keys, const std::string& scene = "") {
        return errorOf(scene + R"("overlays": {"type": "code", )" + keys + "}");
    }

    static std::string numberedLines(int first, int last) {
        std::string source;
        for (int line = first; line <= last; ++line) source += fmt::format("int line{};\n", line);
        return source;
    }

    static Sprite cardIn(const FramePlan& plan) { return plan.sprites.at(1); }

    static bool areAlike(const FramePlan& first, const FramePlan& second) {
        return std::ranges::equal(first.sprites, second.sprites, [](const Sprite& a, const Sprite& b) {
            return a.image == b.image && a.origin == b.origin && a.size == b.size && a.tint == b.tint;
        });
    }

    /// The first shape in the colour of what is new.
    static std::optional<Sprite> markIn(const FramePlan& plan) {
        const auto isGreen = [](const Sprite& sprite) { return sprite.tint.g > 2 * sprite.tint.r; };
        const auto found = std::ranges::find_if(plan.sprites, isGreen);
        return found != plan.sprites.end() ? std::optional(*found) : std::nullopt;
    }

    void writeShader(const std::string& name, const std::string& properties, const std::string& color) {
        folder.write(name, fmt::format(R"(Shader "S" {{ Properties {{ {} }} SubShader {{ Pass {{ CGPROGRAM
            #pragma vertex vert
            #pragma fragment frag
            float _Height;
            float4 vert(float4 p : POSITION) : SV_POSITION {{ return p; }}
            float4 frag() : SV_Target {{
                return {};
            }}
            ENDCG }} }} }})",
                                       properties, color));
    }
};

TEST_F(CodePanel, MovesItsHighlightAndScrollsToIt) {
    std::string source;
    for (int line = 1; line <= 50; ++line) source += "int line" + std::to_string(line) + ";\n";
    folder.write("a.hlsl", source);
    const Reel reel = open(R"("overlays": {"type": "code", "file": "a.hlsl", "title": "", "rows": 5,
        "highlight": [{"lines": 1}, {"at": 1, "lines": ["line3;", 4]}, {"at": 2, "lines": 40}]})");
    const auto bar = [&](double time) { return reel.plan(time).sprites.at(2); };
    const float pitch = bar(0).size.y;
    EXPECT_NEAR(bar(1.2).origin.y, bar(0).origin.y + pitch, 0.01);
    EXPECT_EQ(bar(1.5).origin.y, bar(0).origin.y + 2 * pitch);
    EXPECT_EQ(bar(1.5).size.y, 2 * pitch);
    EXPECT_EQ(bar(3).origin.y, bar(0).origin.y + 2 * pitch);
    EXPECT_EQ(picturesIn(reel.plan(3)).size(), 10);  // A number and the code, for each row.
}

TEST_F(CodePanel, KeepsToItsWidth) {
    folder.write("a.hlsl", std::string(400, 'x') + "\n// 注释\n");
    EXPECT_LE(open(R"("overlays": {"type": "code", "file": "a.hlsl", "width": 0.5})").plan(0).sprites.at(1).size.x,
              641);
}

TEST_F(CodePanel, ShowsTheEndOfALongLineInsideItsCard) {
    std::string sum = "float sum = first";
    for (int term = 0; term < 30; ++term) sum += " + another * 2";
    const auto plan = [&](const std::string& end) {
        folder.write("a.hlsl", sum + end);
        return panel(R"("file": "a.hlsl")").plan(0);
    };
    const FramePlan frame = plan(" + x;");
    const std::vector<Sprite> rows = picturesIn(frame);
    EXPECT_GT(rows.size(), 8);
    for (const Sprite& row : rows)
        EXPECT_LT(row.origin.x + inkOf(*row.image).high.x, cardIn(frame).origin.x + cardIn(frame).size.x);
    EXPECT_GT(inkOf(*rows[2].image).low.x, inkOf(*rows[1].image).low.x + 50);  // Six columns of 9.6 pixels.
    EXPECT_NE(rows.back().image->rgba, picturesIn(plan(" + y;")).back().image->rgba);
}

TEST_F(CodePanel, SpansAPortraitFrame) {
    folder.write("a.hlsl", numberedLines(1, 100));
    const Sprite card = cardIn(panel(R"("file": "a.hlsl")", "", {.size = Size{720, 1280}}).plan(0));
    EXPECT_EQ(card.size.x, 720 - 2 * 36);
    EXPECT_LE(card.origin.y + card.size.y, 0.34 * 1280);
}

TEST_F(CodePanel, ScrollsByItselfToItsLastLineBeforeItEnds) {
    const auto lastRow = [&](const std::string& end) {
        folder.write("a.hlsl", numberedLines(1, 99) + end);
        return picturesIn(panel(R"("file": "a.hlsl", "from": 1, "to": 5)").plan(4.9)).back().image->rgba;
    };
    EXPECT_NE(lastRow("a"), lastRow("b"));
}

TEST_F(CodePanel, ALineGrowsInWhileTheOthersSlideAndThenAllIsStill) {
    folder.write("1.hlsl", "void f() {\n    return;\n}\n");
    folder.write("2.hlsl", "void f() {\n    int wave = 1;\n    return;\n}\n");
    const Reel reel = panel(R"("steps": [{"file": "1.hlsl"}, {"at": 2, "file": "2.hlsl"}])");
    EXPECT_TRUE(areAlike(reel.plan(0), reel.plan(1.999)));
    EXPECT_TRUE(areAlike(reel.plan(5), reel.plan(9)));
    EXPECT_FALSE(markIn(reel.plan(5)));

    const float pitch = cardIn(reel.plan(5)).size.y - cardIn(reel.plan(0)).size.y;
    EXPECT_EQ(pitch, 33);
    const Sprite brace = picturesIn(reel.plan(0)).back();
    const FramePlan halfway = reel.plan(2 + 0.9 * 0.7 / 2);
    EXPECT_EQ(picturesIn(halfway).back().image, brace.image);
    EXPECT_NEAR(picturesIn(halfway).back().origin.y, brace.origin.y + pitch / 2, 0.01);
    EXPECT_NEAR(markIn(halfway).value().size.y, pitch / 2, 0.01);
    EXPECT_EQ(markIn(reel.plan(3)).value().size.y, pitch);
}

TEST_F(CodePanel, OnlyTheNewWordsOfAnEditedLineAreMarked) {
    folder.write("1.hlsl", "y = sin(x);");
    folder.write("2.hlsl", "y = sin(x + t);");
    const Reel reel = panel(R"("steps": [{"file": "1.hlsl"}, {"at": 2, "file": "2.hlsl"}])");
    EXPECT_NEAR(markIn(reel.plan(3)).value().size.x, 22 * (3 * 0.602 + 2 * 0.12), 0.2);
}

TEST_F(CodePanel, ScrollsToWhatAStepChangesButMarksNothingThatWasOnlyOutOfSight) {
    folder.write("1.hlsl", numberedLines(1, 80));
    folder.write("2.hlsl", numberedLines(1, 60) + "wave();\n" + numberedLines(61, 80));
    const Reel reel =
        panel(R"("rows": 5, "steps": [{"file": "1.hlsl"}, {"at": 1, "file": "2.hlsl"}, {"at": 5, "lines": [1, 3]},
                                      {"at": 7, "lines": []}])");
    const FramePlan plan = reel.plan(2);
    const Sprite mark = markIn(plan).value();
    EXPECT_EQ(mark.origin.y + mark.size.y / 2, cardIn(plan).origin.y + cardIn(plan).size.y / 2);
    EXPECT_EQ(picturesIn(reel.plan(6)).size(), 6);
    EXPECT_FALSE(markIn(reel.plan(8)));
}

TEST_F(CodePanel, AHighlightStaysWithItsFunction) {
    folder.write("1.hlsl", "void f() {\n}\n");
    folder.write("2.hlsl", "int a;\nvoid f() {\n    a = 1;\n}\n");
    const Reel reel =
        panel(R"("highlight": {"function": "f"}, "steps": [{"file": "1.hlsl"}, {"at": 1, "file": "2.hlsl"}])");
    const auto bar = [&](double time) { return reel.plan(time).sprites.at(2); };
    EXPECT_EQ(bar(0).size.y, 2 * 33);
    EXPECT_EQ(bar(5).size.y, 3 * 33);
    EXPECT_EQ(bar(5).origin.y, bar(0).origin.y + 33);
}

TEST_F(CodePanel, APointerJoinsItsTokenToItsPlace) {
    folder.write("1.hlsl", "p.yz = 0;\np.y = 1;\n");
    folder.write("2.hlsl", "int a;\np.yz = 0;\np.y = 1;\n");
    const Reel reel = panel(R"("steps": [{"file": "1.hlsl"}, {"at": 1, "file": "2.hlsl"}],
                               "pointers": {"token": "p.y", "point": [-1, 0.5, 0], "accent": "#ff0000"})",
                            R"("camera": {"position": [0, 0, -5], "ortho_size": 1},)");
    const auto redAt = [&](double time) {
        std::vector<Sprite> shapes = reel.plan(time).sprites;
        std::erase_if(shapes, [](const Sprite& sprite) { return glm::vec3(sprite.tint) != glm::vec3(1, 0, 0); });
        return shapes;
    };
    const Sprite plate = redAt(0).front();
    EXPECT_NEAR(plate.origin.y + plate.size.y / 2, 36 + 14 + 1.5 * 33, 0.01);
    EXPECT_NEAR(redAt(5).front().origin.y, plate.origin.y + 33, 0.01);
    const std::vector<Sprite> shapes = redAt(5);
    const auto dot = std::ranges::find(shapes, glm::vec2(12), &Sprite::size);
    ASSERT_NE(dot, shapes.end());
    EXPECT_NEAR(dot->origin.x + 6, 640 - 360, 0.01);
    EXPECT_NEAR(dot->origin.y + 6, 360 - 180, 0.01);
}

TEST_F(CodePanel, ATokenThatGoesKeepsToItsLineMeanwhile) {
    folder.write("1.hlsl", "first();\ngone;\n");
    folder.write("2.hlsl", "int a;\nfirst();\n");
    const Reel reel = panel(R"("steps": [{"file": "1.hlsl"}, {"at": 1, "file": "2.hlsl"}],
                               "pointers": {"token": "gone", "point": [0, 0, 0], "accent": "#0000ff"})");
    const auto top = [&](double time) {
        const std::vector<Sprite> sprites = reel.plan(time).sprites;
        const auto plate = std::ranges::find(sprites, 0.0f, [](const Sprite& sprite) { return sprite.tint.r; });
        return plate != sprites.end() ? plate->origin.y : -1;
    };
    // A quarter of the way through the slide, smoothstep is 5 / 32.
    EXPECT_NEAR(top(1 + 0.9 * 0.7 / 4) - top(0), 33 * 5 / 32.0, 0.01);
}

TEST_F(CodePanel, AMaterialsStepsDriveThePictureTheCodeAndTheValues) {
    writeShader("1.shader", R"(_Height ("", Float) = 2)", "_Height");
    writeShader("2.shader", R"(_Height ("", Float) = 3 _Tint ("", Color) = (1, 1, 1, 1))", "_Height * 2");
    const std::string steps = R"("steps": [{"file": "1.shader"}, {"at": 1, "file": "2.shader"}])";
    const std::string scene = R"("materials": {"m": {"properties": {"_Tint": "#ff0000"}, )" + steps + "}},";
    const Reel reel = panel(R"("material": "m", "function": "frag", "values": "_Height")", scene);
    const auto shaderAt = [&](double time) { return reel.plan(time).panels[0].instants[0].materials[0].shader; };
    EXPECT_FALSE(shaderAt(0.99)->values.contains("_Tint"));
    EXPECT_EQ(shaderAt(1)->values.at("_Tint").rows.at(0), glm::vec4(1, 0, 0, 1));

    const Reel written =
        panel(steps + R"x(, "function": "frag", "values": {"name": "_Height", "value": "2 + step(1, t)"})x");
    for (const double time : {0.0, 1.5, 6.0}) {
        const std::vector<Sprite> own = picturesIn(reel.plan(time));
        const std::vector<Sprite> wanted = picturesIn(written.plan(time));
        EXPECT_TRUE(std::ranges::equal(own, wanted, [](const Sprite& a, const Sprite& b) {
            return a.origin == b.origin && a.image->rgba == b.image->rgba;
        })) << time;
    }
}

TEST_F(CodePanel, AValueThatAStepRemovesFadesWithItsLastNumber) {
    folder.write("1.hlsl", "y = k;");
    folder.write("2.hlsl", "y = 1;");
    const auto fadingWith = [&](const std::string& value) {
        const Reel reel = panel(R"("steps": [{"file": "1.hlsl"}, {"at": 1, "file": "2.hlsl"}],
                                   "values": {"name": "k", "value": ")" +
                                value + "\"}");
        return picturesIn(reel.plan(1.1)).back().image->rgba;
    };
    EXPECT_EQ(fadingWith("t < 1 ? 7 : 0"), fadingWith("7"));
    EXPECT_NE(fadingWith("7"), fadingWith("0"));
}

TEST_F(CodePanel, AValueInAFilmHasRoomForItsLaterNumbers) {
    folder.write("a.hlsl", "float k;");
    folder.write("shot.json", "{}");
    const auto widthWith = [&](const std::string& value) {
        const Reel reel = panel(R"("file": "a.hlsl", "from": 10, "values": {"name": "k", "value": ")" + value + "\"}",
                                R"("shots": [{"scene": "shot.json", "to": 30}],)");
        return std::ranges::max(reel.plan(20).sprites, {}, [](const Sprite& sprite) { return sprite.size.x; }).size.x;
    };
    EXPECT_GT(widthWith("1000 * saturate(t - 15)"), widthWith("0"));
    EXPECT_EQ(widthWith("1000 * saturate(t - 15)"), widthWith("1000"));
    EXPECT_EQ(widthWith("sqrt(31 - t)"), widthWith("1"));
}

TEST_F(CodePanel, AValuesDigitsKeepTheirPlaces) {
    folder.write("a.hlsl", "y = k * x;");
    const Reel reel =
        panel(R"("file": "a.hlsl", "values": {"name": "k", "value": "10 * t - 12"})", R"("output": {"duration": 5},)");
    const Sprite first = picturesIn(reel.plan(0)).back();
    for (const double time : {1.0, 1.2, 1.5, 4.0}) {
        const Sprite number = picturesIn(reel.plan(time)).back();
        EXPECT_EQ(number.origin, first.origin);
        EXPECT_EQ(number.size, first.size);
        EXPECT_NE(number.image, first.image);
    }
}

TEST_F(CodePanel, TheHashFollowsEveryStep) {
    folder.write("1.hlsl", "a;");
    const auto hash = [&](const std::string& second) {
        folder.write("2.hlsl", second);
        return panel(R"("steps": [{"file": "1.hlsl"}, {"at": 0.5, "file": "2.hlsl"}])").contentHash({0, 29});
    };
    EXPECT_EQ(hash("b;"), hash("b;"));
    EXPECT_NE(hash("b;"), hash("c;"));
}

TEST_F(CodePanel, MistakesNameTheirCause) {
    folder.write("a.hlsl", "// #region wave\nvoid vert() { height = 1; }\n// #endregion\nvoid frag() {}\n");
    writeShader("a.shader", "", "1");
    const std::string file = R"("file": "a.hlsl", )";
    const std::string materials =
        R"("materials": {"plain": {}, "m": {"shader": "a.shader", "properties": {"_Height": 1}}},)";
    EXPECT_THAT(refusal(R"("title": "")"), HasSubstr(R"(needs a "file", "steps" or a "material")"));
    EXPECT_THAT(refusal(R"("steps": [{"at": 1}])"), HasSubstr(R"(has a "file")"));
    EXPECT_THAT(refusal(R"("steps": [{"file": "none.hlsl"}])"), HasSubstr("none.hlsl"));
    EXPECT_THAT(refusal(file + R"("function": "vret")"), HasSubstr(R"(closest is "vert")"));
    EXPECT_THAT(refusal(file + R"("function": ["frag", "vret"])"), HasSubstr(R"(closest is "vert")"));
    EXPECT_THAT(refusal(file + R"("region": "wav")"), HasSubstr(R"(closest is "wave")"));
    EXPECT_THAT(refusal(file + R"("region": "wave", "highlight": {"function": "frag"})"),
                HasSubstr("not among the lines"));
    EXPECT_THAT(refusal(file + R"("values": "height")"), HasSubstr(R"(needs a "value")"));
    EXPECT_THAT(refusal(file + R"("values": {"name": "hieght", "value": 1})"), HasSubstr(R"(closest is "height")"));
    EXPECT_THAT(refusal(file + R"("pointers": {"token": "height"})"), HasSubstr(R"(needs an "object")"));
    EXPECT_THAT(refusal(file + R"("pointers": {"token": "heigh", "point": [0, 0, 0]})"),
                HasSubstr(R"(closest is "height")"));
    EXPECT_THAT(refusal(file + R"("pointers": {"token": "height", "point": [0, 0, 0], "view": 1})"),
                HasSubstr("no view 1"));
    EXPECT_THAT(refusal(R"("material": "plain")", materials), HasSubstr(R"(has no "shader")"));
    EXPECT_THAT(refusal(R"("material": "m", "values": "_Hieght")", materials), HasSubstr(R"(closest is "_Height")"));
}

}  // namespace
}  // namespace wavereel::test
