#pragma once

#include <cstdint>
#include <filesystem>
#include <memory>
#include <optional>
#include <span>
#include <vector>

#include "core/error.hpp"
#include "core/files.hpp"
#include "job/output_path.hpp"
#include "job/request.hpp"

namespace wavereel {

/// One file, with one value of the sweep, on its way to one output.
struct Job {
    size_t number = 0;  ///< Its place among the request's jobs.
    std::filesystem::path file;
    ReelOptions options;
    OutputPath output;

    // `loadJob` fills in the rest.
    std::shared_ptr<const Reel> reel;
    std::optional<VideoSettings> video;
    FrameRange frames;               ///< Of the whole output. On a contact sheet, those that the cells are taken from.
    std::vector<FrameRange> pieces;  ///< What one worker does at a time: a video's segments, a sheet's cells.
    std::vector<FrameRange> share;   ///< The pieces that fall to this process.
};

/// The request's jobs, not yet loaded. Throws InputError for options that contradict each other or the output, and for
/// two jobs with one output.
std::vector<Job> listJobs(const RenderRequest& request);

/// Reads the job's files and divides its frames. Throws as `Reel` does, and InputError for frames or video settings
/// that do not suit the scene.
void loadJob(Job& job, const RenderRequest& request, AssetCache& assets, InputFiles& inputs, Diagnostics& warnings);

/// Throws InputError if a loaded job would replace an input, another job's frames, or something that is not a file.
void refuseOverwrites(std::span<const Job> jobs, const InputFiles& inputs);

}  // namespace wavereel
