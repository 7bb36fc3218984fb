// Lists of frames, and `--join`.

#include <fstream>

#include "cli/program_test.hpp"

namespace wavereel::test {
namespace {

using testing::AllOf;
using testing::ElementsAre;
using testing::HasSubstr;
using testing::Not;

using ListedFrames = ProgramTest;

TEST_F(ListedFrames, AreDrawnUnderTheirOwnNumbersAndResumed) {
    EXPECT_EQ(render("ramp.json -o f/##.png --frames 18-,0-10:5,5").rendered, 5);
    EXPECT_THAT(namesIn("f"), ElementsAre("00.png", "05.png", "10.png", "18.png", "19.png"));
    EXPECT_EQ(render("ramp.json -o f/##.png --frames 0-:3").reused, 2);
    EXPECT_EQ(render("ramp.json -o f/##.png").reused, 10);
    for (const int frame : {10, 12, 18, 19}) EXPECT_EQ(greyOf("f/" + std::to_string(frame) + ".png"), rampGrey(frame));
}

TEST_F(ListedFrames, AreSharedEvenly) {
    const std::string job = "ramp.json -o f/##.png --frames 0-3,19 ";
    EXPECT_EQ(render(job + "--shard 1/2").rendered, 2);
    EXPECT_EQ(render(job + "--shard 2/2").rendered, 3);
    EXPECT_EQ(render(job + "--join").reused, 5);
}

TEST_F(ListedFrames, LeaveThoseBetweenThemAlone) {
    render("ramp.json -o f/#.png --frames 0-6");
    render("ramp.json -o f/#.png --frames 1,4 --set params.base=11 --prune");
    EXPECT_THAT(namesIn("f"), ElementsAre("0.png", "1.png", "2.png", "3.png", "4.png"));
    EXPECT_EQ(greyOf("f/3.png"), rampGrey(3));
    EXPECT_EQ(greyOf("f/4.png"), rampGrey(4) + 1);
}

TEST_F(ListedFrames, FillASheet) {
    EXPECT_EQ(render("ramp.json -o s.png --sheet 3x3 --frames 2,17,5").rendered, 3);
    const Image sheet = picture("s.png");
    for (const auto& [cell, frame] : {std::pair{0, 2}, {1, 5}, {2, 17}})
        EXPECT_EQ(sheet.at(sheet.size.width * (2 * cell + 1) / 6, 20)[1], rampGrey(frame));
}

TEST_F(ListedFrames, MakeAVideoOrAStillOnlyWithoutGaps) {
    render("ramp.json -o a.mp4 --frames 12-,8-13");
    expectRamp("a.mp4", 8, 12);
    render("ramp.json -o a.png --frames 19-");
    EXPECT_EQ(greyOf("a.png"), rampGrey(19));
    for (const std::string frames : {"0,2", "0-:2"}) {
        expectFailure("render ramp.json -o b.mp4 --frames " + frames, 2, "no gaps");
        expectFailure("render ramp.json -o - --frames " + frames, 2, "no gaps");
        expectFailure("render ramp.json -o b.png --frames " + frames, 2, "holds one frame");
    }
    expectFailure("render ramp.json -o f/#.png --frames 0,20-", 2, "no frame 20: the last is 19");
}

class Joining : public ProgramTest {
protected:
    static constexpr const char* video = "ramp.json -o a.mp4 --segment 5 ";

    std::string refusalOf(const std::string& arguments) const {
        const Outcome outcome = run("render --join " + arguments, noDriver());
        EXPECT_EQ(outcome.status, 2) << arguments << '\n' << outcome.err;
        return outcome.err;
    }
};

TEST_F(Joining, NamesWhatIsMissingAndThenGivesThePlainBytes) {
    const std::string job = video;
    EXPECT_THAT(refusalOf(job), HasSubstr("a.mp4: error: frames 0-19 are missing"));
    render(job + "--shard 1/2");
    EXPECT_THAT(refusalOf(job), AllOf(HasSubstr("frames 5-9,15-19 are missing"), HasSubstr("shard 2 of 2")));
    EXPECT_THAT(namesIn(), ElementsAre("a.mp4.parts", "ramp.json"));

    render(job + "--shard 2/2");
    EXPECT_EQ(render(job + "--join", noDriver()).reused, 20);
    render("ramp.json -o plain.mp4 --segment 5");
    EXPECT_EQ(folder.read("a.mp4"), folder.read("plain.mp4"));
    EXPECT_THAT(namesIn(), ElementsAre(".a.mp4.joined", "a.mp4", "plain.mp4", "ramp.json"));
}

TEST_F(Joining, NeverLoadsADriver) {
    const std::string job = video;
    const Words tracing{"VK_LOADER_DEBUG=driver"};
    EXPECT_THAT(render(job + "--shard 1/1", tracing).messages, HasSubstr("DRIVER"));
    EXPECT_THAT(render(job + "--join", tracing).messages, Not(HasSubstr("DRIVER")));
}

TEST_F(Joining, SaysWhyASegmentIsOfNoUse) {
    const std::string job = video;
    render(job + "--shard 1/1");
    EXPECT_THAT(refusalOf(job + "--set params.base=11"), HasSubstr("frames 0-19 are stale"));
    EXPECT_THAT(refusalOf(job + "--raster compute"), HasSubstr("frames 0-19 are from another build"));
    EXPECT_THAT(refusalOf(job + "--device nothing"), HasSubstr("frames 0-19 are from a device"));
    EXPECT_THAT(refusalOf(job + "--segment 10"), HasSubstr("other bounds"));
    EXPECT_THAT(refusalOf(job + "--crf 30 --prune"), HasSubstr("another size, rate or encoding"));
    ASSERT_EQ(namesIn("a.mp4.parts").size(), 4U);
    resize_file(folder / "a.mp4.parts" / namesIn("a.mp4.parts")[0], 10);
    EXPECT_THAT(refusalOf(job), testing::ContainsRegex("frames (0-4|5-9|10-14|15-19) are damaged"));
}

TEST_F(Joining, ASecondTimeSucceedsOnlyIfTheVideoIsStillThatJobs) {
    const std::string job = video + std::string(R"(--set captions={"text":"a","mode":"track"} )");
    render(job + "--shard 1/1");
    const Summary first = render(job + "--join");
    const std::string bytes = folder.read("a.mp4");
    const Summary second = render(job + "--join", noDriver());
    EXPECT_THAT(second.messages, AllOf(HasSubstr("joined already"), Not(HasSubstr("Wrote"))));
    EXPECT_EQ(second.reused, 20);
    EXPECT_EQ(second.device, first.device);
    EXPECT_EQ(folder.read("a.mp4"), bytes);

    for (const char* change : {"--set params.base=11", "--set captions.text=b", "--frames 0-9"})
        EXPECT_THAT(refusalOf(job + change), HasSubstr("a file of this name is there")) << change;
    folder.write("a.mp4", bytes + ' ');
    refusalOf(job);
}

TEST_F(Joining, ChecksASequence) {
    render("ramp.json -o f/#.png --frames 0-8");
    render("ramp.json -o f/#.png --frames 2-3 --set params.base=11");
    std::filesystem::remove(folder / "f/1.png");
    std::fstream(folder / "f/5.png", std::ios::in | std::ios::out).seekp(40).write("edited", 6);
    EXPECT_THAT(refusalOf("ramp.json -o f/#.png"),
                AllOf(HasSubstr("frames 1,9-19 are missing"), HasSubstr("frames 2-3 are stale"),
                      HasSubstr("frame 5 is damaged")));
    EXPECT_EQ(namesIn("f").size(), 8U);
    EXPECT_EQ(render("ramp.json -o f/#.png --frames 0,4-8:2 --join", noDriver()).reused, 4);
}

TEST_F(Joining, FinishesTheWholeJobsOfABatch) {
    const std::string jobs = "ramp.json -o {value}.mp4 --sweep params.base=10,11 ";
    render(jobs + "--shard 1/2");
    EXPECT_THAT(refusalOf(jobs), AllOf(HasSubstr("11.mp4: error: frames 0-19"), HasSubstr("1 of 2 jobs failed")));
    expectRamp("10.mp4", 0, 20);
    render(jobs + "--shard 2/2");
    EXPECT_EQ(render(jobs + "--join", noDriver()).reused, 40);
}

TEST_F(Joining, IsRefusedWhereThereIsNothingToJoin) {
    for (const char* option : {"--fresh", "--shard 1/2", "--watch"})
        EXPECT_THAT(refusalOf(video + std::string(option)), AllOf(HasSubstr("--join"), Not(HasSubstr("missing"))));
    for (const char* output : {"a.png", "a.png --sheet 2x2", "-"})
        EXPECT_THAT(refusalOf("ramp.json -o " + std::string(output)), HasSubstr("video files and sequences"));
    EXPECT_THAT(namesIn(), ElementsAre("ramp.json"));
}

}  // namespace
}  // namespace wavereel::test
