#pragma once

// Private to src/media.

#include <memory>
#include <optional>
#include <vector>

#include "media/audio/audio_mixer.hpp"
#include "media/libav/media_file.hpp"

namespace wavereel {

/// An audio file as stereo samples at `mixRate`, numbered from its first. Where packets are missing or damaged it is
/// silent, so that the later ones play at their timestamps. Throws as `MediaFile` does.
class AudioSource {
public:
    explicit AudioSource(std::shared_ptr<const OpenFile> file)
        : file_(std::move(file), AVMEDIA_TYPE_AUDIO, MediaFile::Ending::Trust) {}

    /// `count` samples from number `first` on, or fewer at the end. Calls go forwards only: what lies between two is
    /// decoded and dropped, since in most formats a seek lands only near its target.
    std::vector<StereoSample> read(int64_t first, int64_t count);

private:
    struct Layout {
        int format = 0;
        int rate = 0;
        int channels = 0;

        bool operator==(const Layout&) const = default;
    };

    void refill();
    bool skipGapBefore(const AVFrame& frame);
    void startRun(const AVFrame& frame);
    void endRun();
    void resample(const AVFrame* frame);

    MediaFile file_;
    Av<SwrContext> resampler_;      ///< For one run of frames, which have one layout and no gap.
    Layout layout_;                 ///< Of the latest run.
    bool frameWaits_ = false;       ///< The file's frame starts the next run.
    double seconds_ = 0;            ///< When the next frame plays.
    std::optional<double> origin_;  ///< The timestamp of sample 0, in seconds.
    std::vector<StereoSample> ready_;
    int64_t readyAt_ = 0;  ///< The number of the first ready sample.
    bool ended_ = false;
};

}  // namespace wavereel
