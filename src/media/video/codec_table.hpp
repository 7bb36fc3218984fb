#pragma once

// Private to src/media: what is known of each codec, in one place.

#include <optional>
#include <string_view>

#include "media/libav/libav.hpp"
#include "media/video/video_settings.hpp"

namespace wavereel {

struct CrfScale {
    double usual = 0;
    double lowest = 0;
    double highest = 0;
    bool whole = false;  ///< Fractions are refused.
};

struct CodecTraits {
    Codec codec;
    std::string_view name;  ///< As the user types it.
    const char* encoder;    ///< libav's, for the segments.
    AVPixelFormat opaque;
    AVPixelFormat transparent = AV_PIX_FMT_NONE;
    std::optional<CrfScale> crf;
    bool hasPresets = false;
    int threads = 1;  ///< By default. An encoder with one here cannot have more.
    int smallestSide = 1;
};

const CodecTraits& traitsOf(Codec codec);

/// The layout of the pictures that the encoder takes.
AVPixelFormat codedFormat(const VideoSettings& settings);

/// The size, layout and colour tags of the video's stream, for its encoders, its decoders and its container alike.
void describeStream(const VideoSettings& settings, AVCodecParameters& stream);

}  // namespace wavereel
