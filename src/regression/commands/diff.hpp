#pragma once

#include <filesystem>

#include "regression/report/results.hpp"

namespace wavereel {

struct DiffRequest {
    std::filesystem::path a;  ///< Each an image, a video or a folder of frames, as `FrameSource` reads them.
    std::filesystem::path b;
    CompareOptions options;
    std::filesystem::path heatMap;  ///< A PNG to write for the worst frame, or empty.
};

/// Compares frames in order, whatever their files are called, holding only a few in memory.
/// Throws InputError for anything unreadable and for a heat map that would land among the inputs.
DiffResult diffFrames(const DiffRequest& request);

}  // namespace wavereel
