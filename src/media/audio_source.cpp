#include "media/audio_source.hpp"

#include <algorithm>
#include <array>

#include <fmt/core.h>

namespace wavereel {

std::span<const StereoSample> AudioSource::take(size_t count) {
    while (taken_ == ready_.size() && !ended_) refill();
    const auto samples = std::span(ready_).subspan(taken_, std::min(count, ready_.size() - taken_));
    taken_ += samples.size();
    return samples;
}

void AudioSource::refill() {
    ready_.clear();
    taken_ = 0;
    switch (file_.read()) {
        case MediaFile::Read::Frame: {
            // Files that were joined end to end can change their rate or channels on the way.
            const AVFrame& frame = file_.frame();
            const Layout layout{frame.format, frame.sample_rate, frame.ch_layout.nb_channels};
            if (layout != layout_) {
                resample(nullptr);
                openResampler(frame);
                layout_ = layout;
            }
            resample(&frame);
            break;
        }
        case MediaFile::Read::Damaged:  // Silence of the same length keeps the rest in step.
            ready_.resize(sampleAt(std::clamp(file_.damagedSeconds(), 0.0, 10.0)));
            break;
        case MediaFile::Read::End:
            if (!resampler_) file_.fail("it has no sound that can be decoded");
            resample(nullptr);
            ended_ = true;
            break;
    }
}

void AudioSource::openResampler(const AVFrame& frame) {
    AVChannelLayout stereo{};
    av_channel_layout_default(&stereo, 2);
    AVChannelLayout channels = frame.ch_layout;
    if (channels.order != AV_CHANNEL_ORDER_NATIVE || channels.nb_channels <= 2) {
        av_channel_layout_default(&channels, frame.ch_layout.nb_channels);
    }
    SwrContext* resampler = nullptr;
    int code = swr_alloc_set_opts2(&resampler, &stereo, AV_SAMPLE_FMT_FLT, mixRate, &channels,
                                   static_cast<AVSampleFormat>(frame.format), frame.sample_rate, 0, nullptr);
    resampler_.reset(resampler);
    if (code >= 0) {
        // Left alone, libav plays mono 3 dB too softly, and lets a mix of surround channels clip.
        constexpr std::array monoToBoth{1.0, 1.0};
        if (channels.nb_channels == 1) checkAv(swr_set_matrix(resampler, monoToBoth.data(), 1), "spreading mono sound");
        setOption(resampler, "rematrix_maxval", "1");
        code = swr_init(resampler);
    }
    if (code < 0) {
        file_.fail(fmt::format("libav cannot mix {} channels at {} Hz to stereo", frame.ch_layout.nb_channels,
                               frame.sample_rate));
    }
}

/// Appends to the ready samples; with no frame, what the resampler still holds.
void AudioSource::resample(const AVFrame* frame) {
    if (!resampler_) return;
    const int given = frame != nullptr ? frame->nb_samples : 0;
    const int room = swr_get_out_samples(resampler_.get(), given);
    checkAv(room, "resampling sound");
    const size_t before = ready_.size();
    ready_.resize(before + room);

    auto* target = reinterpret_cast<uint8_t*>(ready_.data() + before);
    auto** source = frame != nullptr ? const_cast<const uint8_t**>(frame->extended_data) : nullptr;
    const int made = swr_convert(resampler_.get(), &target, room, source, given);
    checkAv(made, "resampling sound");
    ready_.resize(before + made);
}

}  // namespace wavereel
