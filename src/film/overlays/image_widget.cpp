#include <algorithm>
#include <cmath>

#include <glm/common.hpp>

#include "film/overlays/widget.hpp"

namespace wavereel {
namespace {

/// The mean of a rectangle of an image, with each pixel weighed by its alpha and by how much of it lies inside.
glm::vec4 meanOfArea(const Image& image, glm::vec2 low, glm::vec2 high) {
    const auto covered = [](int pixel, float from, float to) {
        return std::min(static_cast<float>(pixel + 1), to) - std::max(static_cast<float>(pixel), from);
    };
    glm::vec4 sum(0);
    for (int y = static_cast<int>(low.y); y < image.size.height && static_cast<float>(y) < high.y; ++y) {
        for (int x = static_cast<int>(low.x); x < image.size.width && static_cast<float>(x) < high.x; ++x) {
            const uint8_t* pixel = image.at(x, y);
            const float weight = covered(x, low.x, high.x) * covered(y, low.y, high.y) * static_cast<float>(pixel[3]);
            sum += weight * glm::vec4(pixel[0], pixel[1], pixel[2], 1);
        }
    }
    return sum.a > 0 ? glm::vec4(glm::vec3(sum) / sum.a, sum.a / ((high.x - low.x) * (high.y - low.y))) : sum;
}

Image shrunkTo(const Image& image, Size size) {
    const glm::vec2 step = boxOf(image.size).size / boxOf(size).size;
    Image result(size);
    for (int y = 0; y < size.height; ++y) {
        for (int x = 0; x < size.width; ++x) {
            const glm::vec4 mean = meanOfArea(image, step * glm::vec2(x, y), step * glm::vec2(x + 1, y + 1));
            for (int channel = 0; channel < 4; ++channel) {
                result.at(x, y)[channel] = static_cast<uint8_t>(std::min(255L, std::lround(mean[channel])));
            }
        }
    }
    return result;
}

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
