#include <bit>
#include <cstring>
#include <iterator>
#include <random>
#include <sstream>

#include <gmock/gmock.h>

#include "clips.hpp"
#include "core/error.hpp"
#include "media/audio/audio_probe.hpp"
#include "media/video/video_reader.hpp"

namespace wavereel::test {
namespace {

struct Recording {
    std::string name;
    std::string options;  ///< For ffmpeg. With "-f", the file is written to a pipe and so states no length.
    bool isVideo = false;
    int mostUnseenCuts = 0;  ///< A file that states no length is whole wherever one of its parts ends.
};

void PrintTo(const Recording& recording, std::ostream* out) {
    *out << recording.name;
}

std::string recorded(const TempFolder& folder, const Recording& recording) {
    std::istringstream words("-f lavfi -i " +
                             std::string(recording.isVideo ? "testsrc=s=64x48:d=1" : "anoisesrc=d=2:r=44100:seed=1") +
                             " " + recording.options);
    std::vector<std::string> arguments(std::istream_iterator<std::string>(words), {});
    const bool piped = recording.options.starts_with("-f ");
    arguments.push_back(piped ? "-" : recording.name);
    const std::string output = ffmpeg(folder, arguments);
    return piped ? output : folder.read(recording.name);
}

/// Empty if the file opens. No picture is decoded.
std::string refusalToOpen(const TempFolder& folder, const Recording& recording, std::string_view bytes) {
    const std::filesystem::path path = folder.write(recording.name, bytes);
    try {
        if (recording.isVideo) {
            openVideoFile(path);
        } else {
            probeAudio(opened(path));
        }
    } catch (const InputError& error) {
        return error.what();
    }
    return "";
}

class EveryRecording : public testing::TestWithParam<Recording> {
protected:
    std::string refusal(std::string_view bytes) const { return refusalToOpen(folder, GetParam(), bytes); }

    TempFolder folder;
    std::string whole = recorded(folder, GetParam());
};

TEST_P(EveryRecording, IsRefusedWhereverItIsCutButNotForWhatFollowsIt) {
    EXPECT_EQ(refusal(whole), "");
    const std::string apeFooter = std::string("APETAGEX\xD0\7\0\0\40", 13) + std::string(19, '\0');
    for (const std::string& tail :
         {"TAG" + std::string(125, 'a'), apeFooter, std::string(3000, '\0'), std::string("\n")}) {
        if (GetParam().name == "a.w64") break;  // libav takes whatever follows for a chunk.
        EXPECT_EQ(refusal(whole + tail), "") << "followed by " << tail.size() << " bytes";
    }

    EXPECT_THAT(refusal(whole.substr(0, whole.size() * 7 / 10)),
                testing::HasSubstr(GetParam().name + "\": it is cut short"));
    std::minstd_rand random(1);
    std::vector<size_t> unseen;
    for (int i = 0; i < 60; ++i) {
        // A quarter of the cuts are near the end, and a quarter near the start.
        const size_t near = 2 + random() % 200;
        const size_t size = i % 4 == 0 ? whole.size() - near : i % 4 == 1 ? near : random() % whole.size();
        if (refusal(whole.substr(0, size)).empty()) unseen.push_back(size);
    }
    EXPECT_THAT(unseen, testing::SizeIs(testing::Le(GetParam().mostUnseenCuts))) << "of " << whole.size();
}

INSTANTIATE_TEST_SUITE_P(CutShort, EveryRecording,
                         testing::ValuesIn(std::vector<Recording>{
                             {"a.wav"},
                             {"rf64.wav", "-rf64 always"},
                             {"adpcm.wav", "-c:a adpcm_ms"},
                             {"a.aiff"},
                             {"a.au"},
                             {"a.caf"},
                             {"a.w64"},
                             {"a.flac"},
                             {"streamed.flac", "-f flac"},
                             {"a.wv", "-bitexact"},
                             {"a.mp3"},
                             {"variable.mp3", "-q:a 4 -ar 22050", false, 1},
                             {"streamed.mp3", "-f mp3", false, 2},
                             {"a.mp2", "", false, 2},
                             {"a.aac", "", false, 2},
                             {"a.ac3", "", false, 2},
                             {"a.ogg"},
                             {"a.opus"},
                             {"a.m4a"},
                             {"index_first.m4a", "-movflags faststart"},
                             {"a.mka"},
                             {"a.wma"},
                             {"a.flv", "-bitexact", false, 2},
                             {"a.ts", "", true, 2},
                             {"a.mkv", "", true},
                             {"streamed.mkv", "-f matroska", true},
                             {"a.webm", "-deadline realtime", true},
                             {"a.mp4", "", true},
                             {"index_first.mp4", "-movflags faststart", true},
                             {"fragments.mp4", "-f mp4 -g 5 -movflags frag_keyframe+empty_moov", true, 2},
                             {"a.mov", "-c:v qtrle", true},
                             {"a.avi", "", true},
                             {"a.gif", "", true},
                             {"a.apng", "", true},
                             {"a.y4m", "-pix_fmt yuv420p", true},
                         }),
                         [](const auto& test) {
                             std::string name = test.param.name;
                             std::ranges::replace(name, '.', '_');
                             return name;
                         });

TEST(CutShort, AStreamedWavIsAnOrdinaryFile) {
    const TempFolder folder;
    const Recording recording{"a.wav", "-f wav"};
    std::string file = recorded(folder, recording);
    // As ffmpeg, SoX, arecord and GStreamer leave the lengths, and none at all.
    for (const uint32_t length : {0xFFFFFFFFU, 0x7FFFF000U, 0x80000000U, 0x7FFF0000U, 0U}) {
        for (const size_t at : {size_t{4}, file.find("data") + 4}) std::memcpy(&file[at], &length, 4);
        EXPECT_EQ(refusalToOpen(folder, recording, file), "") << length;
    }
}

TEST(CutShort, ClustersOfNoStatedLengthAreWalked) {
    const TempFolder folder;
    const Recording recording{"a.webm", "-f webm"};
    std::string file = recorded(folder, recording);
    // As a browser records: all bits of a cluster's length are set.
    const size_t length = file.find("\x1F\x43\xB6\x75") + 4;
    const int bytes = std::countl_zero(static_cast<uint8_t>(file[length])) + 1;
    file.replace(length, bytes, static_cast<char>(0xFF >> (bytes - 1)) + std::string(bytes - 1, '\xFF'));
    EXPECT_EQ(refusalToOpen(folder, recording, file), "");
    EXPECT_THAT(refusalToOpen(folder, recording, file.substr(0, file.size() - 5)), testing::HasSubstr("cut short"));
}

TEST(CutShort, AnMpeg4FrameThatStopsEarlyIsBadInput) {
    const TempFolder folder;
    const std::string whole = recorded(folder, {"a.nut", "-c:v mpeg4 -g 5", true});
    const std::string lastFrame("\0\0\1\xB6", 4);
    const auto cut = folder.write("a.nut", whole.substr(0, whole.rfind(lastFrame) + 12));
    EXPECT_THAT([&] { readVideo(cut); }, testing::ThrowsMessage<InputError>(testing::HasSubstr("cut short")));
}

TEST(CutShort, DamageInTheMiddleIsNoMissingEnd) {
    const TempFolder folder;
    for (const Recording& recording : {Recording{"a.mp3"}, {"b.mp3", "-q:a 4"}, {"a.flac"}, {"a.ogg"}}) {
        std::string file = recorded(folder, recording);
        file.replace(file.size() / 3, 2000, 2000, '\0');
        EXPECT_EQ(refusalToOpen(folder, recording, file), "") << recording.name;
    }
}

}  // namespace
}  // namespace wavereel::test
