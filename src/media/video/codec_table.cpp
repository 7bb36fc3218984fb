#include "media/video/codec_table.hpp"

#include <algorithm>
#include <array>

namespace wavereel {

const CodecTraits& traitsOf(Codec codec) {
    constexpr CodedLayouts yuv8{8, AV_PIX_FMT_YUV420P};
    constexpr CodedLayouts yuva8{8, AV_PIX_FMT_YUV420P, AV_PIX_FMT_YUVA420P};
    constexpr CodedLayouts yuv10{10, AV_PIX_FMT_YUV420P10};
    constexpr CodedLayouts rgba16{16, AV_PIX_FMT_RGB48, AV_PIX_FMT_RGBA64};
    // Below 1, x264 turns to a lossless profile that few players know. Its threads share their frames, so one
    // encoder with four takes two fifths of the memory of four encoders.
    static constexpr std::array<CodecTraits, 9> table{{
        {Codec::H264, "h264", "libx264", yuv8, yuv10, CrfScale{18, 1, 51}, true, 4},
        {Codec::Hevc, "hevc", "libx265", yuv8, yuv10, CrfScale{20, 0, 51}, true, 1, 18},
        {Codec::Av1, "av1", "libaom-av1", yuv8, yuv10, CrfScale{24, 0, 63, true}, true},
        {Codec::Vp9, "vp9", "libvpx-vp9", yuva8, yuv10, CrfScale{24, 0, 63, true}, true},
        {Codec::ProRes, "prores", "prores_ks", {10, AV_PIX_FMT_YUV444P10, AV_PIX_FMT_YUVA444P10}},
        {Codec::H264Rgb, "lossless", "libx264rgb", {8, AV_PIX_FMT_RGB24}, {}, std::nullopt, true, 4},
        {Codec::Animation, "lossless", "qtrle", {8, AV_PIX_FMT_RGB24, AV_PIX_FMT_ARGB}},
        {Codec::Ffv1, "lossless", "ffv1", {8, AV_PIX_FMT_0RGB32, AV_PIX_FMT_RGB32}, rgba16},
        {Codec::Gif, "gif", "qtrle", {8, AV_PIX_FMT_RGB24}},  // Lossless until the join has seen every colour.
    }};
    return *std::ranges::find(table, codec, &CodecTraits::codec);
}

AVPixelFormat codedFormat(const VideoSettings& settings) {
    const CodedLayouts& layouts = traitsOf(settings.codec).layoutsOf(settings.bits);
    return settings.alpha ? layouts.transparent : layouts.opaque;
}

void describeStream(const VideoSettings& settings, AVCodecParameters& stream) {
    const AVPixelFormat format = codedFormat(settings);
    const AVPixFmtDescriptor& layout = *av_pix_fmt_desc_get(format);
    const bool rgb = (layout.flags & AV_PIX_FMT_FLAG_RGB) != 0;

    stream.codec_type = AVMEDIA_TYPE_VIDEO;
    stream.codec_id = makeEncoder(traitsOf(settings.codec).encoder)->codec_id;
    stream.width = storedSize(settings).width;
    stream.height = storedSize(settings).height;
    stream.format = format;
    stream.bits_per_coded_sample = settings.alpha ? 32 : 24;  // How QuickTime says whether there is alpha.
    stream.field_order = AV_FIELD_PROGRESSIVE;
    stream.sample_aspect_ratio = {1, 1};

    // Players agree best on the sRGB transfer tag: with "bt709", some show a gamma near 1.95.
    stream.color_primaries = AVCOL_PRI_BT709;
    stream.color_trc = AVCOL_TRC_IEC61966_2_1;
    stream.color_space = rgb ? AVCOL_SPC_RGB : AVCOL_SPC_BT709;
    stream.color_range = rgb ? AVCOL_RANGE_JPEG : AVCOL_RANGE_MPEG;
    stream.chroma_location = layout.log2_chroma_w > 0 ? AVCHROMA_LOC_LEFT : AVCHROMA_LOC_UNSPECIFIED;
}

}  // namespace wavereel
