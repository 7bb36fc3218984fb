#include <fmt/format.h>

#include "assets/image/image_file.hpp"
#include "reels.hpp"
#include "support/process.hpp"

namespace wavereel::test {
namespace {

using testing::AllOf;
using testing::HasSubstr;

/// Runs the shipped program.
class Program : public Reels {
protected:
    /// Its standard output.
    std::string run(const std::vector<std::string>& arguments) {
        const Outcome outcome = runWavereel(arguments, folder.path());
        EXPECT_EQ(outcome.status, 0) << outcome.err;
        return outcome.out;
    }

    Image still(const std::string& file, const std::string& time, std::vector<std::string> more = {}) {
        more.insert(more.end(), {"--time", time, "-o", "still.png"});
        more.insert(more.begin(), {"render", file});
        run(more);
        return decodeImage(folder.read("still.png"), "still.png");
    }

    /// Three shots of a spinning cube; the second is `length` seconds long.
    void writeFilm(double length) {
        folder.write("cube.json", R"({"objects": {"cube": {"mesh": "cube", "rotation": [0, "40 * t", 0]}}})");
        folder.write("film.json", fmt::format(R"({{"output": {{"size": [64, 36], "fps": 10}}, "shots": [
            {{"scene": "cube.json", "to": 1}},
            {{"scene": "cube.json", "from": 10, "to": {}, "captions": {{"text": "Two"}}}},
            {{"scene": "cube.json", "from": 3, "fade": 0.5}}]}})",
                                              10 + length));
    }
};

TEST_F(Program, AFilmRedrawsOnlyWhatAnEditTouches) {
    writeFilm(1);
    EXPECT_THAT(run({"render", "film.json", "-o", "a.mp4", "--json"}),
                testing::ContainsRegex(R"("frames_rendered": ?35)"));
    writeFilm(1.2);
    // The second shot has 12 frames, of which it shares 5 with the third.
    EXPECT_THAT(run({"render", "film.json", "-o", "a.mp4", "--json"}),
                testing::ContainsRegex(R"("frames_rendered": ?12)"));

    for (const char* shard : {"2/2", "1/2"}) run({"render", "film.json", "-o", "b.mp4", "--shard", shard});
    EXPECT_THAT(run({"render", "film.json", "-o", "b.mp4", "--json"}),
                testing::ContainsRegex(R"("frames_rendered": ?0)"));
    EXPECT_TRUE(folder.read("a.mp4") == folder.read("b.mp4"));
}

TEST_F(Program, AVideoPlaysOnMaterialsAndOverThem) {
    // A frame's red is ten times its number.
    const Outcome made =
        Process({"ffmpeg", "-f", "lavfi", "-i", "color=s=64x32:r=10:d=2,format=gbrp,geq=r=10*N:g=0:b=200", "-c:v",
                 "libx264rgb", "-crf", "0", "-g", "7", "a.mp4"},
                folder.path())
            .wait();
    ASSERT_EQ(made.status, 0) << made.err;
    folder.write("a.json", R"({"output": {"size": [128, 64], "fps": 10, "duration": 4, "shutter": 1, "samples": 8},
        "camera": {"position": [0, 0, -5], "rotation": [0, 0, 0], "ortho_size": 1},
        "materials": {"ours": {"type": "unlit", "textures": "a.mp4"},
                      "theirs": {"shader": "Unlit/Texture",
                                 "properties": {"_MainTex": {"file": "a.mp4", "at": -1, "loop": true}}}},
        "objects": {"left": {"mesh": "quad", "position": [-1.5, 0, 0], "material": "ours"},
                    "right": {"mesh": "quad", "position": [1.5, 0, 0], "material": "theirs"}},
        "overlays": {"type": "video", "file": "a.mp4", "anchor": "center", "speed": 0.5}})");
    for (const char* raster : {"hardware", "compute"}) {
        const Image picture = still("a.json", "1.2", {"--raster", raster});
        for (const auto& [x, red] : {std::pair{16, 120}, {112, 20}, {64, 60}}) {
            EXPECT_NEAR(picture.at(x, 32)[0], red, 2) << raster << ' ' << x;
            EXPECT_NEAR(picture.at(x, 32)[2], 200, 2) << raster << ' ' << x;
        }
    }

    run({"render", "a.json", "-o", "one.mp4", "--segment", "6", "--workers", "1"});
    for (const char* shard : {"2/2", "1/2"})
        run({"render", "a.json", "-o", "many.mp4", "--segment", "6", "--workers", "3", "--shard", shard});
    run({"render", "a.json", "-o", "many.mp4", "--segment", "6"});
    EXPECT_TRUE(folder.read("one.mp4") == folder.read("many.mp4"));
}

TEST_F(Program, ViewsLandWhereTheyBelong) {
    folder.write("a.json", R"({"output": {"size": [128, 72]}, "background": "#ff0000", "views": [
        {"wipe": 0.5, "set": {"background": "#00ff00"}}, {"inset": "bottom_left", "set": {"background": "#0000ff"}}]})");
    const Image picture = still("a.json", "0");
    const auto color = [&](int x, int y) { return std::vector<int>(picture.at(x, y), picture.at(x, y) + 3); };
    EXPECT_THAT(color(60, 10), testing::ElementsAre(255, 0, 0));
    EXPECT_THAT(color(64, 10), testing::ElementsAre(255, 255, 255));
    EXPECT_THAT(color(68, 10), testing::ElementsAre(0, 255, 0));
    EXPECT_THAT(color(20, 56), testing::ElementsAre(0, 0, 255));
}

TEST_F(Program, TextReachesTheFramePixelForPixel) {
    const Reel reel = open(R"("output": {"size": [320, 180]}, "captions": {"text": "Sharp 影", "scale": 3})");
    const Sprite text = picturesIn(reel.plan(0)).at(0);
    const Image picture = still("main.json", "0");
    for (int y = 0; y < text.image->size.height; ++y) {
        for (int x = 0; x < text.image->size.width; ++x) {
            const glm::ivec2 place = glm::ivec2(text.origin) + glm::ivec2(x, y);
            ASSERT_NEAR(picture.at(place.x, place.y)[0], text.image->at(x, y)[3], 1) << x << ", " << y;
        }
    }
}

TEST_F(Program, OnlyTextNeedsFontsAndTheirPackageIsNamed) {
    const auto check = [&](std::string_view scene) {
        return runWavereel({"check", folder.write("a.json", scene)}, folder.path(),
                           {"WAVEREEL_FONTS=" + folder.path().string()});
    };
    EXPECT_EQ(check(R"({"views": [{}, {}], "captions": {"text": "a", "mode": "track"}})").status, 0);
    const Outcome latin = check(R"({"captions": {"text": "a"}})");
    EXPECT_EQ(latin.status, 3);
    EXPECT_THAT(latin.err, AllOf(HasSubstr("Roboto-Medium.ttf"), HasSubstr("fonts-roboto-unhinted")));
    EXPECT_THAT(check(R"({"captions": {"text": "水"}})").err, HasSubstr("fonts-noto-cjk"));
}

TEST_F(Program, TheTutorialRendersWithSoundSubtitlesAndChapters) {
    run({"render", sourcePath() / "examples/tutorial/film.json", "-o", "a.mp4", "--size", "160x90", "--fps", "0.5",
         "--samples", "1"});
    const std::string probed =
        Process({"ffprobe", "-v", "error", "-show_streams", "-show_chapters", "a.mp4"}, folder.path()).wait().out;
    EXPECT_THAT(probed, AllOf(HasSubstr("codec_name=aac"), HasSubstr("language=eng"), HasSubstr("language=zho"),
                              HasSubstr("title=The wrong shadow")));
}

TEST_F(Program, TheGerstnerLessonFindsRoomInLandscapeAndPortrait) {
    for (const char* size : {"1920x1080", "1080x1920"}) {
        const Outcome outcome =
            runWavereel({"check", sourcePath() / "examples/gerstner/film.json", "--size", size}, folder.path());
        EXPECT_EQ(outcome.status, 0) << size;
        EXPECT_EQ(outcome.err, "") << size;
    }
}

}  // namespace
}  // namespace wavereel::test
