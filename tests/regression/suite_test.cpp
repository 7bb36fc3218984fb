#include "assets/image/image_file.hpp"
#include "commands.hpp"
#include "regression/report/golden.hpp"

namespace wavereel::test {
namespace {

using Suite = Commands;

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

TEST_F(Suite, AFolderSearchTestsShadersAndModelsThatHaveGoldens) {
    for (const std::string name : {"a.shader", "b.obj", "water.shader", "unused.glb"}) write(name, "damaged");
    for (const std::string name : {"a", "b"}) write("golden/" + name + "/0000.png", "");
    writeScene("water.json");
    write("golden/water/0000.png", pngOf(plain({0x33, 0x66, 0x99, 255}, {32, 24})));
    EXPECT_THAT(run(2, {"test", "."}),
                AllOf(HasSubstr("broken   ./a.shader"), HasSubstr("broken   ./b.obj"),
                      HasSubstr("passed   ./water.json"), Not(HasSubstr("water.shader")), Not(HasSubstr("unused"))));
}

TEST_F(Suite, SeesEveryChangeOfOneDigitInACaptionAndAReadout) {
    const auto captions = [](std::string_view colors) {
        std::string list;
        for (int digit = 0; digit < 10; ++digit) {
            list += fmt::format(R"({}{{"text": "Bias 0.3{}", "from": {}, "to": {}{}}})", digit > 0 ? "," : "", digit,
                                digit - 0.5, digit + 0.5, colors);
        }
        return R"("captions": [)" + list + "]";
    };
    for (const std::string& keys : {captions(""), captions(R"(, "color": "#ffff00", "background": "#0000ff")"),
                                    std::string(R"("overlays": {"type": "readout", "value": "0.3 + t / 100"})")}) {
        write("a.json",
              R"({"output": {"size": [320, 180], "fps": 1, "duration": 10}, "background": "#ffffff", )" + keys + "}");
        run(0, {"render", "a.json", "-o", "%d.png"});
        std::vector<Image> frames;
        for (int digit = 0; digit < 10; ++digit) {
            const Image frame = decodeImage(read(fmt::format("{}.png", digit)), "a frame");
            for (const Image& other : frames) EXPECT_GT(compare(other, frame).score, 1.1) << keys << digit;
            frames.push_back(frame);
        }
    }
}

TEST_F(Suite, ASceneThatAnotherOnlyShowsIsTested) {
    write("shown.json", R"({"output": {"size": [8, 8], "duration": 0}})");
    write("lesson.json", R"({"output": {"size": [64, 36], "duration": 0},
                             "overlays": {"type": "code", "file": "shown.json"}})");
    EXPECT_THAT(run(1, {"test", "."}), AllOf(HasSubstr("missing  ./shown.json"), Not(HasSubstr("skipped"))));
}

}  // namespace
}  // namespace wavereel::test
