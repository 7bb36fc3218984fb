// Markers that a subtitle file gives, and how a film's reach its shots.

#include <fmt/format.h>

#include "reels.hpp"

namespace wavereel::test {
namespace {

using testing::HasSubstr;

class Narration : public Reels {
protected:
    double timeOf(std::string_view markers, const std::string& moment) {
        return open(fmt::format(R"("markers": {})", markers), {.moment = moment}).moment().value_or(-1);
    }

    /// Three shots, of which the last two each show a cube from a marker on.
    Reel filmWith(const char* second, const char* third) {
        folder.write("talk.srt", fmt::format("0:{} --> 0:09\nSecond\n\n0:{} --> 0:09\nThird", second, third));
        folder.write("plain.json", "{}");
        folder.write("cube.json",
                     R"({"markers": {"show": 0}, "objects": {"o": {"mesh": "cube", "visible": {"from": "show"}}}})");
        return open(R"("output": {"fps": 10},
            "markers": {"cues": "talk.srt", "b": {"cue": "second"}, "c": {"cue": "third"}, "show": "b + 1"},
            "shots": [{"scene": "plain.json", "until": "b"},
                      {"scene": "cube.json", "from": 7, "fade": 0.5, "until": "c"},
                      {"scene": "cube.json", "to": 2, "set": {"markers.show": "c + 0.3"}}])");
    }

    static bool showsCube(const Reel& reel, int64_t frame) {
        return !reel.plan(frameTime(frame, reel.fps())).panels.back().instants[0].objects.empty();
    }
};

TEST_F(Narration, EachFormatGivesItsCuesStartsAndEnds) {
    folder.write("a.srt", "7\n00:00:01,500 --> 00:00:02,250\nNow <i>steeper</i>.\n");
    folder.write("a.vtt",
                 "WEBVTT\n\n1\n00:00.000 --> 00:01.000\nFlat\n\nsteep\n00:01.500 --> 00:02.250\nNow steeper.\n");
    folder.write("a.ass",
                 "[Script Info]\nScriptType: v4.00+\n[V4+ Styles]\nFormat: Name\nStyle: Default\n[Events]\n"
                 "Format: Start, End, Style, Text\nDialogue: 0:00:01.50,0:00:02.25,Default,Now {\\i1}steeper.\n");
    for (const char* file : {"a.srt", "a.vtt", "a.ass"}) {
        const std::string markers =
            fmt::format(R"({{"a": {{"cue": "now steeper"}}, "cues": {{"file": "{}", "at": 1}}}})", file);
        EXPECT_EQ(timeOf(markers, "a"), 2.5) << file;
        EXPECT_EQ(timeOf(markers, "a.end + 1"), 4.25) << file;
        EXPECT_TRUE(inputs.isUsedAs(folder / file, FileUse::Description)) << file;
    }
    EXPECT_EQ(timeOf(R"("a.vtt")", "steep"), 1.5);
    EXPECT_EQ(timeOf(R"({"cues": "a.vtt", "steep": 4})", "steep"), 4);
}

TEST_F(Narration, OneFileCutsTheFilmAndTimesWhatIsInEachShot) {
    const Reel reel = filmWith("02,040", "04,500");
    EXPECT_THAT(reel.cutPoints(), testing::ElementsAre(16, 21, 45));
    for (int64_t frame = 0; frame < reel.frameCount(); ++frame)
        EXPECT_EQ(showsCube(reel, frame), (frame >= 31 && frame < 45) || frame >= 48) << frame;
}

TEST_F(Narration, RecordingAgainRedrawsOnlyWhatMovesWithinItsShot) {
    const Reel first = filmWith("02,000", "04,500");
    const Reel later = filmWith("02,700", "05,200");
    EXPECT_EQ(first.contentHash({0, 9}), later.contentHash({0, 9}));
    EXPECT_EQ(first.contentHash({20, 64}), later.contentHash({27, 71}));
    EXPECT_NE(first.contentHash({45, 64}), filmWith("02,000", "04,450").contentHash({45, 64}));
}

TEST_F(Narration, AMarkerCountsWhereItIsUsedAlsoThroughParams) {
    const char* keys = R"("markers": {"a": 1, "b": 1, "c": 1}, "params": {"p": "q", "q": "t - a", "r": "t - b"},
        "ambient": {"intensity": "p"}, "overlays": {"type": "readout", "value": "r", "from": 2})";
    const auto redraws = [&](const char* set, FrameRange frames) {
        return open(keys).contentHash(frames) != open(keys, {.sets = {set}}).contentHash(frames);
    };
    EXPECT_TRUE(redraws("markers.a=2", {0, 29}));
    EXPECT_FALSE(redraws("markers.b=2", {0, 29}));
    EXPECT_TRUE(redraws("markers.b=2", {90, 119}));
    EXPECT_FALSE(redraws("markers.c=2", {0, 119}));
}

TEST_F(Narration, ALabelGoesWithItsHiddenObject) {
    const Reel reel = open(R"("objects": {"o": {"mesh": "cube", "visible": {"to": 1}}},
        "overlays": {"type": "label", "text": "a", "object": "o"})");
    EXPECT_FALSE(reel.plan(0.5).sprites.empty());
    EXPECT_TRUE(reel.plan(1).sprites.empty());
}

TEST_F(Narration, MistakesAreNamedOnce) {
    folder.write("s.json", "{}");
    folder.write("a.vtt", "WEBVTT\n\na\n00:00.000 --> 00:01.000\nOne\n\na\n00:02.000 --> 00:03.000\nTwo\n");
    EXPECT_THAT(errorOf(R"("markers": "a.vtt")"), HasSubstr("give each an identifier of its own"));
    EXPECT_THAT(errorOf(R"("markers": "s.json")"), HasSubstr("is no .srt, .vtt, .ass or .ssa file"));
    EXPECT_THAT(errorOf(R"("markers": "gone.vtt", "output": {"duration": "a"})"),
                testing::AllOf(HasSubstr("gone.vtt"), testing::Not(HasSubstr("unknown name"))));
    EXPECT_THAT(errorOf(R"("shots": [{"scene": "s.json", "until": 3}, {"scene": "s.json", "until": 2}])"),
                HasSubstr(R"("until" is 2 s, but the shots before put this one's start at 3 s)"));
    EXPECT_THAT(errorOf(R"("markers": {"steep": 1})", {.moment = "steap"}),
                testing::AllOf(HasSubstr("--time steap"), HasSubstr(R"(closest is "steep")")));
}

}  // namespace
}  // namespace wavereel::test
