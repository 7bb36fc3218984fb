#include <gmock/gmock.h>

#include "clips.hpp"

namespace wavereel::test {
namespace {

namespace fs = std::filesystem;
using testing::ElementsAre;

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

}  // namespace
}  // namespace wavereel::test
