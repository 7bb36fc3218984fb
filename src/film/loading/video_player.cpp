#include "film/loading/video_player.hpp"

#include <algorithm>
#include <cmath>

#include <fmt/format.h>
#include <glm/common.hpp>

#include "film/loading/frame_span.hpp"
#include "film/loading/video_readers.hpp"

namespace wavereel {

VideoPlayer::VideoPlayer(std::shared_ptr<const Footage> footage, const Hash& content, Playback playback,
                         std::shared_ptr<VideoReaders> readers)
    : footage_(std::move(footage)),
      content_(content),
      playback_(std::move(playback)),
      end_(std::min(playback_.trimEnd, footage_->seconds())),
      readers_(std::move(readers)) {
    if (playback_.trimStart >= end_) {
        throw InputError(fmt::format(R"("trim" starts at {:g} s, but the video "{}" lasts only {:g} s)",
                                     playback_.trimStart, playback_.file.string(), footage_->seconds()));
    }
    if (playback_.cropsToSquare) {
        const glm::vec2 whole = footage_->size();
        const glm::vec2 part = std::min(whole.x, whole.y) / whole;
        playback_.crop = {0.5f * (1.0f - part), part};
    }
}

Size VideoPlayer::size() const {
    const glm::ivec2 pixels(glm::round(footage_->size() * glm::vec2(playback_.crop.z, playback_.crop.w)));
    return {std::max(pixels.x, 1), std::max(pixels.y, 1)};
}

int64_t VideoPlayer::lastFrame() const {
    // A frame that starts at the end, however it was rounded, is left out.
    const double last = end_ < footage_->seconds() ? end_ - 2 * footage_->rounding() : end_;
    return std::max(firstFrame(), footage_->frameAt(last));
}

int64_t VideoPlayer::frameAt(double time) const {
    double played = std::max((time - playback_.at) * playback_.speed, 0.0);
    if (playback_.loop) played -= seconds() * std::floor((played + footage_->rounding()) / seconds());
    return std::clamp(footage_->frameAt(playback_.trimStart + played), firstFrame(), lastFrame());
}

std::shared_ptr<const Texture> VideoPlayer::pictureAt(double time, Size size) const {
    try {
        const Hash use = hash().then(hashNumbers(size.width, size.height));
        return readers_->read({use, footage_, playback_.crop, size}, frameAt(time));
    } catch (const InputError& failure) {
        throw InputError(playback_.where, failure.diagnostics().front().message);
    }
}

Hash VideoPlayer::hash() const {
    const glm::vec4& crop = playback_.crop;
    return content_.then(hashNumbers(playback_.at, playback_.trimStart, end_, playback_.loop, playback_.speed, crop.x,
                                     crop.y, crop.z, crop.w));
}

}  // namespace wavereel
