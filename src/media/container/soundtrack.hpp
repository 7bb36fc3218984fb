#pragma once

// Private to src/media.

#include <atomic>
#include <deque>
#include <future>

#include "media/audio/audio_mixer.hpp"
#include "media/container/side_track.hpp"

namespace wavereel {

/// A video's sound, mixed and encoded. A thread of its own works ahead until the first block is taken, or until it
/// holds 16 MiB, which is over ten minutes of AAC.
class Soundtrack {
public:
    struct Block {
        int64_t samples = 0;
        std::vector<Av<AVPacket>> packets;  ///< Those that the encoder gave after these samples.
    };

    Soundtrack(Container container, const std::vector<AudioClip>& clips, TimeWindow window);
    ~Soundtrack() { stopsAhead_ = true; }

    int64_t length() const { return length_; }  ///< In samples.
    int64_t blockLength() const { return std::ssize(samples_); }
    const AVCodecParameters& parameters() const { return *parameters_; }

    /// The next one, of which there must be one. Throws InputError for a file that cannot be read.
    Block take();

private:
    void encodeAhead();
    Block encodeBlock();
    void encode(const AVFrame* frame, Block& block);

    Av<AVCodecContext> encoder_;
    Av<AVCodecParameters> parameters_ = ownAv(avcodec_parameters_alloc());
    Av<SwrContext> converter_;
    AudioMixer mixer_;
    int64_t length_;
    std::vector<StereoSample> samples_;
    int64_t leadIn_;
    int64_t encoded_ = 0;

    std::deque<Block> ready_;
    std::atomic<bool> stopsAhead_ = false;
    std::future<void> ahead_;  // Last, so that its thread ends before the rest does.
};

/// `sound` must outlive it.
std::unique_ptr<SideTrack> makeAudioTrack(Muxer& muxer, Soundtrack& sound);

}  // namespace wavereel
