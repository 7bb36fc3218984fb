#pragma once

#include <filesystem>

namespace wavereel {

struct AudioInfo {
    double seconds = 0;  ///< As the file's header says or suggests; 0 if it does neither.
    int sampleRate = 0;
    int channels = 0;
};

/// Opens a local file and decodes its first sound. Throws InputError, with no location, if that fails.
AudioInfo probeAudio(const std::filesystem::path& path);

}  // namespace wavereel
