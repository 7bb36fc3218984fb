#include "media/audio/audio_mixer.hpp"
#include "media/container/side_track.hpp"
#include "media/libav/versions.hpp"

namespace wavereel {

namespace {

constexpr AVRational sampleTimeBase{1, mixRate};

Av<AVCodecContext> openAudioEncoder(Container container) {
    Av<AVCodecContext> encoder;
    if (container == Container::Mp4) {
        encoder = makeEncoder("aac");
        encoder->sample_fmt = AV_SAMPLE_FMT_FLTP;
        encoder->bit_rate = 192'000;
        setOption(encoder.get(), "aac_coder", "fast");  // The slow search pays only at low bit rates.
    } else if (container == Container::WebM) {
        encoder = makeEncoder("libopus");
        encoder->sample_fmt = AV_SAMPLE_FMT_FLT;
        encoder->bit_rate = 160'000;
    } else {
        encoder = makeEncoder("pcm_s24le");
        encoder->sample_fmt = AV_SAMPLE_FMT_S32;
    }
    encoder->sample_rate = mixRate;
    encoder->time_base = sampleTimeBase;
    av_channel_layout_default(&encoder->ch_layout, 2);
    checkAv(avcodec_open2(encoder.get(), nullptr, nullptr), "opening the audio encoder");
    return encoder;
}

/// From `StereoSample` to the encoder's layout.
Av<SwrContext> openSampleConverter(AVCodecContext& encoder) {
    SwrContext* converter = nullptr;
    checkAv(swr_alloc_set_opts2(&converter, &encoder.ch_layout, encoder.sample_fmt, mixRate, &encoder.ch_layout,
                                AV_SAMPLE_FMT_FLT, mixRate, 0, nullptr),
            "making a sample converter");
    Av<SwrContext> owner(converter);
    checkAv(swr_init(converter), "making a sample converter");
    return owner;
}

class AudioTrack : public SideTrack {
public:
    AudioTrack(Muxer& muxer, Container container, const std::vector<AudioClip>& clips, TimeWindow window)
        : muxer_(muxer),
          stream_(muxer.addStream(sampleTimeBase)),
          encoder_(openAudioEncoder(container)),
          converter_(openSampleConverter(*encoder_)),
          mixer_(clips, sampleAt(window.from), sampleAt(window.to)),
          length_(sampleAt(window.to) - sampleAt(window.from)),
          block_(encoder_->frame_size > 0 ? encoder_->frame_size : 1024),
          // An encoder's lead-in comes before time 0. MP4 cuts it with an edit; Matroska counts from its start.
          leadIn_(isQuickTimeFamily(container) || matroskaMuxerAddsLeadIn ? 0 : encoder_->initial_padding) {
        checkAv(avcodec_parameters_from_context(stream_.codecpar, encoder_.get()), "describing the sound");
    }

    int64_t indexBytes() const override { return 4 * (length_ / std::ssize(block_) + 3); }

    void writeUntil(double seconds) override {
        while (written_ < std::min(length_, sampleAt(seconds))) {
            encode(nextBlock().get());
            if (written_ == length_) encode(nullptr);
        }
    }

private:
    Av<AVFrame> nextBlock() {
        const int count = static_cast<int>(std::min<int64_t>(std::ssize(block_), length_ - written_));
        mixer_.mix(std::span(block_).first(count));

        Av<AVFrame> frame = ownAv(av_frame_alloc());
        frame->format = encoder_->sample_fmt;
        frame->nb_samples = count;
        frame->pts = leadIn_ + written_;
        av_channel_layout_default(&frame->ch_layout, 2);
        checkAv(av_frame_get_buffer(frame.get(), 0), "allocating samples");
        const auto* mixed = reinterpret_cast<const uint8_t*>(block_.data());
        checkAv(swr_convert(converter_.get(), frame->data, count, &mixed, count), "converting samples");
        written_ += count;
        return frame;
    }

    void encode(const AVFrame* frame) {
        checkAv(avcodec_send_frame(encoder_.get(), frame), "encoding sound");
        while (receivePacket(*encoder_, *packet_)) muxer_.write(stream_, *packet_, sampleTimeBase);
    }

    Muxer& muxer_;
    AVStream& stream_;
    Av<AVCodecContext> encoder_;
    Av<SwrContext> converter_;
    Av<AVPacket> packet_ = ownAv(av_packet_alloc());
    AudioMixer mixer_;
    int64_t length_;
    std::vector<StereoSample> block_;
    int64_t leadIn_;
    int64_t written_ = 0;
};

}  // namespace

std::unique_ptr<SideTrack> makeAudioTrack(Muxer& muxer, Container container, const std::vector<AudioClip>& clips,
                                          TimeWindow window) {
    return std::make_unique<AudioTrack>(muxer, container, clips, window);
}

}  // namespace wavereel
