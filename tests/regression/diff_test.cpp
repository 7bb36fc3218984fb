#include <cmath>
#include <numbers>

#include "commands.hpp"

namespace wavereel::test {
namespace {

using Diff = Commands;

TEST_F(Diff, NamesTheFirstAndTheWorstFrameWhateverTheNumbering) {
    for (int frame = 0; frame < 12; ++frame) {
        const int change = frame == 3 ? 10 : frame == 10 ? 50 : 0;
        write(fmt::format("a/{:04}.png", frame), pngOf(plain(grey(10 * frame))));
        write(fmt::format("b/shot{}.PNG", frame + 1), pngOf(plain(grey(10 * frame + change))));
    }
    write("b/._shot1.PNG", "what macOS leaves in archives");
    write("b/notes.txt", "");
    EXPECT_THAT(run(1, {"diff", "a", "b", "-o", "out/heat.png"}),
                AllOf(HasSubstr("2 of 12 frames"), HasSubstr("first: frame 3 (0003.png, shot4.PNG)"),
                      HasSubstr("worst: frame 10 (0010.png, shot11.PNG)")));
    EXPECT_TRUE(isWholePng(read("out/heat.png")));
    EXPECT_THAT(run(1, {"diff", "a", "b", "--json"}), HasSubstr(R"("failed_frames": 2)"));
}

TEST_F(Diff, ComparesAVideoWithItsFramesAndSeesEveryFrameOfAnAnimation) {
    for (int frame = 0; frame < 3; ++frame) {
        write(fmt::format("a/{}.png", frame), pngOf(plain(grey(80 * frame))));
        write(fmt::format("b/{}.png", frame), pngOf(plain(grey(frame < 2 ? 80 * frame : 0))));
    }
    ffmpeg("-i a/%d.png a.mp4");
    run(0, {"diff", "a.mp4", "a"});
    EXPECT_THAT(run(1, {"diff", "a.mp4", "b"}), HasSubstr("first: frame 2"));
    EXPECT_THAT(run(1, {"diff", "a.mp4", "a/0.png"}), HasSubstr("3 and 1 frames"));
    for (const auto& [format, extension] : {std::pair("gif", ".gif"), std::pair("apng", ".png")}) {
        const std::string a = std::string("a") + extension;
        const std::string b = std::string("b") + extension;
        ffmpeg(fmt::format("-i a/%d.png -f {} {}", format, a));
        ffmpeg(fmt::format("-i b/%d.png -f {} {}", format, b));
        EXPECT_THAT(run(1, {"diff", a, b}), HasSubstr("first: frame 2"));
    }
}

TEST_F(Diff, TakesAToleranceAndIgnoredRegions) {
    write("a.png", pngOf(plain(grey(100))));
    write("b.png", pngOf(painted(plain(grey(100)), {8, 16, 8, 8}, grey(110))));
    EXPECT_THAT(run(1, {"diff", "a.png", "b.png"}), HasSubstr("8x8 window at 8,16 is off by 10.0 levels"));
    run(0, {"diff", "a.png", "b.png", "--tolerance", "5"});
    run(0, {"diff", "--ignore", "8,16,4,8", "--ignore", "12, 16, 4, 8", "a.png", "b.png", "--exact"});
    for (const std::string bad : {"1,2,3", "1,2,3,4,5", "1,2,0,4", "1,2,3,4px", "0,0,64,48"}) {
        run(2, {"diff", "a.png", "b.png", "--ignore", bad});
    }
    run(2, {"diff", "a.png", "b.png", "--tolerance", "nan"});
}

TEST_F(Diff, RefusesWhatItCannotReadAndNeverWritesOverAnInput) {
    const std::string png = pngOf(plain(grey(100)));
    write("frames/0.png", png);
    write("cut.png", png.substr(0, png.size() / 2));
    write("text.mp4", "not a video");
    write("empty/notes.txt", "");
    for (const std::string bad : {"cut.png", "text.mp4", "empty", "absent.png"}) {
        EXPECT_THAT(run(2, {"diff", bad, bad}), HasSubstr(bad));
    }
    run(2, {"diff", "frames/0.png", "frames/0.png", "-o", "./frames/0.png"});
    run(2, {"diff", "frames", "frames", "-o", "frames/1.png"});
    EXPECT_EQ(read("frames/0.png"), png);
}

TEST_F(Diff, ExactSeesTheLastBitOfDeepPictures) {
    // Every sample is 0x0202, which fits 10 bits too. The very last one loses or gains a bit.
    const auto writePair = [&](const std::string& layout, size_t samples, const std::string& output) {
        std::string raw(samples * 2, '\2');
        for (const char* name : {"a", "b"}) {
            write("raw", raw);
            ffmpeg(fmt::format("-y -f rawvideo -s 8x4 -pix_fmt {} -i raw {}", layout,
                               fmt::format(fmt::runtime(output), name)));
            raw[raw.size() - 2] ^= 1;
        }
    };
    for (const auto& [layout, samples, options, extension] : {std::tuple("gray16le", 32, "", "png"),
                                                              {"rgba64le", 128, "", "png"},
                                                              {"rgb48le", 96, "", "tif"},

                                                              {"gray16le", 32, "", "pgm"},
                                                              {"yuv420p10le", 48, "-c:v ffv1", "mkv"},
                                                              {"gbrp16le", 96, "-c:v ffv1", "mkv"}}) {
        writePair(layout, samples, fmt::format("{} {{}}.{}", options, extension));
        const std::string a = fmt::format("a.{}", extension);
        const std::string b = fmt::format("b.{}", extension);
        run(0, {"diff", a, a, "--exact"});
        run(0, {"diff", a, b});
        EXPECT_THAT(run(1, {"diff", a, b, "--exact"}),
                    HasSubstr(samples == 48 ? "4 pixels differ" : "1 pixel differs"));
    }
    write("x/0.png", read("a.png"));
    write("y/0.png", read("b.png"));
    run(1, {"diff", "x", "y", "--exact"});
    run(0, {"diff", "x", "y", "--exact", "--ignore", "7,3,1,1"});
}

TEST_F(Diff, ExactGoesByValuesNotByHowTheyAreStored) {
    write("8.ppm", "P6 1 1 255\n\x12\x34\xfe");
    write("raw", "\x12\x12\x34\x34\xfe\xfe");
    ffmpeg("-f rawvideo -s 1x1 -pix_fmt rgb48le -i raw 16.png");
    run(0, {"diff", "8.ppm", "16.png", "--exact"});

    ffmpeg("-f lavfi -i testsrc=s=32x16:d=0.04,format=rgb48le,gblur,format=rgb48be deep.png");
    ffmpeg("-i deep.png -c:v ffv1 -pix_fmt gbrp16le deep.mkv -pix_fmt rgb24 shallow.png");
    run(0, {"diff", "deep.png", "deep.mkv", "--exact"});
    run(1, {"diff", "deep.png", "shallow.png", "--exact"});

    const std::string header = "#?RADIANCE\nFORMAT=32-bit_rle_rgbe\n\n-Y 1 +X 1\n";
    write("bright.hdr", header + "\x80\x80\x80\x84");
    write("brighter.hdr", header + "\x80\x80\x81\x84");
    run(1, {"diff", "bright.hdr", "brighter.hdr", "--exact"});
}

TEST_F(Diff, TakesWebpAndTiffButNoAnimationForItsFirstFrame) {
    ffmpeg("-f lavfi -i testsrc=s=32x24:d=0.04,format=rgb24 a.png a.tif -lossless 1 a.webp");
    for (const std::string name : {"a.tif", "a.webp"}) run(0, {"diff", "a.png", name, "--exact"});
    ffmpeg("-f lavfi -i testsrc=s=32x24:d=2:r=1 -lossless 1 moving.webp");
    EXPECT_NE(runWavereel({"diff", "a.png", "moving.webp"}, folder / "work").status, 0);
}

TEST_F(Diff, AVideoThatIsCutShortIsBadInputEvenAgainstItself) {
    ffmpeg("-f lavfi -i testsrc=s=32x24:d=2 a.mkv a.gif -movflags +faststart a.mp4");
    for (const std::string name : {"a.mkv", "a.gif", "a.mp4"}) {
        const std::string whole = read(name);
        write(name, whole.substr(0, whole.size() * 7 / 10));
        EXPECT_THAT(run(2, {"diff", name, name}), HasSubstr("cut short"));
    }
}

/// Sets the matrix in a MOV's track header (ISO/IEC 14496-12, 8.3.2). No option of ffmpeg does that in all its
/// versions.
std::string flaggedAsTurned(std::string mov, double degrees) {
    const size_t matrix = mov.rfind("tkhd") + 44;
    const double cosine = std::cos(degrees * std::numbers::pi / 180);
    const double sine = std::sin(degrees * std::numbers::pi / 180);
    for (const auto& [entry, value] : {std::pair(0, cosine), {1, sine}, {3, -sine}, {4, cosine}}) {
        const auto fixed = static_cast<uint32_t>(std::lround(value * 65536));
        for (int byte = 0; byte < 4; ++byte)
            mov.at(matrix + 4 * entry + byte) = static_cast<char>(fixed >> (24 - 8 * byte));
    }
    return mov;
}

TEST_F(Diff, TurnsVideosAsAPlayerDoes) {
    ffmpeg("-f lavfi -i testsrc=s=64x48:d=0.12 -c:v png stored.mov");
    for (const int degrees : {90, 180, 270}) {
        write("flagged.mov", flaggedAsTurned(read("stored.mov"), degrees));
        ffmpeg("-y -i flagged.mov -c:v png played.mov");
        run(0, {"diff", "flagged.mov", "played.mov", "--exact"});
        run(1, {"diff", "flagged.mov", "stored.mov"});
    }
    write("flagged.mov", flaggedAsTurned(read("stored.mov"), 30));
    EXPECT_THAT(run(2, {"diff", "flagged.mov", "stored.mov"}), HasSubstr("multiple of 90"));
}

}  // namespace
}  // namespace wavereel::test
