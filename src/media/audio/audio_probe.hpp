#pragma once

#include <memory>

#include "core/files.hpp"

namespace wavereel {

/// Decodes a file's first sound, and checks that its end is there. Throws InputError, with no location, if not.
/// Returns its length in seconds, as its header says or suggests; 0 if that does neither.
double probeAudio(const std::shared_ptr<const OpenFile>& file);

}  // namespace wavereel
