#pragma once

#include <cstdint>
#include <span>

#include "job/outputs/destination.hpp"

namespace wavereel {

/// Deals with the files that are numbered past the end of a finished sequence; `frames` are their numbers, rising.
/// Those that still show this scene stay, as do those that are not ours. The rest stay after a preview, are moved aside
/// after a render of the whole scene, and are removed only on request. Throws MachineError.
void settleTail(const DestinationContext& run, std::span<const int64_t> frames);

}  // namespace wavereel
