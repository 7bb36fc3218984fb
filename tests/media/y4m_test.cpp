#include <gmock/gmock.h>

#include "clips.hpp"
#include "media/video/y4m.hpp"

namespace wavereel::test {
namespace {

namespace fs = std::filesystem;
using testing::ElementsAre;

TEST(Y4m, IsReadByOtherTools) {
    const TempFolder folder;
    const std::vector<uint8_t> frame = frameIn(PixelFormat::Yuv420, flatImage({5, 3}, {128, 128, 128, 255}));
    const fs::path file =
        folder.write("a.y4m", y4mHeader({5, 3}, {30000, 1001}, PixelFormat::Yuv420) + std::string(y4mFrameHeader) +
                                  std::string(frame.begin(), frame.end()));
    EXPECT_THAT(ffprobe(file, "stream=width,height,color_range,chroma_location,r_frame_rate"),
                ElementsAre("6,4,tv,left,30000/1001"));
    EXPECT_LE(largestError(readVideo(file).at(0), flatImage({6, 4}, {128, 128, 128, 255})), 1);
}

}  // namespace
}  // namespace wavereel::test
