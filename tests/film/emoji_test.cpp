#include "drawn_text.hpp"
#include "media/text/label.hpp"
#include "reels.hpp"

namespace wavereel::test {
namespace {

const std::string redSquare = "🟥";
const std::string greenSquare = "🟩";

/// The pixels in which one channel is far above the other two.
Ink inkOfChannel(Image image, int channel) {
    for (size_t at = 0; at < image.rgba.size(); at += 4) {
        const int others = std::max(image.rgba[at + (channel + 1) % 3], image.rgba[at + (channel + 2) % 3]);
        if (image.rgba[at + channel] < others + 40) image.rgba[at + 3] = 0;
    }
    return inkOf(image);
}

Ink redOf(const Image& image) {
    return inkOfChannel(image, 0);
}

int widthOfText(const std::string& text, Typeface typeface = Typeface::Medium) {
    return sharedTypesetter().layOut({.spans = {{text, Color(1), typeface}}, .size = 40}).size.x;
}

TEST(Emoji, StandInColourBesideTheCapitals) {
    const Image image = drawn("H" + redSquare + "H");
    const Ink red = redOf(image);
    const Ink capital = inkOf(drawn("H"));
    EXPECT_NEAR(red.width(), 43, 2);
    EXPECT_NEAR(red.height(), red.width(), 1);
    EXPECT_NEAR(red.low.x + red.high.x, image.size.width, 3);
    EXPECT_NEAR(red.low.y + red.high.y, capital.low.y + capital.high.y, 3);
    EXPECT_EQ(redOf(drawn(redSquare)).low.y, red.low.y);
    EXPECT_NEAR(inkOf(image).width(), inkOf(drawn("HH")).width() + 48, 1);
}

TEST(Emoji, ASequenceIsOnePictureOfItsOwn) {
    std::vector<Image> images;
    for (const std::string text : {"👍", "👍🏿", "☝🏽", "👩", "👩🏽\u200D💻", "👨\u200D👩\u200D👧\u200D👦", "🇯🇵", "🇧🇷",
                                   "🏴", "🏴\U000E0067\U000E0062\U000E0073\U000E0063\U000E0074\U000E007F",
                                   "🏳\uFE0F\u200D🌈", "1\uFE0F\u20E3", "#\u20E3"}) {
        EXPECT_EQ(widthOfText(text), 48) << text;
        const Image image = drawn(text);
        EXPECT_GT(inkOf(image).count, 500) << text;
        EXPECT_EQ(std::ranges::count(images, image), 0) << text;
        images.push_back(image);
    }
    EXPECT_TRUE(drawn("🏳\u200D🌈") == drawn("🏳\uFE0F\u200D🌈"));
    EXPECT_TRUE(drawn("🦦\u200D🎉") == drawn("🦦🎉")) << "no font joins these";
    EXPECT_EQ(widthOfText("🇯🇵🇧🇷"), 96);
}

TEST(Emoji, SelectorsChooseBetweenPictureAndText) {
    EXPECT_EQ(redOf(drawn("❤ © 1 #")).count, 0);
    EXPECT_GT(redOf(drawn("❤\uFE0F")).count, 500);
    EXPECT_GT(redOf(drawn("♈")).count, 500);
    EXPECT_EQ(redOf(drawn("♈\uFE0E")).count, 0);
    EXPECT_GT(redOf(drawn("🌶")).count, 100) << "it is text by default, but no other font has it";
}

TEST(Emoji, FollowTheDirectionOfTheLine) {
    const auto redIsLeft = [](const std::string& word) {
        const Image image = drawn(word + " " + redSquare + " " + greenSquare);
        return redOf(image).low.x < inkOfChannel(image, 1).low.x;
    };
    EXPECT_TRUE(redIsLeft("word"));
    EXPECT_FALSE(redIsLeft("שלום"));
}

TEST(Emoji, WrapWhole) {
    const std::string family = "👨\u200D👩\u200D👧";
    const TextLayout layout =
        sharedTypesetter().layOut({.spans = {{family + family + "🇯🇵"}}, .size = 40, .maxWidth = 30});
    EXPECT_EQ(layout.events.size(), 3);
    EXPECT_EQ(layout.size.x, 48);
}

TEST(Emoji, TakeTheTextsOpacityButNotItsColour) {
    const Typesetter& typesetter = sharedTypesetter();
    const Image image =
        *typesetter.draw(typesetter.layOut({.spans = {{redSquare, {0, 0, 1, 0.6f}}}, .size = 40, .shadow = true}));
    const uint8_t* middle = image.at(image.size.width / 2, image.size.height / 2);
    EXPECT_GT(middle[0], 200);
    EXPECT_EQ(middle[3], 153);
}

TEST(Emoji, FillTwoColumnsOfCode) {
    EXPECT_NEAR(widthOfText("a🎉b", Typeface::Code), widthOfText("a..b", Typeface::Code), 1);
}

TEST(Emoji, ShowInALabel) {
    EXPECT_GT(redOf(drawLabel("a " + redSquare, 26)).count, 300);
}

TEST(Emoji, MoveWithAnAssEventAndLeaveItsStyleAsItWas) {
    const auto script =
        assScript("Dialogue: 0,0:00:00.00,0:00:02.00,Default,{\\c&HFF0000&\\kf200\\move(100,100,300,100)}" + redSquare +
                  "\r\n" + "Dialogue: 0,0:00:03.00,0:00:04.00,Default,{\\c&HFF0000&}" + redSquare + "H\r\n");
    const PlacedImage early = script->imagesAt(0.5).at(0);
    const PlacedImage late = script->imagesAt(1.5).at(0);
    EXPECT_NEAR(redOf(*early.image).width(), 27, 3);
    EXPECT_EQ(redOf(*early.image).count, redOf(*late.image).count);
    EXPECT_EQ(late.origin.x + redOf(*late.image).low.x - early.origin.x - redOf(*early.image).low.x, 100);

    const Image still = *script->imagesAt(3).at(0).image;
    EXPECT_GT(inkOfChannel(still, 2).count, 30);
    EXPECT_GT(inkOfChannel(still, 2).low.x, redOf(still).high.x);
}

using EmojiInScenes = Reels;

TEST_F(EmojiInScenes, ShowWhereverTextDoes) {
    folder.write("a.hlsl", "// 🟥\n");
    for (const std::string keys :
         {R"("captions": {"text": "🟥"})", R"("overlays": {"type": "title", "text": "🟥"})",
          R"("overlays": {"type": "label", "text": "🟥"})",
          R"("overlays": {"type": "readout", "value": 1, "unit": "🟥"})",
          R"("overlays": {"type": "code", "file": "a.hlsl"})", R"("views": {"label": "🟥"})",
          R"("captions": {"text": "a🟥"}, "fonts": {"extra": "/usr/share/fonts/truetype/noto/NotoColorEmoji.ttf"})"}) {
        int red = 0;
        for (const Sprite& sprite : picturesIn(open(keys).plan(1))) red = std::max(red, redOf(*sprite.image).count);
        EXPECT_GT(red, 300) << keys;
    }
}

TEST_F(EmojiInScenes, AnExtraFontThatHasOneDrawsIt) {
    const auto red = [&](const std::string& fonts) {
        return redOf(*picturesIn(open(R"("captions": {"text": "♈"})" + fonts).plan(0)).at(0).image).count;
    };
    EXPECT_GT(red(""), 300);
    EXPECT_EQ(red(R"(, "fonts": {"extra": "/usr/share/fonts/truetype/dejavu/DejaVuSans.ttf"})"), 0);
}

}  // namespace
}  // namespace wavereel::test
