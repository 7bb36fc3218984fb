#include <filesystem>

#include <fmt/core.h>
#include <gmock/gmock.h>

#include "pictures.hpp"
#include "regression/golden.hpp"
#include "support/process.hpp"

namespace wavereel::test {
namespace {

namespace fs = std::filesystem;
using testing::AllOf;
using testing::HasSubstr;
using testing::Not;

/// Runs the program in a folder that is a checkout of its own.
class Commands : public testing::Test {
protected:
    Commands() { folder.write("work/.git/HEAD", ""); }

    /// Returns all that it printed.
    std::string run(int status, const std::vector<std::string>& arguments, const fs::path& from = "work") const {
        const Outcome outcome = runWavereel(arguments, folder / from);
        EXPECT_EQ(outcome.status, status) << testing::PrintToString(arguments) << '\n' << outcome.out << outcome.err;
        return outcome.out + outcome.err;
    }

    void write(const fs::path& name, std::string_view bytes) const { folder.write("work" / name, bytes); }
    std::string read(const fs::path& name) const { return folder.read("work" / name); }
    bool has(const fs::path& name) const { return fs::exists(folder / "work" / name); }

    /// Five frames of one colour.
    void writeScene(const fs::path& name, std::string_view color = "#336699",
                    std::string_view test = R"({"frames": [0]})") const {
        write(name, fmt::format(R"({{"output": {{"size": [32, 24], "fps": 5, "duration": 1}}, "background": "{}",
                                     "test": {}}})",
                                color, test));
    }

    void replaceInFile(const fs::path& name, const std::string& from, const std::string& to) const {
        std::string text = read(name);
        const size_t at = text.find(from);
        ASSERT_NE(at, std::string::npos) << from;
        write(name, text.replace(at, from.size(), to));
    }

    void makeGoldens() const {
        run(1, {"test", ".", "--report", "report"});
        run(0, {"approve", "report"});
    }

    TempFolder folder;
};

using Diff = Commands;
using Suite = Commands;
using Approve = Commands;

TEST_F(Diff, NamesTheFirstAndTheWorstFrameWhateverTheNumbering) {
    for (int frame = 0; frame < 12; ++frame) {
        const int change = frame == 3 ? 10 : frame == 10 ? 50 : 0;
        write(fmt::format("a/{:04}.png", frame), pngOf(plain(grey(10 * frame))));
        write(fmt::format("b/shot{}.PNG", frame + 1), pngOf(plain(grey(10 * frame + change))));
    }
    write("b/._shot1.PNG", "what macOS leaves in archives");
    write("b/notes.txt", "");
    EXPECT_THAT(run(1, {"diff", "a", "b", "-o", "out/heat.png"}),
                AllOf(HasSubstr("2 of 12 frames"), HasSubstr("first: frame 3 (0003.png, shot4.PNG)"),
                      HasSubstr("worst: frame 10 (0010.png, shot11.PNG)")));
    EXPECT_TRUE(isWholePng(read("out/heat.png")));
    EXPECT_THAT(run(1, {"diff", "a", "b", "--json"}), HasSubstr(R"("failed_frames": 2)"));
}

TEST_F(Diff, ComparesAVideoWithItsFramesAndSeesEveryFrameOfAnAnimation) {
    const auto ffmpeg = [&](const std::string& input, const std::string& codec, const std::string& output) {
        const std::vector<std::string> command{"ffmpeg", "-i", input, "-f", codec, output};
        ASSERT_EQ(Process(command, folder / "work").wait().status, 0);
    };
    for (int frame = 0; frame < 3; ++frame) {
        write(fmt::format("a/{}.png", frame), pngOf(plain(grey(80 * frame))));
        write(fmt::format("b/{}.png", frame), pngOf(plain(grey(frame < 2 ? 80 * frame : 0))));
    }
    ffmpeg("a/%d.png", "mp4", "a.mp4");
    run(0, {"diff", "a.mp4", "a"});
    EXPECT_THAT(run(1, {"diff", "a.mp4", "b"}), HasSubstr("first: frame 2"));
    EXPECT_THAT(run(1, {"diff", "a.mp4", "a/0.png"}), HasSubstr("3 and 1 frames"));
    for (const auto& [format, extension] : {std::pair("gif", ".gif"), std::pair("apng", ".png")}) {
        const std::string a = std::string("a") + extension;
        const std::string b = std::string("b") + extension;
        ffmpeg("a/%d.png", format, a);
        ffmpeg("b/%d.png", format, b);
        EXPECT_THAT(run(1, {"diff", a, b}), HasSubstr("first: frame 2"));
    }
}

TEST_F(Diff, TakesAToleranceAndIgnoredRegions) {
    write("a.png", pngOf(plain(grey(100))));
    write("b.png", pngOf(painted(plain(grey(100)), {8, 16, 8, 8}, grey(110))));
    EXPECT_THAT(run(1, {"diff", "a.png", "b.png"}), HasSubstr("8x8 window at 8,16 is off by 10.0 levels"));
    run(0, {"diff", "a.png", "b.png", "--tolerance", "5"});
    run(0, {"diff", "--ignore", "8,16,4,8", "--ignore", "12, 16, 4, 8", "a.png", "b.png", "--exact"});
    for (const std::string bad : {"1,2,3", "1,2,3,4,5", "1,2,0,4", "1,2,3,4px", "0,0,64,48"}) {
        run(2, {"diff", "a.png", "b.png", "--ignore", bad});
    }
    run(2, {"diff", "a.png", "b.png", "--tolerance", "nan"});
}

TEST_F(Diff, RefusesWhatItCannotReadAndNeverWritesOverAnInput) {
    const std::string png = pngOf(plain(grey(100)));
    write("frames/0.png", png);
    write("cut.png", png.substr(0, png.size() / 2));
    write("text.mp4", "not a video");
    write("empty/notes.txt", "");
    for (const std::string bad : {"cut.png", "text.mp4", "empty", "absent.png"}) {
        EXPECT_THAT(run(2, {"diff", bad, bad}), HasSubstr(bad));
    }
    run(2, {"diff", "frames/0.png", "frames/0.png", "-o", "./frames/0.png"});
    run(2, {"diff", "frames", "frames", "-o", "frames/1.png"});
    EXPECT_EQ(read("frames/0.png"), png);
}

TEST_F(Suite, TestsFirstMiddleAndLastAtTheTestSizeAndNeverWritesAGolden) {
    writeScene("a.json", "#336699", R"({"size": [16, 12]})");
    EXPECT_THAT(run(1, {"test", ".", "--report", "report"}), HasSubstr("3 missing"));
    EXPECT_FALSE(has("golden"));
    run(0, {"approve", "report"});
    write("expected.png", pngOf(plain({0x33, 0x66, 0x99, 255}, {16, 12})));
    for (const std::string frame : {"0000", "0002", "0004"})
        run(0, {"diff", "golden/a/" + frame + ".png", "expected.png"});
    EXPECT_TRUE(originOf(read("golden/a/0000.png")).known());
    EXPECT_THAT(run(0, {"test", ".", "a.json", "--exact"}), HasSubstr("3 frames passed in"));
}

TEST_F(Suite, AppliesEachScenesToleranceAndSaysWhenGoldensAreFromElsewhere) {
    const Image golden = painted(plain(grey(100), {32, 24}), {0, 0, 8, 8}, grey(110));
    write("golden/a/0000.png", encodeGolden(golden, {.device = "Old GPU", .driver = "1.0"}));
    writeScene("a.json", "#646464");
    EXPECT_THAT(run(1, {"test", "a.json"}), HasSubstr("goldens from Old GPU (1.0)"));
    writeScene("a.json", "#646464", R"({"frames": [0], "ignore": [[0, 0, 8, 8]]})");
    run(0, {"test", "a.json"});
    writeScene("a.json", "#646464", R"({"frames": [0], "tolerance": 5})");
    run(0, {"test", "a.json"});
    run(1, {"test", "a.json", "--exact"});
}

TEST_F(Suite, SkipsPartsAndOtherJsonAndListsUnusedGoldens) {
    write("parts/colors.json", R"({"background": "#ff0000"})");
    write("a.json", R"({"include": ["parts/colors.json"], "output": {"size": [8, 8], "duration": 0.01}})");
    write("package.json", R"({"name": "site", "version": "1.0"})");
    write("list.json", "[1]");
    write("node_modules/x/broken.json", "{");
    write("golden/a/0007.png", "");
    write("golden/gone/0000.png", "");
    makeGoldens();
    EXPECT_THAT(run(0, {"test", "."}),
                AllOf(HasSubstr("1 frame passed"), HasSubstr("colors.json: it is part of"), HasSubstr("package.json"),
                      HasSubstr("unused   ./golden/a/0007.png"), HasSubstr("unused   ./golden/gone/0000.png"),
                      Not(HasSubstr("report.json"))));
    EXPECT_FALSE(has("parts/golden"));
    run(1, {"test", ".", "parts/colors.json"});
}

TEST_F(Suite, AFilmsPartIsTestedOnlyIfItAsksToBe) {
    write("plain.json", R"({"output": {"duration": 1}, "background": "#ff0000"})");
    writeScene("tested.json");
    write("film.json",
          R"({"output": {"size": [32, 24]}, "shots": [{"scene": "plain.json"}, {"scene": "tested.json"}]})");
    EXPECT_THAT(run(1, {"test", "."}), AllOf(HasSubstr("missing  ./film.json"), HasSubstr("missing  ./tested.json"),
                                             HasSubstr("skipped  ./plain.json")));
}

TEST_F(Suite, NoBrokenSceneDropsOutAndTheOthersStillRun) {
    writeScene("good.json");
    makeGoldens();
    write("cut.json", R"({"objects": {)");
    write("empty.json", "");
    write("slip.json", R"({"objetcs": {}})");
    write("loop1.json", R"({"include": ["loop2.json"]})");
    write("loop2.json", R"({"include": ["loop1.json"]})");
    write("replaced.json", "[]");
    write("golden/replaced/0000.png", "");
    fs::create_symlink("nowhere.json", folder / "work/link.json");
    const std::string printed = run(2, {"test", ".", "--junit", "out/junit.xml"});
    for (const std::string name : {"cut", "empty", "slip", "loop1", "replaced", "link"}) {
        EXPECT_THAT(printed, HasSubstr("broken   ./" + name + ".json"));
    }
    EXPECT_THAT(printed, AllOf(HasSubstr("1 frame passed"), Not(HasSubstr("unused"))));
    EXPECT_THAT(read("out/junit.xml"), HasSubstr(R"(<testsuites name="wavereel" tests="7" failures="0" errors="6")"));
}

TEST_F(Suite, AnEmptySelectionOrAnUnreadableGoldenIsBadInput) {
    writeScene("suite/a.json");
    write("other/package.json", R"({"name": "site"})");
    EXPECT_THAT(run(2, {"test", "suite", "other"}), HasSubstr(R"(no scene in "other")"));
    run(2, {"test", "absent"});
    write("suite/golden/a/0000.png", "version https://git-lfs.github.com/spec/v1\n");
    run(2, {"test", "suite", "--report", "report"});
    run(0, {"approve", "report"});
    run(0, {"test", "suite"});
}

TEST_F(Suite, AReportReplacesOnlyAnEarlierReport) {
    writeScene("a.json");
    write("site/index.html", "mine");
    run(2, {"test", "a.json", "--report", "site"});
    run(2, {"test", "a.json", "--junit", "a.json"});
    EXPECT_EQ(read("site/index.html"), "mine");

    write("report/pictures/mine.png", "mine");
    run(1, {"test", "a.json", "--report", "report"});
    writeScene("a.json", "#ffffff");
    run(1, {"test", "a.json", "--report", "report"});
    EXPECT_TRUE(has("report/pictures/mine.png"));
    EXPECT_EQ(std::distance(fs::directory_iterator(folder / "work/report/pictures"), {}), 2);
}

TEST_F(Suite, NamesStayTextInThePageAndInJunit) {
    writeScene("<b>&\"\x01\xff.json");
    run(1, {"test", ".", "--report", "report"});
    EXPECT_THAT(read("report/index.html"), Not(HasSubstr("<b>")));
    EXPECT_THAT(read("report/junit.xml"), HasSubstr("name=\"&#60;b&#62;&#38;&#34;\uFFFD\uFFFD.json\""));
}

TEST_F(Approve, TakesAReportFromAnotherCheckoutInAnyFolderOfThisOne) {
    writeScene("scenes/a.json");
    folder.write("runner/scenes/a.json", read("scenes/a.json"));
    run(1, {"test", (folder / "runner/scenes").string(), "--report", "../download"}, "runner");
    run(0, {"approve", "../../download/index.html", "a.json"}, "work/scenes");
    run(0, {"test", "scenes"});
    EXPECT_FALSE(fs::exists(folder / "runner/scenes/golden"));
}

TEST_F(Approve, TakesNamedScenesAndLeavesGoldensThatPassed) {
    for (const std::string name : {"x/a.json", "y/a.json", "river.json"}) writeScene(name);
    run(1, {"test", ".", "--report", "report"});
    EXPECT_THAT(run(2, {"approve", "report", "river", "a"}), HasSubstr("could be"));
    EXPECT_THAT(run(2, {"approve", "report", "rivr"}), HasSubstr(R"(closest is "river")"));
    EXPECT_FALSE(has("golden"));
    run(0, {"approve", "report", "river", "./x/a.json"});
    EXPECT_TRUE(has("golden/river/0000.png") && has("x/golden/a/0000.png") && !has("y/golden"));

    const std::string before = read("golden/river/0000.png");
    writeScene("river.json", "#346699");
    run(0, {"test", "river.json", "--report", "report"});
    run(0, {"approve", "report"});
    EXPECT_EQ(read("golden/river/0000.png"), before);
    run(0, {"approve", "report", "--passed"});
    run(0, {"test", "river.json", "--exact"});
}

TEST_F(Approve, WritesNothingOutsideTheCheckout) {
    writeScene("a.json");
    folder.write("outside/a.json", read("a.json"));
    fs::create_directory_symlink("../outside", folder / "work/.link");
    run(1, {"test", ".", "--report", "report"});
    const std::string honest = read("report/report.json");
    for (const std::string& path : {std::string("../outside/a.json"), (folder / "outside/a.json").string(),
                                    std::string(".link/a.json"), std::string("absent/../.link/a.json")}) {
        replaceInFile("report/report.json", R"("file": "a.json")", R"("file": ")" + path + '"');
        EXPECT_THAT(run(2, {"approve", "report"}), HasSubstr("not in this checkout"));
        write("report/report.json", honest);
    }
    for (const std::string target : {"../outside", "../outside/not yet", ".git"}) {
        fs::create_directory_symlink(target, folder / "work/golden");
        EXPECT_THAT(run(2, {"approve", "report"}), HasSubstr("not a golden of this checkout"));
        fs::remove(folder / "work/golden");
    }
    EXPECT_EQ(std::distance(fs::directory_iterator(folder / "outside"), {}), 1);
}

TEST_F(Approve, WritesNothingFromADamagedReport) {
    writeScene("a.json");
    writeScene("b.json", "#ffffff");
    run(1, {"test", ".", "--report", "report"});
    const std::string honest = read("report/report.json");
    for (const auto& [from, to] : {std::pair(R"("frame": 0)", R"("frame": -1)"), std::pair(R"("scenes")", R"("scene")"),
                                   std::pair(R"("new": ")", R"("new": "../a.json", "was": ")")}) {
        replaceInFile("report/report.json", from, to);
        run(2, {"approve", "report"});
        write("report/report.json", honest);
    }
    write(fs::directory_iterator(folder / "work/report/pictures")->path(), pngOf(plain(grey(1))));
    EXPECT_THAT(run(2, {"approve", "report"}), HasSubstr("fetch the report again"));
    EXPECT_FALSE(has("golden"));
    EXPECT_THAT(run(2, {"approve", "."}), HasSubstr("no report"));
}

}  // namespace
}  // namespace wavereel::test
