#include "job/outputs/sequence_tail.hpp"

#include <algorithm>

#include <fmt/format.h>

#include "core/atomic_file.hpp"
#include "job/outputs/frame_stamp.hpp"

namespace wavereel {
namespace {

namespace fs = std::filesystem;

struct Tail {
    std::vector<fs::path> stale;  ///< Ours, of another scene or other settings.
    std::vector<fs::path> foreign;
};

Tail sortTail(const DestinationContext& run, std::span<const int64_t> frames) {
    const Reel& reel = *run.job.reel;
    Tail tail;
    for (const int64_t frame : frames) {
        run.checkpoint();
        const fs::path file = run.job.output.fileFor(frame);
        std::error_code error;
        const fs::file_status status = symlink_status(file, error);
        if (!exists(status)) continue;

        // A ten-frame preview must not read 100,000 whole frames. Only a file that may be removed is read whole.
        const std::optional<FrameStamp> stamp = peekStamp(file, frame);
        if (stamp && frame < reel.frameCount() && stamp->content == frameContent(run.job, frame).hex()) continue;
        const bool ours = stamp && !is_symlink(status) && (!run.request.prune || readStamp(file, frame));
        (ours ? tail.stale : tail.foreign).push_back(file);
    }
    return tail;
}

/// The first of `old-frames`, `old-frames-2` and so on in which the files would replace nothing.
fs::path folderAside(std::span<const fs::path> files) {
    for (int number = 1;; ++number) {
        fs::path folder =
            files.front().parent_path() / (number == 1 ? "old-frames" : fmt::format("old-frames-{}", number));
        std::error_code error;
        create_directory(folder, error);
        if (error && error != std::errc::file_exists) throwWriteError(folder, error.value());
        const auto isTaken = [&](const fs::path& file) {
            return symlink_status(folder / file.filename(), error).type() != fs::file_type::not_found;
        };
        if (is_directory(symlink_status(folder, error)) && std::ranges::none_of(files, isTaken)) return folder;
    }
}

/// For a message that is placed at the first of the files.
std::string extentOf(std::span<const fs::path> files) {
    return files.size() == 1 ? "1 file" : fmt::format("{} files up to \"{}\"", files.size(), files.back().string());
}

void settleStale(const DestinationContext& run, std::span<const fs::path> files) {
    const RenderRequest& request = run.request;
    const std::string tail = fmt::format("the tail of an earlier render ({})", extentOf(files));
    std::error_code error;
    if (request.prune) {
        flushFileSystem(run.job.output.folder());
        for (const fs::path& file : files) {
            if (!fs::remove(file, error) && error) throwWriteError(file, error.value());
        }
        run.report({Severity::Note, {files.front()}, "removed " + tail});
    } else if (request.frames || request.reel.duration || request.shard) {
        run.report({Severity::Warning, {files.front()}, tail + " follows the new frames; --prune removes it"});
    } else {
        const fs::path folder = folderAside(files);
        for (const fs::path& file : files) {
            fs::rename(file, folder / file.filename(), error);
            if (error) throwWriteError(folder / file.filename(), error.value());
        }
        run.report({Severity::Warning, {files.front()}, fmt::format("moved {} to \"{}\"", tail, folder.string())});
    }
}

}  // namespace

void settleTail(const DestinationContext& run, std::span<const int64_t> frames) {
    const Tail tail = sortTail(run, frames);
    if (!tail.stale.empty()) settleStale(run, tail.stale);
    if (tail.foreign.empty()) return;
    run.report({Severity::Warning,
                {tail.foreign.front()},
                fmt::format("what is edited or not ours ({}) follows the new frames; move it before you play them",
                            extentOf(tail.foreign))});
}

}  // namespace wavereel
