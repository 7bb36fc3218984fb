#include "media/video/frame_index.hpp"

#include <algorithm>
#include <span>

#include <fmt/format.h>

#include "core/limits.hpp"

namespace wavereel {
namespace {

// No recording comes near these, and within them no sum of a damaged file's times overflows.
constexpr int64_t latestTicks = int64_t{1} << 60;
constexpr int64_t longestTicks = int64_t{1} << 34;

int64_t withinTicks(int64_t timestamp) {
    return timestamp == AV_NOPTS_VALUE ? timestamp : std::clamp(timestamp, -latestTicks, latestTicks);
}

struct ScannedPacket {
    FrameIndex::Mark mark;
    int64_t decodedAt = 0;  ///< This and the next two are in ticks.
    int64_t shownAt = 0;
    int64_t duration = 0;
    bool isKey = false;
    bool isShown = true;
};

std::vector<ScannedPacket> scanPackets(MediaFile& file) {
    const AVRational rate = file.frameRate().num > 0 ? file.frameRate() : AVRational{25, 1};
    const int64_t usualDuration = std::max<int64_t>(av_rescale_q(1, av_inv_q(rate), file.stream().time_base), 1);
    std::vector<ScannedPacket> packets;
    while (const AVPacket* packet = file.skipPacket()) {
        // MPEG-TS also marks the packet before a joint, so there the decoder is the judge.
        if ((packet->flags & AV_PKT_FLAG_CORRUPT) != 0 && !file.clockMayJump()) break;
        if (std::ssize(packets) == limits::frames)
            file.fail(fmt::format("it passes the limit of {} frames", limits::frames));
        packets.push_back({.mark = FrameIndex::Mark::of(*packet),
                           .decodedAt = withinTicks(packet->dts),
                           .shownAt = withinTicks(packet->pts),
                           .duration = std::min(packet->duration > 0 ? packet->duration : usualDuration, longestTicks),
                           .isKey = (packet->flags & AV_PKT_FLAG_KEY) != 0,
                           .isShown = (packet->flags & AV_PKT_FLAG_DISCARD) == 0});  // An edit list leaves those out.
    }
    if (!file.reachedEnd()) file.fail(fmt::format("it is damaged or cut short near frame {}", packets.size()));
    return packets;
}

/// Of the packets from `first` to `end`, those that give a frame, in the order in which a decoder gives them.
std::vector<int64_t> orderOfDecoder(const std::shared_ptr<const OpenFile>& source, int64_t first, int64_t end) {
    MediaFile file(source, AVMEDIA_TYPE_VIDEO, MediaFile::Ending::Trust, MediaFile::Threads::One);
    file.decoder().skip_loop_filter = AVDISCARD_ALL;  // Nobody sees these frames.
    const Av<AVFrame> frame = ownAv(av_frame_alloc());
    std::vector<int64_t> order;
    const auto takeFrames = [&] {
        while (avcodec_receive_frame(&file.decoder(), frame.get()) >= 0) {
            if (frame->pts >= first && frame->pts < end) order.push_back(frame->pts);
        }
    };
    for (int64_t number = 0; number < end; ++number) {
        AVPacket* packet = file.skipPacket();
        if (packet != nullptr && number >= first) sendNumbered(file.decoder(), *packet, number);
        takeFrames();
    }
    avcodec_send_packet(&file.decoder(), nullptr);
    takeFrames();
    return order;
}

/// AVI and bare streams do not say when a frame shows, and a file that was copied from one says it wrongly.
bool timestampsGiveOrder(std::span<const ScannedPacket> packets, int64_t first, const MediaFile& file,
                         const std::shared_ptr<const OpenFile>& source) {
    constexpr int64_t sample = 64;
    if (std::ranges::count(packets, AV_NOPTS_VALUE, &ScannedPacket::shownAt) > 0) return false;
    if (file.stream().codecpar->video_delay == 0 || !std::ranges::is_sorted(packets, {}, &ScannedPacket::shownAt))
        return true;
    return std::ranges::is_sorted(orderOfDecoder(source, first, std::min(first + sample, std::ssize(packets))));
}

/// Deals the times at which packets are decoded out among their frames, in the order that those come in.
void timeByOrder(std::span<ScannedPacket> packets, std::span<const int64_t> order) {
    int64_t next = 0;
    for (ScannedPacket& packet : packets) {
        if (packet.decodedAt == AV_NOPTS_VALUE || packet.decodedAt < next - packet.duration) packet.decodedAt = next;
        packet.shownAt = packet.decodedAt;
        packet.isShown = false;
        next = packet.decodedAt + packet.duration;
    }
    std::vector<int64_t> inFile(order.begin(), order.end());
    std::ranges::sort(inFile);
    for (size_t rank = 0; rank < order.size(); ++rank) {
        packets[order[rank]].shownAt = packets[inFile[rank]].decodedAt;
        packets[order[rank]].isShown = true;
    }
}

/// Where recordings were joined end to end and the clock starts again, the later one follows the earlier.
void closeJoints(std::span<ScannedPacket> packets) {
    int64_t shift = 0;
    int64_t end = INT64_MIN;
    int64_t lastDecoded = INT64_MIN;
    for (ScannedPacket& packet : packets) {
        if (packet.decodedAt != AV_NOPTS_VALUE) {
            if (packet.isKey && packet.decodedAt <= lastDecoded) shift = end - packet.shownAt;
            lastDecoded = packet.decodedAt;
        }
        packet.shownAt = withinTicks(packet.shownAt + shift);
        end = std::max(end, packet.shownAt + packet.duration);
    }
}

std::vector<FrameIndex::Key> keysAmong(std::span<const ScannedPacket> packets, int64_t first,
                                       std::span<const int32_t> frameOfPacket) {
    std::vector<FrameIndex::Key> keys;
    int32_t latest = -1;
    for (int64_t number = first; number < std::ssize(packets); ++number) {
        const ScannedPacket& packet = packets[number];
        if (packet.isKey || number == first) {
            FrameIndex::Key key{.packet = number, .mark = packet.mark};
            while (number + 1 < std::ssize(packets) && packets[number + 1].shownAt < packet.shownAt &&
                   !packets[number + 1].isKey) {
                latest = std::max(latest, frameOfPacket[++number]);
                ++key.leading;
            }
            latest = std::max(latest, frameOfPacket[key.packet] - 1);
            key.firstFrame = keys.empty() ? 0 : latest + 1;
            keys.push_back(key);
            latest = std::max(latest, frameOfPacket[key.packet]);
        }
        latest = std::max(latest, frameOfPacket[number]);
    }
    return keys;
}

}  // namespace

FrameIndex::FrameIndex(const std::shared_ptr<const OpenFile>& source) {
    MediaFile file(source, AVMEDIA_TYPE_VIDEO, MediaFile::Ending::Check, MediaFile::Threads::One);
    std::vector<ScannedPacket> packets = scanPackets(file);
    // A recording that was joined midway starts at its first key.
    const auto firstKey = std::ranges::find_if(packets, &ScannedPacket::isKey);
    const int64_t first = firstKey == packets.end() ? 0 : firstKey - packets.begin();
    if (!timestampsGiveOrder(packets, first, file, source)) {
        timeByOrder(packets, orderOfDecoder(source, first, std::ssize(packets)));
    } else if (file.clockMayJump()) {
        closeJoints(packets);
    }

    std::vector<int64_t> shown;
    for (int64_t number = first; number < std::ssize(packets); ++number) {
        if (packets[number].isShown) shown.push_back(number);
    }
    if (shown.empty()) file.fail("it is damaged or cut short before its first picture");
    std::ranges::stable_sort(shown, {}, [&](int64_t number) { return packets[number].shownAt; });

    const AVRational unit = file.stream().time_base;
    const auto secondsOf = [&](double ticks) { return ticks * unit.num / unit.den; };
    const auto start = static_cast<double>(packets[shown.front()].shownAt);
    tick = secondsOf(1);
    origin = secondsOf(start);
    frameOfPacket.resize(packets.size(), notShown);
    times.reserve(shown.size());
    for (const int64_t number : shown) {
        frameOfPacket[number] = static_cast<int32_t>(times.size());
        times.push_back(secondsOf(static_cast<double>(packets[number].shownAt) - start));
    }
    const ScannedPacket& last = packets[shown.back()];
    seconds = secondsOf(static_cast<double>(last.shownAt) - start + static_cast<double>(last.duration));
    // With B-frames libav only guesses how long an MP4's frames last, and a screen recording's last may last long.
    const double stated =
        file.statesLength() && file.stream().duration > 0 ? file.seconds() - std::max(origin, 0.0) : 0;
    if (stated > seconds + secondsOf(2 * static_cast<double>(last.duration))) seconds = stated;
    keys = keysAmong(packets, first, frameOfPacket);
}

size_t FrameIndex::keyOf(int64_t frame) const {
    return std::ranges::upper_bound(keys, frame, {}, &Key::firstFrame) - keys.begin() - 1;
}

int sendNumbered(AVCodecContext& decoder, AVPacket& packet, int64_t number) {
    packet.pts = number;
    packet.dts = AV_NOPTS_VALUE;
    packet.flags &= ~AV_PKT_FLAG_DISCARD;
    return avcodec_send_packet(&decoder, &packet);
}

}  // namespace wavereel
