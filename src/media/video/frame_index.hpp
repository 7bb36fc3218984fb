#pragma once

// Private to src/media.

#include <cstdint>
#include <memory>
#include <vector>

#include "media/libav/media_file.hpp"

namespace wavereel {

/// When each frame of a video shows, and where its decoding can start. It is made from the packets themselves, since a
/// file's own index may be missing, and libav's seeking lands only near its target. Packets are numbered in the order
/// of the file, and frames in the order of showing.
struct FrameIndex {
    /// What tells a packet from the others after a seek.
    struct Mark {
        int64_t timestamp = 0;
        int64_t position = 0;

        static Mark of(const AVPacket& packet) {
            return {packet.pts != AV_NOPTS_VALUE ? packet.pts : packet.dts, packet.pos};
        }
        bool operator==(const Mark&) const = default;
    };

    struct Key {
        int64_t packet = 0;
        Mark mark;
        int64_t leading = 0;     ///< The packets right after it that show before it. They may need earlier ones.
        int64_t firstFrame = 0;  ///< This one and all later frames can be decoded from here.
    };

    static constexpr int32_t notShown = -1;

    /// Reads the whole file. Throws as `MediaFile` does, also for one that is cut short.
    explicit FrameIndex(const std::shared_ptr<const OpenFile>& source);

    /// The number of the last key from which a frame can be decoded.
    size_t keyOf(int64_t frame) const;

    std::vector<double> times;  ///< Of each frame, in seconds from the first.
    double seconds = 0;         ///< When the last frame is over.
    double origin = 0;          ///< The first frame's timestamp, in seconds.
    double tick = 0;            ///< The unit of the file's timestamps, in seconds.
    std::vector<int32_t> frameOfPacket;
    std::vector<Key> keys;  ///< The first has frame 0.
};

/// Gives a decoder a packet whose frame will have `number` as its `pts`. Returns libav's code.
int sendNumbered(AVCodecContext& decoder, AVPacket& packet, int64_t number);

}  // namespace wavereel
