#include "media/container/gif.hpp"

#include <algorithm>
#include <span>

#include "media/container/muxer.hpp"
#include "media/container/segment_file.hpp"
#include "media/picture/palette.hpp"
#include "media/video/codec_table.hpp"

namespace wavereel {

namespace {

constexpr AVRational centiseconds{1, 100};

/// When a GIF shows which frame. It counts in hundredths of a second, and browsers stretch a delay of one hundredth to
/// ten; so a clip of over 50 frames a second is sampled at 50.
class GifClock {
public:
    GifClock(Rational fps, int64_t frames)
        : fps_{fps.numerator, fps.denominator},
          rate_(fps.value() > 50 ? AVRational{50, 1} : fps_),
          length_(std::max(shortestDelay, av_rescale_q(frames, av_inv_q(fps_), centiseconds))),
          pictures_(fps.value() > 50 ? length_ / shortestDelay : frames),
          frames_(frames) {}

    int64_t pictures() const { return pictures_; }

    int64_t frameOf(int64_t picture) const {
        return std::min(frames_ - 1, av_rescale_q(picture, av_inv_q(rate_), av_inv_q(fps_)));
    }

    /// Each start is rounded by itself, so that the errors do not add up.
    int64_t startOf(int64_t picture) const { return av_rescale_q(picture, av_inv_q(rate_), centiseconds); }

    int64_t lastDelay() const { return length_ - startOf(pictures_ - 1); }

private:
    static constexpr int64_t shortestDelay = 2;

    AVRational fps_;
    AVRational rate_;
    int64_t length_;
    int64_t pictures_;
    int64_t frames_;
};

Av<AVCodecContext> openSegmentDecoder(const VideoSettings& settings) {
    const Av<AVCodecParameters> stream = ownAv(avcodec_parameters_alloc());
    describeStream(settings, *stream);
    Av<AVCodecContext> decoder = ownAv(avcodec_alloc_context3(avcodec_find_decoder(stream->codec_id)));
    checkAv(avcodec_parameters_to_context(decoder.get(), stream.get()), "describing a segment");
    checkAv(avcodec_open2(decoder.get(), nullptr, nullptr), "opening a segment's decoder");
    return decoder;
}

/// Calls `visit` with the number and RGB pixels of each picture that the GIF shows.
void forEachPicture(const JoinRequest& request, const GifClock& clock,
                    const std::function<void(int64_t, const AVFrame&)>& visit) {
    const Av<AVCodecContext> decoder = openSegmentDecoder(request.settings);
    const Av<AVPacket> packet = ownAv(av_packet_alloc());
    const Av<AVFrame> rgb = ownAv(av_frame_alloc());
    int64_t frame = 0;
    int64_t picture = 0;
    for (const std::filesystem::path& path : request.segments) {
        SegmentReader reader(path, request.settings);
        for (; reader.read(*packet); ++frame) {
            av_frame_unref(rgb.get());  // While we hold the last picture, the decoder would copy it.
            checkAv(avcodec_send_packet(decoder.get(), packet.get()), "decoding a segment");
            checkAv(avcodec_receive_frame(decoder.get(), rgb.get()), "decoding a segment");
            while (picture < clock.pictures() && clock.frameOf(picture) == frame) visit(picture++, *rgb);
            request.checkpoint();
        }
    }
}

std::span<uint8_t> rowOf(const AVFrame& picture, int y, size_t bytesPerPixel) {
    return {picture.data[0] + static_cast<ptrdiff_t>(y) * picture.linesize[0], picture.width * bytesPerPixel};
}

Av<AVFrame> indexedPicture(const AVFrame& rgb, Ditherer& ditherer) {
    Av<AVFrame> indexed = makePicture(rgb.width, rgb.height, AV_PIX_FMT_PAL8);
    for (int y = 0; y < rgb.height; ++y) ditherer.mapRow(rowOf(rgb, y, 3), y, rowOf(*indexed, y, 1));

    // The entries left over are transparent. The encoder writes one for each pixel that has not changed.
    const std::span table(reinterpret_cast<uint32_t*>(indexed->data[1]), AVPALETTE_COUNT);
    std::ranges::fill(table, 0);
    std::ranges::transform(ditherer.palette(), table.begin(), [](PackedRgb color) { return 0xff000000 | color; });
    return indexed;
}

Av<AVCodecContext> openGifEncoder(Size size) {
    Av<AVCodecContext> encoder = makeEncoder("gif");
    encoder->width = size.width;
    encoder->height = size.height;
    encoder->pix_fmt = AV_PIX_FMT_PAL8;
    encoder->time_base = centiseconds;
    checkAv(avcodec_open2(encoder.get(), nullptr, nullptr), "opening the GIF encoder");
    return encoder;
}

}  // namespace

void writeGif(const JoinRequest& request, int64_t frames) {
    const GifClock clock(request.settings.fps, frames);

    const Av<AVCodecContext> encoder = openGifEncoder(request.settings.size);
    Muxer muxer(request.output, request.scratch, Container::Gif);
    AVStream& stream = muxer.addStream(centiseconds);
    checkAv(avcodec_parameters_from_context(stream.codecpar, encoder.get()), "describing the GIF");
    muxer.setOption("final_delay", std::to_string(clock.lastDelay()));
    muxer.start();

    Ditherer ditherer([&] {
        ColorCounts counts;
        forEachPicture(request, clock, [&](int64_t /*picture*/, const AVFrame& rgb) {
            for (int y = 0; y < rgb.height; ++y) counts.add(rowOf(rgb, y, 3));
        });
        return counts.choosePalette(AVPALETTE_COUNT - 1);
    }());

    const Av<AVPacket> packet = ownAv(av_packet_alloc());
    forEachPicture(request, clock, [&](int64_t picture, const AVFrame& rgb) {
        const Av<AVFrame> indexed = indexedPicture(rgb, ditherer);
        indexed->pts = clock.startOf(picture);
        checkAv(avcodec_send_frame(encoder.get(), indexed.get()), "encoding the GIF");
        while (receivePacket(*encoder, *packet)) muxer.write(stream, *packet, centiseconds);
    });
    muxer.finish();
}

}  // namespace wavereel
