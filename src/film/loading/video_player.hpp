#pragma once

#include <memory>

#include "core/hash.hpp"
#include "media/video/footage.hpp"
#include "scene/description/playback.hpp"

namespace wavereel {

class VideoReaders;

/// Plays one video as a scene asks: it says which frame a time of the scene shows. Any thread may call anything.
class VideoPlayer {
public:
    /// `content` is the file's hash. Throws InputError for a `trim` that the video does not reach.
    VideoPlayer(std::shared_ptr<const Footage> footage, const Hash& content, Playback playback,
                std::shared_ptr<VideoReaders> readers);

    const std::shared_ptr<const Footage>& footage() const { return footage_; }

    /// Of the part of the picture that shows, in the video's own pixels.
    Size size() const;

    /// Of the part that plays, on the video's clock.
    double seconds() const { return end_ - playback_.trimStart; }

    int64_t firstFrame() const { return footage_->frameAt(playback_.trimStart); }
    int64_t lastFrame() const;
    int64_t frameAt(double time) const;

    /// Throws InputError, at the playback's place, if that frame is damaged.
    std::shared_ptr<const Texture> pictureAt(double time, Size size) const;

    /// Of all that the pictures depend on.
    Hash hash() const;

private:
    std::shared_ptr<const Footage> footage_;
    Hash content_;
    Playback playback_;
    double end_ = 0;
    std::shared_ptr<VideoReaders> readers_;
};

}  // namespace wavereel
