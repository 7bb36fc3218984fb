// What lies where a render writes: other renders' frames and segments, links, and files that are not ours.

#include <sys/stat.h>

#include <fstream>
#include <regex>

#include "cli/program_test.hpp"

namespace wavereel::test {
namespace {

namespace fs = std::filesystem;

using testing::AllOf;
using testing::ContainsRegex;
using testing::ElementsAre;
using testing::HasSubstr;
using testing::Not;

class EarlierWork : public ProgramTest {
protected:
    /// The calls with which a command flushes, renames and removes files, a line each, with the paths of descriptors.
    std::string fileCallsOf(const std::string& command) const {
        Words words = program(command);
        words.insert(words.begin(), {"strace", "-fy", "-o", "calls", "-e", "trace=fsync,syncfs,/rename,/unlink"});
        const Outcome outcome =
            Process(words, folder.path(), {"LSAN_OPTIONS=detect_leaks=0"}).wait();  // It traces too.
        EXPECT_EQ(outcome.status, 0) << outcome.err;
        return folder.read("calls");
    }

    /// The calls before the first that matches; none if none does.
    static std::string before(const std::string& calls, const std::string& pattern) {
        std::smatch match;
        return std::regex_search(calls, match, std::regex(pattern)) ? match.prefix().str() : "";
    }
};

TEST_F(EarlierWork, IsRemovedOnlyOnceWhatReplacesItIsOnDisk) {
    EXPECT_THAT(before(fileCallsOf("render ramp.json -o out/v.mp4"), R"(unlink.*\.segment)"),
                ContainsRegex("fsync\\([0-9]+<[^>]*/out/v\\.mp4>.*fsync\\([0-9]+<[^>]*/out>"));
    EXPECT_THAT(before(fileCallsOf("render ramp.json -o out/v.mp4 --set params.base=11"), R"(rename.*v\.mp4")"),
                ContainsRegex("fsync\\([0-9]+<[^>]*\\.tmp>"));
    render("ramp.json -o f/#.png --duration 0.4");
    EXPECT_THAT(before(fileCallsOf("render ramp.json -o f/#.png --duration 0.2 --prune"), R"(unlink.*[23]\.png)"),
                HasSubstr("syncfs("));
}

TEST_F(EarlierWork, APreviewLeavesTheTailAndNamesIt) {
    render("ramp.json -o f/##.png");
    const std::string last = folder.read("f/19.png");
    for (const std::string look : {"--frames 0-4 --set params.base=11", "--frames 4 --samples 4", "--duration 0.5",
                                   "--set output.duration=0.5 --shard 2/2"}) {
        EXPECT_THAT(
            render("ramp.json -o f/##.png --quiet " + look).messages,
            AllOf(HasSubstr("f/05.png: warning: "), HasSubstr("15 files up to \"f/19.png\""), HasSubstr("--prune")))
            << look;
        EXPECT_EQ(namesIn("f").size(), 20U) << look;
    }
    EXPECT_EQ(folder.read("f/19.png"), last);
}

TEST_F(EarlierWork, RangesOfOneSceneAddUpInSilence) {
    render("ramp.json -o f/##.png --frames 10-19");
    EXPECT_EQ(render("ramp.json -o f/##.png --frames 0-9 --prune --quiet").messages, "");
    EXPECT_EQ(namesIn("f").size(), 20U);
}

TEST_F(EarlierWork, PruneRemovesOnlyOurStaleFrames) {
    render("ramp.json -o f/##.png");
    folder.write("f/07.png", "the user's own");
    std::fstream(folder / "f/08.png", std::ios::in | std::ios::out).seekp(40).write("edited", 6);
    rename(folder / "f/09.png", folder / "kept.png");
    fs::create_symlink("../kept.png", folder / "f/09.png");
    EXPECT_THAT(render("ramp.json -o f/##.png --duration 0.2 --prune").messages, HasSubstr("f/07.png: warning: "));
    EXPECT_THAT(namesIn("f"), ElementsAre("00.png", "01.png", "07.png", "08.png", "09.png"));
    expectFailure("render ramp.json -o a.png --prune", 2, "--prune");
}

TEST_F(EarlierWork, AWholeRenderMovesTheTailAsideAndOverwritesNothingThere) {
    const auto lasting = [&](const std::string& keys) {
        return render("ramp.json -o f/#.png --quiet --set output.duration=" + keys).messages;
    };
    lasting("0.4");
    folder.write("f/9.png", "the user's own");
    EXPECT_THAT(lasting("0.2"), AllOf(HasSubstr("\"f/old-frames\""), HasSubstr("f/9.png: warning: ")));
    EXPECT_THAT(namesIn("f"), ElementsAre("0.png", "1.png", "9.png", "old-frames"));

    lasting("0.4 --set params.base=11");
    EXPECT_THAT(lasting("0.3"), HasSubstr("\"f/old-frames-2\""));
    EXPECT_EQ(greyOf("f/old-frames/3.png"), rampGrey(3));
    EXPECT_EQ(greyOf("f/old-frames-2/3.png"), rampGrey(3) + 1);
}

TEST_F(EarlierWork, SequencesInOneFolderEachFindTheirOwnFrames) {
    const std::string jobs = "ramp.json --sweep params.base=1,2,10 -o f/#_{value}.png --frames ";
    render(jobs + "2-3");
    EXPECT_EQ(render(jobs + "0-4").reused, 6);
    render("ramp.json --sweep params.base=1,10 -o f/#_{value}.png --duration 0.1 --prune");
    EXPECT_THAT(namesIn("f"),
                ElementsAre("0_1.png", "0_10.png", "0_2.png", "1_2.png", "2_2.png", "3_2.png", "4_2.png"));
}

TEST_F(EarlierWork, OtherRunsLeaveTheSegmentsOfShards) {
    const std::string job = "ramp.json --segment 10 -o a.mp4 ";
    render(job + "--shard 1/1");
    EXPECT_THAT(render(job + "--frames 0-4").messages, Not(HasSubstr("segments")));
    EXPECT_EQ(render(job + "--frames 0-9 --prune").reused, 10);
    EXPECT_THAT(render(job + "--crf 30").messages, ContainsRegex("a.mp4.parts: note: .* [0-9.]+ kB of segments"));
    EXPECT_EQ(namesIn("a.mp4.parts").size(), 2U);
    EXPECT_EQ(render(job).reused, 20);
    EXPECT_FALSE(exists(folder / "a.mp4.parts"));
}

TEST_F(EarlierWork, PruneRemovesOtherSegmentsAndNothingElse) {
    render("ramp.json -o a.mp4 --shard 1/1");
    folder.write("a.mp4.parts/notes.segment", "the user's own");
    EXPECT_THAT(render("ramp.json -o a.mp4 --crf 30 --prune").messages, HasSubstr("removed"));
    EXPECT_THAT(namesIn("a.mp4.parts"), ElementsAre("notes.segment"));
}

TEST_F(EarlierWork, EveryKindOfOutputIsWrittenThroughItsLinkAndStaysPrivate) {
    for (const auto& [name, output] : std::vector<std::pair<std::string, std::string>>{{"a.mp4", "a.mp4"},
                                                                                       {"a.gif", "a.gif"},
                                                                                       {"a.png", "a.png"},
                                                                                       {"b.png", "b.png --sheet 2x2"},
                                                                                       {"3.png", "#.png"}}) {
        permissions(folder.write("store/" + name, "old"), fs::perms{0640});
        fs::create_symlink("store/" + name, folder / name);
        render("ramp.json -o " + output);
        EXPECT_TRUE(is_symlink(folder / name)) << name;
        EXPECT_NE(folder.read("store/" + name), "old");
        EXPECT_EQ(status(folder / name).permissions(), fs::perms{0640}) << name;
    }
    expectRamp("store/a.mp4", 0, 20);
    EXPECT_EQ(greyOf("store/3.png"), rampGrey(3));
    EXPECT_EQ(namesIn("store").size(), 5U);
}

TEST_F(EarlierWork, ALinkOrAPipeThatWouldLoseSomethingIsRefusedBeforeAnyFrame) {
    ASSERT_EQ(mkfifo((folder / "pipe5.png").c_str(), 0600), 0);
    fs::create_symlink("ramp.json", folder / "input5.png");
    fs::create_symlink("held4.png", folder / "held5.png");
    fs::create_symlink("same.png", folder / "1.png");
    fs::create_symlink("same.png", folder / "2.png");
    const Words before = namesIn();
    expectFailure("render ramp.json -o pipe5.png", 2, "a pipe");
    expectFailure("render ramp.json -o pipe#.png", 2, "\"pipe5.png\" is a pipe");
    expectFailure("render ramp.json -o input#.png", 2, "\"input5.png\" is an input");
    expectFailure("render ramp.json -o held#.png", 2, "remove the link \"held5.png\"");
    expectFailure("render ramp.json -o #.png", 2, "same.png");
    expectFailure("render ramp.json --sweep params.base=1,2 -o {value}.png", 2, "two jobs");
    EXPECT_EQ(namesIn(), before);
}

}  // namespace
}  // namespace wavereel::test
