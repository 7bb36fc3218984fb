#include "media/audio/audio_probe.hpp"

#include <gmock/gmock.h>

#include "clips.hpp"
#include "core/error.hpp"

namespace wavereel::test {
namespace {

using testing::HasSubstr;
using testing::ThrowsMessage;

TEST(ProbeAudio, ReadsAnyNameAsALocalFile) {
    const TempFolder folder;
    for (const char* name :
         {"concat:a|b.wav", "take%d.wav", "c:d.wav", "旁白 1.WAV", "no extension", "really a wav.mp3"}) {
        EXPECT_EQ(probeAudio(opened(folder.write(name, pulseFile(8000)))), 1.0) << name;
    }
}

TEST(ProbeAudio, NamesWhatItCannotRead) {
    const TempFolder folder;
    folder.write("a.wav", pulseFile(8000));
    const auto expectRefusal = [](const std::filesystem::path& file, const std::string& why) {
        EXPECT_THAT([&] { probeAudio(opened(file)); },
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

}  // namespace
}  // namespace wavereel::test
