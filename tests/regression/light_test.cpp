// EXR files in `diff` and as goldens.

#include <cmath>

#include "assets/image/image_file.hpp"
#include "commands.hpp"
#include "media/picture/exr.hpp"

namespace wavereel::test {
namespace {

/// 64x48 floats of one grey.
struct LightFrame {
    static constexpr Size size{64, 48};
    std::vector<float> rgba = std::vector<float>(4 * size.area(), 1);
    std::vector<float> depth;
    std::vector<uint32_t> id;

    explicit LightFrame(float light) { paint({0, 0, size.width, size.height}, light); }

    LightFrame& paint(const Region& region, float light, float alpha = 1) {
        for (int y = region.y; y < region.y + region.height; ++y) {
            for (int x = region.x; x < region.x + region.width; ++x) {
                std::ranges::copy(std::array{light, light, light, alpha}, &rgba[4 * (y * size.width + x)]);
            }
        }
        return *this;
    }

    std::string file(bool alpha = true) const {
        const std::span bytes(reinterpret_cast<const uint8_t*>(rgba.data()), rgba.size() * sizeof(float));
        return encodeExr({size, PixelFormat::RgbaFloat, bytes, {.depth = depth, .id = id}}, {.alpha = alpha});
    }
};

class Light : public Commands {
protected:
    std::string diff(int status, const LightFrame& a, const LightFrame& b, const std::string& option = "") const {
        write("a.exr", a.file());
        write("b.exr", b.file());
        return option.empty() ? run(status, {"diff", "a.exr", "b.exr"})
                              : run(status, {"diff", "a.exr", "b.exr", option});
    }

    void writeLamp(double intensity, std::string_view format = "exr") const {
        write("lamp.json", fmt::format(R"({{"output": {{"size": [32, 24], "duration": 0}}, "test": {{"format": "{}"}},
            "materials": {{"glow": {{"type": "unlit", "color": "#ffffff", "intensity": {}}}}},
            "objects": {{"lamp": {{"mesh": "cube", "material": "glow"}}}}}})",
                                       format, intensity));
    }
};

TEST_F(Light, ATenthMoreIsCaughtAtAnyBrightnessAndAHundredthForgiven) {
    for (const float light : {0.5f, 1.01f, 7.0f, 9.0f, 300.0f, 50000.0f}) {
        const auto lamp = [&](float scale) { return LightFrame(0.2f).paint({8, 8, 24, 24}, light * scale); };
        EXPECT_EQ(diff(1, lamp(1), lamp(1.1f)).find("stops darker") != std::string::npos, light > 1) << light;
        diff(0, lamp(1), lamp(1.01f));
    }
}

TEST_F(Light, OneSparkIsForgivenButNotAGlowWithoutAlpha) {
    diff(0, LightFrame(0.2f), LightFrame(0.2f).paint({5, 5, 1, 1}, 900));
    const Region glow{8, 8, 16, 16};
    EXPECT_THAT(diff(1, LightFrame(0).paint(glow, 0, 0), LightFrame(0).paint(glow, 0.5f, 0)), HasSubstr("over black"));
}

TEST_F(Light, ExactSeesEveryBitOfEveryChannel) {
    LightFrame frame(20);
    frame.depth.assign(LightFrame::size.area(), 3);
    frame.id.assign(LightFrame::size.area(), 1U << 30);
    diff(0, frame, frame, "--exact");

    LightFrame other = frame;
    other.rgba[5] = std::nextafter(20.0f, 21.0f);
    other.depth[1] = std::nextafter(3.0f, 4.0f);
    ++other.id[70];
    diff(0, frame, other);
    EXPECT_THAT(diff(1, frame, other, "--exact"), AllOf(HasSubstr("in G Z id,"), HasSubstr("2 pixels differ")));
    run(0, {"diff", "a.exr", "b.exr", "--exact", "--ignore", "0,0,7,2"});
    EXPECT_THAT(diff(1, LightFrame(20), frame, "--exact"), HasSubstr("in Z id,"));

    write("b.exr", LightFrame(20).file(false));
    run(0, {"diff", "a.exr", "b.exr", "--exact"});
}

TEST_F(Light, AFolderOfExrFilesIsComparedWithPngAsItLooks) {
    write("exr/0.exr", LightFrame(0.21586f).file());
    write("exr/1.exr", LightFrame(5).file());
    write("png/0.png", pngOf(plain(grey(128))));
    write("png/1.png", pngOf(plain(grey(255))));
    run(0, {"diff", "exr", "png"});
    run(1, {"diff", "exr/1.exr", "png/1.png", "--exact"});
    write("white.exr", LightFrame(1).file());
    run(0, {"diff", "white.exr", "png/1.png", "--exact"});
}

TEST_F(Light, AnExrGoldenCatchesWhatAPngOneCannot) {
    writeLamp(4, "png");
    makeGoldens();
    writeLamp(5, "png");
    run(0, {"test", "."});

    writeLamp(4);
    EXPECT_THAT(run(1, {"test", ".", "--report", "report"}), HasSubstr("0000.png"));
    run(0, {"approve", "report"});
    EXPECT_EQ(decodeTexture(read("golden/lamp/0000.exr"), "golden").radiance.at(12 * 32 + 16), glm::vec3(4));
    EXPECT_THAT(run(0, {"test", ".", "--exact"}), Not(HasSubstr("0000.exr")));

    writeLamp(4.02);
    run(0, {"test", "."});
    run(1, {"test", ".", "--exact"});
    writeLamp(5);
    EXPECT_THAT(run(1, {"test", ".", "--report", "report"}), HasSubstr("3 stops darker"));
    run(0, {"approve", "report"});
    run(0, {"test", ".", "--exact", "--report", "report"});
    const auto isExr = [](const fs::directory_entry& entry) { return entry.path().extension() == ".exr"; };
    EXPECT_EQ(std::ranges::count_if(fs::directory_iterator(folder / "work/report/pictures"), isExr), 1);
}

}  // namespace
}  // namespace wavereel::test
