#pragma once

#include <cstdint>
#include <filesystem>
#include <map>
#include <optional>
#include <string>

#include "media/container/join.hpp"

// A video's segments go once they are joined. So `--join` leaves a receipt, the hidden file `.NAME.joined` beside the
// video, by which a second one can tell finished work from lost work.

namespace wavereel {

/// Numbers of frames, by `describeDevice`.
using FramesByDevice = std::map<std::string, int64_t>;

/// For a request whose output has just been written. Throws MachineError, and InputError if a sound has changed.
void writeJoinReceipt(const JoinRequest& join, const FramesByDevice& devices);

/// Empty unless the output is, byte for byte, what a join of these segments and tracks left.
std::optional<FramesByDevice> readJoinReceipt(const JoinRequest& join);

}  // namespace wavereel
