#include <sched.h>
#include <sys/resource.h>

#include <csignal>
#include <numeric>
#include <random>

#include <gmock/gmock.h>

#include "clips.hpp"
#include "core/error.hpp"
#include "media/png.hpp"
#include "media/segment.hpp"
#include "media/y4m.hpp"

namespace wavereel::test {
namespace {

namespace fs = std::filesystem;
using testing::ElementsAre;
using testing::HasSubstr;
using testing::ThrowsMessage;

Image noiseImage(Size size, int seed, bool transparent) {
    std::minstd_rand random(seed + 1);
    Image image(size);
    for (size_t i = 0; i < image.rgba.size(); ++i) image.rgba[i] = i % 4 == 3 && !transparent ? 255 : random() >> 8;
    return image;
}

/// Grey blocks that drift, which gives an encoder a reason to reorder frames.
Image driftingImage(Size size, int frame) {
    Image image = flatImage(size, {0, 0, 0, 255});
    for (int y = 0; y < size.height; ++y) {
        for (int x = 0; x < size.width; ++x) std::fill_n(image.at(x, y), 3, 40 + 25 * (((x + frame) / 8 + y / 8) % 7));
    }
    return image;
}

/// Frames of `greyOfFrame`, each there once and in order.
void expectGreys(const fs::path& file, int count) {
    const std::vector<Image> frames = readVideo(file);
    ASSERT_EQ(std::ssize(frames), count);
    for (int i = 0; i < count; ++i) EXPECT_NEAR(frames[i].at(0, 0)[1], greyOfFrame(i), 3) << "frame " << i;
}

TEST(Png, GoesThereAndBackThroughAnotherDecoder) {
    const TempFolder folder;
    // The largest is noise that spans several bands and chunks.
    for (const Size size : {Size{1, 1}, Size{65, 49}, Size{641, 481}}) {
        for (const PixelFormat format : {PixelFormat::Rgb, PixelFormat::Rgba}) {
            const Image image = noiseImage(size, 0, format == PixelFormat::Rgba);
            const std::string file = encodePng({size, format, frameIn(format, image)}, {{"Device", "水"}});
            EXPECT_TRUE(readVideo(folder.write("a.png", file)).at(0) == image) << size.width;
        }
    }
}

TEST(Png, KeepsItsText) {
    const PngText text{{"Device", "llvmpipe (LLVM 15)"}, {"Empty", ""}, {"Title", "水流 é"}};
    EXPECT_EQ(readPngText(encodePng(Image({2, 2}).view(), text)), text);
    EXPECT_TRUE(readPngText("GIF89a").empty());
}

TEST(Png, AnyCutOrChangedByteIsSeen) {
    const std::string file = encodePng(noiseImage({4, 4}, 0, true).view(), {{"a", "b"}});
    EXPECT_TRUE(isWholePng(file));
    for (size_t i = 0; i < file.size(); ++i) {
        std::string changed = file;
        changed[i] ^= 0x10;
        EXPECT_FALSE(isWholePng(changed)) << i;
        EXPECT_FALSE(isWholePng(file.substr(0, i))) << i;
    }
}

TEST(Png, ASealHoldsOnlyForTheFileItWasMadeFor) {
    const std::string file = encodeSealedPng(noiseImage({4, 4}, 0, true).view(), "frame 3 on 水");
    EXPECT_TRUE(isWholePng(file));
    EXPECT_EQ(inspectPng(file), "frame 3 on 水");
    EXPECT_EQ(inspectPng(file.substr(0, file.size() - 1)), std::nullopt);
    EXPECT_EQ(inspectPng(file + "x"), std::nullopt);
    // As an editor leaves it: other pixels under the same text.
    EXPECT_EQ(inspectPng(encodePng(Image({4, 4}).view(), readPngText(file))), std::nullopt);
    EXPECT_EQ(inspectPng(encodePng(Image({4, 4}).view())), std::nullopt);
}

TEST(Y4m, IsReadByOtherTools) {
    const TempFolder folder;
    const std::vector<uint8_t> frame = frameIn(PixelFormat::Yuv420, flatImage({5, 3}, {128, 128, 128, 255}));
    const fs::path file = folder.write("a.y4m", y4mHeader({5, 3}, {30000, 1001}) + std::string(y4mFrameHeader) +
                                                    std::string(frame.begin(), frame.end()));
    EXPECT_THAT(ffprobe(file, "stream=width,height,color_range,chroma_location,r_frame_rate"),
                ElementsAre("6,4,tv,left,30000/1001"));
    EXPECT_LE(largestError(readVideo(file).at(0), flatImage({6, 4}, {128, 128, 128, 255})), 1);
}

TEST(VideoSettings, FollowTheExtension) {
    EXPECT_EQ(containerFor("a/B.MP4"), Container::Mp4);
    EXPECT_EQ(containerFor("a.png"), std::nullopt);
    const auto formatFor = [](Container container, bool transparent, const std::string& codec = {}) {
        return pixelFormatFor(chooseVideoSettings(container, {.codec = codec}, {64, 64}, {}, transparent));
    };
    EXPECT_EQ(formatFor(Container::Mp4, true), PixelFormat::Yuv420);
    EXPECT_EQ(formatFor(Container::Mp4, true, "vp9"), PixelFormat::Yuv420);
    EXPECT_EQ(formatFor(Container::Mp4, false, "libx265"), PixelFormat::Yuv420);
    EXPECT_EQ(formatFor(Container::Mp4, false, "lossless"), PixelFormat::Rgb);
    EXPECT_EQ(formatFor(Container::WebM, false), PixelFormat::Yuv420);
    EXPECT_EQ(formatFor(Container::WebM, true), PixelFormat::Rgba);
    EXPECT_EQ(formatFor(Container::Mov, true), PixelFormat::Rgba);
}

TEST(VideoSettings, SayWhatIsWrongAndWhatWouldDo) {
    const auto expectRefusal = [](Container container, const VideoChoices& choices, const std::string& message,
                                  Size size = {64, 64}, Rational fps = {}) {
        EXPECT_THAT([&] { chooseVideoSettings(container, choices, size, fps, false); },
                    ThrowsMessage<InputError>(HasSubstr(message)));
    };
    expectRefusal(Container::Mp4, {.codec = "hecv"}, R"(no codec "hecv"; closest is "hevc")");
    expectRefusal(Container::Mp4, {.preset = "medum"}, R"(closest is "medium")");
    expectRefusal(Container::WebM, {.codec = "h264"}, "write a .mp4, .mov or .mkv file, or choose vp9 or av1");
    expectRefusal(Container::Mp4, {.crf = 52}, "from 1 (best) to 51, not 52");
    expectRefusal(Container::Mp4, {.crf = 0}, R"(choose the codec "lossless")");
    expectRefusal(Container::WebM, {.crf = 20.5}, "whole number");
    expectRefusal(Container::Mp4, {.threads = 0}, "from 1 to 64 threads");
    expectRefusal(Container::WebM, {.threads = 2}, "has one thread");
    expectRefusal(Container::Gif, {.crf = 20}, "takes no crf");
    expectRefusal(Container::Mov, {.preset = "slow"}, "takes no preset");
    expectRefusal(Container::Mp4, {.codec = "hevc"}, "at least 18x18 pixels, not 8x64", {8, 64});
    expectRefusal(Container::WebM, {}, "cannot hold 2000 frames a second", {64, 64}, {2000, 1});
}

struct Format {
    std::string extension;
    std::string codec;
    std::string probed;  ///< ffprobe's codec and pixel format.

    Clip clip() const { return {.name = "clip." + extension, .choices = {.codec = codec}}; }
    std::string name() const { return extension + "_" + codec; }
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

INSTANTIATE_TEST_SUITE_P(Video, EveryFormat,
                         testing::Values(Format{"mp4", "h264", "h264,yuv420p"}, Format{"mp4", "hevc", "hevc,yuv420p"},
                                         Format{"mp4", "av1", "av1,yuv420p"}, Format{"mp4", "vp9", "vp9,yuv420p"},
                                         Format{"mp4", "lossless", "h264,gbrp"},
                                         Format{"mov", "prores", "prores,yuv444p12le"},
                                         Format{"mov", "h264", "h264,yuv420p"}, Format{"mov", "hevc", "hevc,yuv420p"},
                                         Format{"mov", "lossless", "qtrle,rgb24"}, Format{"webm", "vp9", "vp9,yuv420p"},
                                         Format{"webm", "av1", "av1,yuv420p"}, Format{"mkv", "h264", "h264,yuv420p"},
                                         Format{"mkv", "hevc", "hevc,yuv420p"}, Format{"mkv", "av1", "av1,yuv420p"},
                                         Format{"mkv", "vp9", "vp9,yuv420p"}, Format{"mkv", "lossless", "ffv1,bgr0"},
                                         Format{"gif", "gif", "gif,bgra"}),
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
    EXPECT_THAT(ffprobe(Clip{.name = "a.mov"}.make(folder), entries + ",profile"),
                ElementsAre("4444,tv,bt709,iec61966-2-1,bt709,unspecified"));
}

TEST(Mp4, LastsExactlyAtAFractionalRate) {
    const TempFolder folder;
    const fs::path file = Clip{.size = {16, 16}, .fps = {30000, 1001}, .segments = {120, 120, 60}}.make(folder);
    EXPECT_THAT(ffprobe(file, "stream=r_frame_rate,avg_frame_rate,start_time,duration"),
                ElementsAre("30000/1001,30000/1001,0.000000,10.010000"));
    expectGreys(file, 300);
}

TEST(Mp4, HasItsIndexFirstHoweverLong) {
    const TempFolder folder;
    Clip clip{.size = {32, 32}, .segments = {50}};
    clip.painter = [&](int frame) { return driftingImage(clip.size, frame); };
    JoinRequest request = clip.encode(folder);
    request.segments.assign(1000, request.segments[0]);
    joinSegments(request);
    const std::string file = folder.read(clip.name);
    EXPECT_LT(file.find("moov"), file.find("mdat"));
    EXPECT_THAT(ffprobe(request.output, "stream=nb_frames"), ElementsAre("50000"));
}

TEST(Gif, KeepsGreysNeutralALateColourAndStillAreasStill) {
    const TempFolder folder;
    // More colours than a palette holds: a grey ramp and a still gradient, and a patch that changes and ends red.
    const auto paint = [](int frame) {
        Image image({256, 24});
        for (int y = 0; y < 24; ++y) {
            for (int x = 0; x < 256; ++x) {
                std::ranges::copy(y < 8 ? std::array{x, x, x, 255} : std::array{0, x, 2 * y, 255}, image.at(x, y));
            }
        }
        std::ranges::copy(frame == 29 ? std::array{255, 0, 0} : std::array{0, 8 * frame, 255}, image.at(0, 0));
        return image;
    };
    const auto frames =
        readVideo(Clip{.name = "a.gif", .size = {256, 24}, .segments = {20, 10}, .painter = paint}.make(folder));
    ASSERT_EQ(frames.size(), 30);
    EXPECT_THAT(std::vector(frames[29].at(0, 0), frames[29].at(1, 0)), ElementsAre(255, 0, 0, 255));
    for (int x = 16; x < 256; ++x) {
        const uint8_t* grey = frames[0].at(x, 4);
        EXPECT_TRUE(grey[0] == grey[1] && grey[1] == grey[2] && std::abs(grey[0] - x) <= 6) << x;
    }
    for (const Image& frame : frames) {
        EXPECT_TRUE(std::equal(frame.rgba.begin() + 4, frame.rgba.end(), frames[0].rgba.begin() + 4));
    }
}

TEST(Gif, LastsAsLongAsItsClipWithNoDelayThatBrowsersStretch) {
    const TempFolder folder;
    for (const auto& [fps, frames, hundredths] :
         {std::tuple{30, 60, 200}, {60, 120, 200}, {60, 61, 102}, {144, 19, 13}, {24, 1, 4}, {240, 1, 2}}) {
        const fs::path file = Clip{.name = "a.gif", .size = {8, 8}, .fps = {fps, 1}, .segments = {frames}}.make(folder);
        int total = 0;
        for (const std::string& delay : ffprobe(file, "packet=duration")) {
            EXPECT_GE(std::stoi(delay), 2);
            total += std::stoi(delay);
        }
        EXPECT_EQ(total, hundredths) << fps;
    }
}

TEST(Segment, AnyCutOrChangedByteIsSeen) {
    const TempFolder folder;
    const JoinRequest request = Clip{.name = "a.webm", .transparent = true, .segments = {3}}.encode(folder);
    const SegmentInfo info = inspectSegment(request.segments[0], request.settings).value();
    EXPECT_EQ(info.frames, 3);
    EXPECT_EQ(info.note, "a note");

    const std::string whole = folder.read(request.segments[0]);
    for (size_t i = 0; i < whole.size(); ++i) {
        std::string changed = whole;
        changed[i] ^= 0x10;
        EXPECT_FALSE(inspectSegment(folder.write("changed", changed), request.settings)) << i;
        EXPECT_FALSE(inspectSegment(folder.write("cut", whole.substr(0, i)), request.settings)) << i;
    }
    VideoSettings other = request.settings;
    other.crf += 1;
    EXPECT_FALSE(inspectSegment(request.segments[0], other));
    EXPECT_FALSE(inspectSegment(folder / "missing", request.settings));
}

TEST(Segment, UnfinishedLeavesNothing) {
    const TempFolder folder;
    const VideoSettings settings = chooseVideoSettings(Container::Mov, {}, {16, 16}, {}, true);
    SegmentEncoder(folder / "a.segment", settings).write(Image({16, 16}).view());
    EXPECT_TRUE(fs::is_empty(folder.path()));
}

/// While it lives, no file grows past a size: a full disk, as far as a writer can tell.
class SmallDisk {
public:
    explicit SmallDisk(rlim_t bytes) : handler_(std::signal(SIGXFSZ, SIG_IGN)) {
        getrlimit(RLIMIT_FSIZE, &before_);
        const rlimit limit{bytes, before_.rlim_max};
        setrlimit(RLIMIT_FSIZE, &limit);
    }

    ~SmallDisk() {
        setrlimit(RLIMIT_FSIZE, &before_);
        std::signal(SIGXFSZ, handler_);
    }

private:
    void (*handler_)(int);
    rlimit before_{};
};

TEST(Join, AFailureLeavesTheEarlierFileAndNothingElse) {
    for (const char* name : {"a.mp4", "a.webm", "a.gif"}) {
        const TempFolder folder;
        const Clip clip{.name = name, .segments = {4, 4}};
        JoinRequest request = clip.encode(folder);
        folder.write(name, "earlier");

        const auto onSmallDisk = [](const std::function<void()>& work) {
            return [work] {
                const SmallDisk disk(100);
                work();
            };
        };
        const auto full = ThrowsMessage<MachineError>(HasSubstr("free some space"));
        EXPECT_THAT(onSmallDisk([&] { joinSegments(request); }), full);
        EXPECT_THAT(onSmallDisk([&] { clip.encode(folder); }), full);

        request.onProgress = [](double done) {
            if (done > 0.6) throw std::range_error("stop");
        };
        EXPECT_THROW(joinSegments(request), std::range_error);

        request.onProgress = nullptr;
        folder.write(request.segments[1], "x" + folder.read(request.segments[1]).substr(1));
        EXPECT_THAT([&] { joinSegments(request); }, ThrowsMessage<MachineError>(HasSubstr("4.segment")));

        EXPECT_EQ(folder.read(name), "earlier");
        EXPECT_EQ(std::distance(fs::directory_iterator(folder.path()), {}), 2);
    }
}

TEST(VideoReader, FollowsOtherToolsColourTags) {
    const TempFolder folder;
    const Image green = flatImage({100, 20}, {30, 200, 60, 255});
    folder.write("green.png", encodePng(green.view()));
    const std::vector<std::vector<std::string>> recipes{
        {"-pix_fmt", "yuv420p"},
        {"-pix_fmt", "yuvj420p"},
        {"-vf", "scale=out_color_matrix=bt709", "-colorspace", "bt709", "-pix_fmt", "yuv422p10le"},
        {"-vf", "scale=out_color_matrix=bt709:out_range=pc", "-colorspace", "bt709", "-color_range", "pc", "-pix_fmt",
         "yuv420p", "-c:v", "libvpx-vp9"}};
    for (std::vector<std::string> arguments : recipes) {
        arguments.insert(arguments.begin(), {"-i", "green.png"});
        arguments.emplace_back("other.mkv");
        ffmpeg(folder, arguments);
        EXPECT_LE(largestError(readVideo(folder / "other.mkv").at(0), green), 3) << arguments[3];
    }
}

TEST(VideoReader, TakesStillsAsOneFrame) {
    const TempFolder folder;
    const Image green = flatImage({100, 20}, {30, 200, 60, 255});
    folder.write("green.png", encodePng(green.view()));
    ffmpeg(folder, {"-i", "green.png", "a.tif", "a.bmp", "a.jpg", "a.ppm", "-lossless", "1", "a.webp"});
    for (const char* name : {"a.tif", "a.bmp", "a.jpg", "a.webp", "a.ppm"}) {
        const std::vector<Image> frames = readVideo(folder / name);
        ASSERT_EQ(frames.size(), 1) << name;
        EXPECT_LE(largestError(frames[0], green), 3) << name;
    }
}

TEST(VideoReader, NamesWhatItCannotRead) {
    const TempFolder folder;
    Clip clip{.segments = {10}};
    clip.painter = [&](int frame) { return noiseImage(clip.size, frame, false); };
    const std::string whole = folder.read(clip.make(folder));
    const auto expectRefusal = [](const fs::path& file, const std::string& why) {
        EXPECT_THAT([&] { readVideo(file); },
                    ThrowsMessage<InputError>(testing::AllOf(HasSubstr(file.string()), HasSubstr(why))));
    };
    expectRefusal(folder.write("cut.mp4", whole.substr(0, whole.size() - 100)), "cut short");
    expectRefusal(folder.write("index.mp4", whole.substr(0, whole.find("mdat") + 4)), "cut short");
    expectRefusal(folder.write("text.mp4", "not a video"), "damaged");
    expectRefusal(folder.write("empty.mp4", ""), "empty");
    expectRefusal(folder / "missing.mp4", "No such file");
    expectRefusal(folder.path(), "directory");
}

}  // namespace
}  // namespace wavereel::test
