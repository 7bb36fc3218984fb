#pragma once

#include <cstdint>
#include <filesystem>
#include <functional>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "core/rational.hpp"
#include "film/reel.hpp"
#include "job/frame_list.hpp"
#include "job/segments.hpp"
#include "media/video/video_settings.hpp"

namespace wavereel {

/// One job for each value of a setting.
struct Sweep {
    std::string path;
    std::vector<std::string> values;
};

/// The cells of a contact sheet.
struct Grid {
    int columns = 1;
    int rows = 1;
};

/// The frames that are asked for, in any order and perhaps more than once.
struct FrameChoice {
    std::vector<FrameRun> runs;
    std::vector<FrameRun> openRuns;  ///< These go on to the end of the scene, whatever their `last`.

    /// Of those that are asked for whatever the length.
    int64_t highest() const;

    /// For a scene or film that has `highest()`. Throws as `FrameList` does.
    FrameList upTo(int64_t lastFrame) const;
};

/// What to render and where to. Each file, with each value of the sweep, is one job.
struct RenderRequest {
    std::vector<std::filesystem::path> files;
    std::string output;  ///< As `OutputPath` reads it.
    ReelOptions reel;
    std::optional<Sweep> sweep;

    std::optional<FrameChoice> frames;
    std::optional<double> time;  ///< Of a single picture.
    std::optional<Grid> sheet;

    std::optional<int> bits;     ///< Of each channel, if not the format's usual number.
    std::optional<int> quality;  ///< Of a JPEG or WebP picture.
    VideoChoices video;
    std::optional<int64_t> segmentFrames;  ///< A fixed length for a video's segments.

    std::optional<Shard> shard;
    std::optional<int> workers;  ///< How many encoders run at once, if not as many as suit the machine.
    bool join = false;           ///< Draw nothing: complete the output from what is there, or fail.
    bool fresh = false;          ///< Reuse nothing.
    bool prune = false;          ///< Remove what earlier renders left: a sequence's tail, a video's other segments.

    /// The seconds that a job may work. Jobs then run one after another, so that none holds up another's clock.
    std::optional<double> timeout;

    /// Takes the bytes of the output "-", in order.
    std::function<void(std::string_view)> stream;
};

// Each of these reads what the command-line option of that name takes, or throws InputError.

FrameChoice parseFrames(std::string_view text);  ///< "7", "0-59" or "0-20:10,45,100-".
Size parseSize(std::string_view text);           ///< "1280x720".
Grid parseSheet(std::string_view text);          ///< "4x3".
Shard parseShard(std::string_view text);         ///< "2/8".
Sweep parseSweep(std::string_view text);         ///< "PATH=1,[2,3]": commas in brackets and quotes do not split.
AovSet parsePasses(std::string_view text);       ///< "depth,id".

}  // namespace wavereel
