#include "reels.hpp"

namespace wavereel::test {
namespace {

using testing::AllOf;
using testing::ElementsAre;
using testing::HasSubstr;
using Captions = Reels;
using Overlays = Reels;
using Views = Reels;

glm::vec2 centerOf(const Sprite& sprite) {
    return sprite.origin + 0.5f * sprite.size;
}

/// The last dot: a slider's knob, or the point of a label.
glm::vec2 lastDotIn(const FramePlan& plan) {
    glm::vec2 center(-1);
    for (const Sprite& sprite : plan.sprites) {
        if (sprite.size.x == sprite.size.y && sprite.cornerRadius == sprite.size.x / 2) center = centerOf(sprite);
    }
    return center;
}

TEST_F(Captions, ShowFromTheirStartUntilBeforeTheirEndAsOneImage) {
    const Reel reel = open(R"("captions": [{"text": "Shadow", "from": 1, "to": 2}])");
    EXPECT_TRUE(reel.plan(0.999).sprites.empty());
    EXPECT_TRUE(reel.plan(2).sprites.empty());
    const Sprite text = picturesIn(reel.plan(1)).at(0);
    EXPECT_EQ(picturesIn(reel.plan(1.9)).at(0).image, text.image);
    EXPECT_NEAR(centerOf(text).x, 640, 1);
    EXPECT_GT(text.origin.y, 600);
    EXPECT_EQ(text.origin, glm::round(text.origin));
}

TEST_F(Captions, StayInsideAFrameOfAnySize) {
    std::string text;
    for (int index = 0; index < 80; ++index) text += "水流的阴影随着顶点动画一起摆动";
    for (const Size size : {Size{640, 360}, Size{200, 900}, Size{128, 128}}) {
        const Sprite plate = open(R"("captions": {"text": ")" + text + "\"}", {.size = size}).plan(0).sprites.at(0);
        EXPECT_GT(std::min(plate.origin.x, plate.origin.y), 0);
        EXPECT_LT(plate.origin.x + plate.size.x, size.width);
        EXPECT_LT(plate.origin.y + plate.size.y, size.height);
    }
    EXPECT_EQ(open(R"("captions": {"text": "Tiny"})", {.size = Size{1, 1}}).plan(0).size, (Size{1, 1}));
}

TEST_F(Captions, AtOneAnchorStackInTheOrderWritten) {
    const auto sprites = open(R"("captions": [{"text": "Upper"}, {"text": "Lower"}])").plan(0).sprites;
    ASSERT_EQ(sprites.size(), 4);
    EXPECT_LT(sprites[0].origin.y + sprites[0].size.y, sprites[2].origin.y);
}

TEST_F(Captions, GoToOneTrackForEachLanguage) {
    folder.write("zh.srt", "1\r\n00:00:01,000 --> 00:00:09,000\r\n<i>\xCB\xAE</i>\r\n");
    const Reel reel = open(R"("captions": [{"text": "a", "mode": "both", "language": "eng", "to": 1},
        {"file": "zh.srt", "encoding": "GBK", "at": 0.5, "mode": "track", "language": "zho"},
        {"text": "\ud80c\udc00", "mode": "track", "language": "eng", "from": 1}])");
    const auto& tracks = reel.tracks().subtitles;
    ASSERT_EQ(tracks.size(), 2);
    EXPECT_EQ(tracks[0].cues.size(), 2);
    EXPECT_EQ(tracks[1].language, "zho");
    EXPECT_EQ(tracks[1].cues.at(0).text, "水");
    EXPECT_EQ(tracks[1].cues[0].from, 1.5);
    EXPECT_EQ(tracks[1].cues[0].to, 5);
    EXPECT_FALSE(reel.plan(0).sprites.empty());
    EXPECT_TRUE(reel.plan(2).sprites.empty());
    EXPECT_TRUE(inputs.all().contains(folder / "zh.srt"));
}

TEST_F(Captions, MistakesAreFoundOnOpening) {
    folder.write("a.srt", "1\n0:01 --> 0:02\nFine\n\n2\n0:03 --> 0:04\n\U00013000\n");
    folder.write("font.ttf", "not a font");
    EXPECT_THAT(errorOf(R"("captions": "a.srt")"), AllOf(HasSubstr("a.srt:6"), HasSubstr("U+13000")));
    EXPECT_THAT(errorOf(R"("captions": [{"text": "\ud80c\udc00", "from": 4}])"),
                AllOf(HasSubstr("main.json:1:15"), HasSubstr("U+13000")));
    EXPECT_THAT(errorOf(R"("captions": "gone.srt")"), HasSubstr("gone.srt"));
    EXPECT_THAT(errorOf(R"("captions": ["Hello"])"), HasSubstr(R"({"text")"));
    EXPECT_THAT(errorOf(R"("captions": {"text": "a", "from": 2, "to": 1})"), HasSubstr("later than"));
    EXPECT_THAT(errorOf(R"("captions": {"text": "a"}, "fonts": "font.ttf")"), HasSubstr("is not a TrueType"));
}

TEST_F(Captions, TakeTheScenesOwnFont) {
    const auto picture = [&](const std::string& fonts) {
        return *picturesIn(open(R"("captions": {"text": "Shadow 影"})" + fonts).plan(0)).at(0).image;
    };
    const Image serif = picture(R"(, "fonts": "/usr/share/fonts/truetype/dejavu/DejaVuSerif.ttf")");
    EXPECT_GT(inkOf(serif).width(), inkOf(picture("")).width() + 5);
}

TEST_F(Overlays, FadeOnlyAtTheEndsThatAreGiven) {
    const Reel reel = open(R"("overlays": {"type": "label", "text": "a", "to": 2, "fade": 1})");
    const auto opacity = [&](double time) { return picturesIn(reel.plan(time)).at(0).tint.a; };
    EXPECT_EQ(opacity(0), 1);
    EXPECT_EQ(opacity(1), 1);
    EXPECT_FLOAT_EQ(opacity(1.5), 0.5f);
    EXPECT_TRUE(reel.plan(2).sprites.empty());
}

TEST_F(Overlays, ScaleWithTheOutput) {
    folder.write("a.hlsl", "float4 color;\n");
    const std::string keys = R"("overlays": [{"type": "title", "text": "Shadows", "subtitle": "of a river"},
        {"type": "slider", "value": 0.3, "text": "Height"}, {"type": "code", "file": "a.hlsl"}])";
    const auto small = open(keys).plan(0).sprites;
    const auto large = open(keys, {.size = Size{2560, 1440}}).plan(0).sprites;
    ASSERT_EQ(small.size(), large.size());
    for (size_t index = 0; index < small.size(); ++index) {
        EXPECT_LT(glm::distance(2.0f * centerOf(small[index]), centerOf(large[index])), 5) << index;
    }
}

TEST_F(Overlays, StackOnlyWhileTheyShareTime) {
    const Reel reel =
        open(R"("overlays": [{"type": "label", "text": "a", "to": 2}, {"type": "label", "text": "b", "to": 2},
                                           {"type": "label", "text": "c", "from": 2}])");
    const auto both = reel.plan(1).sprites;
    EXPECT_GT(both.at(2).origin.y, both[0].origin.y + both[0].size.y);
    EXPECT_EQ(reel.plan(3).sprites.at(0).origin, both[0].origin);
}

TEST_F(Overlays, KeepClearOfInsetsAndTheLabelsOfViews) {
    for (const std::string views :
         {R"({"inset": "top_left", "label": "a"})", R"({"label": "a"}, {"wipe": 0.5})", R"({"label": "a"}, {})"}) {
        const auto sprites =
            open(R"("overlays": {"type": "label", "text": "b"}, "views": [)" + views + "]").plan(0).sprites;
        const Sprite& plate = sprites.at(sprites.size() - 2);
        EXPECT_GT(plate.origin.y, 36 + 46) << views;
    }
}

TEST_F(Overlays, ALabelFollowsItsObjectAndItsWaves) {
    // 90 pixels to a metre.
    const Reel reel = open(R"("camera": {"position": [0, 0, -10], "ortho_size": 4},
        "materials": {"m": {"waves": [{"amplitude": 1, "frequency": 0, "speed": "pi / 2"}]}},
        "objects": {"o": {"mesh": "quad", "material": "m", "count": 2, "position": ["t + i", 0, 0]}},
        "overlays": {"type": "label", "text": "a", "object": "o", "copy": 1, "point": [0.5, 0, 0]})");
    EXPECT_LT(glm::distance(lastDotIn(reel.plan(0)), {640 + 135, 360}), 0.01f);
    EXPECT_LT(glm::distance(lastDotIn(reel.plan(1)), {640 + 225, 270}), 0.01f);
    EXPECT_TRUE(reel.plan(20).sprites.empty());
}

TEST_F(Overlays, ALabelFollowsAVertexFunction) {
    folder.write("m.shader", R"(Shader "m" { SubShader { Pass { CGPROGRAM
        #pragma vertex vert
        #pragma fragment frag
        float4 vert(float4 v : POSITION) : SV_POSITION { return UnityObjectToClipPos(v * 2 + float4(0, _Time.y, 0, 0)); }
        float4 frag() : SV_Target { return 1; }
        ENDCG } } })");
    const std::string keys =
        R"("camera": {"position": [0, 0, -10], "ortho_size": 4}, "materials": {"m": {"shader": "m.shader"}},
        "objects": {"o": {"mesh": "cube", "material": "m"}}, "overlays": {"type": "label", "text": "a", "object": "o")";
    EXPECT_LT(glm::distance(lastDotIn(open(keys + R"(, "point": [0.5, 0, 0]})").plan(1)), {640 + 90, 270}), 0.01f);
    EXPECT_LT(glm::distance(lastDotIn(open(keys + "}").plan(1)), {640, 270}), 0.01f);
}

TEST_F(Overlays, ALabelPointsThroughItsViewsCamera) {
    const Reel reel = open(R"("views": [{}, {"camera": {"position": [0, 0, "t - 2"], "fov": 90}}],
        "overlays": {"type": "label", "text": "a", "point": [1, 1, 0], "view": 1})");
    EXPECT_LT(glm::distance(lastDotIn(reel.plan(0)), {960 + 180, 180}), 0.01f);
    EXPECT_TRUE(picturesIn(reel.plan(4)).empty());  // Behind the camera.
}

TEST_F(Overlays, ASliderShowsItsParameter) {
    const Reel reel = open(R"("params": {"height": {"keys": [[0, 0], [4, 4]]}},
        "overlays": {"type": "slider", "value": "height", "range": [0, 2], "decimals": 1})");
    const auto knob = [&](double time) { return lastDotIn(reel.plan(time)).x; };
    const auto number = [&](double time) { return picturesIn(reel.plan(time)).at(1).image; };
    EXPECT_GT(knob(2) - knob(0), 200);
    EXPECT_NEAR(knob(1), (knob(0) + knob(2)) / 2, 0.01);
    EXPECT_EQ(knob(3), knob(2));
    EXPECT_EQ(number(1), number(1.04));
    EXPECT_NE(number(1), number(1.06));
    EXPECT_EQ(reel.plan(0).sprites[0].size, reel.plan(3).sprites[0].size);
}

TEST_F(Overlays, AReadoutHasNoMinusZero) {
    const Reel reel = open(R"("overlays": {"type": "readout", "text": "x", "value": "t - 1"})");
    EXPECT_EQ(picturesIn(reel.plan(0.999)).at(1).image, picturesIn(reel.plan(1)).at(1).image);
}

TEST_F(Overlays, AnImageShrinksWithoutDarkEdges) {
    // A TGA of 4x2 pixels, in stripes of opaque white and clear black.
    std::string image("\0\0\2\0\0\0\0\0\0\0\0\0\4\0\2\0\x20\x08", 18);
    for (int pair = 0; pair < 4; ++pair) image += std::string(4, '\xFF') + std::string(4, '\0');
    folder.write("a.tga", image);
    const Sprite sprite =
        open(R"("overlays": {"type": "image", "file": "a.tga", "width": 0.02})", {.size = Size{100, 100}})
            .plan(0)
            .sprites.at(0);
    EXPECT_EQ(sprite.size, glm::vec2(2, 1));
    EXPECT_THAT(sprite.image->rgba, ElementsAre(255, 255, 255, 128, 255, 255, 255, 128));
}

TEST_F(Overlays, MistakesAreFoundOnOpening) {
    folder.write("a.hlsl", "one\ntwo\n");
    folder.write("long.hlsl", std::string(2000, '\n') + "end");
    const auto error = [&](const std::string& overlay) {
        return errorOf(R"("objects": {"river": {"mesh": "quad"}}, "overlays": [{)" + overlay + "}]");
    };
    EXPECT_THAT(error(R"("type": "titel")"), HasSubstr(R"(closest is "title")"));
    EXPECT_THAT(error(R"("text": "a")"), HasSubstr(R"(needs a "type")"));
    EXPECT_THAT(error(R"("type": "title", "text": "a", "range": [0, 1])"), HasSubstr(R"("range")"));
    EXPECT_THAT(error(R"("type": "label", "text": "a", "object": "rivr")"), HasSubstr(R"(closest is "river")"));
    EXPECT_THAT(error(R"("type": "label", "text": "a", "object": "river", "copy": 1)"), HasSubstr("no copy 1"));
    EXPECT_THAT(error(R"("type": "label", "text": "a", "object": "river", "view": 0)"), HasSubstr("no view 0"));
    EXPECT_THAT(error(R"("type": "slider", "value": 1, "range": [2, 2])"), HasSubstr("ends are equal"));
    EXPECT_THAT(error(R"("type": "code", "file": "a.hlsl", "lines": [1, 3])"),
                HasSubstr("line 3 is not among lines 1 to 2"));
    EXPECT_THAT(error(R"("type": "code", "file": "a.hlsl", "highlight": "three")"), HasSubstr(R"(holds "three")"));
    EXPECT_THAT(error(R"("type": "code", "file": "long.hlsl")"), HasSubstr("holds 2000 lines"));
}

TEST_F(Views, ASplitScreenFillsTheFrameAndEachPartHasItsOwnScene) {
    const std::string keys = R"("params": {"a": 0.1}, "ambient": {"intensity": "a"},
        "views": [{}, {"set": {"params.a": 0.2}}, {"mode": "depth", "camera": {"fov": 20}}])";
    const auto panels = open(keys, {.size = Size{100, 50}}).plan(0).panels;
    ASSERT_EQ(panels.size(), 3);
    EXPECT_EQ(panels[1].origin, glm::ivec2(panels[0].size.width, 0));
    EXPECT_EQ(panels[2].origin.x, panels[1].origin.x + panels[1].size.width);
    EXPECT_EQ(panels[2].origin.x + panels[2].size.width, 100);
    EXPECT_FLOAT_EQ(panels[0].instants[0].ambient.intensity, 0.1f);
    EXPECT_FLOAT_EQ(panels[1].instants[0].ambient.intensity, 0.2f);
    EXPECT_EQ(panels[2].instants[0].camera.fovDegrees, 20);
    EXPECT_EQ(panels[2].view.mode, ViewMode::Depth);
    EXPECT_EQ(open(keys, {.size = Size{50, 90}}).plan(0).panels.at(1).origin, glm::ivec2(0, 30));
}

TEST_F(Views, AWipeCoversWhatLiesPastItsEdge) {
    const Reel reel = open(R"("views": {"wipe": "t / 4", "label": "After"})");
    const FramePlan plan = reel.plan(1);
    ASSERT_EQ(plan.panels.size(), 2);
    EXPECT_EQ(plan.panels[1].edge, glm::vec3(1, 0, -320));
    EXPECT_NEAR(centerOf(plan.sprites.at(0)).x, 320, 0.01);
    EXPECT_EQ(picturesIn(plan).size(), 1);
    EXPECT_TRUE(picturesIn(reel.plan(3.8)).empty());  // The edge has passed the label.
    EXPECT_EQ(reel.plan(4).panels.size(), 1);
}

TEST_F(Views, AShadowMapInACornerIsSquareAndFades) {
    const Reel reel = open(R"("objects": {"o": {"mesh": "cube"}},
        "views": {"inset": "top_right", "mode": "shadow_map", "size": 0.25, "from": 1, "fade": 1})");
    EXPECT_EQ(reel.plan(0.5).panels.size(), 1);
    const Panel inset = reel.plan(1.5).panels.at(1);
    EXPECT_EQ(inset.size, (Size{180, 180}));
    EXPECT_EQ(inset.origin, glm::ivec2(1280 - 36 - 180, 36));
    EXPECT_FLOAT_EQ(inset.opacity, 0.5f);
}

TEST_F(Views, MistakesAreFoundOnOpening) {
    EXPECT_THAT(errorOf(R"("views": {"set": {"ambient.intensty": 1}})"),
                AllOf(HasSubstr("main.json:1:"), HasSubstr(R"("intensity")")));
    EXPECT_THAT(errorOf(R"("views": {"mode": "cookie"})"), HasSubstr("projector"));
    EXPECT_THAT(errorOf(R"("views": {"wipe": 0.5, "inset": "top"})"), HasSubstr("cannot go with"));
    EXPECT_THAT(errorOf(R"("views": {"rect": [0.5, 0, 0.6, 1]})"), HasSubstr("inside the frame"));
}

}  // namespace
}  // namespace wavereel::test
