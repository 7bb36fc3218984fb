#include "media/container/muxer.hpp"

#include <fcntl.h>
#include <unistd.h>

#include <cerrno>
#include <utility>

#include "core/atomic_file.hpp"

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
    : path_(path), file_(path, scratch) {
    silenceLibav();
    // We do the writing, so that libav never reads a protocol into a file's name.
    const auto writeTo = [](void* self, uint8_t* bytes, int count) {
        return static_cast<Muxer*>(self)->writeBytes(bytes, count);
    };
    const auto seekIn = [](void* self, int64_t offset, int whence) -> int64_t {
        return whence == AVSEEK_SIZE ? AVERROR(ENOSYS) : lseek(static_cast<Muxer*>(self)->descriptor_, offset, whence);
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

    descriptor_ = open(file_.temporaryPath().c_str(), O_WRONLY | O_CLOEXEC);
    if (descriptor_ < 0) throwWriteError(path_, errno);
}

Muxer::~Muxer() {
    if (holdsPacket_) av_write_trailer(format_.get());
    if (descriptor_ >= 0) close(descriptor_);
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
    if (close(std::exchange(descriptor_, -1)) != 0) throwWriteError(path_, errno);
    file_.commit();
}

int Muxer::writeBytes(const uint8_t* bytes, int count) {
    for (ssize_t done = 0; done < count && writeError_ == 0;) {
        const ssize_t written = ::write(descriptor_, bytes + done, count - done);
        if (written >= 0) {
            done += written;
        } else if (errno != EINTR) {
            writeError_ = errno;
        }
    }
    return writeError_ == 0 ? count : AVERROR(writeError_);
}

void Muxer::check(int code, std::string_view attempt) const {
    if (writeError_ != 0) throwWriteError(path_, writeError_);
    checkAv(code, attempt);
}

}  // namespace wavereel
