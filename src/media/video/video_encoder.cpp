#include "media/video/video_encoder.hpp"

#include <array>

#include <fmt/format.h>

#include "media/video/codec_table.hpp"

namespace wavereel {

namespace {

constexpr int lastRealtimePreset = 2;

void setCrf(AVCodecContext& encoder, const VideoSettings& settings) {
    setOption(&encoder, "crf", fmt::format("{}", settings.crf));
}

void configureX264(AVCodecContext& encoder, const VideoSettings& settings) {
    setOption(&encoder, "preset", presetNames().at(settings.preset));
    if (settings.codec == Codec::H264Rgb) {
        setOption(&encoder, "qp", "0");
    } else {
        setCrf(encoder, settings);
    }
    // Without these, the headers depend on the pictures, and SSE2 and AVX2 give different bytes.
    setOption(&encoder, "x264-params", "stitchable=1:cpu-independent=1");
}

void configureX265(AVCodecContext& encoder, const VideoSettings& settings) {
    setOption(&encoder, "preset", presetNames().at(settings.preset));
    setCrf(encoder, settings);
    // x265 prints and starts threads by itself, and its "info" would write the processor's features into the headers.
    std::string parameters = "log-level=none:pools=none:frame-threads=1:info=0:open-gop=0";
    // x265 3.5 codes wrong pixels in a picture that is only one block wide.
    if (encoder.width <= 64) parameters += ":ctu=16:min-cu-size=8:tu-intra-depth=2:tu-inter-depth=2";
    setOption(&encoder, "x265-params", parameters);
}

/// libaom and libvpx are told their speed by a mode and a number. Each has here its nearest to x264's presets.
void configureAom(AVCodecContext& encoder, const VideoSettings& settings) {
    constexpr std::array cpuUsed{8, 8, 7, 6, 5, 4, 3, 2, 1, 0};
    setOption(&encoder, "usage", settings.preset <= lastRealtimePreset ? "realtime" : "good");
    setOption(&encoder, "cpu-used", std::to_string(cpuUsed.at(settings.preset)));
    setCrf(encoder, settings);
}

void configureVpx(AVCodecContext& encoder, const VideoSettings& settings) {
    constexpr std::array cpuUsed{8, 7, 6, 5, 4, 3, 2, 1, 0, 0};
    const bool quick = settings.preset <= lastRealtimePreset;
    // With ten bits, the real-time mode of libvpx 1.17 can miss a large change of brightness, and repeat a frame.
    const bool realtime = quick && settings.bits == 8;
    const bool slowest = settings.preset + 1 == std::ssize(cpuUsed);
    setOption(&encoder, "deadline", realtime ? "realtime" : (slowest ? "best" : "good"));
    setOption(&encoder, "cpu-used", std::to_string(cpuUsed.at(settings.preset)));
    if (quick) setOption(&encoder, "lag-in-frames", "0");
    setCrf(encoder, settings);
}

void configureProRes(AVCodecContext& encoder, const VideoSettings& settings) {
    setOption(&encoder, "profile", "4444");
    setOption(&encoder, "alpha_bits", settings.alpha ? "16" : "0");
    // A fixed, fine quantiser skips the search for one that fills the profile's bit rate, which is most of the time.
    encoder.flags |= AV_CODEC_FLAG_QSCALE;
    encoder.global_quality = 2 * FF_QP2LAMBDA;
}

}  // namespace

Av<AVCodecContext> openVideoEncoder(const VideoSettings& settings) {
    const char* name = traitsOf(settings.codec).encoder;
    Av<AVCodecContext> encoder = makeEncoder(name);
    const Av<AVCodecParameters> stream = ownAv(avcodec_parameters_alloc());
    describeStream(settings, *stream);
    checkAv(avcodec_parameters_to_context(encoder.get(), stream.get()), "describing the video");
    encoder->framerate = {settings.fps.numerator, settings.fps.denominator};
    encoder->time_base = av_inv_q(encoder->framerate);
    encoder->gop_size = 250;
    encoder->thread_count = settings.threads;

    switch (settings.codec) {
        case Codec::H264:
        case Codec::H264Rgb: configureX264(*encoder, settings); break;
        case Codec::Hevc: configureX265(*encoder, settings); break;
        case Codec::Av1: configureAom(*encoder, settings); break;
        case Codec::Vp9: configureVpx(*encoder, settings); break;
        case Codec::ProRes: configureProRes(*encoder, settings); break;
        case Codec::Animation:
        case Codec::Ffv1: encoder->gop_size = 1; break;  // These go to editors, which jump about.
        case Codec::Gif: break;
    }
    checkAv(avcodec_open2(encoder.get(), nullptr, nullptr), fmt::format("opening the {} encoder", name));
    return encoder;
}

}  // namespace wavereel
