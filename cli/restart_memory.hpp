#pragma once

#include <filesystem>
#include <string>
#include <utility>
#include <vector>

#include "core/hash.hpp"
#include "job/running/run_summary.hpp"
#include "packing.hpp"
#include "regression/commands/scene_clock.hpp"

namespace wavereel {

/// What one render must still know after a `Restart`.
struct RenderMemory {
    RunSummary summary;  ///< As it was at the latest timeout.
    Stopwatch clock;
    std::string device;  ///< The first that drew.
    std::vector<std::pair<std::filesystem::path, Hash>> watched;
};

// These name every member, so that a new one cannot be forgotten.

inline auto membersOf(JobResult& it) {
    auto& [file, output, first, last, progress, devices, stage, succeeded, failure, diagnostics] = it;
    return std::tie(file, output, first, last, progress, devices, stage, succeeded, failure, diagnostics);
}

inline auto membersOf(RunSummary& it) {
    auto& [outcome, progress, jobs, diagnostics, times, workers] = it;
    return std::tie(outcome, progress, jobs, diagnostics, times, workers);
}

inline auto membersOf(RenderMemory& it) {
    auto& [summary, clock, device, watched] = it;
    return std::tie(summary, clock, device, watched);
}

inline auto membersOf(Comparison& it) {
    auto& [passed, sizeA, sizeB, pixels, psnr, score, window, mean, pixel, seen] = it;
    return std::tie(passed, sizeA, sizeB, pixels, psnr, score, window, mean, pixel, seen);
}

inline auto membersOf(FrameResult& it) {
    auto& [frame, time, size, verdict, message, comparison, origin, pictures, goldenFile] = it;
    auto& [rendered, golden, heatMap, renderedLight, goldenLight] = pictures;
    return std::tie(frame, time, size, verdict, message, comparison, origin.device, origin.driver, rendered, golden,
                    heatMap, renderedLight, goldenLight, goldenFile);
}

inline auto membersOf(SceneResult& it) {
    auto& [file, diagnostics, reported, origin, options, frames, seconds] = it;
    auto& [tolerance, ignore] = options;
    return std::tie(file, diagnostics, reported.text, reported.hasErrors, origin.device, origin.driver, tolerance,
                    ignore, frames, seconds);
}

inline auto membersOf(SuiteMemory& it) {
    auto& [tested, timedOut, unopenable, seconds] = it;
    return std::tie(tested, timedOut, unopenable, seconds);
}

}  // namespace wavereel
