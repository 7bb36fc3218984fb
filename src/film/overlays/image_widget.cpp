#include <algorithm>

#include <glm/common.hpp>

#include "assets/image/resizing.hpp"
#include "film/drawing/widget.hpp"

namespace wavereel {
namespace {

class ImageWidget final : public Widget {
public:
    ImageWidget(const ImageOverlay& overlay, const WidgetSetting& setting)
        : image_(overlay.file, &overlay.file->image) {
        const glm::vec2 full = boxOf(image_->size).size;
        const float width = setting.widthOf(overlay.width);
        size_ = glm::max(glm::round(full * (width / full.x)), 1.0f);
        radius_ = overlay.radius * std::min(size_.x, size_.y);
        // The device's mipmaps would shrink it too, but less sharply, which shows on a diagram.
        if (size_.x < full.x) {
            image_ = std::make_shared<Image>(shrunkTo(*image_, {static_cast<int>(size_.x), static_cast<int>(size_.y)}));
        }
        hash_ = hashOf(bytesOf(image_->rgba.data(), image_->rgba.size()));
    }

    glm::vec2 size() const override { return size_; }
    Hash hash() const override { return hash_; }

    void draw(const Canvas& canvas, glm::vec2 origin, const Moment&) const override {
        canvas.image(image_, {origin, size_}, radius_);
    }

private:
    std::shared_ptr<const Image> image_;
    glm::vec2 size_{0};
    float radius_ = 0;
    Hash hash_;
};

}  // namespace

std::unique_ptr<Widget> makeWidget(const ImageOverlay& image, const WidgetSetting& setting) {
    return std::make_unique<ImageWidget>(image, setting);
}

}  // namespace wavereel
