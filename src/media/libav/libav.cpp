#include "media/libav/libav.hpp"

#include <algorithm>
#include <array>
#include <mutex>

#include <fmt/format.h>

#include "core/error.hpp"

namespace wavereel {

void silenceLibav() {
    static std::once_flag once;
    std::call_once(once, [] { av_log_set_level(AV_LOG_QUIET); });
}

std::string libavMessage(int code) {
    std::array<char, AV_ERROR_MAX_STRING_SIZE> text{};
    av_strerror(code, text.data(), text.size());
    return text.data();
}

void checkAv(int code, std::string_view attempt) {
    if (code < 0) throw MachineError(fmt::format("libav failed while {}: {}", attempt, libavMessage(code)));
}

void setOption(void* context, const char* name, const std::string& value) {
    checkAv(av_opt_set(context, name, value.c_str(), AV_OPT_SEARCH_CHILDREN),
            fmt::format("setting {}={}", name, value));
}

Av<AVCodecContext> makeEncoder(const char* name) {
    silenceLibav();
    const AVCodec* codec = avcodec_find_encoder_by_name(name);
    if (codec == nullptr) {
        throw MachineError(
            fmt::format("this machine's libavcodec has no {} encoder; install one that has, such as "
                        "Debian's, or choose another format",
                        name));
    }
    Av<AVCodecContext> encoder = ownAv(avcodec_alloc_context3(codec));
    encoder->thread_count = 1;
    encoder->flags |= AV_CODEC_FLAG_GLOBAL_HEADER | AV_CODEC_FLAG_BITEXACT;
    return encoder;
}

bool receivePacket(AVCodecContext& encoder, AVPacket& packet) {
    const int code = avcodec_receive_packet(&encoder, &packet);
    if (code == AVERROR(EAGAIN) || code == AVERROR_EOF) return false;
    checkAv(code, "encoding");
    return true;
}

Av<AVFrame> makePicture(int width, int height, AVPixelFormat format) {
    Av<AVFrame> picture = ownAv(av_frame_alloc());
    picture->width = width;
    picture->height = height;
    picture->format = format;
    checkAv(av_frame_get_buffer(picture.get(), 0), "allocating a picture");
    return picture;
}

void setExtradata(AVCodecParameters& parameters, std::string_view bytes) {
    av_freep(&parameters.extradata);
    parameters.extradata_size = static_cast<int>(bytes.size());
    if (bytes.empty()) return;
    parameters.extradata = static_cast<uint8_t*>(allocated(av_mallocz(bytes.size() + AV_INPUT_BUFFER_PADDING_SIZE)));
    std::ranges::copy(bytes, parameters.extradata);
}

}  // namespace wavereel
