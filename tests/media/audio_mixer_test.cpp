#include "media/audio/audio_mixer.hpp"

#include <cmath>
#include <fstream>
#include <numeric>
#include <random>

#include <gmock/gmock.h>

#include "clips.hpp"
#include "core/error.hpp"
#include "media/audio/audio_probe.hpp"

namespace wavereel::test {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;
using testing::ThrowsMessage;

std::vector<StereoSample> mixed(const std::vector<AudioClip>& clips, int64_t first, size_t count) {
    AudioMixer mixer(clips, {first, first + static_cast<int64_t>(count)});
    std::vector<StereoSample> samples(count);
    for (size_t i = 0; i < count; i += 1000)
        mixer.mix(std::span(samples).subspan(i, std::min<size_t>(1000, count - i)));
    return samples;
}

std::vector<float> leftOf(const std::vector<StereoSample>& samples) {
    std::vector<float> left(samples.size());
    std::ranges::transform(samples, left.begin(), &StereoSample::left);
    return left;
}

constexpr double oneSample = 1.0 / mixRate;

TEST(AudioMixer, PlacesScalesAndSums) {
    const TempFolder folder;
    const auto file = opened(folder.write("a.wav", wavFile({0.125, 0.25, 0.5})));
    const std::vector<StereoSample> samples =
        mixed({{.file = file, .at = -oneSample}, {.file = file, .at = 3 * oneSample}, {file, 4 * oneSample, -4}}, 0, 8);
    EXPECT_THAT(leftOf(samples), ElementsAre(0.25, 0.5, 0, 0.125, -0.25, -0.5, -2, 0));
    EXPECT_EQ(samples[1].right, 0.5) << "mono plays on both sides at its own level";
}

TEST(AudioMixer, KeepsLeftAndRightApart) {
    const TempFolder folder;
    const StereoSample sample = mixed({{opened(folder.write("a.wav", wavFile({0.25, -0.5}, mixRate, 2)))}}, 0, 1)[0];
    EXPECT_EQ(sample.left, 0.25);
    EXPECT_EQ(sample.right, -0.5);
}

TEST(AudioMixer, FoldsSurroundWithoutClipping) {
    const TempFolder folder;
    EXPECT_NEAR(mixed({{opened(folder.write("a.wav", wavFile(std::vector(6, 0.9f), mixRate, 6)))}}, 0, 1)[0].left, 0.9,
                1e-3);
}

TEST(AudioMixer, FadesWithinAWindow) {
    const TempFolder folder;
    const AudioClip clip{.file = opened(folder.write("a.wav", wavFile(std::vector(100, 1.0f)))),
                         .from = oneSample,
                         .to = 9 * oneSample,
                         .fadeIn = 2 * oneSample,
                         .fadeOut = 4 * oneSample};
    EXPECT_THAT(leftOf(mixed({clip}, 0, 11)), ElementsAre(0, 0, 0.5, 1, 1, 1, 0.75, 0.5, 0.25, 0, 0));
}

TEST(AudioMixer, ARangeIsACutOfTheWhole) {
    const TempFolder folder;
    const std::vector<AudioClip> clips{{opened(folder.write("a.wav", pulseFile(44100))), 0.1234}};
    const std::vector<float> whole = leftOf(mixed(clips, 0, 20000));
    EXPECT_EQ(leftOf(mixed(clips, 17777, 2223)), std::vector(whole.begin() + 17777, whole.end()));
}

TEST(AudioMixer, StartsEveryFormatAtItsFirstSample) {
    const TempFolder folder;
    folder.write("pulse.wav", pulseFile(44100));
    const std::vector<std::string> names{"a.mp3", "a.m4a", "a.flac", "a.ogg", "a.opus", "a.aiff"};
    std::vector<std::string> arguments{"-i", "pulse.wav"};
    arguments.insert(arguments.end(), names.begin(), names.end());
    ffmpeg(folder, arguments);
    for (const std::string& name : names) {
        EXPECT_NEAR(loudest(mixed({{opened(folder / name), 0.5}}, 0, mixRate)), 0.75 * mixRate, 1) << name;
        EXPECT_NEAR(probeAudio(opened(folder / name)), 1, 0.06) << name;
    }
}

TEST(AudioMixer, FollowsAChangeOfRateInAFile) {
    const TempFolder folder;
    folder.write("pulse.wav", pulseFile(44100));
    ffmpeg(folder,
           {"-i", "pulse.wav", "-af", "volume=0", "-ar", "24000", "a.mp2", "-ar", "48000", "-ac", "2", "b.mp2"});
    const auto joined = opened(folder.write("joined.mp2", folder.read("a.mp2") + folder.read("b.mp2")));
    EXPECT_NEAR(loudest(mixed({{joined}}, 0, 3 * mixRate)), 1.25 * mixRate, 0.05 * mixRate);
}

/// What this process has read from files so far.
int64_t bytesRead() {
    std::ifstream counts("/proc/self/io");
    std::string name;
    int64_t bytes = 0;
    counts >> name >> bytes;
    EXPECT_EQ(name, "rchar:");
    return bytes;
}

/// Shots that play the given seconds of a file, one after another.
std::vector<AudioClip> shotsOf(const std::shared_ptr<const OpenFile>& file, const std::vector<int>& seconds) {
    std::vector<AudioClip> shots;
    for (const int second : seconds) {
        const auto start = static_cast<double>(shots.size());
        shots.push_back({.file = file, .at = start - second, .from = start, .to = start + 1});
    }
    return shots;
}

TEST(AudioMixer, ShotsInAnyOrderAreExactCutsOfOneDecoding) {
    const TempFolder folder;
    // More than the memory for waiting pages holds.
    constexpr int length = 120;
    std::minstd_rand random(1);
    std::vector<float> noise(length * mixRate);
    std::ranges::generate(noise, [&] { return static_cast<float>(random() % 1000) / 1000; });
    const auto file = opened(folder.write("a.wav", wavFile(noise)));

    std::vector<int> seconds(length);
    std::iota(seconds.begin(), seconds.end(), 0);
    for (const char* order : {"forwards", "backwards", "shuffled, with repeats"}) {
        const int64_t before = bytesRead();
        const std::vector<float> film = leftOf(mixed(shotsOf(file, seconds), 0, noise.size()));
        EXPECT_LT(bytesRead() - before, 4 * file->size()) << order;
        for (int i = 0; i < length; ++i) {
            ASSERT_TRUE(std::equal(&film[i * mixRate], &film[i * mixRate] + mixRate, &noise[seconds[i] * mixRate]))
                << order << ", shot " << i;
        }
        std::ranges::reverse(seconds);
        if (seconds[0] == 0) std::ranges::generate(seconds, [&] { return random() % length; });
    }
}

TEST(AudioMixer, AShotPastTheEndOfItsFileIsSilent) {
    const TempFolder folder;
    const auto file = opened(folder.write("a.wav", wavFile(std::vector(5 * mixRate / 2, 0.5f))));
    const std::vector<float> film = leftOf(mixed(shotsOf(file, {9, 2, 3, 2}), 0, 4 * mixRate));
    for (int half = 0; half < 8; ++half) {
        EXPECT_THAT(std::span(film).subspan(half * mixRate / 2, mixRate / 2), testing::Each(half % 4 == 2 ? 0.5f : 0));
    }
}

TEST(AudioMixer, KeepsTimestampsAcrossAGap) {
    const TempFolder folder;
    folder.write("pulse.wav", pulseFile(44100));
    for (const auto& [name, codec] :
         {std::pair{"a.mkv", "flac"}, {"a.webm", "libopus"}, {"b.mkv", "libmp3lame"}, {"a.m4a", "aac"}}) {
        ffmpeg(folder, {"-i", "pulse.wav", "-af", "adelay=3000,aselect='not(between(t,1,2.5))'", "-c:a", codec, name});
        EXPECT_NEAR(loudest(mixed({{opened(folder / name)}}, 0, 4 * mixRate)), 3.25 * mixRate, 0.03 * mixRate) << name;
    }
}

TEST(AudioMixer, RoundedTimestampsLeaveNoClick) {
    const TempFolder folder;
    const std::vector<std::string> names{"a.mka", "a.webm", "a.ogg", "a.wma", "a.ts", "a.flv", "a.avi", "a.mp3"};
    std::vector<std::string> arguments{"-f", "lavfi", "-i", "aevalsrc=0.5*sin(1000*t):d=3:s=44100"};
    arguments.insert(arguments.end(), names.begin(), names.end());
    ffmpeg(folder, arguments);
    for (const std::string& name : names) {
        const std::vector<float> tone = leftOf(mixed({{opened(folder / name)}}, mixRate / 4, 5 * mixRate / 2));
        const auto isJump = [](float a, float b) { return std::abs(a - b) > 0.03 || (a == 0 && b == 0); };
        EXPECT_TRUE(std::ranges::adjacent_find(tone, isJump) == tone.end()) << name;
    }
}

TEST(AudioMixer, PlaysOnWhereAJoinedFileStartsANewClock) {
    const TempFolder folder;
    folder.write("pulse.wav", pulseFile(48000));
    ffmpeg(folder, {"-i", "pulse.wav", "-af", "volume=0", "-output_ts_offset", "100", "silent.ts", "early.ts",
                    "-output_ts_offset", "200", "late.ts"});
    for (const char* second : {"early.ts", "late.ts"}) {
        const auto joined = opened(folder.write("joined.ts", folder.read("silent.ts") + folder.read(second)));
        EXPECT_NEAR(loudest(mixed({{joined}}, 0, 3 * mixRate)), 1.25 * mixRate, 0.05 * mixRate) << second;
    }
}

TEST(AudioMixer, NeverPlaysHalfOfAnOldFileAndHalfOfANewOne) {
    const TempFolder folder;
    const auto file = opened(folder.write("a.wav", wavFile({0.25})));
    std::filesystem::rename(folder.write("new.wav", wavFile({0.5})), folder / "a.wav");
    EXPECT_EQ(mixed({{file}}, 0, 1)[0].left, 0.25);

    AudioMixer mixer({{opened(folder.write("b.wav", wavFile(std::vector(20 * mixRate, 0.25f))))}}, {0, 20 * mixRate});
    std::vector<StereoSample> samples(10 * mixRate);
    mixer.mix(samples);
    std::ofstream(folder / "b.wav") << wavFile(std::vector(21 * mixRate, 0.5f));
    EXPECT_THAT([&] { mixer.mix(samples); }, ThrowsMessage<InputError>(HasSubstr("changed while it was in use")));
}

}  // namespace
}  // namespace wavereel::test
