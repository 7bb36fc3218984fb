#pragma once

// Private to src/media.

#include <atomic>
#include <deque>
#include <future>

#include "media/audio/master.hpp"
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

    Soundtrack(Container container, const VideoTracks& tracks, TimeWindow window);
    ~Soundtrack() { stopsAhead_ = cancelled_ = true; }

    int64_t length() const { return length_; }  ///< In samples.
    int64_t blockLength() const { return std::ssize(samples_); }
    const AVCodecParameters& parameters() const { return *parameters_; }

    /// The next one, of which there must be one. Throws InputError for a file that cannot be read.
    Block take();

    /// As `Master::notes`, once every block is taken.
    std::vector<std::string> notes() const { return master_ ? master_->notes() : std::vector<std::string>(); }

private:
    void encodeAhead();
    Block encodeBlock();
    void encode(const AVFrame* frame, Block& block);

    Av<AVCodecContext> encoder_;
    Av<AVCodecParameters> parameters_ = ownAv(avcodec_parameters_alloc());
    Av<SwrContext> converter_;
    std::optional<Master> master_;  ///< Made by the thread, since it may first listen to the whole.
    int64_t length_;
    std::vector<StereoSample> samples_;
    int64_t leadIn_;
    int64_t encoded_ = 0;

    std::deque<Block> ready_;
    std::atomic<bool> stopsAhead_ = false;
    std::atomic<bool> cancelled_ = false;
    std::future<void> ahead_;  // Last, so that its thread ends before the rest does.
};

/// `sound` must outlive it.
std::unique_ptr<SideTrack> makeAudioTrack(Muxer& muxer, Soundtrack& sound);

}  // namespace wavereel
