#include <cmath>
#include <cstring>

#include <gmock/gmock.h>

#include "clips.hpp"
#include "core/error.hpp"
#include "media/audio_mixer.hpp"
#include "media/audio_probe.hpp"

namespace wavereel::test {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;
using testing::ThrowsMessage;

template <typename T>
std::string littleEndian(T value) {
    return {reinterpret_cast<const char*>(&value), sizeof(value)};
}

/// A WAV file of floats, its channels interleaved.
std::string wavFile(const std::vector<float>& samples, uint32_t rate = mixRate, uint16_t channels = 1) {
    const auto bytes = static_cast<uint32_t>(4 * samples.size());
    return "RIFF" + littleEndian(36 + bytes) + "WAVEfmt " + littleEndian(16) + littleEndian<uint16_t>(3) +
           littleEndian(channels) + littleEndian(rate) + littleEndian(4 * rate * channels) +
           littleEndian<uint16_t>(4 * channels) + littleEndian<uint16_t>(32) + "data" + littleEndian(bytes) +
           std::string(reinterpret_cast<const char*>(samples.data()), bytes);
}

/// One second with a single short pulse at 0.25 s. Lossy codecs keep the place of its peak.
std::string pulseFile(int rate) {
    std::vector<float> samples(rate);
    for (int i = 0; i < rate; ++i) samples[i] = 0.8 * std::exp(-std::pow((i - rate / 4.0) * 12000 / rate, 2));
    return wavFile(samples, rate);
}

std::vector<StereoSample> mixed(const std::vector<AudioClip>& clips, int64_t first, size_t count) {
    AudioMixer mixer(clips, first);
    std::vector<StereoSample> samples(count);
    for (size_t i = 0; i < count; i += 1000)
        mixer.mix(std::span(samples).subspan(i, std::min<size_t>(1000, count - i)));
    return samples;
}

int64_t loudest(const std::vector<StereoSample>& samples) {
    return std::ranges::max_element(samples, {}, &StereoSample::left) - samples.begin();
}

std::vector<float> leftOf(const std::vector<StereoSample>& samples) {
    std::vector<float> left(samples.size());
    std::ranges::transform(samples, left.begin(), &StereoSample::left);
    return left;
}

constexpr double oneSample = 1.0 / mixRate;

TEST(AudioMixer, PlacesScalesSumsAndClips) {
    const TempFolder folder;
    const auto file = folder.write("a.wav", wavFile({0.125, 0.25, 0.5}));
    const std::vector<StereoSample> samples =
        mixed({{.file = file, .at = -oneSample}, {.file = file, .at = 3 * oneSample}, {file, 4 * oneSample, -4}}, 0, 8);
    EXPECT_THAT(leftOf(samples), ElementsAre(0.25, 0.5, 0, 0.125, -0.25, -0.5, -1, 0));
    EXPECT_EQ(samples[1].right, 0.5) << "mono plays on both sides at its own level";
}

TEST(AudioMixer, KeepsLeftAndRightApart) {
    const TempFolder folder;
    const StereoSample sample = mixed({{folder.write("a.wav", wavFile({0.25, -0.5}, mixRate, 2))}}, 0, 1)[0];
    EXPECT_EQ(sample.left, 0.25);
    EXPECT_EQ(sample.right, -0.5);
}

TEST(AudioMixer, FoldsSurroundWithoutClipping) {
    const TempFolder folder;
    EXPECT_NEAR(mixed({{folder.write("a.wav", wavFile(std::vector(6, 0.9f), mixRate, 6))}}, 0, 1)[0].left, 0.9, 1e-3);
}

TEST(AudioMixer, FadesWithinAWindow) {
    const TempFolder folder;
    const AudioClip clip{.file = folder.write("a.wav", wavFile(std::vector(100, 1.0f))),
                         .from = oneSample,
                         .to = 9 * oneSample,
                         .fadeIn = 2 * oneSample,
                         .fadeOut = 4 * oneSample};
    EXPECT_THAT(leftOf(mixed({clip}, 0, 11)), ElementsAre(0, 0, 0.5, 1, 1, 1, 0.75, 0.5, 0.25, 0, 0));
}

TEST(AudioMixer, ARangeIsACutOfTheWhole) {
    const TempFolder folder;
    const std::vector<AudioClip> clips{{folder.write("a.wav", pulseFile(44100)), 0.1234}};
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
        EXPECT_NEAR(loudest(mixed({{folder / name, 0.5}}, 0, mixRate)), 0.75 * mixRate, 1) << name;
        EXPECT_NEAR(probeAudio(folder / name).seconds, 1, 0.06) << name;
    }
}

TEST(AudioMixer, FollowsAChangeOfRateInAFile) {
    const TempFolder folder;
    folder.write("pulse.wav", pulseFile(44100));
    ffmpeg(folder,
           {"-i", "pulse.wav", "-af", "volume=0", "-ar", "24000", "a.mp2", "-ar", "48000", "-ac", "2", "b.mp2"});
    const auto joined = folder.write("joined.mp2", folder.read("a.mp2") + folder.read("b.mp2"));
    EXPECT_NEAR(loudest(mixed({{joined}}, 0, 3 * mixRate)), 1.25 * mixRate, 0.05 * mixRate);
}

TEST(ProbeAudio, ReadsAnyNameAsALocalFile) {
    const TempFolder folder;
    for (const char* name :
         {"concat:a|b.wav", "take%d.wav", "c:d.wav", "旁白 1.WAV", "no extension", "really a wav.mp3"}) {
        const AudioInfo info = probeAudio(folder.write(name, pulseFile(8000)));
        EXPECT_EQ(std::tuple(info.seconds, info.sampleRate, info.channels), std::tuple(1.0, 8000, 1)) << name;
    }
}

TEST(ProbeAudio, NamesWhatItCannotRead) {
    const TempFolder folder;
    folder.write("a.wav", pulseFile(8000));
    const auto expectRefusal = [](const std::filesystem::path& file, const std::string& why) {
        EXPECT_THAT([&] { probeAudio(file); },
                    ThrowsMessage<InputError>(testing::AllOf(HasSubstr(file.string()), HasSubstr(why))));
    };
    expectRefusal(folder.write("list.wav", "ffconcat version 1.0\nfile a.wav\n"), "only points to other files");
    expectRefusal(folder.write("list.m3u8", "#EXTM3U\n#EXT-X-TARGETDURATION:1\n#EXTINF:1,\na.wav\n#EXT-X-ENDLIST\n"),
                  "only points to other files");
    expectRefusal("concat:" + (folder / "a.wav").string(), "No such file");
    expectRefusal(folder.write("notes", "just some words"), "no format");
    expectRefusal(folder.write("header.wav", wavFile({})), "no sound");
    expectRefusal(Clip{}.make(folder), "no sound");
}

class EveryContainer : public testing::TestWithParam<std::string> {
protected:
    TempFolder folder;

    /// Frames 9 to 59 at 30 a second: from 0.3 s to 2 s.
    JoinRequest request = [this] {
        JoinRequest range = Clip{.name = "a." + GetParam(), .size = {16, 16}, .segments = {30, 21}}.encode(folder);
        range.firstFrame = 9;
        return range;
    }();
};

TEST_P(EveryContainer, HasTheSoundOnItsSample) {
    request.tracks.audio = {{.file = folder.write("pulse.wav", pulseFile(44100)), .at = 0.7071, .gain = 0.5}};
    joinSegments(request);

    const std::string bytes = ffmpeg(folder, {"-i", request.output, "-f", "f32le", "-"});
    std::vector<StereoSample> samples(bytes.size() / sizeof(StereoSample));
    std::memcpy(static_cast<void*>(samples.data()), bytes.data(), bytes.size());
    EXPECT_NEAR(loudest(samples), (0.7071 + 0.25 - 0.3) * mixRate, 1);
    EXPECT_NEAR(samples[loudest(samples)].left, 0.4, 0.06);
    // ffmpeg plays the padding of the last AAC packet, which the container says to cut.
    EXPECT_EQ(samples.size(), GetParam() == "mp4" ? 80 * 1024 : 81600);

    EXPECT_THAT(ffprobe(request.output, "stream=start_time"), ElementsAre("0.000000"));
    EXPECT_NEAR(std::stod(ffprobe(request.output, "frame=pts_time", "a").at(0)), 0, 0.0011);
    EXPECT_EQ(readVideo(request.output).size(), 51);
}

TEST_P(EveryContainer, HasSubtitlesAsPlainTextCutToItsFrames) {
    request.tracks.audio = {{folder.write("pulse.wav", pulseFile(8000))}};
    request.tracks.subtitles = {{"zho", {{1.5, 9, "水流"}, {0, 0.2, "gone"}, {0, 0.8, "<b>a & b"}, {0.6, 1, "also"}}},
                                {"eng", {{5, 6, "later"}}}};
    joinSegments(request);

    EXPECT_THAT(ffprobe(request.output, "stream_tags=language", "s"), ElementsAre(GetParam() == "mov" ? "chi" : "zho"));
    std::string text = ffmpeg(folder, {"-copyts", "-i", request.output, "-c:s", "text", "-f", "srt", "-"});
    std::erase(text, '\r');
    EXPECT_EQ(text,
              "1\n00:00:00,000 --> 00:00:00,300\n<b>a & b\n\n"
              "2\n00:00:00,300 --> 00:00:00,500\n<b>a & b\nalso\n\n"
              "3\n00:00:00,500 --> 00:00:00,700\nalso\n\n"
              "4\n00:00:01,200 --> 00:00:01,700\n水流\n\n");
}

TEST_P(EveryContainer, HasChaptersCutToItsFrames) {
    request.tracks.chapters = {{0, "Gone"}, {0.2, "Waves"}, {1, "阴影"}, {2, "Later"}};
    joinSegments(request);
    EXPECT_THAT(ffprobe(request.output, "chapter=start_time,end_time:chapter_tags=title"),
                ElementsAre("0.000000,0.700000,Waves", "0.700000,1.700000,阴影"));
}

TEST_P(EveryContainer, HoldsManyOfEverythingAndGivesTheSameBytesTwice) {
    request.segments.assign(20, request.segments[0]);
    const auto pulse = folder.write("pulse.wav", pulseFile(8000));
    request.tracks.subtitles.resize(2);
    for (int i = 0; i < 2000; ++i) {
        request.tracks.subtitles[i % 2].cues.push_back({0.01 * i, 0.01 * i + 0.015, "cue"});
        if (i % 5 == 0) request.tracks.chapters.push_back({0.01 * i, std::string(300, 'c')});
        if (i % 50 == 0) request.tracks.audio.push_back({pulse, 0.01 * i});
    }
    joinSegments(request);
    const std::string first = folder.read(request.output);
    joinSegments(request);
    EXPECT_TRUE(folder.read(request.output) == first);
    EXPECT_EQ(readVideo(request.output).size(), 600);
}

TEST_P(EveryContainer, IsNotWrittenWithoutItsSound) {
    request.tracks.audio = {{folder / "missing.wav", 1}};
    EXPECT_THAT([&] { joinSegments(request); }, ThrowsMessage<InputError>(HasSubstr("missing.wav")));
    EXPECT_FALSE(std::filesystem::exists(request.output));
}

INSTANTIATE_TEST_SUITE_P(Tracks, EveryContainer, testing::Values("mp4", "mov", "webm", "mkv"),
                         [](const auto& test) { return test.param; });

}  // namespace
}  // namespace wavereel::test
