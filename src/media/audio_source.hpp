#pragma once

// Private to src/media.

#include <filesystem>
#include <span>
#include <vector>

#include "media/audio_mixer.hpp"
#include "media/media_file.hpp"

namespace wavereel {

/// An audio file as stereo samples at `mixRate`, from its first to its last. Throws as `MediaFile` does.
class AudioSource {
public:
    explicit AudioSource(const std::filesystem::path& path) : file_(path, AVMEDIA_TYPE_AUDIO) {}

    /// The next samples, at most `count` and none only at the end. They last until the next call.
    std::span<const StereoSample> take(size_t count);

private:
    struct Layout {
        int format = 0;
        int rate = 0;
        int channels = 0;

        bool operator==(const Layout&) const = default;
    };

    void refill();
    void openResampler(const AVFrame& frame);
    void resample(const AVFrame* frame);

    MediaFile file_;
    Av<SwrContext> resampler_;
    Layout layout_;  ///< What the resampler takes.
    std::vector<StereoSample> ready_;
    size_t taken_ = 0;
    bool ended_ = false;
};

}  // namespace wavereel
