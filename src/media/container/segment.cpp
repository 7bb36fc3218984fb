#include "media/container/segment.hpp"

#include <stdexcept>

#include "media/container/segment_file.hpp"
#include "media/video/coded_picture.hpp"
#include "media/video/video_encoder.hpp"

namespace wavereel {

namespace {

/// libav 5 marks ProRes 4444 as version 0 of the bitstream, which SMPTE RDD 36 keeps for 4:2:2 without alpha.
void correctProResVersion(AVPacket& packet) {
    constexpr size_t versionOffset = 11;  // After the frame's size, "icpf", the header's size and a reserved byte.
    packet.data[versionOffset] = 1;
}

class LibavEncoder final : public SegmentEncoder {
public:
    LibavEncoder(const std::filesystem::path& path, const VideoSettings& settings, const std::string& note)
        : settings_(settings), writer_(path, settings, note), encoder_(openVideoEncoder(settings)) {
        writer_.setCodecHeaders(bytesOf(encoder_->extradata, encoder_->extradata_size));
    }

    void write(const FrameView& frame) override {
        if (frame.size != settings_.size || frame.format != pixelFormatFor(settings_) ||
            frame.bytes.size() < frameBytes(frame.size, frame.format)) {
            throw std::invalid_argument("a frame's size or format is not its video's");
        }
        // The encoders of these layouts copy a picture into their own memory before they return.
        const bool borrow = isYuv(frame.format) || settings_.codec == Codec::H264Rgb;
        const Av<AVFrame> picture = borrow ? borrowPicture(frame) : convertPicture(frame, encoder_->pix_fmt);
        picture->pts = frames_++;
        picture->color_primaries = encoder_->color_primaries;
        picture->color_trc = encoder_->color_trc;
        picture->colorspace = encoder_->colorspace;
        picture->color_range = encoder_->color_range;
        encode(picture.get());
    }

    void finish() override {
        encode(nullptr);
        if (packets_ != frames_) throw MachineError("the video encoder lost frames");
        writer_.commit();
    }

private:
    void encode(const AVFrame* picture) {
        checkAv(avcodec_send_frame(encoder_.get(), picture), "encoding a frame");
        while (receivePacket(*encoder_, *packet_)) {
            size_t size = 0;  // libaom gives its headers only with the first packet.
            const uint8_t* headers = av_packet_get_side_data(packet_.get(), AV_PKT_DATA_NEW_EXTRADATA, &size);
            if (headers != nullptr) writer_.setCodecHeaders(bytesOf(headers, size));
            if (settings_.codec == Codec::ProRes) correctProResVersion(*packet_);
            writer_.write(*packet_);
            ++packets_;
        }
    }

    VideoSettings settings_;
    SegmentWriter writer_;
    Av<AVCodecContext> encoder_;
    Av<AVPacket> packet_ = ownAv(av_packet_alloc());
    int64_t frames_ = 0;
    int64_t packets_ = 0;
};

}  // namespace

std::unique_ptr<SegmentEncoder> openSegment(const std::filesystem::path& path, const VideoSettings& settings,
                                            const std::string& note) {
    return std::make_unique<LibavEncoder>(path, settings, note);
}

std::optional<SegmentInfo> inspectSegment(const std::filesystem::path& path, const VideoSettings& settings) {
    try {
        SegmentReader reader(path, settings);
        SegmentInfo info{.note = reader.index().note};
        const Av<AVPacket> packet = ownAv(av_packet_alloc());
        while (reader.read(*packet)) ++info.frames;
        return info;
    } catch (const DamagedSegment&) {
        return std::nullopt;
    }
}

}  // namespace wavereel
