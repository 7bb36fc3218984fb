#pragma once

#include <cstdint>
#include <filesystem>
#include <optional>
#include <string>

#include "core/rational.hpp"
#include "regression/comparison.hpp"

namespace wavereel {

struct FrameDifference {
    int64_t frame = 0;  ///< Its place in both sequences, from 0.
    std::string fileA;  ///< Its name in a folder of frames; otherwise empty.
    std::string fileB;
    Comparison comparison;
};

struct DiffResult {
    int64_t framesA = 0;
    int64_t framesB = 0;
    std::optional<Rational> fpsA;  ///< Of a video. Rates are reported, not judged: containers round them.
    std::optional<Rational> fpsB;
    int64_t failedFrames = 0;  ///< Among those that both have.
    std::optional<FrameDifference> firstFailed;
    FrameDifference worst;  ///< Also when every frame passes.

    bool passed() const { return framesA == framesB && failedFrames == 0; }
};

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
