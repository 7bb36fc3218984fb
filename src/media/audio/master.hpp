#pragma once

#include <atomic>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "media/audio/audio_mixer.hpp"

namespace wavereel {

/// The finished sound: clips mixed and ducked, brought to a loudness, and limited to full scale. A sample has the same
/// value wherever the stream began. Everything here throws InputError for a file that cannot be read.
class Master {
public:
    /// For a loudness it first listens to the whole, whatever the range. It gives that up once `cancelled` is set.
    Master(const std::vector<AudioClip>& clips, const std::optional<LoudnessTarget>& loudness, SampleRange range,
           const std::atomic<bool>& cancelled = false);
    ~Master();

    /// Fills `samples` with the next ones.
    void read(std::span<StereoSample> samples);

    /// What had to be done to the samples so far, or could not be, in words for the user.
    std::vector<std::string> notes() const;

private:
    class Chain;

    float gainToReach(const std::vector<AudioClip>& clips, const std::atomic<bool>& cancelled);

    std::optional<LoudnessTarget> target_;
    double reached_ = 0;  ///< LUFS.
    std::unique_ptr<Chain> chain_;
};

}  // namespace wavereel
