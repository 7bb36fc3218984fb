#include "media/libav/media_file.hpp"

#include <algorithm>
#include <cerrno>

#include <fmt/format.h>

#include "core/error.hpp"
#include "media/libav/container_end.hpp"

extern "C" {
#include <libavutil/avstring.h>
#include <libavutil/imgutils.h>
}

namespace wavereel {

namespace {

/// libav's own VP8 and VP9 decoders ignore the alpha that WebM keeps beside each picture.
const AVCodec* decoderFor(const AVStream& stream) {
    const AVCodecID id = stream.codecpar->codec_id;
    if (av_dict_get(stream.metadata, "alpha_mode", nullptr, 0) != nullptr) {
        if (id == AV_CODEC_ID_VP8) return avcodec_find_decoder_by_name("libvpx");
        if (id == AV_CODEC_ID_VP9) return avcodec_find_decoder_by_name("libvpx-vp9");
    }
    return avcodec_find_decoder(id);
}

}  // namespace

MediaFile::MediaFile(std::shared_ptr<const OpenFile> file, AVMediaType type, Ending ending, Threads threads)
    : file_(std::move(file)), type_(type) {
    if (file_->size() == 0) fail("it is empty");
    if (ending == Ending::Check && containerEndsEarly(*file_)) failAsCutShort();
    silenceLibav();
    openBytes();
    openContainer();
    openDecoder(threads);
    if (ending == Ending::Check && formatIs("yuv4mpegpipe")) {
        const int pictureBytes = av_image_get_buffer_size(decoder_->pix_fmt, decoder_->width, decoder_->height, 1);
        check(pictureBytes);
        if (y4mEndsEarly(*file_, pictureBytes)) failAsCutShort();
    }
}

void MediaFile::openBytes() {
    const auto readFrom = [](void* self, uint8_t* bytes, int count) {
        MediaFile& media = *static_cast<MediaFile*>(self);
        try {
            const std::span target(reinterpret_cast<char*>(bytes), count);
            const auto got = static_cast<int>(media.file_->read(media.position_, target));
            media.position_ += got;
            return got > 0 ? got : AVERROR_EOF;
        } catch (...) {
            media.readFailure_ = std::current_exception();
            return AVERROR(EIO);
        }
    };
    const auto seekIn = [](void* self, int64_t offset, int whence) -> int64_t {
        MediaFile& media = *static_cast<MediaFile*>(self);
        if (whence == AVSEEK_SIZE) return media.file_->size();
        if (whence != SEEK_SET || offset < 0) return AVERROR(EINVAL);  // libav works out the other kinds itself.
        return media.position_ = offset;
    };
    constexpr int bufferBytes = 1 << 16;
    auto* buffer = static_cast<uint8_t*>(allocated(av_malloc(bufferBytes)));
    io_ = ownAv(avio_alloc_context(buffer, bufferBytes, 0, this, readFrom, nullptr, seekIn));
}

void MediaFile::openContainer() {
    // Some formats are told by their extension. The rest of a name could be read as a protocol or a pattern.
    const std::string hint = "file" + file_->path().extension().string();
    const AVInputFormat* kind = nullptr;
    if (av_probe_input_buffer2(io_.get(), &kind, hint.c_str(), nullptr, 0, 0) < 0) {
        fail("it is in no format that libav knows");
    }
    if (av_match_name(kind->name, "concat,dash,hls,image2,imf,rtp,rtsp,sdp,vobsub") != 0) {
        fail("it only points to other files; name the file that holds the recording");
    }

    AVFormatContext* format = allocated(avformat_alloc_context());
    format->pb = io_.get();
    format->io_open = [](AVFormatContext*, AVIOContext**, const char*, int, AVDictionary**) { return AVERROR(EPERM); };
    format->protocol_whitelist = allocated(av_strdup("none"));
    check(avformat_open_input(&format, "", kind, nullptr));  // It frees the context if it fails.
    format_.reset(format);
    check(avformat_find_stream_info(format_.get(), nullptr));
}

void MediaFile::openDecoder(Threads threads) {
    const int index = av_find_best_stream(format_.get(), type_, -1, -1, nullptr, 0);
    if (index < 0) fail(type_ == AVMEDIA_TYPE_AUDIO ? "it has no sound" : "it has no pictures");
    stream_ = format_->streams[index];
    for (unsigned i = 0; i < format_->nb_streams; ++i) {
        if (format_->streams[i] != stream_) format_->streams[i]->discard = AVDISCARD_ALL;
    }

    const AVCodec* codec = decoderFor(*stream_);
    if (codec == nullptr) fail(fmt::format("libav cannot decode {}", avcodec_get_name(stream_->codecpar->codec_id)));
    decoder_ = ownAv(avcodec_alloc_context3(codec));
    check(avcodec_parameters_to_context(decoder_.get(), stream_->codecpar));
    decoder_->pkt_timebase = stream_->time_base;
    if (type_ == AVMEDIA_TYPE_VIDEO) {
        // On several threads, libav's MPEG-4 decoder aborts the program at a damaged last frame.
        decoder_->thread_count = threads == Threads::One || codec->id == AV_CODEC_ID_MPEG4 ? 1 : 0;
        decoder_->flags |= AV_CODEC_FLAG_BITEXACT;
        // A patched-up picture must not pass for the file's own. TIFF's decoder would also refuse any tag it skips.
        if (codec->id != AV_CODEC_ID_TIFF) decoder_->err_recognition |= AV_EF_EXPLODE;
    }
    check(avcodec_open2(decoder_.get(), nullptr, nullptr));
}

bool MediaFile::formatIs(const char* names) const {
    return av_match_name(format_->iformat->name, names) != 0;
}

AVRational MediaFile::frameRate() const {
    return av_guess_frame_rate(format_.get(), stream_, nullptr);
}

bool MediaFile::hasSound() const {
    return std::ranges::any_of(std::span(format_->streams, format_->nb_streams),
                               [](const AVStream* each) { return each->codecpar->codec_type == AVMEDIA_TYPE_AUDIO; });
}

double MediaFile::pixelShape(const AVFrame& picture) const {
    const AVRational shape = av_guess_sample_aspect_ratio(format_.get(), stream_, const_cast<AVFrame*>(&picture));
    return shape.num > 0 && shape.den > 0 ? av_q2d(shape) : 1;
}

double MediaFile::seconds() const {
    if (stream_->duration > 0) return static_cast<double>(stream_->duration) * av_q2d(stream_->time_base);
    return static_cast<double>(std::max<int64_t>(format_->duration, 0)) / AV_TIME_BASE;
}

double MediaFile::damagedSeconds() const {
    return static_cast<double>(packet_->duration) * av_q2d(stream_->time_base);
}

MediaFile::Read MediaFile::read() {
    while (true) {
        const int code = avcodec_receive_frame(decoder_.get(), frame_.get());
        if (code == AVERROR_EOF) return Read::End;
        if (code >= 0) return Read::Frame;
        if (code != AVERROR(EAGAIN) || !feedDecoder()) return Read::Damaged;
    }
}

bool MediaFile::canDecode(const AVPacket& packet) {
    return avcodec_send_packet(decoder_.get(), &packet) >= 0 && read() != Read::Damaged;
}

bool MediaFile::seekNear(int64_t timestamp, int64_t position) {
    // Where the clock may start again, a timestamp names no one place.
    if (clockMayJump() && position >= 0 && av_seek_frame(format_.get(), -1, position, AVSEEK_FLAG_BYTE) >= 0)
        return true;
    return timestamp != AV_NOPTS_VALUE &&
           av_seek_frame(format_.get(), stream_->index, timestamp, AVSEEK_FLAG_BACKWARD) >= 0;
}

/// Reads the stream's next packet, and returns libav's code.
int MediaFile::readPacket() {
    int code = 0;
    do {
        av_packet_unref(packet_.get());
        code = av_read_frame(format_.get(), packet_.get());
    } while (code >= 0 && (packet_->stream_index != stream_->index || packet_->size == 0));
    if (readFailure_) std::rethrow_exception(readFailure_);
    return packetCode_ = code;
}

/// Gives the decoder the stream's next packet, or tells it that there are no more. False if that met with damage.
bool MediaFile::feedDecoder() {
    const int code = readPacket();
    if (code < 0) return avcodec_send_packet(decoder_.get(), nullptr) >= 0 && code == AVERROR_EOF;
    // A short packet of pictures is a broken file; one of plain samples is just a recording's last.
    if (type_ == AVMEDIA_TYPE_VIDEO && (packet_->flags & AV_PKT_FLAG_CORRUPT) != 0) return false;
    return avcodec_send_packet(decoder_.get(), packet_.get()) >= 0;
}

void MediaFile::check(int code) const {
    if (code == AVERROR_INVALIDDATA || code == AVERROR_EOF) fail("it is damaged, or not what its name says");
    if (code < 0) fail(libavMessage(code));
}

void MediaFile::fail(std::string_view why) const {
    if (readFailure_) std::rethrow_exception(readFailure_);
    throw InputError(fmt::format("cannot read the {} \"{}\": {}", type_ == AVMEDIA_TYPE_AUDIO ? "audio file" : "video",
                                 file_->path().string(), why));
}

}  // namespace wavereel
