// Each command's results, and what it says to mistakes.

#include <csignal>

#include "cli/program_test.hpp"

namespace wavereel::test {
namespace {

using testing::AllOf;
using testing::ElementsAre;
using testing::HasSubstr;
using testing::StartsWith;

class Commands : public ProgramTest {};

TEST_F(Commands, ThoseThatDrawNothingNeedNoDriver) {
    EXPECT_THAT(run("--version", noDriver()).out, StartsWith("wavereel "));
    EXPECT_THAT(run("--help", noDriver()).out, AllOf(HasSubstr("Examples:"), HasSubstr("Exit status")));
    EXPECT_THAT(run("render --help", noDriver()).out, HasSubstr("--shard I/N"));
    EXPECT_THAT(run("schema", noDriver()).out, HasSubstr("\"$schema\""));
    EXPECT_EQ(run("check ramp.json", noDriver()).out, "ramp.json: ok, 64x48, 20 frames at 10 frames/s\n");
}

TEST_F(Commands, NoDriverNamesThePackageAndLeavesNothing) {
    expectFailure("devices", 3, "mesa-vulkan-drivers", noDriver());
    expectFailure("render ramp.json -o a.mp4", 3, "mesa-vulkan-drivers", noDriver());
    EXPECT_THAT(namesIn(), ElementsAre("ramp.json"));
}

TEST_F(Commands, TheDeviceIsNamed) {
    const Summary summary = render("ramp.json -o a.png");
    EXPECT_THAT(summary.messages, HasSubstr("Rendering on " + summary.device));
    EXPECT_THAT(run("devices").out, HasSubstr(summary.device + ", the default"));
    expectFailure("render ramp.json -o a.png --device abacus", 2, "abacus");
    EXPECT_EQ(run("render ramp.json -o a.png --quiet").err, "");
}

TEST_F(Commands, NewWritesASceneThatRendersAndNeverOverwrites) {
    EXPECT_EQ(run("new").status, 0);
    EXPECT_EQ(render("scene.json -o a.png --size 64x36").rendered, 1);
    const std::string before = folder.read("ramp.json");
    expectFailure("new ramp.json", 2, "never overwrites");
    EXPECT_EQ(folder.read("ramp.json"), before);
}

TEST_F(Commands, CheckReportsEveryFileAndListsModels) {
    folder.write("a.json", "{\n\"backgrund\": 1}");
    folder.write("t.obj", "mtllib t.mtl\nv 0 0 0\nv 1 0 0\nv 0 1 0\nusemtl paint\nf 1 2 3\n");
    folder.write("t.mtl", "newmtl paint\nKd 1 0 0\n");
    const Outcome outcome = run("check a.json gone.json t.obj");
    EXPECT_EQ(outcome.status, 2);
    EXPECT_THAT(outcome.err, AllOf(HasSubstr("a.json:2:1: error: "), HasSubstr("background"), HasSubstr("gone.json")));
    EXPECT_THAT(outcome.out, AllOf(HasSubstr("t.obj: ok"), HasSubstr("paint")));
}

TEST_F(Commands, BadUsageIsNamedAndWritesNothing) {
    expectFailure("", 2, "Usage");
    expectFailure("rendr ramp.json", 2, "closest is \"render\"");
    expectFailure("render ramp.json", 2, "--output");
    EXPECT_THAT(runWavereel({"render", "ramp.json", "-o", "a.mp4", "--shard", ""}, folder.path()).err,
                HasSubstr("empty"));
    for (const auto& [arguments, message] : std::vector<std::pair<std::string, std::string>>{
             {"a.mp4 --sampels 4", "closest is \"--samples\""},
             {"a.avi", "a.avi"},
             {"a.mp4 --frames 5-2", "--frames"},
             {"a.mp4 --frames 0-20", "the last is 19"},
             {"a.png --frames 0-3", "%04d.png"},
             {"a.mp4 --time 1", "--time"},
             {"a.png --time nan", "--time"},
             {"a.png --size 0x0", "size"},
             {"a.png --fps -5", "fps"},
             {"a.png --samples 100000", "samples"},
             {"a.png --crf 20", "--crf"},
             {"a.png --view dept", "depth"},
             {"a.png --raster fast", "--raster"},
             {"a.png --set backgrund=1", "background"},
             {"a.mp4 --codec xvid", "xvid"},
             {"a.mp4 --shard 3/2", "--shard"},
             {"a.mp4 --sweep params.base=1,2", "{value}"},
             {"{value}.png --sweep params.base=1 --sweep params.base=2", "--sweep"},
             {"- --json", "standard output"},
         }) {
        expectFailure("render ramp.json -o " + arguments, 2, message);
    }
    EXPECT_THAT(namesIn(), ElementsAre("ramp.json"));
}

TEST_F(Commands, AStillShowsTheFrameOrTimeAskedFor) {
    render("ramp.json -o new/folder/a.png");
    EXPECT_EQ(greyOf("new/folder/a.png"), rampGrey(0));
    render("ramp.json -o a.png --frames 7");
    EXPECT_EQ(greyOf("a.png"), rampGrey(7));
    render("--set params.base=9 --set params.base=11 ramp.json -o a.png --time 1000.3 --size 8x8 --size 65x49");
    EXPECT_EQ(greyOf("a.png"), rampGrey(3) + 1);
    EXPECT_EQ(picture("a.png").size, (Size{65, 49}));
}

TEST_F(Commands, TheNamesReportedAreThoseWritten) {
    EXPECT_THAT(render("ramp.json -o 100%%.png").messages, HasSubstr("Wrote 100%.png: "));
    EXPECT_THAT(render("ramp.json -o shot#2.png --frames 0").messages, HasSubstr("Wrote shot02.png: "));
    const Outcome range = run("render ramp.json -o %d.png --frames 3-4 --json");
    EXPECT_THAT(range.err, HasSubstr("Wrote 3.png to 4.png: "));
    EXPECT_THAT(range.out, HasSubstr(R"("first_file":"3.png","last_file":"4.png")"));
    EXPECT_THAT(namesIn(), ElementsAre("100%.png", "3.png", "4.png", "ramp.json", "shot02.png"));
}

TEST_F(Commands, AVideoHoldsTheFramesAskedFor) {
    EXPECT_EQ(render("ramp.json -o a.mp4 --frames 3-15").frames, 13);
    expectRamp("a.mp4", 3, 13);
    EXPECT_THAT(namesIn(), ElementsAre("a.mp4", "ramp.json"));
    EXPECT_THAT(render("ramp.json -o a.mp4 --frames 0 --size 65x49").messages, HasSubstr("66x50"));
    EXPECT_EQ(render("ramp.json -o a.mp4 --fps 29.97 --duration 0.1").frames, 3);
}

TEST_F(Commands, EveryCodecKeepsTheFramesAfterAJoint) {
    for (const std::string output : {"a.mp4", "a.mp4 --codec hevc", "a.mp4 --codec av1", "a.mp4 --codec lossless",
                                     "a.webm", "a.mov", "a.mkv --codec lossless", "a.gif"}) {
        for (const int frames : {9, 10}) {
            SCOPED_TRACE(output);
            render("ramp.json --size 64x64 --segment 8 --frames 0-" + std::to_string(frames - 1) + " -o " + output);
            expectRamp(output.substr(0, output.find(' ')), 0, frames);
        }
    }
}

TEST_F(Commands, AStreamIsY4m) {
    const Outcome outcome = run("render ramp.json -o - --frames 2-6");
    EXPECT_THAT(outcome.out, StartsWith("YUV4MPEG2 W64 H48 F10:1"));
    EXPECT_EQ(outcome.out.size() - outcome.out.find("FRAME"), 5U * (6 + 64 * 48 * 3 / 2));
    // The first luma sample of the last frame, in the limited range.
    EXPECT_NEAR(static_cast<uint8_t>(outcome.out[outcome.out.rfind("FRAME") + 6]), 16 + 219 * rampGrey(6) / 255.0, 1);
}

TEST_F(Commands, AContactSheetRunsFromTheFirstFrameToTheLast) {
    EXPECT_EQ(render("ramp.json -o sheet.png --sheet 2x2 --size 320x240 --frames 1-19").rendered, 4);
    const Image sheet = picture("sheet.png");
    for (const int cell : {0, 1, 2, 3}) {
        const uint8_t* middle =
            sheet.at(sheet.size.width * (1 + cell % 2 * 2) / 4, sheet.size.height * (1 + cell / 2 * 2) / 4);
        EXPECT_EQ(middle[1], rampGrey(1 + 6 * cell));
    }
}

TEST_F(Commands, AContactSheetsCellsAreLargeEnoughToRead) {
    render("ramp.json -o sheet.png --sheet 3x1 --size 540x960 --samples 1");
    EXPECT_GT(picture("sheet.png").size.width, 3 * 540);
}

TEST_F(Commands, ADraftHasItsOwnNameAndLeavesTheFinishedRenderAlone) {
    render("ramp.json -o a.mp4 --frames 0-3");
    const std::string finished = folder.read("a.mp4");
    EXPECT_EQ(render("ramp.json -o a.mp4 --draft --prune").rendered, 20);
    EXPECT_EQ(folder.read("a.mp4"), finished);
    expectRamp("a.draft.mp4", 0, 20);

    render("ramp.json -o frames/%d.png --frames 0 --size 720x1280 --draft");
    EXPECT_EQ(picture("frames/0.draft.png").size, (Size{360, 640}));
    EXPECT_EQ(render("ramp.json -o frames/%d.png --frames 0 --prune").rendered, 1);
    EXPECT_EQ(namesIn("frames"), (Words{"0.draft.png", "0.png"}));
}

TEST_F(Commands, StatsNameThePassesAndTheLimit) {
    EXPECT_THAT(
        render("ramp.json -o a.mp4 --stats --raster hardware").messages,
        AllOf(HasSubstr("hardware rasteriser"), HasSubstr("readback"), HasSubstr("encoding"), HasSubstr("limited by")));
}

TEST_F(Commands, ABadSceneDoesNotStopTheOthers) {
    folder.write("bad.json", "{\"background\": 7}");
    // More jobs than stay loaded between being checked and being drawn.
    std::string values = "0";
    for (int value = 1; value < 20; ++value) values += ',' + std::to_string(value);
    const Outcome outcome = run("render bad.json ramp.json -o out/{scene}_{value}.png --sweep params.base=" + values);
    EXPECT_EQ(outcome.status, 2);
    EXPECT_THAT(outcome.err, AllOf(HasSubstr("bad.json:1:"), HasSubstr("20 of 40 jobs failed")));
    EXPECT_EQ(namesIn("out").size(), 20U);
    for (const int value : {0, 7, 19}) EXPECT_EQ(greyOf("out/ramp_" + std::to_string(value) + ".png"), value);
}

TEST_F(Commands, OutputsThatWouldDestroySomethingAreRefused) {
    render("ramp.json -o f/0.png");
    const std::string texture = folder.read("f/0.png");
    folder.write("a.json", R"({"materials": {"m": {"textures": ["f/0.png"]}}})");
    create_directory_symlink(folder / "f", folder / "link");
    create_directory(folder / "folder.mp4");
    expectFailure("render a.json -o link/0.png", 2, "is an input");
    expectFailure("render a.json -o f/%d.png", 2, "is an input");
    expectFailure("render ramp.json a.json -o f/0.png", 2, "{scene}");
    expectFailure("render ramp.json -o folder.mp4", 2, "is a folder");
    expectFailure("render ramp.json --sweep params.base=1,11 -o {value}%d.png", 2, "110.png");
    folder.write("0.json", "{}");
    expectFailure("render 0.json a.json -o f/{scene}.png", 2, "is an input");
    EXPECT_EQ(folder.read("f/0.png"), texture);
}

TEST_F(Commands, AnUnwritableFolderIsTheMachinesFault) {
    expectFailure("render ramp.json -o ramp.json/a.mp4", 3, "cannot write");
}

TEST_F(Commands, WatchDrawsAgainAndSurvivesAMistake) {
    const auto shows = [&](int grey) {
        return eventually([&] { return exists(folder / "a.png") && greyOf("a.png") == grey; });
    };
    // The mistake is there from the start, so the program is sure to meet it: a texture that comes later.
    render("ramp.json -o late.png --frames 5");
    folder.write("a.json", R"({"output": {"size": [8, 8]}, "camera": {"position": [0, 0, -1], "ortho_size": 0.1},
        "materials": {"m": {"type": "unlit", "textures": ["t.png"]}}, "objects": {"o": {"mesh": "quad", "material": "m"}}})");
    Process watch(program("render a.json ramp.json -o {scene}.png --watch"), folder.path());
    ASSERT_TRUE(eventually([&] { return exists(folder / "ramp.png"); }));

    rename(folder / "late.png", folder / "t.png");
    EXPECT_TRUE(shows(rampGrey(5)));
    folder.write("a.json", R"({"output": {"size": [8, 8]}, "background": "#333333"})");
    EXPECT_TRUE(shows(0x33));

    watch.signal(SIGINT);
    const Outcome outcome = watch.wait();
    EXPECT_EQ(outcome.status, 128 + SIGINT);
    EXPECT_THAT(outcome.err, AllOf(HasSubstr("error: "), HasSubstr("t.png changed")));
}

}  // namespace
}  // namespace wavereel::test
