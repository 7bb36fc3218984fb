#include <sched.h>

#include <numeric>

#include <gmock/gmock.h>

#include "clips.hpp"

namespace wavereel::test {
namespace {

using testing::ElementsAre;

struct Format {
    std::string extension;
    std::string codec;
    std::string probed;  ///< ffprobe's codec and pixel format.
    std::optional<int> bits;

    Clip clip() const { return {.name = "clip." + extension, .choices = {.codec = codec}, .bits = bits}; }
    std::string name() const { return extension + "_" + codec + (bits ? "_" + std::to_string(*bits) : ""); }
};

void PrintTo(const Format& format, std::ostream* out) {
    *out << format.name();
}

class EveryFormat : public testing::TestWithParam<Format> {
protected:
    TempFolder folder;
    Clip clip = GetParam().clip();
};

TEST_P(EveryFormat, KeepsEveryFrameWhenOneOrTwoLongerThanASegment) {
    for (const std::vector<int>& segments : {std::vector{1}, {12, 1}, {12, 2}, {1, 2, 12, 1, 3}}) {
        clip.segments = segments;
        expectGreys(clip.make(folder), std::accumulate(segments.begin(), segments.end(), 0));
    }
}

TEST_P(EveryFormat, ShowsReorderedFramesOnTimeAcrossJoints) {
    clip.segments = {2, 20, 1, 9};
    clip.fps = {25, 1};
    clip.painter = [&](int frame) { return driftingImage(clip.size, frame); };
    const std::vector<std::string> lines = ffprobe(clip.make(folder), "frame=pts_time:stream=codec_name,pix_fmt");
    ASSERT_EQ(lines.size(), 32 + 1);
    for (int i = 0; i < 32; ++i) EXPECT_NEAR(std::stod(lines[i]), i / 25.0, 1e-6);
    EXPECT_THAT(lines.back(), testing::StartsWith(GetParam().probed));
}

TEST_P(EveryFormat, KeepsColoursAtAnOddSize) {
    const std::vector<std::array<int, 4>> colors{
        {255, 0, 0, 255}, {0, 255, 0, 255}, {30, 200, 60, 255}, {0, 0, 0, 255}, {255, 255, 255, 255}};
    clip.size = {65, 49};
    clip.segments.assign(colors.size(), 1);
    clip.painter = [&](int frame) { return flatImage(clip.size, colors[frame]); };
    const JoinRequest request = clip.encode(folder);
    joinSegments(request);
    const std::vector<Image> frames = readVideo(request.output);
    ASSERT_EQ(frames.size(), colors.size());
    for (size_t i = 0; i < colors.size(); ++i) {
        EXPECT_LE(largestError(frames[i], flatImage(storedSize(request.settings), colors[i])), 3) << i;
    }
}

TEST_P(EveryFormat, IsSilentAndGivesTheSameBytesOnOneCore) {
    clip.segments = {6, 3};
    clip.painter = [&](int frame) { return driftingImage(clip.size, frame); };
    testing::internal::CaptureStderr();
    const std::string onAll = folder.read(clip.make(folder));
    EXPECT_EQ(testing::internal::GetCapturedStderr(), "");

    cpu_set_t all;
    cpu_set_t one{};
    ASSERT_EQ(sched_getaffinity(0, sizeof(all), &all), 0);
    CPU_SET(sched_getcpu(), &one);
    ASSERT_EQ(sched_setaffinity(0, sizeof(one), &one), 0);
    const std::string onOne = folder.read(clip.make(folder));
    sched_setaffinity(0, sizeof(all), &all);
    EXPECT_TRUE(onAll == onOne);
}

INSTANTIATE_TEST_SUITE_P(
    Video, EveryFormat,
    testing::Values(Format{"mp4", "h264", "h264,yuv420p"}, Format{"mp4", "hevc", "hevc,yuv420p"},
                    Format{"mp4", "av1", "av1,yuv420p"}, Format{"mp4", "vp9", "vp9,yuv420p"},
                    Format{"mp4", "lossless", "h264,gbrp"}, Format{"mov", "prores", "prores,yuv444p12le"},
                    Format{"mov", "h264", "h264,yuv420p"}, Format{"mov", "hevc", "hevc,yuv420p"},
                    Format{"mov", "lossless", "qtrle,rgb24"}, Format{"webm", "vp9", "vp9,yuv420p"},
                    Format{"webm", "av1", "av1,yuv420p"}, Format{"mkv", "h264", "h264,yuv420p"},
                    Format{"mkv", "hevc", "hevc,yuv420p"}, Format{"mkv", "av1", "av1,yuv420p"},
                    Format{"mkv", "vp9", "vp9,yuv420p"}, Format{"mkv", "lossless", "ffv1,bgr0"},
                    Format{"gif", "gif", "gif,bgra"}, Format{"mp4", "h264", "h264,yuv420p10le", 10},
                    Format{"mp4", "hevc", "hevc,yuv420p10le", 10}, Format{"mp4", "av1", "av1,yuv420p10le", 10},
                    Format{"mp4", "vp9", "vp9,yuv420p10le", 10}, Format{"webm", "vp9", "vp9,yuv420p10le", 10},
                    Format{"mkv", "lossless", "ffv1,gbrp16le", 16}),
    [](const auto& test) { return test.param.name(); });

TEST(Video, EveryPresetJoins) {
    const TempFolder folder;
    for (const char* codec : {"h264", "hevc", "av1", "vp9"}) {
        for (const std::string& preset : presetNames()) {
            SCOPED_TRACE(codec + (" " + preset));
            const Clip clip{.choices = {.codec = codec, .preset = preset}, .size = {32, 32}, .segments = {9, 1}};
            expectGreys(clip.make(folder), 10);
        }
    }
}

TEST(Video, NarrowHevcIsRight) {
    const TempFolder folder;
    for (const Size size : {Size{18, 18}, Size{32, 128}, Size{64, 64}, Size{66, 64}, Size{66, 18}}) {
        expectGreys(Clip{.choices = {.codec = "hevc"}, .size = size, .segments = {9}}.make(folder), 9);
    }
}

TEST(Video, OnePixelIsAVideo) {
    const TempFolder folder;
    for (const char* name : {"a.mp4", "a.webm", "a.mov", "a.gif"}) {
        SCOPED_TRACE(name);
        expectGreys(Clip{.name = name, .size = {1, 1}}.make(folder), 4);
    }
}

TEST(Video, LosslessIsExact) {
    const TempFolder folder;
    for (const auto& [name, transparent] :
         {std::pair{"a.mp4", false}, {"a.mov", false}, {"a.mov", true}, {"a.mkv", false}, {"a.mkv", true}}) {
        Clip clip{.name = name, .choices = {.codec = "lossless"}, .size = {33, 17}, .transparent = transparent};
        clip.segments = {3, 1};
        clip.painter = [&](int frame) { return noiseImage(clip.size, frame, clip.transparent); };
        const std::vector<Image> frames = readVideo(clip.make(folder));
        ASSERT_EQ(frames.size(), 4);
        for (int i = 0; i < 4; ++i) EXPECT_EQ(largestError(frames[i], clip.painter(i)), 0) << name << transparent;
    }
}

TEST(Video, ProResTakesNoise) {
    const TempFolder folder;
    Clip clip{.name = "a.mov", .size = {256, 128}, .transparent = true, .segments = {1}};
    clip.painter = [&](int frame) { return noiseImage(clip.size, frame, true); };
    EXPECT_LE(largestError(readVideo(clip.make(folder)).at(0), clip.painter(0)), 8);
}

TEST(Video, AlphaSurvivesWithoutARim) {
    const TempFolder folder;
    // Half-transparent orange on transparent black. The edge at x = 31 runs through a block of chroma.
    const auto paint = [](int frame) {
        Image image({65, 49});
        for (int y = 0; y < 49; ++y) {
            for (int x = 31; x < 65; ++x) std::ranges::copy(std::array{255, 128, 0, 128 + 20 * frame}, image.at(x, y));
        }
        return image;
    };
    for (const char* name : {"a.webm", "a.mov"}) {
        const Clip clip{.name = name, .size = {65, 49}, .transparent = true, .segments = {3, 2}, .painter = paint};
        const std::vector<Image> frames = readVideo(clip.make(folder));
        ASSERT_EQ(frames.size(), 5);
        for (int i = 0; i < 5; ++i) {
            EXPECT_LE(frames[i].at(8, 24)[3], 1) << name;
            for (const int x : {31, 48, 64}) {
                for (int c = 0; c < 4; ++c) EXPECT_NEAR(frames[i].at(x, 24)[c], paint(i).at(x, 24)[c], 6) << name << x;
            }
        }
    }
}

TEST(Video, StatesItsColours) {
    const TempFolder folder;
    const std::string entries = "stream=color_range,color_space,color_transfer,color_primaries,chroma_location";
    for (const char* name : {"a.mp4", "a.webm", "a.mkv"}) {
        EXPECT_THAT(ffprobe(Clip{.name = name}.make(folder), entries), ElementsAre("tv,bt709,iec61966-2-1,bt709,left"));
    }
    // QuickTime has no field for the range, so that is asked of the decoded pictures.
    const std::filesystem::path mov = Clip{.name = "a.mov"}.make(folder);
    EXPECT_THAT(ffprobe(mov, "stream=profile,color_space,color_transfer,color_primaries,chroma_location"),
                ElementsAre("4444,bt709,iec61966-2-1,bt709,unspecified"));
    EXPECT_EQ(ffprobe(mov, "frame=color_range").at(0), "tv");
}

}  // namespace
}  // namespace wavereel::test
