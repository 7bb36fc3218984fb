#include <algorithm>

#include <glm/common.hpp>

#include "film/drawing/widget.hpp"
#include "film/loading/video_library.hpp"

namespace wavereel {
namespace {

class VideoWidget final : public Widget {
public:
    VideoWidget(const VideoOverlay& overlay, const WidgetSetting& setting)
        : player_(setting.videos.play(overlay.playback, setting.inputs, FileUse::Display)) {
        const glm::vec2 full = boxOf(player_.size()).size;
        const glm::vec2 room = overlay.width == 1 ? boxOf(setting.frame).size : setting.room.size;
        const float factor = std::min({setting.widthOf(overlay.width) / full.x, room.x / full.x, room.y / full.y});
        size_ = glm::max(glm::round(factor * full), 1.0f);
        radius_ = overlay.radius * std::min(size_.x, size_.y);
        // The device enlarges it. Its mipmaps would shrink it too, but leave a recording's text blurred.
        pixels_ = factor < 1 ? Size{static_cast<int>(size_.x), static_cast<int>(size_.y)} : player_.size();
    }

    glm::vec2 size() const override { return size_; }
    Hash hash() const override { return player_.hash(); }
    bool changesWithTime() const override { return true; }

    void draw(const Canvas& canvas, glm::vec2 origin, const Moment& moment) const override {
        const std::shared_ptr<const Texture> picture = player_.pictureAt(moment.time, pixels_);
        canvas.image({picture, &picture->image}, {origin, size_}, radius_);
    }

private:
    VideoPlayer player_;
    glm::vec2 size_{0};
    Size pixels_;
    float radius_ = 0;
};

}  // namespace

std::unique_ptr<Widget> makeWidget(const VideoOverlay& video, const WidgetSetting& setting) {
    return std::make_unique<VideoWidget>(video, setting);
}

}  // namespace wavereel
