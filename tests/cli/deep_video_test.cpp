// Videos of more than 8 bits.

#include <cstring>
#include <set>

#include "cli/program_test.hpp"

namespace wavereel::test {
namespace {

class DeepVideo : public ProgramTest {
protected:
    static constexpr int width = 640;

    /// White fog over a black slope: grey falls evenly from 0.7 to 0.3, which is 102 levels of 8 bits.
    DeepVideo() {
        folder.write("slope.json", R"({
            "output": {"size": [640, 32], "fps": 10, "duration": 0.4, "color_space": "gamma", "samples": 1},
            "camera": {"position": [0, 0, -10], "rotation": [0, 0, 0], "ortho_size": 0.2, "far": 40},
            "fog": {"color": "#ffffff", "end": 20},
            "materials": {"m": {"type": "unlit", "color": "#000000"}},
            "objects": {"o": {"mesh": {"shape": "quad", "size": 20}, "material": "m", "rotation": [0, 45, 0]}}})");
    }

    static double greyAt(int x) { return 0.7 - 0.4 * (x + 0.5) / width; }

    /// The first row of a plane, as ffmpeg decodes it.
    std::vector<uint16_t> firstRow(const std::string& file, const std::string& layout) const {
        const Words command{"ffmpeg", "-v", "error", "-i", file, "-f", "rawvideo", "-pix_fmt", layout, "-"};
        const Outcome decoded = Process(command, folder.path()).wait();
        EXPECT_EQ(decoded.err, "");
        std::vector<uint16_t> row(width);
        std::memcpy(row.data(), decoded.out.data(), std::min(decoded.out.size(), sizeof(uint16_t) * width));
        return row;
    }

    static void expectSlope(const std::vector<uint16_t>& row, double black, double white, double error) {
        EXPECT_GT(std::set(row.begin(), row.end()).size(), 256);
        for (int x = 0; x < width; ++x) ASSERT_NEAR(row[x], black + (white - black) * greyAt(x), error) << x;
    }
};

TEST_F(DeepVideo, AShallowGradientHasTenBits) {
    for (const std::string output :
         {"a.mp4 --crf 2", "a.mp4 --codec h264 --crf 2", "a.mp4 --codec av1 --crf 1", "a.webm --crf 1"}) {
        SCOPED_TRACE(output);
        render("slope.json --bits 10 -o " + output);
        expectSlope(firstRow(output.substr(0, output.find(' ')), "yuv420p10le"), 64, 940, 2);
    }
    folder.write("a.y4m", run("render slope.json --bits 10 -o -").out);
    expectSlope(firstRow("a.y4m", "yuv420p10le"), 64, 940, 0.52);
}

TEST_F(DeepVideo, ProResHasThemUnasked) {
    render("slope.json -o a.mov");
    expectSlope(firstRow("a.mov", "yuv444p12le"), 4 * 64, 4 * 940, 5);
}

TEST_F(DeepVideo, LosslessHasSixteen) {
    render("slope.json --codec lossless --bits 16 -o a.mkv");
    expectSlope(firstRow("a.mkv", "gbrp16le"), 0, 65535, 1.5);
}

TEST_F(DeepVideo, ShardsGiveTheSameBytesAndSegmentsOfEightBitsAreNotReused) {
    const std::string job = "slope.json --codec hevc --segment 2 -o ";
    render(job + "plain.mp4 --bits 10");
    render(job + "farm.mp4 --shard 1/2");
    render(job + "farm.mp4 --bits 10 --shard 2/2");
    EXPECT_EQ(render(job + "farm.mp4 --bits 10").reused, 2);
    EXPECT_EQ(folder.read("farm.mp4"), folder.read("plain.mp4"));
}

TEST_F(DeepVideo, OtherDepthsAreRefused) {
    expectFailure("render slope.json --bits 10 -o a.gif", 2, "hevc");
    expectFailure("render slope.json --bits 16 -o -", 2, "8 or 10 bits");
}

}  // namespace
}  // namespace wavereel::test
