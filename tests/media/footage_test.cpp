#include "media/video/footage.hpp"

#include <algorithm>
#include <numeric>
#include <random>
#include <sstream>

#include <fmt/format.h>
#include <gmock/gmock.h>

#include "clips.hpp"
#include "core/error.hpp"
#include "media/picture/png.hpp"

namespace wavereel::test {
namespace {

using testing::AllOf;
using testing::DoubleNear;
using testing::Each;
using testing::ElementsAre;
using testing::HasSubstr;
using testing::ThrowsMessage;

constexpr glm::vec4 wholePicture(0, 0, 1, 1);

class FootageTest : public testing::Test {
protected:
    /// Runs ffmpeg with the words of a line.
    void run(const std::string& line) {
        std::istringstream words(line);
        ffmpeg(folder, {std::istream_iterator<std::string>(words), {}});
    }

    /// 50 frames, ten a second. The grey of a frame's top tells its number, and its bottom drifts.
    void makeCounter(const std::string& output, const std::string& filters = "null") {
        run(
            fmt::format("-f lavfi -i color=s=64x48:r=10:d=5,geq=lum='if(lt(Y,32),20+4*N,128+90*sin((X+N)/3))':cb=128:"
                        "cr=128,{} {}",
                        filters, output));
    }

    static int numberIn(const Texture& picture) {
        return static_cast<int>(std::lround((picture.image.at(8, 8)[1] * 219.0 / 255 - 4) / 4));
    }

    static Size sizeOf(const Footage& footage) {
        return {static_cast<int>(footage.size().x), static_cast<int>(footage.size().y)};
    }

    Image firstPicture(const std::string& name, const glm::vec4& crop = wholePicture, Size size = {}) {
        const Footage footage(opened(folder / name));
        return FootageReader(footage, crop, size.area() > 0 ? size : sizeOf(footage)).read(0)->image;
    }

    /// The number that shows at each of these times.
    std::vector<int> numbersAt(const std::string& name, const std::vector<double>& times) {
        const Footage footage(opened(folder / name));
        FootageReader reader(footage, wholePicture, sizeOf(footage));
        std::vector<int> numbers;
        numbers.reserve(times.size());
        for (const double time : times) numbers.push_back(numberIn(*reader.read(footage.frameAt(time))));
        return numbers;
    }

    /// Frames from `first` on, at ten a second, whichever way a reader comes to them.
    void expectCounter(const std::string& name, int first, int count) {
        SCOPED_TRACE(name);
        const Footage footage(opened(folder / name));
        EXPECT_NEAR(footage.seconds(), count / 10.0, 1e-3);
        EXPECT_NO_THROW(footage.checkFrames(0, count - 1));
        FootageReader inOrder(footage, wholePicture, sizeOf(footage));
        std::vector<Image> pictures;
        for (int frame = 0; frame < count; ++frame) {
            ASSERT_EQ(footage.frameAt(frame / 10.0), frame);
            ASSERT_EQ(footage.frameAt(frame / 10.0 + 0.098), frame);
            pictures.push_back(inOrder.read(frame)->image);
            ASSERT_EQ(numberIn(*inOrder.read(frame)), (first + frame) % 50);
        }
        EXPECT_LE(inOrder.packetsDecoded(), count + 12);

        std::vector<int> order(count);
        std::iota(order.begin(), order.end(), 0);
        std::shuffle(order.begin(), order.end(), std::mt19937(count));
        FootageReader jumping(footage, wholePicture, sizeOf(footage));
        for (const int frame : order) ASSERT_TRUE(jumping.read(frame)->image == pictures[frame]) << frame;
    }

    void writeQuarters() {
        Image image = flatImage({64, 32}, {0, 0, 0, 255});
        for (int y = 0; y < 32; ++y) {
            for (int x = 0; x < 64; ++x) {
                image.at(x, y)[0] = x < 32 ? 0 : 255;
                image.at(x, y)[1] = y < 16 ? 0 : 255;
            }
        }
        folder.write("quarters.png", encodePng(image.view()));
    }

    TempFolder folder;
};

TEST_F(FootageTest, AFrameIsTheSameByAnyWay) {
    const std::string open264 = "-c:v libx264 -x264-params keyint=12:open-gop=1:bframes=3:b-adapt=0:scenecut=0";
    const std::string open265 = "-c:v libx265 -x265-params keyint=12:b-adapt=0:scenecut=0:log-level=none";
    const std::vector<std::pair<std::string, std::string>> recipes{
        {"one_key.mp4", "-c:v libx264 -sc_threshold 0"},
        {"open.mp4", open264},
        {"open.mkv", open264},
        {"open.ts", open264},
        {"open.flv", open264},
        {"open.avi", open264},
        {"bare.h264", open264},
        {"refresh.mp4", "-c:v libx264 -x264-params keyint=12:intra-refresh=1:bframes=0:scenecut=0"},
        {"hevc.mp4", open265},
        {"hevc.ts", open265},
        {"late.mkv", "-c:v libx264 -g 12 -output_ts_offset 100"},
        {"wraps.ts", "-c:v libx264 -g 12 -output_ts_offset 95440"},
        {"no_cues.webm", "-c:v libvpx-vp9 -g 12 -live 1"},
        {"mpeg2.ts", "-c:v mpeg2video -q:v 2 -g 12 -bf 2"},
        {"mpeg4.avi", "-c:v mpeg4 -q:v 2 -g 12 -bf 2"},
        {"prores.mov", "-c:v prores"},
        {"moving.gif", "-pix_fmt gray"},
    };
    for (const auto& [name, options] : recipes) {
        makeCounter(fmt::format("{} {}", options, name));
        expectCounter(name, 0, 50);
    }
}

TEST_F(FootageTest, FollowsEditListsAndJoints) {
    makeCounter("-c:v libx264 -g 12 -sc_threshold 0 whole.mp4");
    run("-ss 1.7 -i whole.mp4 -c copy edited.mp4");
    expectCounter("edited.mp4", 17, 33);

    run("-i whole.mp4 -c copy one.ts");
    const std::string one = folder.read("one.ts");
    folder.write("joined.ts", one + one);
    expectCounter("joined.ts", 0, 100);

    run("-i whole.mp4 -c copy -bsf:v noise=drop=lt(n\\,5) midway.ts");
    expectCounter("midway.ts", 12, 38);
}

TEST_F(FootageTest, ShowsTheFrameWhoseIntervalHoldsTheTime) {
    // Frames 0 to 9 at 100 a second, a still minute, and then ten a second.
    for (const std::string name : {"screen.mp4", "screen.mkv", "screen.ts"}) {
        makeCounter("-fps_mode passthrough -enc_time_base 1/1000 -c:v libx264 -g 12 " + name,
                    "settb=1/1000,setpts='if(lt(N,10),10*N,59000+100*N)'");
        EXPECT_THAT(numbersAt(name, {-1, 0, 0.009, 0.01, 0.055, 0.09, 30, 59.998, 60, 60.15, 63.9, 1e9}),
                    ElementsAre(0, 0, 0, 1, 5, 9, 9, 9, 10, 11, 49, 49))
            << name;
    }
}

TEST_F(FootageTest, ALastFrameMayLastLong) {
    makeCounter("-c:v libx264 even.mp4");
    run("-i even.mp4 -c copy -bsf:v setts=pts=PTS:dts=DTS:duration=if(gt(N\\,48)\\,30720\\,1024) still.mp4");
    EXPECT_NEAR(Footage(opened(folder / "still.mp4")).seconds(), 7.9, 0.21);
}

TEST_F(FootageTest, RoundedTimestampsNeitherDropNorRepeatAFrame) {
    makeCounter("-r 30 -c:v libx264 -output_ts_offset 0.0333 thirty.mkv", "settb=1/30,setpts=N");
    const Footage footage(opened(folder / "thirty.mkv"));
    for (int frame = 0; frame < 50; ++frame) EXPECT_EQ(footage.frameAt(frame / 30.0), frame);
}

TEST_F(FootageTest, AJumpDecodesOnlyFromTheKeyBeforeIt) {
    for (const std::string name : {"long.mp4", "long.ts", "long.mkv"}) {
        makeCounter("-c:v libx264 -g 10 -sc_threshold 0 " + name, "loop=9:50,setpts=N");
        const Footage footage(opened(folder / name));
        FootageReader reader(footage, wholePicture, sizeOf(footage));
        for (const int frame : {487, 133, 305}) EXPECT_EQ(numberIn(*reader.read(frame)), frame % 50) << name;
        EXPECT_LE(reader.packetsDecoded(), 3 * 14) << name;
    }
}

TEST_F(FootageTest, TakesColourFromTagsOrElseFromTheSize) {
    const auto green = [](Size size) { return flatImage(size, {30, 200, 60, 255}); };
    folder.write("green.png", encodePng(green({16, 16}).view()));
    for (const std::string options :
         {"-vf scale=640:480:out_color_matrix=bt601 -pix_fmt yuv420p",
          "-vf scale=1280:720:out_color_matrix=bt709 -pix_fmt yuv420p",
          "-vf scale=1280:720:out_color_matrix=bt601 -pix_fmt yuv420p -colorspace smpte170m",
          "-vf scale=out_color_matrix=bt709 -pix_fmt yuv420p10le -colorspace bt709",
          "-vf scale=out_color_matrix=bt709:out_range=pc -pix_fmt yuv420p -colorspace bt709 -color_range pc",
          "-c:v libx264rgb -crf 0"}) {
        run("-i green.png " + options + " green.mkv");
        EXPECT_LE(largestError(firstPicture("green.mkv", {0.25f, 0.25f, 0.5f, 0.5f}, {6, 6}), green({6, 6})), 3)
            << options;
    }
}

TEST_F(FootageTest, BringsHighDynamicRangeIntoSrgb) {
    const auto greyOf = [&](const char* transfer, double signal) {
        // ffmpeg 7 takes the tags from the filter, and ffmpeg 5 from the options.
        run(
            fmt::format("-f lavfi -i color=s=16x16:d=0.1,format=yuv420p10le,geq=lum={0}:cb=512:cr=512,"
                        "setparams=colorspace=bt2020nc:color_primaries=bt2020:color_trc={1} -c:v ffv1 "
                        "-colorspace bt2020nc -color_primaries bt2020 -color_trc {1} hdr.mkv",
                        std::lround(64 + 876 * signal), transfer));
        const Image picture = firstPicture("hdr.mkv");
        return std::vector<double>(picture.at(8, 8), picture.at(8, 8) + 3);
    };
    // BT.2408 puts a grey card at 38% of both signals: 26 of white's 203 nits, which is 100 in sRGB.
    EXPECT_THAT(greyOf("arib-std-b67", 0.38), Each(DoubleNear(100, 2)));
    EXPECT_THAT(greyOf("smpte2084", 0.38), Each(DoubleNear(100, 2)));
    // White is rolled off to three quarters, and a highlight still stands out from it.
    EXPECT_THAT(greyOf("arib-std-b67", 0.75), Each(DoubleNear(225, 2)));
    EXPECT_THAT(greyOf("smpte2084", 0.58), Each(DoubleNear(225, 2)));
    EXPECT_THAT(greyOf("arib-std-b67", 1), Each(DoubleNear(249, 2)));
}

TEST_F(FootageTest, HiddenColoursLeaveNoFringe) {
    Image image = flatImage({32, 32}, {255, 0, 0, 0});
    for (int y = 0; y < 32; ++y) {
        for (int x = 0; x < 15; ++x) std::ranges::copy(std::array{0, 0, 255, 255}, image.at(x, y));
    }
    folder.write("half.png", encodePng(image.view()));
    run("-i half.png -c:v qtrle half.mov");
    const Image small = firstPicture("half.mov", wholePicture, {16, 16});
    EXPECT_THAT(std::vector<int>(small.at(7, 3), small.at(7, 3) + 4), ElementsAre(0, 0, 255, 128));
    EXPECT_EQ(small.at(8, 3)[3], 0);
}

TEST_F(FootageTest, TurnsAndCropsAsAPlayerShows) {
    writeQuarters();
    run("-i quarters.png -c:v libx264rgb -crf 0 flat.mp4");
    const std::string flat = folder.read("flat.mp4");
    // The track's matrix, in the place of the one that changes nothing.
    const auto withMatrix = [&](int a, int b, int c, int d) {
        std::string bytes = flat;
        const size_t matrix = bytes.find("tkhd") + 44;
        for (const auto& [offset, value] : {std::pair{0, a}, {4, b}, {12, c}, {16, d}}) {
            bytes[matrix + offset] = static_cast<char>(value < 0 ? 0xff : 0);
            bytes[matrix + offset + 1] = static_cast<char>(value);
        }
        folder.write("turned.mp4", bytes);
    };
    const auto topLeft = [&] { return firstPicture("turned.mp4", {0, 0, 0.5f, 0.5f}, {4, 4}); };
    withMatrix(0, 1, -1, 0);  // A quarter turn clockwise, as a phone that is held upright writes.
    EXPECT_EQ(firstPicture("turned.mp4").size, (Size{32, 64}));
    EXPECT_LE(largestError(topLeft(), flatImage({4, 4}, {0, 255, 0, 255})), 2);
    EXPECT_EQ(firstPicture("turned.mp4").at(31, 63)[0], 255);
    EXPECT_EQ(firstPicture("turned.mp4").at(31, 63)[1], 0);
    withMatrix(-1, 0, 0, 1);
    EXPECT_LE(largestError(topLeft(), flatImage({4, 4}, {255, 0, 0, 255})), 2);
    withMatrix(-1, 0, 0, -1);
    EXPECT_LE(largestError(topLeft(), flatImage({4, 4}, {255, 255, 0, 255})), 2);

    run("-i quarters.png -vf setsar=3/2 wide.mp4");
    EXPECT_EQ(firstPicture("wide.mp4").size, (Size{96, 32}));
}

TEST_F(FootageTest, FitsALaterSizeBetweenBars) {
    run("-f lavfi -i color=white:s=64x32:r=10:d=1 -c:v libx264 wide.ts");
    run("-f lavfi -i color=white:s=48x48:r=10:d=1 -c:v libx264 -output_ts_offset 1.2 square.ts");
    const Footage footage(opened(folder.write("both.ts", folder.read("wide.ts") + folder.read("square.ts"))));
    FootageReader reader(footage, wholePicture, sizeOf(footage));
    const auto across = [&](int frame) {
        const Image picture = reader.read(frame)->image;
        return std::vector<int>{picture.at(15, 9)[0], picture.at(16, 9)[0], picture.at(47, 9)[0], picture.at(48, 9)[0]};
    };
    EXPECT_THAT(across(9), Each(255));
    EXPECT_THAT(across(10), ElementsAre(0, 255, 255, 0));
    EXPECT_THAT(across(0), Each(255));
}

TEST_F(FootageTest, NamesWhatItCannotPlay) {
    const auto expectRefusal = [&](const std::string& name, const std::string& bytes, const std::string& why) {
        EXPECT_THAT([&] { Footage(opened(folder.write(name, bytes))).checkFrames(0, 49); },
                    ThrowsMessage<InputError>(AllOf(HasSubstr(name), HasSubstr(why))));
    };
    for (const std::string ending : {".mp4", ".mkv", ".ts", ".gif"}) {
        makeCounter("whole" + ending);
        const std::string whole = folder.read("whole" + ending);
        expectRefusal("cut" + ending, whole.substr(0, whole.size() - 100), "cut short");
    }
    makeCounter("-c:v libx264 -g 10 -sc_threshold 0 -crf 1 sharp.mp4");
    std::string holed = folder.read("sharp.mp4");
    holed.replace(holed.find("moov") * 3 / 4, 600, 600, '\x55');
    expectRefusal("holed.mp4", holed, "damaged near 3.");
    expectRefusal("list.mp4", "ffconcat version 1.0\nfile whole.mp4\n", "only points to other files");
    expectRefusal("sound.wav", pulseFile(8000), "no pictures");
}

TEST_F(FootageTest, ChangedBytesGiveAPictureOrAMessage) {
    std::mt19937 random(7);
    for (const std::string name : {"a.mp4", "a.mkv", "a.ts", "a.avi", "a.gif"}) {
        makeCounter("-g 12 " + name);
        const std::string whole = folder.read(name);
        int refused = 0;
        for (int round = 0; round < 30; ++round) {
            std::string bytes = whole;
            for (int change = 0; change <= round; ++change)
                bytes[random() % bytes.size()] = static_cast<char>(random());
            try {
                const Footage footage(opened(folder.write("changed_" + name, bytes)));
                FootageReader reader(footage, wholePicture, {16, 12});
                for (const double time : {4.0, 1.0, 1.5, 1e9})
                    EXPECT_EQ(reader.read(footage.frameAt(time))->image.size, (Size{16, 12}));
            } catch (const InputError& failure) {
                EXPECT_THAT(failure.what(), HasSubstr("changed_" + name));
                ++refused;
            }
        }
        EXPECT_GT(refused, 0) << name;
    }
}

}  // namespace
}  // namespace wavereel::test
