#include "media/container/muxer.hpp"

#include <cerrno>

#include "core/hash.hpp"

namespace wavereel {

namespace {

const char* muxerName(Container container) {
    switch (container) {
        case Container::Mp4: return "mp4";
        case Container::Mov: return "mov";
        case Container::WebM: return "webm";
        case Container::Matroska: return "matroska";
        case Container::Gif: return "gif";
    }
    return "";
}

}  // namespace

Muxer::Muxer(const std::filesystem::path& path, const std::filesystem::path& scratch, Container container)
    : file_(path, scratch) {
    silenceLibav();
    // We do the writing, so that libav never reads a protocol into a file's name.
    const auto writeTo = [](void* self, auto* bytes, int count) {  // Const since libav 7.
        Muxer& muxer = *static_cast<Muxer*>(self);
        try {
            if (!muxer.writeFailure_) muxer.file_.write(bytesOf(bytes, count));
        } catch (...) {
            muxer.writeFailure_ = std::current_exception();
        }
        return muxer.writeFailure_ ? AVERROR(EIO) : count;
    };
    const auto seekIn = [](void* self, int64_t offset, int whence) -> int64_t {
        return whence == AVSEEK_SIZE ? AVERROR(ENOSYS) : static_cast<Muxer*>(self)->file_.seek(offset, whence);
    };
    constexpr int bufferBytes = 1 << 18;
    auto* buffer = static_cast<uint8_t*>(allocated(av_malloc(bufferBytes)));
    io_ = ownAv(avio_alloc_context(buffer, bufferBytes, 1, this, nullptr, writeTo, seekIn));

    AVFormatContext* format = nullptr;
    checkAv(avformat_alloc_output_context2(&format, nullptr, muxerName(container), nullptr), "choosing a muxer");
    format_.reset(format);
    format_->pb = io_.get();
    format_->flags |= AVFMT_FLAG_BITEXACT | AVFMT_FLAG_CUSTOM_IO;
    format_->flush_packets = 0;
}

Muxer::~Muxer() {
    if (holdsPacket_) av_write_trailer(format_.get());
}

AVStream& Muxer::addStream(AVRational timeBase) {
    AVStream& stream = *allocated(avformat_new_stream(format_.get(), nullptr));
    stream.time_base = timeBase;
    return stream;
}

void Muxer::addChapter(int64_t fromMilliseconds, int64_t toMilliseconds, const std::string& title) {
    const unsigned count = format_->nb_chapters + 1;
    format_->chapters = static_cast<AVChapter**>(allocated(av_realloc_array(format_->chapters, count, sizeof(void*))));
    auto* chapter = static_cast<AVChapter*>(allocated(av_mallocz(sizeof(AVChapter))));
    format_->chapters[format_->nb_chapters++] = chapter;
    *chapter = {.id = count, .time_base = {1, 1000}, .start = fromMilliseconds, .end = toMilliseconds};
    checkAv(av_dict_set(&chapter->metadata, "title", title.c_str(), 0), "naming a chapter");
}

void Muxer::setOption(const char* name, const std::string& value) {
    wavereel::setOption(format_.get(), name, value);
}

void Muxer::start() {
    check(avformat_write_header(format_.get(), nullptr), "starting the video file");
}

void Muxer::write(const AVStream& stream, AVPacket& packet, AVRational timeBase) {
    packet.stream_index = stream.index;
    av_packet_rescale_ts(&packet, timeBase, stream.time_base);
    holdsPacket_ = format_->oformat->video_codec == AV_CODEC_ID_GIF;
    check(av_write_frame(format_.get(), &packet), "writing the video file");
}

void Muxer::finish() {
    holdsPacket_ = false;
    check(av_write_trailer(format_.get()), "ending the video file");
    file_.commit();
}

void Muxer::check(int code, std::string_view attempt) const {
    if (writeFailure_) std::rethrow_exception(writeFailure_);
    checkAv(code, attempt);
}

}  // namespace wavereel
