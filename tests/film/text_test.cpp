#include <thread>

#include "drawn_text.hpp"
#include "media/text/label.hpp"
#include "media/text/recent_cache.hpp"
#include "media/text/unicode.hpp"
#include "reels.hpp"

namespace wavereel::test {
namespace {

using testing::AllOf;
using testing::HasSubstr;
using testing::ThrowsMessage;

std::string repeated(std::string_view text, int times) {
    std::string result;
    for (int index = 0; index < times; ++index) result += text;
    return result;
}

/// The words of each line, which follow its last block of tags.
std::vector<std::string> linesOf(const std::string& text, float width) {
    std::vector<std::string> lines =
        sharedTypesetter().layOut({.spans = {{text}}, .size = 20, .maxWidth = width}).events;
    for (std::string& line : lines) line.erase(0, line.rfind('}') + 1);
    return lines;
}

TEST(Text, TheSizeIsThatOfAnEmInEveryFont) {
    EXPECT_NEAR(inkOf(drawn("H")).height(), 40 * 0.711, 1);                  // Roboto's capitals: 1456 of 2048.
    EXPECT_NEAR(inkOf(drawn("H", Typeface::Code)).height(), 40 * 0.729, 1);  // DejaVu's: 1493 of 2048.
    EXPECT_EQ(inkOf(drawn("口口口")).width() - inkOf(drawn("口")).width(), 80);
}

TEST(Text, TheMeasuredBoxFitsTheInk) {
    for (const std::string text : {"HAVE Wavy Toffee H", "H水流の影 한글 H", "H → ∑ שלום مرحبا H"}) {
        const TextLayout layout = sharedTypesetter().layOut({.spans = {{text}}, .size = 40, .align = TextAlign::Left});
        const Ink ink = inkOf(*sharedTypesetter().draw(layout));
        EXPECT_NEAR(ink.low.x, layout.margin + 3, 2) << text;
        EXPECT_NEAR(ink.high.x, layout.margin + layout.size.x - 4, 2) << text;
    }
}

TEST(Text, AnotherFontLeavesTheBaselineWhereItIs) {
    const auto footOfFirstLetter = [](Image image) {
        for (int y = 0; y < image.size.height; ++y)
            std::fill(image.at(36, y), image.at(image.size.width - 1, y) + 4, 0);
        return inkOf(image).high.y;
    };
    EXPECT_EQ(footOfFirstLetter(drawn("HH")), footOfFirstLetter(drawn("H水")));
}

TEST(Text, MarkupIsDrawnAsItIsTyped) {
    // In a font of one width, n characters between two letters part them by n columns.
    const int bare = inkOf(drawn("HH", Typeface::Code)).width();
    for (const std::string middle :
         {R"({\b1})", "<b>", R"(\n)", R"(\N)", R"(\h)", R"(\{)", R"(\\)", "{}", "}{", "%s"}) {
        EXPECT_NEAR(inkOf(drawn("H" + middle + "H", Typeface::Code)).width(), bare + 24.08 * middle.size(), 1.5)
            << middle;
    }
}

TEST(Text, IndentationIsKept) {
    const auto left = [](const std::string& text) {
        const TextBlock block{.spans = {{text, Color(1), Typeface::Code}}, .size = 40, .align = TextAlign::Left};
        return inkOf(*sharedTypesetter().draw(sharedTypesetter().layOut(block))).low.x;
    };
    EXPECT_NEAR(left("    H") - left("H"), 4 * 24.08, 1);
}

TEST(Text, EveryTypefaceLooksDifferentWhateverWasDrawnBefore) {
    std::vector<Image> images;
    for (const Typeface typeface : {Typeface::Bold, Typeface::BoldItalic, Typeface::Italic, Typeface::Code,
                                    Typeface::Medium, Typeface::Regular}) {
        const Image image = drawn("Shadow 影", typeface);
        const Typesetter fresh;
        EXPECT_TRUE(image == *fresh.draw(fresh.layOut({.spans = {{"Shadow 影", Color(1), typeface}}, .size = 40})));
        for (const Image& other : images) EXPECT_FALSE(image == other);
        images.push_back(image);
    }
}

TEST(Text, JapaneseGetsItsOwnFormsOfChineseCharacters) {
    EXPECT_FALSE(drawn("直", Typeface::Medium, "jpn") == drawn("直"));
    EXPECT_EQ(hanFormsFor("", U"直す"), HanForms::Japanese);
    EXPECT_EQ(hanFormsFor("", U"直接"), HanForms::Chinese);
}

TEST(Text, EdgesKeepTheirColourWhereTheyFade) {
    const Image image = drawn("Wave");
    for (size_t index = 0; index < image.rgba.size(); index += 4) {
        if (image.rgba[index + 3] > 0) {
            ASSERT_EQ(image.rgba[index], 255);
        }
    }
}

TEST(Text, WrapsIntoLinesOfLikeLength) {
    EXPECT_THAT(linesOf("aaa aaa aaa aaa aaa aaa", 200), testing::ElementsAre("aaa aaa aaa", "aaa aaa aaa"));
    EXPECT_THAT(linesOf("one\r\ntwo", 500), testing::ElementsAre("one", "two"));
    EXPECT_EQ(linesOf(repeated("m", 40), 200).size(), 4);  // An m is 17.4 pixels wide.
}

TEST(Text, ChineseAndJapaneseWrapButNotBeforeClosingPunctuation) {
    for (const float width : {90, 110, 130, 150, 170}) {
        const std::vector<std::string> lines = linesOf(repeated("水流，「ちょっと」。", 4), width);
        EXPECT_GT(lines.size(), 3);
        for (const std::string& line : lines) {
            for (const char* closing : {"，", "。", "」", "ょ", "っ"}) EXPECT_FALSE(line.starts_with(closing)) << line;
            EXPECT_FALSE(line.ends_with("「")) << line;
            EXPECT_LE(20 * toCodePoints(line).size(), width);
        }
    }
}

TEST(Text, LinesBreakWhereUnicodeAllows) {
    const auto marked = [](std::u32string_view text) {
        const std::vector<bool> starts = lineStartsIn(text);
        std::string result;
        for (size_t index = 0; index < text.size(); ++index)
            appendUtf8(result += starts[index] ? "|" : "", text[index]);
        return result;
    };
    EXPECT_EQ(marked(U"well-Known -5 and/or 10\u00A0m"), "well-|Known |-5 |and/|or |10\u00A0m");
    EXPECT_EQ(marked(U"Prêt ? Oui !"), "Prêt ? |Oui !");
    EXPECT_EQ(marked(U"GPU로 그린 그림자"), "GPU로 |그린 |그림자");
    EXPECT_EQ(marked(U"𠀀𠀁。水"), "𠀀|𠀁。|水");
    EXPECT_EQ(marked(U"ภาษาไทย"), "ภาษา|ไทย");
}

TEST(Text, EveryLineRunsTheWayOfItsParagraph) {
    // The place of the one visible word, from 0 at the left to 1.
    const auto placeOf = [](const std::string& before, const std::string& word, const std::string& after,
                            Typeface face) {
        const Color unseen(0);
        const TextLayout layout =
            sharedTypesetter().layOut({.spans = {{before, unseen, face}, {word, Color(1), face}, {after, unseen, face}},
                                       .size = 20,
                                       .maxWidth = 140});
        const Image image = *sharedTypesetter().draw(layout);
        return (inkOf(image).low.x + inkOf(image).high.x) / 2.0 / image.size.width;
    };
    EXPECT_LT(placeOf("MMMMMMM ", "שלום", " word", Typeface::Medium), 0.45);
    EXPECT_GT(placeOf("שששששששששש ", "word", " שלום", Typeface::Medium), 0.55);
    EXPECT_LT(placeOf("", "//", " שלום", Typeface::Code), 0.45);
}

TEST(Text, AMissingGlyphIsNamed) {
    EXPECT_THAT([] { drawn("a\U00013000"); }, ThrowsMessage<InputError>(HasSubstr("\"\U00013000\" (U+13000)")));
    EXPECT_THAT([] { drawn("C:\bin"); }, ThrowsMessage<InputError>(HasSubstr("U+0008")));
    EXPECT_THAT([] { drawn("\xFF"); }, ThrowsMessage<InputError>(HasSubstr("not UTF-8")));
    EXPECT_EQ(inkOf(drawn("a\u200Db\uFE0F")).width(), inkOf(drawn("ab")).width());
}

TEST(Text, ALabelHasTheHeightAskedFor) {
    const Image label = drawLabel("#12   0.40 s", 26);
    EXPECT_EQ(label.size.height, 26);
    EXPECT_GT(inkOf(label).width(), 80);
}

TEST(Text, ThreadsShareOneImage) {
    const Typesetter typesetter;
    const TextLayout layout = typesetter.layOut({.spans = {{"shared"}}});
    std::vector<std::shared_ptr<const Image>> images(8);
    {
        std::vector<std::jthread> threads;
        threads.reserve(images.size());
        for (auto& image : images) threads.emplace_back([&] { image = typesetter.draw(layout); });
    }
    EXPECT_THAT(images, testing::Each(images.front()));
}

TEST(RecentCache, DropsWhatWasUsedLongestAgo) {
    RecentCache<int> cache(2, 100);
    int made = 0;
    const auto get = [&](std::string_view key, size_t bytes = 1) {
        return cache.get(hashOf(key), [&] { return std::pair(++made, bytes); });
    };
    const std::vector<int> got{get("a"), get("b"), get("a"), get("c"), get("a"), get("b"), get("large", 100), get("b")};
    EXPECT_THAT(got, testing::ElementsAre(1, 2, 1, 3, 1, 4, 5, 6));
}

TEST(TextFile, IsReadInItsEncoding) {
    using namespace std::string_view_literals;
    EXPECT_EQ(decodeTextFile("\xEF\xBB\xBF水", "", "a"), "水");
    EXPECT_EQ(decodeTextFile("\xFF\xFE\x34\x6C\x21\x00"sv, "", "a"), "水!");
    EXPECT_EQ(decodeTextFile("\xFE\xFF\x6C\x34", "", "a"), "水");
    EXPECT_EQ(decodeTextFile("\xCB\xAE", "GB18030", "a"), "水");
    EXPECT_THAT([] { decodeTextFile("one\ncaf\xE9\n", "", "a.srt"); },
                ThrowsMessage<InputError>(AllOf(HasSubstr("a.srt:2"), HasSubstr("\"encoding\""))));
    EXPECT_THAT([] { decodeTextFile("a\0b\0"sv, "", "a.srt"); }, ThrowsMessage<InputError>(HasSubstr("not UTF-8")));
    EXPECT_THAT([] { decodeTextFile("a", "chinese?", "a"); }, ThrowsMessage<InputError>(HasSubstr("no encoding")));
}

TEST(Ass, KeepsItsStylesAndPositions) {
    const auto script = assScript(
        "Dialogue: 0,0:00:01.00,0:00:02.00,Default,{\\an7\\pos(100,50)}Hi\r\n"
        "Dialogue: 0,0:00:01.00,0:00:02.00,Default,{\\i1}Below\r\n");
    const std::vector<PlacedImage> images = script->imagesAt(1);
    ASSERT_EQ(images.size(), 2);
    const Ink ink = inkOf(*images[0].image);
    EXPECT_NEAR(images[0].origin.x + ink.low.x, 102, 2);
    EXPECT_THAT(std::span(images[0].image->at(ink.low.x, ink.high.y - 2), 3), testing::ElementsAre(255, 255, 0));
    EXPECT_GT(images[1].origin.y, 300);
    EXPECT_EQ(script->imagesAt(1.5)[0].image, images[0].image);
    EXPECT_TRUE(script->imagesAt(0.999).empty());
    EXPECT_TRUE(script->imagesAt(2).empty());
}

TEST(Ass, AnimatedEventsMove) {
    const auto script = assScript("Dialogue: 0,0:00:00.00,0:00:02.00,Default,{\\move(100,100,300,100)}Hi\r\n");
    EXPECT_EQ(script->imagesAt(1.5)[0].origin.x - script->imagesAt(0.5)[0].origin.x, 100);
}

TEST(Ass, AFrameDoesNotDependOnThoseBefore) {
    // The first line pushes the second up, where a player would leave it once the first has gone.
    const std::string events =
        "Dialogue: 0,0:00:00.00,0:00:02.00,Default,First\r\n"
        "Dialogue: 0,0:00:01.00,0:00:03.00,Default,Second\r\n";
    const auto played = assScript(events);
    ASSERT_FALSE(played->imagesAt(1.5).empty());
    EXPECT_EQ(played->imagesAt(2.5)[0].origin, assScript(events)->imagesAt(2.5)[0].origin);
}

TEST(Ass, ChineseWrapsInsideTheMargins) {
    const auto images =
        assScript("Dialogue: 0,0:00:00.00,0:00:01.00,Default," + repeated("水流的阴影，", 12) + "\r\n")->imagesAt(0);
    int rows = 0;
    for (const PlacedImage& placed : images) {
        const Ink ink = inkOf(*placed.image);
        EXPECT_GE(placed.origin.x + ink.low.x, 20);
        EXPECT_LE(placed.origin.x + ink.high.x, 620);
        rows += ink.height();
    }
    EXPECT_GT(rows, 50);
}

TEST(Ass, NamesWhatItCannotDraw) {
    EXPECT_THAT([] { assScript("Dialogue: 0,0:00:00.00,0:00:01.00,Default,a \U00013000\r\n"); },
                ThrowsMessage<InputError>(AllOf(HasSubstr("a.ass:12"), HasSubstr("U+13000"))));
    EXPECT_THAT([] { AssScript::plainCues("1\n0:01 --> 0:02\nHi", "a.ass"); },
                ThrowsMessage<InputError>(HasSubstr("no ASS")));

    Diagnostics notes;
    AssScript::read(assWith("Dialogue: 0,0:00:00.00,0:00:01.00,Default,a\r\n"), "a.ass", {}, "", {64, 36}, notes);
    ASSERT_EQ(notes.all().size(), 1);
    EXPECT_THAT(notes.all()[0].message, HasSubstr("\"Arial\""));
}

TEST(Ass, ATrackGetsTheWordsAlone) {
    const auto cues =
        AssScript::plainCues(assWith("Dialogue: 0,0:00:01.50,0:00:02.00,Default,{\\b1}One,\\Ntwo{note}\r\n"
                                     "Comment: 0,0:00:01.50,0:00:02.00,Default,Hidden\r\n"
                                     "Dialogue: 0,0:00:01.50,0:00:02.00,Default,{\\p1}m 0 0 l 9 9 0 9\r\n"),
                             "a.ass");
    ASSERT_EQ(cues.size(), 1);
    EXPECT_EQ(cues[0].text, "One,\ntwo");
    EXPECT_EQ(cues[0].from, 1.5);
}

}  // namespace
}  // namespace wavereel::test
