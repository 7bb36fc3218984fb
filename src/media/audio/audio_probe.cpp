#include "media/audio/audio_probe.hpp"

#include <algorithm>
#include <array>

#include "assets/file_signature.hpp"
#include "media/libav/media_file.hpp"

extern "C" {
#include <libavcodec/ac3_parser.h>
}

namespace wavereel {
namespace {

/// The length that the header of an MPEG audio frame of layer 2 or 3 states (ISO/IEC 11172-3, 2.4.3.1); 0 if there is
/// no such header, or it states none. libav decodes whatever part of a frame it is given.
int mpegFrameBytes(std::string_view frame, int sampleRate) {
    using Rates = std::array<int, 16>;  // In kilobits a second.
    constexpr Rates layer2{0, 32, 48, 56, 64, 80, 96, 112, 128, 160, 192, 224, 256, 320, 384};
    constexpr Rates layer3{0, 32, 40, 48, 56, 64, 80, 96, 112, 128, 160, 192, 224, 256, 320};
    constexpr Rates version2{0, 8, 16, 24, 32, 40, 48, 56, 64, 80, 96, 112, 128, 144, 160};
    const uint32_t header = numberAt(frame, 0, 4, ByteOrder::Big);
    const uint32_t layer = 4 - (header >> 17 & 3);
    if (header >> 21 != 0x7FF || (layer != 2 && layer != 3) || sampleRate <= 0) return 0;
    const bool isVersion1 = (header >> 19 & 3) == 3;
    const int kilobits = (!isVersion1 ? version2 : layer == 2 ? layer2 : layer3)[header >> 12 & 15];
    return (isVersion1 || layer == 2 ? 144'000 : 72'000) * kilobits / sampleRate + static_cast<int>(header >> 9 & 1);
}

/// For a format that is only a row of packets, and so has no structure for `containerEndsEarly` to check. It reads
/// them all, but decodes only the last.
bool packetsEndEarly(MediaFile& file) {
    const AVStream& stream = file.stream();
    const AVCodecParameters& codec = *stream.codecpar;
    const Av<AVPacket> last = ownAv(av_packet_alloc());
    int64_t duration = 0;
    int64_t longest = 0;
    int64_t bytes = 0;
    while (const AVPacket* packet = file.skipPacket()) {
        duration = std::max(duration, packet->pts) + packet->duration;  // FLAC's timestamps step over damage.
        longest = std::max(longest, packet->duration);
        bytes += packet->size;
        av_packet_unref(last.get());
        checkAv(av_packet_ref(last.get(), packet), "reading sound");
    }
    // An MP3's count of frames may include the one that holds the count. Damage loses frames too, but no bytes.
    const bool isMpeg = file.formatIs("mp3");
    const int64_t slack = isMpeg ? longest : 0;
    if (file.statesLength() && duration + slack < stream.duration) {
        const double statedBytes = file.seconds() * static_cast<double>(codec.bit_rate) / 8;
        if (!isMpeg || static_cast<double>(bytes + last->size) < statedBytes) return true;
    }
    if (last->size == 0 || av_get_exact_bits_per_sample(codec.codec_id) > 0) return false;
    if (isMpeg) return last->size < mpegFrameBytes(bytesOf(last->data, last->size), codec.sample_rate);
    if (file.formatIs("ac3,eac3")) {
        uint8_t version = 0;
        uint16_t frameBytes = 0;
        return av_ac3_parse_header(last->data, last->size, &version, &frameBytes) >= 0 && last->size < frameBytes;
    }
    return (last->flags & AV_PKT_FLAG_CORRUPT) != 0 || !file.canDecode(*last);
}

}  // namespace

double probeAudio(const std::shared_ptr<const OpenFile>& file) {
    MediaFile start(file, AVMEDIA_TYPE_AUDIO);
    if (start.formatIs("aac,ac3,au,eac3,flac,mp3,tta,wv")) {
        MediaFile whole(file, AVMEDIA_TYPE_AUDIO);
        if (packetsEndEarly(whole)) whole.failAsCutShort();
    }
    MediaFile::Read outcome = start.read();
    while (outcome == MediaFile::Read::Damaged) outcome = start.read();
    if (outcome == MediaFile::Read::End) start.fail("it has no sound that can be decoded");
    return start.seconds();
}

}  // namespace wavereel
