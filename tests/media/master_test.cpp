#include "media/audio/master.hpp"

#include <cmath>
#include <numbers>

#include <gmock/gmock.h>

#include "clips.hpp"

namespace wavereel::test {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsEmpty;

class Mastering : public testing::Test {
protected:
    /// A sine whose amplitude is a function of time.
    template <class Amplitude>
    AudioClip tone(double seconds, double hertz, Amplitude amplitude) {
        std::vector<float> samples(sampleAt(seconds));
        for (size_t index = 0; index < samples.size(); ++index) {
            const double time = static_cast<double>(index) / mixRate;
            samples[index] = static_cast<float>(amplitude(time) * std::sin(2 * std::numbers::pi * hertz * time));
        }
        return clipOf(samples);
    }

    AudioClip clipOf(const std::vector<float>& samples) {
        return {opened(folder.write(std::to_string(files++) + ".wav", wavFile(samples)))};
    }

    std::vector<float> play(const std::vector<AudioClip>& clips, SampleRange range,
                            std::optional<LoudnessTarget> loudness = {}, size_t piece = 1024) {
        Master master(clips, loudness, range);
        std::vector<StereoSample> samples(range.end - range.first);
        for (size_t at = 0; at < samples.size(); at += piece)
            master.read(std::span(samples).subspan(at, std::min(piece, samples.size() - at)));
        notes = master.notes();
        std::vector<float> left(samples.size());
        std::ranges::transform(samples, left.begin(), &StereoSample::left);
        return left;
    }

    static std::vector<float> unmastered(const AudioClip& clip, int64_t count) {
        std::vector<StereoSample> samples(count);
        AudioMixer({clip}, {0, count}).mix(samples);
        std::vector<float> left(samples.size());
        std::ranges::transform(samples, left.begin(), &StereoSample::left);
        return left;
    }

    TempFolder folder;
    int files = 0;
    std::vector<std::string> notes;
};

TEST_F(Mastering, AMixUpToFullScaleStaysBitForBit) {
    const AudioClip clip = tone(1, 1000, [](double) { return 1; });
    EXPECT_EQ(play({clip}, {0, mixRate}), unmastered(clip, mixRate));
    EXPECT_THAT(notes, IsEmpty());
}

TEST_F(Mastering, ALoudStretchIsTurnedDownAndNotClipped) {
    const AudioClip clip = tone(2, 100, [](double time) { return time >= 0.5 && time < 1 ? 2 : 0.5; });
    const std::vector<float> before = unmastered(clip, 2 * mixRate);
    const std::vector<float> after = play({clip}, {0, 2 * mixRate});
    for (int index = 0; index < 2 * mixRate; ++index) {
        const double time = static_cast<double>(index) / mixRate;
        ASSERT_LE(std::abs(after[index]), 1);
        const bool far = time < 0.49 || time > 1.13;
        ASSERT_TRUE(!far || after[index] == before[index]) << time;
        ASSERT_TRUE(time < 0.51 || time > 1 || std::abs(after[index] - before[index] / 2) < 1e-5) << time;
    }
    EXPECT_THAT(notes, ElementsAre(HasSubstr("by up to 6.0 dB, at 0.50 s")));
}

TEST_F(Mastering, MusicIsDownBeforeTheFirstWordAndThroughAShortPause) {
    const AudioClip speech =
        tone(7, 200, [](double time) { return (time >= 1 && time < 2) || (time >= 3 && time < 4) ? 0.2 : 0.001; });
    AudioClip music = clipOf(std::vector(7 * mixRate, 0.5f));
    music.duck = 20;
    std::vector<float> level = play({speech, music}, {0, 7 * mixRate});
    std::ranges::transform(level, unmastered(speech, 7 * mixRate), level.begin(), std::minus());
    for (const double time : {0.0, 0.69, 5.06}) EXPECT_NEAR(level[sampleAt(time)], 0.5, 1e-6) << time;
    for (const double time : {1.0, 2.5, 4.2}) EXPECT_NEAR(level[sampleAt(time)], 0.05, 1e-6) << time;
    const auto isStep = [](float a, float b) { return std::abs(a - b) > 1e-4; };
    EXPECT_TRUE(std::ranges::adjacent_find(level, isStep) == level.end());
}

TEST_F(Mastering, LoudnessIsThatOfBs1770) {
    // A sine of 997 Hz on both sides has as many LUFS as its peak has decibels.
    const std::vector<float> sound =
        play({tone(2, 997, [](double) { return 0.01; })}, {mixRate, 2 * mixRate}, {{.lufs = -20, .seconds = 2}});
    EXPECT_NEAR(std::ranges::max(sound), 0.1, 0.001);
    EXPECT_THAT(notes, IsEmpty());

    play({clipOf(std::vector(mixRate, 0.0f))}, {0, 100}, {{.lufs = -20, .seconds = 1}});
    EXPECT_THAT(notes, ElementsAre(HasSubstr("too faint")));
}

TEST_F(Mastering, LoudnessIsReachedThoughPeaksAreLimited) {
    const AudioClip clip = tone(4, 997, [](double time) { return std::fmod(time, 0.5) < 0.01 ? 0.9 : 0.1; });
    const std::vector<float> sound = play({clip}, {0, 4 * mixRate}, {{.lufs = -10, .seconds = 4}});
    EXPECT_LE(std::ranges::max(sound), std::pow(10, -1.5 / 20));
    EXPECT_THAT(notes, ElementsAre(HasSubstr("to reach -10 LUFS")));

    folder.write("out.wav", wavFile(sound));
    const std::string meter = "pan=stereo|c0=c0|c1=c0,ebur128=metadata=1,ametadata=print:key=lavfi.r128.I:file=-";
    const std::string report = ffmpeg(folder, {"-i", "out.wav", "-af", meter, "-f", "null", "-"});
    EXPECT_NEAR(std::stod(report.substr(report.rfind('=') + 1)), -10, 0.2);
}

TEST_F(Mastering, ARangeIsACutOfTheWhole) {
    AudioClip music = tone(5, 330, [](double time) { return 0.7 + 0.6 * std::sin(9 * time); });
    music.duck = 6;
    const std::vector<AudioClip> clips{tone(5, 200, [](double time) { return time > 1 && time < 2 ? 0.8 : 0; }), music};
    for (const auto& loudness : {std::optional<LoudnessTarget>(), std::optional(LoudnessTarget{-6, 5})}) {
        const std::vector<float> whole = play(clips, {0, 5 * mixRate}, loudness);
        for (const int64_t first : {1, 40'001, 70'013, 120'007}) {
            EXPECT_EQ(play(clips, {first, first + 7000}, loudness, 333),
                      std::vector(whole.begin() + first, whole.begin() + first + 7000))
                << first;
        }
    }
}

}  // namespace
}  // namespace wavereel::test
