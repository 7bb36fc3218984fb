#include "media/container/soundtrack.hpp"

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
    AudioTrack(Muxer& muxer, Soundtrack& sound)
        : muxer_(muxer), stream_(muxer.addStream(sampleTimeBase)), sound_(sound) {
        checkAv(avcodec_parameters_copy(stream_.codecpar, &sound.parameters()), "describing the sound");
    }

    int64_t indexBytes() const override { return 4 * (sound_.length() / sound_.blockLength() + 3); }

    void writeUntil(double seconds) override {
        while (written_ < std::min(sound_.length(), sampleAt(seconds))) {
            const Soundtrack::Block block = sound_.take();
            for (const Av<AVPacket>& packet : block.packets) muxer_.write(stream_, *packet, sampleTimeBase);
            written_ += block.samples;
        }
    }

private:
    Muxer& muxer_;
    AVStream& stream_;
    Soundtrack& sound_;
    int64_t written_ = 0;
};

}  // namespace

Soundtrack::Soundtrack(Container container, const VideoTracks& tracks, TimeWindow window)
    : encoder_(openAudioEncoder(container)),
      converter_(openSampleConverter(*encoder_)),
      length_(sampleAt(window.to) - sampleAt(window.from)),
      samples_(encoder_->frame_size > 0 ? encoder_->frame_size : 1024),
      // An encoder's lead-in comes before time 0. MP4 cuts it with an edit; Matroska counts from its start.
      leadIn_(isQuickTimeFamily(container) || matroskaMuxerAddsLeadIn ? 0 : encoder_->initial_padding) {
    checkAv(avcodec_parameters_from_context(parameters_.get(), encoder_.get()), "describing the sound");
    ahead_ = std::async(std::launch::async, [this, clips = tracks.audio, loudness = tracks.loudness, window] {
        master_.emplace(clips, loudness, SampleRange{sampleAt(window.from), sampleAt(window.to)}, cancelled_);
        encodeAhead();
    });
}

Soundtrack::Block Soundtrack::take() {
    stopsAhead_ = true;
    if (ahead_.valid()) ahead_.get();
    if (ready_.empty()) return encodeBlock();
    Block block = std::move(ready_.front());
    ready_.pop_front();
    return block;
}

void Soundtrack::encodeAhead() {
    constexpr int64_t mostBytes = 16 << 20;
    constexpr int64_t leastPacketBytes = 256;  // Silence takes next to nothing, but libav's structures do.
    for (int64_t bytes = 0; encoded_ < length_ && bytes < mostBytes && !stopsAhead_;) {
        for (const Av<AVPacket>& packet : ready_.emplace_back(encodeBlock()).packets)
            bytes += std::max<int64_t>(packet->size, leastPacketBytes);
    }
}

Soundtrack::Block Soundtrack::encodeBlock() {
    const int count = static_cast<int>(std::min(blockLength(), length_ - encoded_));
    master_->read(std::span(samples_).first(count));

    const Av<AVFrame> frame = ownAv(av_frame_alloc());
    frame->format = encoder_->sample_fmt;
    frame->nb_samples = count;
    frame->pts = leadIn_ + encoded_;
    av_channel_layout_default(&frame->ch_layout, 2);
    checkAv(av_frame_get_buffer(frame.get(), 0), "allocating samples");
    const auto* mixed = reinterpret_cast<const uint8_t*>(samples_.data());
    checkAv(swr_convert(converter_.get(), frame->data, count, &mixed, count), "converting samples");
    encoded_ += count;

    Block block{.samples = count};
    encode(frame.get(), block);
    if (encoded_ == length_) encode(nullptr, block);
    return block;
}

void Soundtrack::encode(const AVFrame* frame, Block& block) {
    checkAv(avcodec_send_frame(encoder_.get(), frame), "encoding sound");
    while (true) {
        Av<AVPacket> packet = ownAv(av_packet_alloc());
        if (!receivePacket(*encoder_, *packet)) return;
        block.packets.push_back(std::move(packet));
    }
}

std::unique_ptr<SideTrack> makeAudioTrack(Muxer& muxer, Soundtrack& sound) {
    return std::make_unique<AudioTrack>(muxer, sound);
}

}  // namespace wavereel
