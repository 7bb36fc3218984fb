#include "media/text/emoji.hpp"

#include <algorithm>
#include <cmath>

#include <fmt/format.h>
#include <glm/common.hpp>
#include <glm/vec2.hpp>
#include <glm/vec3.hpp>
#include <glm/vec4.hpp>

#include "assets/image/image_file.hpp"

namespace wavereel {
namespace {

// In ems. Noto's pictures have this shape, and their middle then lies at that of the capitals.
constexpr float emojiHeight = emojiWidth * 128 / 136;
constexpr float emojiDescent = 0.22f;

/// Far from any colour that a person would pick.
constexpr uint32_t firstEmojiColor = 0x01A703;

float wholeUnits(float length) {
    return std::max(1.0f, std::round(length));
}

/// A tent filter over the pixels around `center`, weighted by their alpha. The unit is a pixel of `image`.
glm::vec4 sampleEmoji(const Image& image, glm::vec2 center, float radius) {
    glm::vec4 sum(0);
    float weights = 0;
    const glm::ivec2 low = glm::max(glm::ivec2(center - radius), 0);
    const glm::ivec2 high = glm::min(glm::ivec2(center + radius) + 1, glm::ivec2(image.size.width, image.size.height));
    for (int y = low.y; y < high.y; ++y) {
        for (int x = low.x; x < high.x; ++x) {
            const glm::vec2 tent = glm::max(radius - glm::abs(glm::vec2(x, y) + 0.5f - center), 0.0f);
            const uint8_t* pixel = image.at(x, y);
            sum += tent.x * tent.y * static_cast<float>(pixel[3]) * glm::vec4(pixel[0], pixel[1], pixel[2], 1);
            weights += tent.x * tent.y;
        }
    }
    return sum.a > 0 ? glm::vec4(glm::vec3(sum) / sum.a, sum.a / weights) : glm::vec4(0);
}

}  // namespace

std::string EmojiBoxes::add(std::string png, float size) {
    const uint32_t color = firstEmojiColor + pictures_.size();
    hash_ = hash_.then(png);
    pictures_.push_back(std::move(png));
    // The second colour is what karaoke shows first.
    const std::string blueFirst = fmt::format("&H{:02X}{:02X}{:02X}&", color & 255, (color >> 8) & 255, color >> 16);
    const float height = wholeUnits(emojiHeight * size);
    return fmt::format(R"({{\1c{0}\2c{0}\bord0\shad0\blur0\be0\pbo{1}\p1}}m 0 0 l {2} 0 {2} {3} 0 {3}{{\p0\pbo0}})",
                       blueFirst, height - ascent(size), wholeUnits(emojiWidth * size), height);
}

float EmojiBoxes::ascent(float size) {
    return wholeUnits(emojiHeight * size) - std::round(emojiDescent * size);
}

const std::string* EmojiBoxes::pictureOf(uint32_t color) const {
    return color - firstEmojiColor < pictures_.size() ? &pictures_[color - firstEmojiColor] : nullptr;
}

Image fitEmoji(std::string_view png, Size box) {
    const Image source = decodeImage(png, "an emoji of a font");
    const glm::vec2 from(source.size.width, source.size.height);
    const float step = std::max(from.x / static_cast<float>(box.width), from.y / static_cast<float>(box.height));
    const glm::vec2 to = glm::max(glm::round(from / step), 1.0f);
    Image image({static_cast<int>(to.x), static_cast<int>(to.y)});
    for (int y = 0; y < image.size.height; ++y) {
        for (int x = 0; x < image.size.width; ++x) {
            const glm::vec4 color = sampleEmoji(source, (glm::vec2(x, y) + 0.5f) * from / to, std::max(step, 1.0f));
            for (int channel = 0; channel < 4; ++channel)
                image.at(x, y)[channel] = static_cast<uint8_t>(std::lround(color[channel]));
        }
    }
    return image;
}

}  // namespace wavereel
