#include <fmt/format.h>
#include <rapidcheck.h>

#include "media/text/cue_file.hpp"
#include "media/text/unicode.hpp"
#include "reels.hpp"
#include "support/property.hpp"

namespace wavereel::test {
namespace {

using testing::AllOf;
using testing::HasSubstr;
using testing::ThrowsMessage;

std::string summaryOfCues(const std::vector<Cue>& cues) {
    std::string summary;
    for (const Cue& cue : cues) summary += fmt::format("{}-{}:{};", cue.from, cue.to, textOf(cue.spans));
    return summary;
}

std::string summaryOfSrt(std::string_view text) {
    return summaryOfCues(parseCues(text, CueFormat::Srt, "a.srt", Color(1)));
}

std::string summaryOfVtt(std::string_view text) {
    return summaryOfCues(parseCues(text, CueFormat::WebVtt, "a.vtt", Color(1)));
}

/// The one cue of a file, whose identifier is "first".
Cue vttCue(const std::string& text, const std::string& settings = "", const std::string& blocks = "") {
    const std::string file = "WEBVTT\n\n" + blocks + "\n\nfirst\n00:01.000 --> 00:02.000 " + settings + "\n" + text;
    return parseCues(file, CueFormat::WebVtt, "a.vtt", Color(1)).at(0);
}

TEST(Srt, UntidyFilesReadAsTheTidyOne) {
    for (const std::string_view text : {
             "1\n00:00:01,000 --> 00:00:02,500\nOne\ntwo\n\n2\n00:01:00,000 --> 01:00:00,000\n42\n",
             "\r\n1\r\n00:00:01,000 --> 00:00:02,500 \r\nOne \r\ntwo\r\n \r\n\r\n2\r\n00:01:00,000 --> "
             "01:00:00,000\r\n42",
             "1\r0:0:1.0-->0:0:2.5\rOne\rtwo\r2\r01:00 --> 1:00:00\r42\r",
             "00:00:01,000 --> 00:00:02,500  X1:1 X2:2\nOne\n\ntwo\n\n\uFEFF7\n00:01:00,000 --> 01:00:00,000\n42\n\n",
             "1\n00:00:00,000 --> 00:00:01,000\n\n2\n00:00:01,000 --> 00:00:02,500\nOne\ntwo\n\n00:01:00,000 --> "
             "01:00:00,000\n42",
         }) {
        EXPECT_EQ(summaryOfSrt(text), "1-2.5:One\ntwo;60-3600:42;") << text;
    }
}

TEST(Srt, OnlyItsOwnTagsAreMarkup) {
    const auto cues = parseCues("0:01 --> 0:02\n{\\an8}<I>a</I><font color=\"#FF0000\">b</font>List<T> {x} a --> b",
                                CueFormat::Srt, "", Color(1));
    ASSERT_EQ(cues.size(), 1);
    ASSERT_EQ(cues[0].spans.size(), 3);
    EXPECT_EQ(cues[0].column, 1);
    EXPECT_EQ(cues[0].row, 0);
    EXPECT_EQ(cues[0].spans[0].typeface, Typeface::Italic);
    EXPECT_EQ(cues[0].spans[1].color, Color(1, 0, 0, 1));
    EXPECT_EQ(cues[0].spans[2].text, "List<T> {x} a --> b");
}

TEST(Srt, MistypedTimesAreReportedAtTheirLine) {
    for (const std::string times : {"00:00:03,000 -> 00:00:04,000", "00:00:03,000 --> soon", "0:05 --> 0:04"}) {
        EXPECT_THAT([&] { summaryOfSrt("1\n0:01 --> 0:02\nOne\n\n2\n" + times + "\nTwo"); },
                    ThrowsMessage<InputError>(HasSubstr("a.srt:6")));
    }
    EXPECT_THAT([] { summaryOfSrt("Just some words"); }, ThrowsMessage<InputError>(HasSubstr("a.srt:1")));
}

TEST(WebVtt, OnlyCuesAreShown) {
    for (const std::string_view text : {
             "WEBVTT\n\n00:01.000 --> 00:02.500\nOne\ntwo\n\n01:00.000 --> 01:00:00.000\n42\n",
             "WEBVTT\r00:01.000-->00:02.500\rOne\rtwo\r2\r01:00.000 --> 01:00:00.000\r42",
             "\r\nWEBVTT \r\n \r\n1 \r\n00:00:01,000 --> 00:00:02,500 \r\nOne \r\ntwo\r\n \r\nend\r\n01:00.000 --> "
             "60:00.000\r\n42\r\n",
             R"(WEBVTT - a title
Kind: captions
X-TIMESTAMP-MAP=LOCAL:00:00:00.000,MPEGTS:0

REGION
id:low
width:40%

STYLE
::cue(.loud) { color: rgb(255, 0, 0); font-weight: bold } /* a remark */
::cue(v[voice="Ann"]), ::cue(#intro) { background: #0008 }

NOTE before --> after

NOTE
of two
lines

intro
00:01.000 --> 00:02.500 region:low line:10% position:20%,line-left align:start
<v Ann>One
<c.loud>tw&#111;</c>

00:03.000 --> 00:04.000

NOTE after a cue without text

WEBVTT

01:00.000 --> 01:00:00.000
42

NOTE the end)",
         }) {
        EXPECT_EQ(summaryOfVtt(text), "1-2.5:One\ntwo;60-3600:42;") << text;
    }
    EXPECT_EQ(summaryOfVtt("WEBVTT"), "");
}

TEST(WebVtt, YouTubesLinesRollWithoutABlink) {
    EXPECT_EQ(
        summaryOfVtt("WEBVTT\nKind: captions\nLanguage: en\n\n"
                     "00:00:00.160 --> 00:00:02.070 align:start position:0%\n \nwaves<00:00:00.400><c> move</c>\n\n"
                     "00:00:02.070 --> 00:00:02.080 align:start position:0%\nwaves move\n \n\n"
                     "00:00:02.080 --> 00:00:04.000 align:start position:0%\nwaves move\nslowly\n\n"
                     "00:00:04.000 --> 00:00:04.010 align:start position:0%\n \n \n\n"
                     "00:00:04.010 --> 00:00:05.000 align:start position:0%\n \n[Music]\n"),
        "0.16-2.08:waves move;2.08-4:waves move\nslowly;4.01-5:[Music];");
}

TEST(WebVtt, OnlyItsOwnMarkupIsMarkup) {
    for (const auto& [written, shown] : std::initializer_list<std::pair<std::string, std::string>>{
             {"&lt;b&gt; &amp;amp; R&D &nosuch; a & b; c", "<b> &amp; R&D &nosuch; a & b; c"},
             {"&#233;&#x1F389;&nbsp;&eacute;&yuml;&rarr;&lrm;&#0;&#xD800;", "é🎉\u00A0éÿ→\u200E\uFFFD\uFFFD"},
             {"<v.loud Ann Lee>a</v> <lang en>b</lang><00:01.500> <c>c", "a b c"},
             {"<ruby>水<rt>みず</rt>色<rt>いろ</ruby>", "水(みず)色(いろ)"},
             {"List<T> if a < b or c > d, x <b and y> z {\\an8}", "List<T> if a < b or c > d, x <b and y> z {\\an8}"},
             {"10:30 -> 11:00\nthen --> lunch", "10:30 -> 11:00\nthen --> lunch"},
         }) {
        const Cue cue = vttCue(written);
        EXPECT_EQ(textOf(cue.spans), shown);
        EXPECT_EQ(cue.spans.size(), 1) << written;
    }
}

TEST(WebVtt, TagsAndStyleRulesApply) {
    const Cue cue = vttCue("a<b><i.yellow>b</b>c</i><v Ann>d</v><c.big.warn>e</c><c.color00FF00><u>f", "", R"(STYLE
        /* ::cue { color: red } */ video::cue { COLOR: Navy; background-color: rgba(255, 255, 255, 50%) }
        ::cue(v[voice="Ann"]), ::cue(#first) { font-style: normal; text-decoration: none }
        ::cue(v[voice="Ann"]) { color: #f0f !important } ::cue(c.warn) { font-weight: 700; color: nonsense }
        ::cue-region { color: red })");
    const Color navy(0, 0, 128 / 255.0f, 1);
    const auto span = [](const Color& color, Typeface typeface, bool underline = false) {
        return testing::FieldsAre(testing::_, color, typeface, underline);
    };
    EXPECT_THAT(cue.spans,
                testing::ElementsAre(span(navy, Typeface::Medium), span({1, 1, 0, 1}, Typeface::BoldItalic),
                                     span({1, 1, 0, 1}, Typeface::Italic), span({1, 0, 1, 1}, Typeface::Medium),
                                     span(navy, Typeface::Bold), span({0, 1, 0, 1}, Typeface::Medium, true)));
    EXPECT_EQ(cue.background, Color(1, 1, 1, 0.5f));
    EXPECT_EQ(vttCue("a", "", "STYLE\n::cue(#first) { color: lime }").spans[0].color, Color(0, 1, 0, 1));
    EXPECT_EQ(vttCue("<c.black.bg_white>a").background, Color(1));
}

TEST(WebVtt, SettingsChooseAThirdOfTheFrame) {
    const auto place = [](const std::string& settings, const std::string& text = "a") {
        const Cue cue = vttCue(text, settings);
        return std::pair(cue.column.value_or(-1), cue.row.value_or(-1));
    };
    EXPECT_EQ(place(""), std::pair(-1, -1));
    EXPECT_EQ(place("line:0"), std::pair(-1, 0));
    EXPECT_EQ(place("line:-2 align:end"), std::pair(2, 2));
    EXPECT_EQ(place("align:start\tposition:50%,center line:50%,end size:40%"), std::pair(1, 1));
    EXPECT_EQ(place("align:start", "שלום"), std::pair(2, -1));
    EXPECT_EQ(place("position:0% line:100%"), std::pair(0, 2));
    EXPECT_EQ(place("line:auto position:nan"), std::pair(-1, -1));
    EXPECT_EQ(place("vertical:rl line:0"), std::pair(-1, -1));
}

TEST(WebVtt, MistakesAreReportedAtTheirLine) {
    for (const std::string times : {"00:03.000 -> 00:04.000", "00:0l.000 --> 00:04.000", "00:05.000 --> 00:04.000"}) {
        EXPECT_THAT([&] { summaryOfVtt("WEBVTT\n\n0:01 --> 0:02\nOne\n\nname\n" + times + "\nTwo"); },
                    ThrowsMessage<InputError>(HasSubstr("a.vtt:7")));
    }
    EXPECT_THAT([] { summaryOfVtt("WEBVTT\n\n0:01 --> 0:02\nOne\n\ntwo"); },
                ThrowsMessage<InputError>(AllOf(HasSubstr("a.vtt:6"), HasSubstr("a blank line ends a cue"))));
    EXPECT_THAT([] { summaryOfVtt("1\n0:01 --> 0:02\nOne"); }, ThrowsMessage<InputError>(HasSubstr("WEBVTT")));
}

std::vector<std::string> piecesFrom(const std::vector<std::string>& pieces) {
    return *rc::gen::container<std::vector<std::string>>(rc::gen::elementOf(pieces));
}

TEST(WebVtt, EscapedTextComesBackAsItWas) {
    EXPECT_TRUE(holdsForSeededCases(
        [] {
            const std::map<char, std::string> escapes{{'&', "&amp;"}, {'<', "&lt;"}, {'>', "&gt;"}};
            std::string text = "[";
            for (const std::string& piece :
                 piecesFrom({"a", " ", "<b>", "</", "&", "amp;", "-->", "\n0:01", "\nNOTE", "{\\an8}", "🎉"}))
                text += piece;
            text += "]";
            std::string written;
            for (const char byte : text) written += escapes.contains(byte) ? escapes.at(byte) : std::string(1, byte);
            std::string lines;  // Each loses the spaces at its end.
            for (const char byte : text)
                lines.erase(byte == '\n' ? lines.find_last_not_of(' ') + 1 : lines.size()) += byte;
            RC_ASSERT(textOf(vttCue(written).spans) == lines);
        },
        2000));
}

TEST(Cues, AnyTextGivesSoundCuesOrAMessage) {
    EXPECT_TRUE(holdsForSeededCases(
        [] {
            const CueFormat format = *rc::gen::element(CueFormat::Srt, CueFormat::WebVtt);
            std::string text = std::string(format == CueFormat::WebVtt ? "WEBVTT\n\n" : "") + "0:00 --> 0:01\n";
            for (const std::string& piece : piecesFrom({"\n\n0:01 --> 0:02 ",
                                                        "\n0:02 --> 0:03\n",
                                                        "\n",
                                                        "\n\nSTYLE\n",
                                                        "::cue(",
                                                        "{color:",
                                                        "}",
                                                        "/*",
                                                        "*/",
                                                        "rgb(",
                                                        "#",
                                                        "line:",
                                                        "-",
                                                        "9",
                                                        "%",
                                                        "<",
                                                        ">",
                                                        "<rt>",
                                                        "</ruby>",
                                                        "<c.",
                                                        "<font color=",
                                                        "&",
                                                        "&#x",
                                                        ";",
                                                        "{\\an",
                                                        "水"}))
                text += piece;
            try {
                for (const Cue& cue : parseCues(text, format, "a", Color(1))) {
                    RC_ASSERT(cue.from < cue.to);
                    RC_ASSERT(!toCodePoints(textOf(cue.spans)).empty());
                    RC_ASSERT((cue.row.value_or(0) >= 0 && cue.row.value_or(0) <= 2));
                }
            } catch (const InputError& failure) {
                RC_ASSERT(failure.diagnostics().front().where.line > 0);
            }
        },
        2000));
}

using CaptionFiles = Reels;

TEST_F(CaptionFiles, AWebVttCueIsDrawnAsItsTextIs) {
    folder.write("a.VTT", "\uFEFFWEBVTT\n\n00:00.000 --> 00:02.000 line:0\nsalt &amp; <c>water</c>\n");
    const std::vector<Sprite> fromFile =
        picturesIn(open(R"("captions": {"file": "a.VTT", "anchor": "right"})").plan(1));
    const std::vector<Sprite> typed =
        picturesIn(open(R"("captions": {"text": "salt & water", "anchor": "top_right"})").plan(1));
    EXPECT_TRUE(*fromFile.at(0).image == *typed.at(0).image);
    EXPECT_EQ(fromFile[0].origin, typed[0].origin);
}

}  // namespace
}  // namespace wavereel::test
