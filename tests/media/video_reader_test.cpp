#include <gmock/gmock.h>

#include "clips.hpp"
#include "core/error.hpp"
#include "media/picture/png.hpp"

namespace wavereel::test {
namespace {

namespace fs = std::filesystem;
using testing::HasSubstr;
using testing::ThrowsMessage;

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
