#include <algorithm>
#include <sstream>
#include <thread>

#include <fmt/format.h>

#include "assets/image/image_file.hpp"
#include "film/loading/video_readers.hpp"
#include "media/audio/audio_mixer.hpp"
#include "reels.hpp"
#include "support/process.hpp"

namespace wavereel::test {
namespace {

using testing::AllOf;
using testing::DoubleNear;
using testing::ElementsAre;
using testing::HasSubstr;
using testing::Pointwise;

void runFfmpeg(const TempFolder& folder, const std::string& line) {
    std::istringstream words("ffmpeg -v error -y " + line);
    const Outcome outcome = Process({std::istream_iterator<std::string>(words), {}}, folder.path()).wait();
    ASSERT_EQ(outcome.status, 0) << outcome.err;
}

/// Two seconds at ten frames a second, whose red is ten times a frame's number.
std::string countingVideo(const std::string& size = "64x32") {
    return "-f lavfi -i color=s=" + size + ":r=10:d=2,format=gbrp,geq=r=10*N:g=0:b=200 ";
}

class Videos : public Reels {
protected:
    Videos() { runFfmpeg(folder, countingVideo() + "-c:v libx264rgb -crf 0 -g 5 a.mp4"); }

    static int numberIn(const Image& image) { return (image.at(1, 1)[0] + 5) / 10; }

    std::string overlay(const std::string& keys, const std::string& file = "a.mp4") {
        return fmt::format(R"("overlays": {{"type": "video", "file": "{}"{}{}}})", file, keys.empty() ? "" : ", ",
                           keys);
    }

    std::vector<int> numbersAt(const std::string& keys, const std::vector<double>& times) {
        const Reel reel = open(overlay(R"("fade": 0, )" + keys));
        std::vector<int> numbers;
        numbers.reserve(times.size());
        for (const double time : times) numbers.push_back(numberIn(*reel.plan(time).sprites.at(0).image));
        return numbers;
    }

    /// With a click when frame 5 starts. The sound's stream starts `delay` seconds after the pictures'.
    void makeClicking(const std::string& output, double delay = 0) {
        runFfmpeg(folder, fmt::format("{}-itsoffset {} -f lavfi -i aevalsrc=0.8*exp(-pow((t-{})*3000\\,2)):s=48000:d=2 "
                                      "-fps_mode passthrough -pix_fmt yuv420p {}",
                                      countingVideo(), delay, 0.5 - delay, output));
    }

    static std::vector<StereoSample> mixOf(const Reel& reel) {
        std::vector<StereoSample> samples(sampleAt(frameTime(reel.frameCount(), reel.fps())));
        AudioMixer(reel.tracks().audio, {0, std::ssize(samples)}).mix(samples);
        return samples;
    }

    static std::vector<double> clicksIn(const Reel& reel) {
        const std::vector<StereoSample> samples = mixOf(reel);
        std::vector<double> times;
        for (int64_t at = 0; at < std::ssize(samples); ++at) {
            if (samples[at].left < 0.4f) continue;
            times.push_back(static_cast<double>(at) / mixRate);
            at += mixRate / 20;
        }
        return times;
    }

    static auto areAt(const std::vector<double>& times) { return Pointwise(DoubleNear(0.002), times); }
};

TEST_F(Videos, PlayAsTheirKeysSay) {
    EXPECT_THAT(numbersAt(R"("from": 1)", {1, 1.099, 1.1, 1.7, 2.95, 4}), ElementsAre(0, 0, 1, 7, 19, 19));
    EXPECT_THAT(numbersAt(R"("from": 1, "at": 2)", {1, 2.05, 2.3}), ElementsAre(0, 0, 3));
    EXPECT_THAT(numbersAt(R"("at": -1)", {0}), ElementsAre(10));
    EXPECT_THAT(numbersAt(R"("trim": 0.5)", {0, 0.3, 4}), ElementsAre(5, 8, 19));
    EXPECT_THAT(numbersAt(R"("trim": [0.5, 0.8])", {0, 0.2, 0.3, 4}), ElementsAre(5, 7, 7, 7));
    EXPECT_THAT(numbersAt(R"("trim": [0.5, 0.8], "loop": true)", {0.2, 0.3, 0.6, 0.9, 3.1}),
                ElementsAre(7, 5, 5, 5, 6));
    EXPECT_THAT(numbersAt(R"("loop": true, "speed": 4)", {0.1, 0.475, 0.5, 4.1}), ElementsAre(4, 19, 0, 4));
}

TEST_F(Videos, ScaleWithTheFrameAndFitInIt) {
    const auto spriteOf = [&](const std::string& keys, Size size) {
        return open(overlay(keys), {.size = size}).plan(1).sprites.at(0);
    };
    EXPECT_EQ(spriteOf(R"("width": 0.25)", {128, 72}).image->size, (Size{32, 16}));
    EXPECT_EQ(spriteOf(R"("width": 0.25)", {720, 1280}).size, glm::vec2(320, 160));
    EXPECT_EQ(spriteOf(R"("width": 1)", {1280, 720}).size, glm::vec2(1280, 640));
    const Sprite face = spriteOf(R"("width": 0.9, "crop": "square", "radius": 0.5)", {1280, 720});
    EXPECT_EQ(face.image->size, (Size{32, 32}));
    EXPECT_EQ(face.size.x, face.size.y);
    EXPECT_LT(face.size.y, 720);
    EXPECT_EQ(face.cornerRadius, face.size.x / 2);
}

TEST_F(Videos, KeepOnePictureWhileItShowsAndNoneAfter) {
    const Reel reel = open(overlay(""));
    const std::weak_ptr<const Image> first = reel.plan(0.51).sprites.at(0).image;
    EXPECT_EQ(reel.plan(0.59).sprites.at(0).image, first.lock());
    reel.plan(0.6);
    EXPECT_TRUE(first.expired());
}

TEST_F(Videos, DecodersPlayOnAndAreFew) {
    runFfmpeg(folder, countingVideo() + "-vf loop=9:20,setpts=N -c:v libx264rgb -crf 0 -sc_threshold 0 one_key.mkv");
    const auto footage = std::make_shared<const Footage>(std::make_shared<OpenFile>(folder / "one_key.mkv"));
    const auto play = [&](VideoReaders& readers, int first, int count, const char* name = "") {
        for (int frame = first; frame < first + count; ++frame)
            EXPECT_EQ(numberIn(readers.read({hashOf(name), footage, {0, 0, 1, 1}, {64, 32}}, frame)->image),
                      frame % 20);
    };

    VideoReaders fading;
    for (int frame = 0; frame < 40; ++frame) {
        play(fading, frame + 100, 1);
        play(fading, frame, 1);
    }
    EXPECT_LE(fading.packetsDecoded(), 140 + 40 + 8);
    EXPECT_EQ(fading.openCount(), 2);
    play(fading, 0, 70, "the next video");
    EXPECT_EQ(fading.openCount(), 1);

    // A job starts a thread for each chunk. Starting again for each of these would take 2,100 packets.
    VideoReaders chunked;
    for (int first = 0; first < 200; first += 20) {
        const std::jthread one([&] { play(chunked, first, 10); });
        const std::jthread two([&] { play(chunked, first + 10, 10); });
    }
    EXPECT_LE(chunked.packetsDecoded(), 4 * 200);
    EXPECT_LE(chunked.openCount(), 4);
}

TEST_F(Videos, TheirSoundIsInStep) {
    for (const auto& [name, options] : {std::pair<std::string, std::string>{"b.mp4", "-c:a aac"},
                                        {"b.ts", "-c:v libx264 -c:a aac"},
                                        {"b.mov", "-c:a pcm_s16le"},
                                        {"b.mkv", "-c:a pcm_s16le"}}) {
        for (const double delay : {0.0, 0.3, -0.3}) {
            makeClicking(fmt::format("{} -avoid_negative_ts make_non_negative {}", options, name), delay);
            EXPECT_THAT(clicksIn(open(overlay(R"("from": 1)", name))), areAt({1.5})) << name << ' ' << delay;
        }
    }
    // ffmpeg 5 writes Opus into Matroska 6.5 ms early.
    makeClicking("-c:a libopus b.webm", 0.3);
    EXPECT_THAT(clicksIn(open(overlay("", "b.webm"))), ElementsAre(DoubleNear(0.5, 0.009)));

    const auto clicksWith = [&](const std::string& keys) { return clicksIn(open(overlay(keys, "b.mkv"))); };
    EXPECT_THAT(clicksWith(R"("loop": true)"), areAt({0.5, 2.5, 4.5}));
    EXPECT_THAT(clicksWith(R"("loop": true, "trim": [0.4, 1], "from": 1, "to": 2.5, "fade": 0)"),
                areAt({1.1, 1.7, 2.3}));
    for (const char* silent : {R"("trim": 0.6)", R"("trim": [0, 0.4])", R"("gain": 0)", R"("speed": 2)"})
        EXPECT_THAT(clicksWith(silent), areAt({})) << silent;
    EXPECT_TRUE(open(overlay("")).tracks().audio.empty());

    const Reel screen = open(R"("objects": {"set": {"mesh": "quad", "material": "screen"}}, "materials": {
        "unused": {"textures": "b.mkv"},
        "screen": {"type": "pbr", "textures": {"file": "b.mkv", "at": 2}, "emission_map": {"file": "b.mkv", "at": 2}}})");
    EXPECT_THAT(clicksIn(screen), areAt({2.5}));
    EXPECT_EQ(screen.tracks().audio.size(), 1);
}

TEST_F(Videos, FollowTheClocksOfShotsAndFilms) {
    makeClicking("-c:a pcm_s16le b.mkv");
    folder.write("shot.json", "{" + overlay(R"("from": 10, "loop": true)", "b.mkv") + "}");
    const Reel reel = open(R"("shots": [{"scene": "shot.json", "from": 12.2, "to": 13.2},
                                        {"scene": "shot.json", "from": 10.4, "to": 13}], )" +
                           overlay(R"("from": 2)", "b.mkv"));
    EXPECT_THAT(clicksIn(reel), areAt({0.3, 1.1, 2.5, 3.1}));
    EXPECT_EQ(numberIn(*reel.plan(0.3).sprites.at(0).image), 5);
    EXPECT_EQ(numberIn(*reel.plan(3.1).sprites.at(0).image), 5);
    EXPECT_EQ(numberIn(*reel.plan(3.1).sprites.at(1).image), 11);
}

TEST_F(Videos, TheirSoundFadesWithThePictureAcrossALoopsJoints) {
    runFfmpeg(folder, countingVideo() + "-f lavfi -i aevalsrc=0.5:s=48000:d=2 -c:a pcm_f32le b.mkv");
    const std::vector<StereoSample> samples =
        mixOf(open(overlay(R"("from": 1, "to": 4, "fade": 1, "loop": true, "trim": [0, 0.3])", "b.mkv")));
    for (const auto& [time, level] : {std::pair{0.9, 0.0}, {1.5, 0.25}, {1.9, 0.45}, {2.5, 0.5}, {3.8, 0.1}, {4.1, 0}})
        EXPECT_NEAR(samples[sampleAt(time)].left, level, 1e-3) << time;
}

TEST_F(Videos, CountInTheHashOfTheFramesThatShowThem) {
    const std::string texture = R"("materials": {"screen": {"textures": "a.mp4"}})";
    const auto hashOf = [&](const std::string& keys, int64_t first) {
        return open(keys).contentHash({first, first + 9});
    };
    const std::string shown = overlay(R"("from": 2)");
    const std::array before{hashOf(shown, 0), hashOf(shown, 90), hashOf(texture, 0)};
    EXPECT_TRUE(inputs.all().contains(folder / "a.mp4"));
    EXPECT_NE(hashOf(overlay(R"("from": 1)"), 90), before[1]);
    EXPECT_EQ(hashOf(overlay(R"("from": 2, "gain": 0.5)"), 90), before[1]);

    runFfmpeg(folder, countingVideo() + "-vf negate a.mp4");
    EXPECT_EQ(hashOf(shown, 0), before[0]);
    EXPECT_NE(hashOf(shown, 90), before[1]);
    EXPECT_NE(hashOf(texture, 0), before[2]);
}

TEST_F(Videos, MistakesAreNamed) {
    EXPECT_THAT(errorOf(overlay("", "none.mp4")), AllOf(HasSubstr("main.json:1:"), HasSubstr("No such file")));
    EXPECT_THAT(errorOf(overlay(R"("trim": 2)")), HasSubstr("lasts only 2 s"));
    EXPECT_THAT(errorOf(overlay(R"("trim": [1, 1])")), HasSubstr("later than its start"));
    EXPECT_THAT(errorOf(overlay(R"("crop": "round")")), HasSubstr(R"("square" or [left)"));
    EXPECT_THAT(errorOf(R"("lights": {"sun": {"cookie": "a.mp4"}})"), HasSubstr("cannot be a video"));
    const std::string whole = folder.read("a.mp4");
    folder.write("cut.mp4", whole.substr(0, whole.size() - 50));
    EXPECT_THAT(errorOf(R"("materials": {"m": {"textures": "cut.mp4"}})"),
                AllOf(HasSubstr("materials.m.textures"), HasSubstr("cut short")));
    makeClicking("b.mkv");
    EXPECT_THAT(errorOf(R"("output": {"duration": 2000}, )" + overlay(R"("loop": true, "trim": [0, 0.01])", "b.mkv")),
                HasSubstr("the limit is 100000"));
}

TEST_F(Videos, CheckFindsDamageThatNoFrameHasReached) {
    runFfmpeg(folder, "-f lavfi -i testsrc2=s=64x32:r=10:d=4 -g 10 -crf 1 b.mp4");
    std::string holed = folder.read("b.mp4");
    holed.replace(holed.find("moov") * 7 / 8, 600, 600, '\x55');
    folder.write("b.mp4", holed);
    const Reel reel = open(overlay("", "b.mp4"));
    EXPECT_THAT([&] { reel.plan(3.9); },
                testing::ThrowsMessage<InputError>(AllOf(HasSubstr("main.json:1:"), HasSubstr("damaged near 3."))));
    EXPECT_EQ(reel.plan(1).sprites.size(), 1);

    const Outcome outcome = runWavereel({"check", "main.json"}, folder.path());
    EXPECT_EQ(outcome.status, 2);
    EXPECT_THAT(outcome.err, AllOf(HasSubstr("b.mp4"), HasSubstr("damaged near 3.")));
}

}  // namespace
}  // namespace wavereel::test
