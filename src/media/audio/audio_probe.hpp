#pragma once

#include <memory>

#include "core/files.hpp"

namespace wavereel {

struct AudioInfo {
    double seconds = 0;  ///< As the file's header says or suggests; 0 if it does neither.
    int sampleRate = 0;
    int channels = 0;
};

/// Decodes a file's first sound, and checks that its end is there. Throws InputError, with no location, if not.
AudioInfo probeAudio(const std::shared_ptr<const OpenFile>& file);

}  // namespace wavereel
