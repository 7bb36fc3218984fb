#pragma once

// Private to src/media: owners for libav's objects, and its failures as exceptions.

#include <memory>
#include <new>
#include <string>
#include <string_view>

extern "C" {
#include <libavcodec/avcodec.h>
#include <libavformat/avformat.h>
#include <libavutil/opt.h>
#include <libavutil/pixdesc.h>
#include <libswresample/swresample.h>
#include <libswscale/swscale.h>
}

namespace wavereel {

struct LibavDeleter {
    void operator()(AVCodecContext* codec) const { avcodec_free_context(&codec); }
    void operator()(AVCodecParameters* parameters) const { avcodec_parameters_free(&parameters); }
    void operator()(AVFrame* frame) const { av_frame_free(&frame); }
    void operator()(AVPacket* packet) const { av_packet_free(&packet); }
    void operator()(SwrContext* resampler) const { swr_free(&resampler); }
    void operator()(SwsContext* scaler) const { sws_freeContext(scaler); }

    void operator()(AVFormatContext* format) const {
        if (format->iformat != nullptr) {
            avformat_close_input(&format);
        } else {
            avformat_free_context(format);
        }
    }

    void operator()(AVIOContext* io) const {
        av_freep(&io->buffer);
        avio_context_free(&io);
    }
};

template <typename T>
using Av = std::unique_ptr<T, LibavDeleter>;

/// What one of libav's allocating functions returned. They fail only for want of memory.
template <typename T>
T* allocated(T* object) {
    if (object == nullptr) throw std::bad_alloc();
    return object;
}

template <typename T>
Av<T> ownAv(T* object) {
    return Av<T>(allocated(object));
}

/// Keeps libav from printing. Call it before making any context.
void silenceLibav();

std::string libavMessage(int code);

/// Throws MachineError, saying what was being attempted, if `code` is one of libav's errors.
void checkAv(int code, std::string_view attempt);

/// Sets an option of a context or of its codec or muxer. One that is unknown is an error, not ignored.
void setOption(void* context, const char* name, const std::string& value);

/// A single-threaded encoder, not yet open, that puts its headers in `extradata` and no version in its output.
Av<AVCodecContext> makeEncoder(const char* name);

/// Takes the encoder's next packet. False if it wants another frame first, or has ended.
bool receivePacket(AVCodecContext& encoder, AVPacket& packet);

/// A picture with its own, uninitialised pixels.
Av<AVFrame> makePicture(int width, int height, AVPixelFormat format);

void setExtradata(AVCodecParameters& parameters, std::string_view bytes);

}  // namespace wavereel
