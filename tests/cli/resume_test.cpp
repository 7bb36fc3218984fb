// Shards, interruptions and earlier renders: finished work is kept, and stale work never is.

#include <algorithm>
#include <csignal>
#include <fstream>

#include "cli/program_test.hpp"
#include "media/picture/png.hpp"

namespace wavereel::test {
namespace {

class Resume : public ProgramTest {
protected:
    Words segmentsOf(const std::string& video) const {
        Words names = namesIn(video + ".parts");
        std::erase_if(names, [](const std::string& name) { return !name.ends_with(".segment"); });
        return names;
    }

    /// Runs on a disk that is full for any file of more than `bytes`.
    Outcome runWithRoomFor(size_t bytes, const std::string& command) const {
        return run(command, {"LD_PRELOAD=" FULL_DISK_LIBRARY, "ROOM_BYTES=" + std::to_string(bytes),
                             "XDG_CACHE_HOME=" + (folder / "cache").string()});
    }
};

TEST_F(Resume, AnyNumberOfDevicesGivesTheSameBytes) {
    const std::string job = "ramp.json --duration 20 --quiet -o ";
    render(job + "one.mp4 --device 0 --workers 1");
    const Outcome three = run("render " + job + "three.mp4 --device 0,0,0 --stats");
    EXPECT_THAT(three.err, testing::HasSubstr("summed over 3 devices"));
    EXPECT_EQ(folder.read("three.mp4"), folder.read("one.mp4"));
    render(job + "all.mp4 --device all");
    expectRamp("all.mp4", 0, 200);
    EXPECT_EQ(render("ramp.json -o %02d.png --device 0").rendered, 20);
    EXPECT_EQ(render("ramp.json -o %02d.png --device 0,0").reused, 20);
}

TEST_F(Resume, ShardsAndAnyNumberOfWorkersGiveTheSameBytes) {
    const std::string job = "ramp.json --duration 20 -o ";
    render(job + "plain.mp4 --workers 1");
    expectRamp("plain.mp4", 0, 200);
    render(job + "many.mp4 --workers 5");
    EXPECT_EQ(folder.read("many.mp4"), folder.read("plain.mp4"));

    Process first(program("render " + job + "farm.mp4 --shard 1/3"), folder.path());
    const Summary second = render(job + "farm.mp4 --shard 2/3");
    render(job + "farm.mp4 --shard 3/3");
    EXPECT_EQ(first.wait().status, 0);
    EXPECT_FALSE(exists(folder / "farm.mp4"));

    const Summary join = render(job + "farm.mp4", noDriver());
    EXPECT_EQ(join.reused, 200);
    EXPECT_EQ(join.device, second.device);
    EXPECT_EQ(folder.read("farm.mp4"), folder.read("plain.mp4"));
    EXPECT_FALSE(exists(folder / "farm.mp4.parts"));
}

TEST_F(Resume, ASignalHarmsNoEarlierVideoAndKeepsFinishedSegments) {
    const std::string job = "ramp.json --duration 100 --segment 50 --workers 2 -o ";
    render(job + "plain.mp4");
    for (const int number : {SIGINT, SIGTERM, SIGKILL}) {
        folder.write("a.mp4", "an earlier render");
        Process process(program("render " + job + "a.mp4"), folder.path());
        ASSERT_TRUE(eventually([&] { return !segmentsOf("a.mp4").empty(); }));
        process.signal(number);
        EXPECT_EQ(process.wait().status, 128 + number);
        EXPECT_EQ(folder.read("a.mp4"), "an earlier render");

        EXPECT_GE(render(job + "a.mp4").reused, 50);
        EXPECT_EQ(folder.read("a.mp4"), folder.read("plain.mp4"));
        EXPECT_THAT(namesIn(), testing::ElementsAre("a.mp4", "plain.mp4", "ramp.json"));
    }
}

TEST_F(Resume, AnEditDuringARenderNeverReachesHalfOfIt) {
    // A Sun audio file of one second at one level.
    const auto sound = [](char level) {
        return std::string(".snd\0\0\0\x18\0\0\x1F\x40\0\0\0\2\0\0\x1F\x40\0\0\0\1", 24) + std::string(8000, level);
    };
    const std::string scene = folder.read("ramp.json");
    // It plays after more uncompressed silence than is encoded ahead, and so is read last.
    const std::string job =
        R"(ramp.json --set audio={"file":"a.au","at":69} --duration 70 --segment 25 --workers 1 -o )";
    const auto renderDuring = [&](const std::string& video, const std::function<void()>& edit) {
        Process process(program("render " + job + video), folder.path());
        EXPECT_TRUE(eventually([&] { return !segmentsOf(video).empty(); }));
        process.signal(SIGSTOP);
        edit();
        process.signal(SIGCONT);
        return process.wait();
    };
    folder.write("a.au", sound(10));
    render(job + "plain.mkv");
    renderDuring("saved.mkv", [&] {
        folder.write("ramp.json", "{}");
        folder.write("a.au", sound(20));
    });
    EXPECT_EQ(folder.read("saved.mkv"), folder.read("plain.mkv"));

    folder.write("ramp.json", scene);
    const Outcome overwritten = renderDuring("over.mkv", [&] { std::ofstream(folder / "a.au") << sound(10); });
    EXPECT_EQ(overwritten.status, 2);
    EXPECT_THAT(overwritten.err, testing::HasSubstr("\"a.au\": it changed"));
    EXPECT_FALSE(exists(folder / "over.mkv"));
    EXPECT_EQ(render(job + "over.mkv").reused, 700);
    EXPECT_EQ(folder.read("over.mkv"), folder.read("plain.mkv"));
}

TEST_F(Resume, AKilledSequenceGoesOnWhereItStopped) {
    const std::string job = "ramp.json --duration 50 -o f/%03d.png";
    Process process(program("render " + job), folder.path());
    ASSERT_TRUE(eventually([&] { return exists(folder / "f/010.png"); }));
    process.signal(SIGKILL);
    EXPECT_EQ(process.wait().status, 128 + SIGKILL);

    const Summary summary = render(job);
    EXPECT_GT(summary.reused, 0);
    EXPECT_EQ(summary.reused + summary.rendered, 500);
    const Words names = namesIn("f");
    ASSERT_EQ(names.size(), 500U);
    for (int frame = 0; frame < 500; ++frame) EXPECT_EQ(greyOf("f/" + names[frame]), rampGrey(frame));
}

TEST_F(Resume, AFullDiskSaysWhatToDoAndLosesNothing) {
    const std::string job = "ramp.json --duration 40 --segment 20 -o a.mp4";
    render(job);
    const std::string whole = folder.read("a.mp4");
    folder.write("a.mp4", "an earlier render");

    const Outcome outcome = runWithRoomFor(whole.size() / 2, "render " + job);  // Room for each segment, not for all.
    EXPECT_EQ(outcome.status, 3);
    EXPECT_THAT(outcome.err, testing::HasSubstr("free some space"));
    EXPECT_EQ(folder.read("a.mp4"), "an earlier render");
    EXPECT_EQ(render(job).reused, 400);
    EXPECT_EQ(folder.read("a.mp4"), whole);

    EXPECT_EQ(runWithRoomFor(50, "render ramp.json -o f/#.png").status, 3);
    EXPECT_THAT(namesIn("f"), testing::IsEmpty());
}

TEST_F(Resume, ALimitOnFileSizesIsAFullDisk) {
    render("ramp.json -o a.mp4 --shard 1/1");
    Words join = program("render ramp.json -o a.mp4");
    join.insert(join.begin(), {"prlimit", "--fsize=500"});
    const Outcome outcome = Process(join, folder.path(), noDriver()).wait();
    EXPECT_EQ(outcome.status, 3);
    EXPECT_THAT(outcome.err, testing::HasSubstr("free some space"));
}

TEST_F(Resume, ALimitOnFileSizesThatTheDriverMeetsFirstIsNamed) {
    Words command = program("render ramp.json -o a.mp4 --size 640x360 --device cpu");
    command.insert(command.begin(), {"prlimit", "--fsize=500"});
    const Outcome outcome = Process(command, folder.path()).wait();
    EXPECT_EQ(outcome.status, 3);
    // Older versions of lavapipe leave it to the output to meet the limit.
    EXPECT_THAT(outcome.err, testing::ContainsRegex("limit on file sizes|free some space"));
}

TEST_F(Resume, NoChangedSettingOrDamagedSegmentIsReused) {
    const std::string job = "ramp.json --segment 10 -o a.mp4 ";
    for (const char* change : {"--set params.base=11", "--crf 30", "--samples 4", "--view depth", "--fresh"}) {
        render(job + "--shard 1/1");
        EXPECT_EQ(render(job + change).reused, 0) << change;
    }
    render(job + "--shard 1/1");
    resize_file(folder / "a.mp4.parts" / segmentsOf("a.mp4").at(0), 100);
    EXPECT_EQ(render(job).reused, 10);
    expectRamp("a.mp4", 0, 20);
}

TEST_F(Resume, AFilmRedrawsOnlyTheShotThatChanged) {
    folder.write("film.json", R"({"output": {"size": [64, 48], "fps": 10}, "shots": [
        {"scene": "ramp.json", "from": 0.3, "to": 0.8}, {"scene": "ramp.json", "from": 0.8, "to": 2}]})");
    EXPECT_EQ(render("film.json -o a.mp4").rendered, 17);
    render("film.json -o a.mp4 --frames 0-1");

    // The second shot moves in time, and shows what it did.
    const Summary edited = render("film.json -o a.mp4 --set shots.0.from=0 --prune");
    EXPECT_EQ(edited.rendered, 8);
    EXPECT_EQ(edited.reused, 12);
    expectRamp("a.mp4", 0, 20);
    EXPECT_EQ(namesIn("a.mp4.parts").size(), 2U);
}

TEST_F(Resume, AMixOfDevicesIsReported) {
    // lavapipe puts its vector width into its name, so it can stand in for two devices. Mesa 26's cache mixes the
    // widths' code up, and crashes.
    const std::string job = "ramp.json --segment 10 -o a.mp4 --device cpu ";
    render(job + "--shard 1/2", {"LP_NATIVE_VECTOR_WIDTH=128", "MESA_SHADER_CACHE_DISABLE=true"});
    EXPECT_THAT(render(job, {"LP_NATIVE_VECTOR_WIDTH=256", "MESA_SHADER_CACHE_DISABLE=true"}).messages,
                testing::ContainsRegex("warning: .*different devices.*128 bits.*256 bits"));
}

TEST_F(Resume, TwoRunsOnOneOutputTakeTurns) {
    const std::string job = "ramp.json --duration 20 -o ";
    render(job + "one.mp4");
    render(job + "other.mp4 --crf 30");
    Process one(program("render " + job + "a.mp4"), folder.path());
    render(job + "a.mp4 --crf 30");
    EXPECT_EQ(one.wait().status, 0);
    EXPECT_THAT(folder.read("a.mp4"), testing::AnyOf(folder.read("one.mp4"), folder.read("other.mp4")));
    EXPECT_FALSE(exists(folder / "a.mp4.parts"));
}

TEST_F(Resume, ASequenceRedrawsWhatIsMissingEditedOrMisplaced) {
    render("ramp.json -o f/##.png");
    remove(folder / "f/03.png");
    rename(folder / "f/04.png", folder / "f/05.png");
    folder.write("f/06.png", encodePng(Image({4, 4}).view()));
    EXPECT_EQ(render("ramp.json -o f/##.png").rendered, 4);
    EXPECT_EQ(greyOf("f/05.png"), rampGrey(5));
    EXPECT_EQ(render("ramp.json -o f/##.png --set params.base=11").rendered, 20);
}

}  // namespace
}  // namespace wavereel::test
