#include <cstring>

#include <gmock/gmock.h>

#include "clips.hpp"
#include "core/error.hpp"
#include "media/audio/audio_mixer.hpp"

namespace wavereel::test {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;
using testing::ThrowsMessage;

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
    request.tracks.audio = {{.file = opened(folder.write("pulse.wav", pulseFile(44100))), .at = 0.7071, .gain = 0.5}};
    joinSegments(request);

    const std::string bytes = ffmpeg(folder, {"-i", request.output, "-f", "f32le", "-"});
    std::vector<StereoSample> samples(bytes.size() / sizeof(StereoSample));
    std::memcpy(static_cast<void*>(samples.data()), bytes.data(), bytes.size());
    EXPECT_NEAR(loudest(samples), (0.7071 + 0.25 - 0.3) * mixRate, 1);
    EXPECT_NEAR(samples[loudest(samples)].left, 0.4, 0.06);
    // Older versions of ffmpeg play the padding of the last AAC packet, which the container says to cut.
    EXPECT_THAT(samples.size(), testing::AnyOf(81600, GetParam() == "mp4" ? 80 * 1024 : 81600));

    EXPECT_THAT(ffprobe(request.output, "stream=start_time"), ElementsAre("0.000000"));
    EXPECT_NEAR(std::stod(ffprobe(request.output, "frame=pts_time", "a").at(0)), 0, 0.0011);
    EXPECT_EQ(readVideo(request.output).size(), 51);
}

TEST_P(EveryContainer, HasSubtitlesAsPlainTextCutToItsFrames) {
    request.tracks.audio = {{opened(folder.write("pulse.wav", pulseFile(8000)))}};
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
    const auto pulse = opened(folder.write("pulse.wav", pulseFile(8000)));
    request.tracks.subtitles.resize(2);
    for (int i = 0; i < 2000; ++i) {
        request.tracks.subtitles[i % 2].cues.push_back({0.01 * i, 0.01 * i + 0.015, "cue"});
        if (i % 5 == 0) request.tracks.chapters.push_back({0.01 * i, std::string(300, 'c')});
        if (i % 50 == 0) request.tracks.audio.push_back({pulse, 0.01 * i});
    }
    joinSegments(request);
    const std::string first = folder.read(request.output);
    request.sound = startSound(request, 600);
    joinSegments(request);
    EXPECT_TRUE(folder.read(request.output) == first);
    EXPECT_EQ(readVideo(request.output).size(), 600);
}

TEST_P(EveryContainer, IsNotWrittenWithoutItsSound) {
    request.tracks.audio = {{opened(folder.write("words.wav", "no sound")), 1}};
    EXPECT_THAT([&] { joinSegments(request); }, ThrowsMessage<InputError>(HasSubstr("words.wav")));
    EXPECT_FALSE(std::filesystem::exists(request.output));
}

INSTANTIATE_TEST_SUITE_P(Tracks, EveryContainer, testing::Values("mp4", "mov", "webm", "mkv"),
                         [](const auto& test) { return test.param; });

}  // namespace
}  // namespace wavereel::test
