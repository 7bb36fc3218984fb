#include "media/audio_probe.hpp"

#include "media/media_file.hpp"

namespace wavereel {

AudioInfo probeAudio(const std::filesystem::path& path) {
    MediaFile file(path, AVMEDIA_TYPE_AUDIO);
    MediaFile::Read outcome = file.read();
    while (outcome == MediaFile::Read::Damaged) outcome = file.read();
    if (outcome == MediaFile::Read::End) file.fail("it has no sound that can be decoded");
    return {.seconds = file.seconds(),
            .sampleRate = file.frame().sample_rate,
            .channels = file.frame().ch_layout.nb_channels};
}

}  // namespace wavereel
