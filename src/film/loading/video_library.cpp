#include "film/loading/video_library.hpp"

#include <algorithm>

#include <fmt/format.h>

#include "core/limits.hpp"

namespace wavereel {

VideoPlayer VideoLibrary::play(const Playback& playback, InputFiles& inputs, FileUse use) {
    const std::shared_ptr<const OpenFile> file = inputs.open(playback.file, use);
    const Hash content = inputs.all().at(std::filesystem::absolute(playback.file));
    auto known = footage_.find(content);
    if (known == footage_.end()) known = footage_.emplace(content, std::make_shared<const Footage>(file)).first;

    VideoPlayer player(known->second, content, playback, readers_);
    if (const Size size = player.size(); std::max(size.width, size.height) > limits::textureSide) {
        throw InputError(fmt::format(R"(the video "{}" has {}x{} pixels, and the limit is {} a side)",
                                     playback.file.string(), size.width, size.height, limits::textureSide));
    }
    const Footage& footage = *known->second;
    if (decodesAll_ && checked_.emplace(&footage, player.firstFrame(), player.lastFrame()).second)
        footage.checkFrames(player.firstFrame(), player.lastFrame());
    return player;
}

VideoTexture VideoLibrary::playAsTexture(const Playback& playback, InputFiles& inputs) {
    return [player = play(playback, inputs, FileUse::Content)](double seconds) {
        return player.pictureAt(seconds, player.size());
    };
}

std::optional<double> VideoLibrary::soundStartOf(const Footage& footage) {
    auto known = soundStarts_.find(&footage);
    if (known == soundStarts_.end()) known = soundStarts_.emplace(&footage, footage.soundStart()).first;
    return known->second;
}

int64_t VideoLibrary::readerBytes() const {
    constexpr size_t usuallyOpen = 4;  // Two videos, each with a second decoder.
    int64_t most = 0;
    for (const auto& [content, footage] : footage_) most = std::max(most, footage->readerBytes());
    return most * static_cast<int64_t>(std::min(2 * footage_.size(), usuallyOpen));
}

}  // namespace wavereel
