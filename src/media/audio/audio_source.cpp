#include "media/audio/audio_source.hpp"

#include <algorithm>
#include <array>
#include <utility>

#include <fmt/format.h>

namespace wavereel {

namespace {

/// Timestamps are rounded, and a recorder's also waver, so sound plays on unbroken until it is this far ahead of them.
constexpr double shortestGapSeconds = 0.04;

/// In a format that can be joined end to end, such as MPEG-TS or Ogg, a larger jump is a new clock. So is a step
/// back of more than a second, in any format.
constexpr double newClockSeconds = 10;

}  // namespace

std::vector<StereoSample> AudioSource::read(int64_t first, int64_t count) {
    std::vector<StereoSample> samples(count);
    while (true) {
        const int64_t readyEnd = readyAt_ + std::ssize(ready_);
        const int64_t from = std::max(first, readyAt_);
        const int64_t to = std::min(first + count, readyEnd);
        if (from < to) std::copy_n(&ready_[from - readyAt_], to - from, &samples[from - first]);
        if (ended_ || to == first + count) {
            samples.resize(std::max<int64_t>(to - first, 0));
            return samples;
        }
        readyAt_ = readyEnd;
        ready_.clear();
        refill();
    }
}

void AudioSource::refill() {
    switch (std::exchange(frameWaits_, false) ? MediaFile::Read::Frame : file_.read()) {
        case MediaFile::Read::Frame: {
            // Files that were joined end to end can change their rate or channels on the way.
            const AVFrame& frame = file_.frame();
            const Layout layout{frame.format, frame.sample_rate, frame.ch_layout.nb_channels};
            if ((skipGapBefore(frame) || layout != layout_) && resampler_) {
                endRun();
                frameWaits_ = true;
                break;
            }
            layout_ = layout;
            if (!resampler_) startRun(frame);
            resample(&frame);
            seconds_ += static_cast<double>(frame.nb_samples) / frame.sample_rate;
            break;
        }
        case MediaFile::Read::Damaged:
            endRun();
            seconds_ += std::clamp(file_.damagedSeconds(), 0.0, 10.0);
            break;
        case MediaFile::Read::End:
            if (layout_ == Layout{}) file_.fail("it has no sound that can be decoded");
            endRun();
            ended_ = true;
            break;
    }
}

/// Moves the clock on to the frame's timestamp, and says so, if packets are missing before it.
bool AudioSource::skipGapBefore(const AVFrame& frame) {
    // For these formats libav makes timestamps up, and gets them wrong where the rate changes.
    if (frame.pts == AV_NOPTS_VALUE || file_.formatIs("aac,ac3,dts,eac3,loas,mp3,wav")) return false;
    const double stamp = static_cast<double>(frame.pts) * av_q2d(file_.stream().time_base);
    const double gap = origin_ ? stamp - *origin_ - seconds_ : 0;
    if (!origin_ || gap < -1 || (gap > newClockSeconds && file_.clockMayJump())) {
        origin_ = stamp - seconds_;
        return false;
    }
    if (gap < shortestGapSeconds) return false;
    seconds_ += gap;
    return true;
}

void AudioSource::startRun(const AVFrame& frame) {
    readyAt_ = std::max(readyAt_, sampleAt(seconds_));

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

void AudioSource::endRun() {
    if (resampler_) resample(nullptr);
    resampler_.reset();
}

/// Appends to the ready samples; with no frame, what the resampler still holds.
void AudioSource::resample(const AVFrame* frame) {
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
