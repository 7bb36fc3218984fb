#pragma once

// Private to src/media: all that is spelt or done differently from one version of libav to the next, from 5.1 on.

#include "media/libav/libav.hpp"

namespace wavereel {

/// Matroska's timestamps count from the start of an encoder's lead-in, and libav's from its end.
constexpr bool matroskaMuxerAddsLeadIn = LIBAVFORMAT_VERSION_MAJOR >= 60;

/// Where a chroma sample lies, in 256ths of a luma sample. Returns libav's error if the location is unspecified.
inline int chromaPosition(int* across, int* down, AVChromaLocation location) {
#if LIBAVUTIL_VERSION_MAJOR < 58
    return avcodec_enum_to_chroma_pos(across, down, location);
#else
    return av_chroma_location_enum_to_pos(across, down, location);
#endif
}

/// Null if the stream has none of that type.
inline const uint8_t* sideDataOf(const AVStream& stream, AVPacketSideDataType type) {
#if LIBAVCODEC_VERSION_INT < AV_VERSION_INT(60, 30, 100)
    return av_stream_get_side_data(&stream, type, nullptr);
#else
    const AVPacketSideData* found =
        av_packet_side_data_get(stream.codecpar->coded_side_data, stream.codecpar->nb_coded_side_data, type);
    return found != nullptr ? found->data : nullptr;
#endif
}

}  // namespace wavereel
