#pragma once

#include <map>
#include <memory>
#include <optional>
#include <set>
#include <tuple>

#include "film/loading/video_player.hpp"
#include "film/loading/video_readers.hpp"

namespace wavereel {

/// The videos of one reel while it is being opened. A file is indexed once, however often it is named. What this gives
/// out may outlive it. Everything here throws InputError, with no location, for a file that cannot be played.
class VideoLibrary {
public:
    /// With `decodesAll`, it looks for damage in every frame that may play. Otherwise that shows when it is reached.
    explicit VideoLibrary(bool decodesAll) : decodesAll_(decodesAll) {}

    VideoPlayer play(const Playback& playback, InputFiles& inputs, FileUse use);

    VideoTexture playAsTexture(const Playback& playback, InputFiles& inputs);

    /// As `Footage::soundStart`, found once.
    std::optional<double> soundStartOf(const Footage& footage);

    /// Roughly the memory that one thread's decoders take.
    int64_t readerBytes() const;

private:
    bool decodesAll_;
    std::map<Hash, std::shared_ptr<const Footage>> footage_;
    std::map<const Footage*, std::optional<double>> soundStarts_;
    std::set<std::tuple<const Footage*, int64_t, int64_t>> checked_;
    std::shared_ptr<VideoReaders> readers_ = std::make_shared<VideoReaders>();
};

}  // namespace wavereel
