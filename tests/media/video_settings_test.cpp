#include <gmock/gmock.h>

#include "clips.hpp"
#include "core/error.hpp"

namespace wavereel::test {
namespace {

using testing::HasSubstr;
using testing::ThrowsMessage;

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
    EXPECT_EQ(formatFor(Container::Mov, true), PixelFormat::Rgba16);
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

TEST(VideoSettings, HaveTheBitsThatTheCodecCan) {
    const auto choose = [](Container container, const std::string& codec, std::optional<int> bits, bool alpha = false) {
        return chooseVideoSettings(container, {.codec = codec}, {64, 64}, {}, alpha, bits);
    };
    EXPECT_EQ(choose(Container::Mp4, "", 10).codec, Codec::Hevc);
    EXPECT_EQ(choose(Container::Mov, "", 10), choose(Container::Mov, "", {}));
    EXPECT_NE(fingerprint(choose(Container::Mp4, "av1", 10)), fingerprint(choose(Container::Mp4, "av1", 8)));
    const auto refusal = [](const std::string& message) { return ThrowsMessage<InputError>(HasSubstr(message)); };
    EXPECT_THAT([&] { choose(Container::Gif, "", 10); }, refusal("vp9 or av1 in .webm"));
    EXPECT_THAT([&] { choose(Container::Mp4, "lossless", 16); }, refusal("choose lossless in .mkv"));
    EXPECT_THAT([&] { choose(Container::Mov, "", 8); }, refusal("has 10 bits a channel"));
    EXPECT_THAT([&] { choose(Container::Mov, "", 0); }, refusal("8, 10 or 16 bits a channel, not 0"));
    EXPECT_THAT([&] { choose(Container::WebM, "", 10, true); }, refusal("transparency only with 8 bits"));
}

}  // namespace
}  // namespace wavereel::test
