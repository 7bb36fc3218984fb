#pragma once

#include <cstdint>
#include <filesystem>
#include <memory>
#include <optional>
#include <vector>

#include "core/error.hpp"
#include "core/files.hpp"
#include "job/output_path.hpp"
#include "job/request.hpp"
#include "media/picture/picture_format.hpp"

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
    std::optional<PictureSettings> picture;  ///< Of a still, a sheet or each file of a sequence.
    FrameList list;     ///< The frames of the whole output. On a contact sheet, those that the cells are taken from.
    FrameRange frames;  ///< From the first of them to the last. Only a sequence or a sheet may leave some out.
    /// What one worker does at a time: a video's segments, a sheet's cells, or for a sequence places in `list`.
    std::vector<FrameRange> chunks;
    std::vector<FrameRange> share;  ///< The chunks that fall to this process.

    /// The frames of a sequence, from `frames.first` on, that had a file when the run began; in no order.
    std::vector<int64_t> framesFound;

    /// A file that is really written, which a sequence's `output.path()` is not.
    std::filesystem::path firstFile() const { return output.fileFor(frames.first); }
};

/// The request's jobs, not yet loaded. Throws InputError for options that contradict each other or the output, and for
/// two jobs with one output.
std::vector<Job> listJobs(const RenderRequest& request);

/// Reads the job's files and divides its frames. Throws as `Reel` does, and InputError for frames or settings
/// that do not suit the scene.
void loadJob(Job& job, const RenderRequest& request, AssetCache& assets, InputFiles& inputs, Diagnostics& warnings);

/// The chunks that a loaded job would have for these frames.
std::vector<FrameRange> chunksOf(const Job& job, const RenderRequest& request, const FrameList& list);

}  // namespace wavereel
