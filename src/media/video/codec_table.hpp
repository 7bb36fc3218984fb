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

/// The pictures that an encoder takes at one depth.
struct CodedLayouts {
    int bits = 0;  ///< Of a channel; 0 if there is no such depth.
    AVPixelFormat opaque = AV_PIX_FMT_NONE;
    AVPixelFormat transparent = AV_PIX_FMT_NONE;
};

struct CodecTraits {
    Codec codec;
    std::string_view name;  ///< As the user types it.
    const char* encoder;    ///< libav's, for the segments.
    CodedLayouts usual;
    CodedLayouts deeper;
    std::optional<CrfScale> crf;
    bool hasPresets = false;
    int threads = 1;  ///< By default. An encoder with one here cannot have more.
    int smallestSide = 1;

    bool hasBits(int bits) const { return bits > 0 && layoutsOf(bits).bits == bits; }
    const CodedLayouts& layoutsOf(int bits) const { return bits == deeper.bits ? deeper : usual; }
};

const CodecTraits& traitsOf(Codec codec);

/// The layout of the pictures that the encoder takes.
AVPixelFormat codedFormat(const VideoSettings& settings);

/// The size, layout and colour tags of the video's stream, for its encoders, its decoders and its container alike.
void describeStream(const VideoSettings& settings, AVCodecParameters& stream);

}  // namespace wavereel
