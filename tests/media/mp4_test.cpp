#include <gmock/gmock.h>

#include "clips.hpp"

namespace wavereel::test {
namespace {

namespace fs = std::filesystem;
using testing::ElementsAre;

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

}  // namespace
}  // namespace wavereel::test
