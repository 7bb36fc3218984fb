// Names, options and the division of frames: all that a job decides before it draws.

#include <algorithm>
#include <numeric>

#include <gmock/gmock.h>

#include "core/error.hpp"
#include "job/job.hpp"
#include "job/output_path.hpp"
#include "job/request.hpp"
#include "job/running/work_times.hpp"
#include "job/segments.hpp"
#include "support/property.hpp"

namespace wavereel {
namespace {

using testing::ElementsAre;

bool coversInOrder(const std::vector<FrameRange>& ranges, FrameRange frames) {
    int64_t next = frames.first;
    for (const FrameRange& range : ranges) {
        if (range.first != next || range.count() < 1) return false;
        next = range.last + 1;
    }
    return next == frames.last + 1;
}

TEST(OutputPath, TellsItsKindFromTheName) {
    EXPECT_EQ(OutputPath("a.MP4", {}).kind(), OutputKind::Video);
    EXPECT_EQ(OutputPath("take#2.mp4", {}).kind(), OutputKind::Video);
    EXPECT_EQ(OutputPath("f/%04d.png", {}).kind(), OutputKind::Sequence);
    EXPECT_EQ(OutputPath("-", {}).kind(), OutputKind::Stream);
    for (const char* still : {"a.PNG", "100%.png", "old%20dock.png", "C#/a.png"}) {
        EXPECT_EQ(OutputPath(still, {}).kind(), OutputKind::Picture) << still;
    }
    for (const char* wrong : {"a.avi", "frames/", "", "##_%d.png", "{value}.png"}) {
        EXPECT_THROW(OutputPath(wrong, {}), InputError) << wrong;
    }
}

TEST(OutputPath, NumbersFramesAndRecognisesOnlyItsOwn) {
    const OutputPath output("f/a_###.png", {});
    EXPECT_EQ(output.fileFor(7), "f/a_007.png");
    EXPECT_EQ(output.fileFor(12345), "f/a_12345.png");
    EXPECT_EQ(OutputPath("%d.png", {}).fileFor(7), "7.png");
    EXPECT_EQ(output.frameNamed("a_12345.png"), 12345);
    for (const char* other : {"a_7.png", "a_0007.png", "a_-07.png", "a_.png", "b_007.png", "a_007x.png"}) {
        EXPECT_EQ(output.frameNamed(other), std::nullopt) << other;
    }
}

TEST(OutputPath, ReadsTwoPercentSignsAsOne) {
    EXPECT_EQ(OutputPath("5%%/100%% done.mp4", {}).path(), "5%/100% done.mp4");
    EXPECT_EQ(OutputPath("%%04d.png", {}).fileFor(7), "%04d.png");
    EXPECT_EQ(OutputPath("5%%/%%%d%%d.png", {}).fileFor(7), "5%/%7%d.png");
    EXPECT_EQ(OutputPath("{scene}.png", {.scene = "%%"}).path(), "%%.png");
}

TEST(OutputPath, KeepsFieldsAsText) {
    EXPECT_EQ(OutputPath("{value}.png", {.value = "#ff0000"}).kind(), OutputKind::Picture);
    EXPECT_EQ(OutputPath("{scene}_##.png", {.scene = "%d{value}"}).fileFor(1), "%d{value}_01.png");
    EXPECT_EQ(OutputPath("{value}/a.png", {.value = ".."}).path(), "__/a.png");
    EXPECT_EQ(OutputPath("{value}.png", {.value = "\"../a/b\""}).path(), ".._a_b.png");

    const std::string tooLong(300, 'x');
    const std::string shortened = OutputPath("{value}.png", {.value = tooLong + '1'}).path();
    EXPECT_LT(shortened.size(), 120U);
    EXPECT_NE(shortened, OutputPath("{value}.png", {.value = tooLong + '2'}).path());
}

TEST(Options, AreReadWholeOrRefused) {
    EXPECT_EQ(parseSize("640X360"), (Size{640, 360}));
    for (const char* text : {"0/2", "3/2", "1", "1/0"}) EXPECT_THROW(parseShard(text), InputError) << text;
    for (const char* text : {"640", "640x", "-1x4"}) EXPECT_THROW(parseSize(text), InputError) << text;
    for (const char* text : {"0x3", "100x1"}) EXPECT_THROW(parseSheet(text), InputError) << text;
}

TEST(Options, PassesAreNamedInAnyOrder) {
    EXPECT_EQ(parsePasses("motion, Depth,depth"), (AovSet{.depth = true, .motion = true}));
    EXPECT_EQ(parsePasses("id,normal"), (AovSet{.normal = true, .id = true}));
    for (const char* text : {"", ",", "normals", "id,,depth", "id depth"})
        EXPECT_THROW(parsePasses(text), InputError) << text;
}

TEST(Options, SweepSplitsAtTopLevelCommasOnly) {
    const Sweep sweep = parseSweep(R"x(objects["a=b"].x=[1,2], max(t,1),"a,\"b",{"k":1,"l":2})x");
    EXPECT_EQ(sweep.path, R"(objects["a=b"].x)");
    EXPECT_THAT(sweep.values, ElementsAre("[1,2]", "max(t,1)", R"("a,\"b")", R"({"k":1,"l":2})"));
    for (const char* text : {"a", "=1", "a=", "a=1,", "a=1,,2"}) EXPECT_THROW(parseSweep(text), InputError) << text;
}

TEST(Options, ASweepThatAnOptionWouldOverrideIsRefused) {
    RenderRequest request{.files = {"a.json"}, .output = "{value}.png", .sweep = parseSweep("output.samples=1,4")};
    request.reel.duration = 1;
    EXPECT_EQ(listJobs(request).size(), 2);
    request.reel.samples = 2;
    EXPECT_THROW(listJobs(request), InputError);
}

TEST(Segments, TheShortestIsDrawnFirstAndThenTheLongest) {
    std::vector<int64_t> starts;
    for (const FrameRange segment : inDrawingOrder({{0, 9}, {10, 39}, {40, 44}, {45, 64}, {65, 69}})) {
        starts.push_back(segment.first);
    }
    EXPECT_THAT(starts, ElementsAre(40, 10, 45, 0, 65));
    EXPECT_TRUE(inDrawingOrder({}).empty());
}

TEST(Segments, CoverTheFramesAndShardsShareThemExactly) {
    EXPECT_TRUE(test::holdsForSeededCases([] {
        const int64_t first = *rc::gen::inRange(0, 1000);
        const FrameRange frames{first, first + *rc::gen::inRange(0, 20000)};
        const std::vector<FrameRange> segments = taperedSegments(frames);
        RC_ASSERT(coversInOrder(segments, frames));
        RC_ASSERT(coversInOrder(fixedSegments(frames, *rc::gen::inRange(1, 500)), frames));
        RC_ASSERT(coversInOrder(segmentsBetweenCuts(frames, std::vector<int64_t>{1, 500, 501, 7000}), frames));

        const int shards = *rc::gen::inRange(1, 20);
        const size_t firstTurn = *rc::gen::inRange(0, 50);
        std::vector<FrameRange> all;
        for (int number = 1; number <= shards; ++number) {
            const std::vector<FrameRange> share = shareOf(segments, {number, shards}, firstTurn);
            RC_ASSERT(countFrames(share) <= frames.count() / shards + 240);
            all.insert(all.end(), share.begin(), share.end());
        }
        std::ranges::sort(all, {}, &FrameRange::first);
        RC_ASSERT(coversInOrder(all, frames));
    }));
}

TEST(Segments, KeepParallelEncodersBusyToTheEnd) {
    for (const int64_t frames : {600, 3600}) {
        // Six encoders, as on 16 cores; each takes the next segment when it is free.
        std::vector<int64_t> busyUntil(6);
        for (const FrameRange& segment : taperedSegments({0, frames - 1})) {
            *std::ranges::min_element(busyUntil) += segment.count();
        }
        EXPECT_LE(std::ranges::max(busyUntil), frames / 6 + 30) << frames;
    }
    EXPECT_EQ(taperedSegments({0, 59}).size(), 1U);
}

TEST(Segments, OfAShotDoNotDependOnTheOthers) {
    EXPECT_THAT(segmentsBetweenCuts({0, 209}, std::vector<int64_t>{10}),
                ElementsAre(FrameRange{0, 9}, FrameRange{10, 109}, FrameRange{110, 209}));
    EXPECT_THAT(segmentsBetweenCuts({0, 214}, std::vector<int64_t>{15}),
                ElementsAre(FrameRange{0, 14}, FrameRange{15, 114}, FrameRange{115, 214}));
}

TEST(Segments, OfShortJobsGoToTheShardsInTurn) {
    const std::vector<FrameRange> still{{0, 0}};
    for (size_t job = 0; job < 6; ++job) EXPECT_EQ(shareOf(still, {2, 3}, job).size(), job % 3 == 1 ? 1U : 0U);
}

TEST(WorkTimes, NameWhatTookLongest) {
    EXPECT_EQ(limitOf({.submitting = 2, .waiting = 2, .encoding = 3}), "drawing");
    EXPECT_EQ(limitOf({.planning = 1, .waiting = 2, .encoding = 3}), "encoding");
}

}  // namespace
}  // namespace wavereel
