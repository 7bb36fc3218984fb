#include "film/code/live_value.hpp"

#include <algorithm>
#include <cmath>

#include <fmt/format.h>
#include <glm/common.hpp>

#include "film/drawing/shown_number.hpp"
#include "media/text/unicode.hpp"

namespace wavereel {
namespace {

constexpr float liveValueScale = 0.86f;   // Of the code's size.
constexpr float liveValuePadding = 1.6f;  // In columns: the plate's own, and a gap between it and the name.
constexpr int swatchCharacters = 2;

int charactersIn(std::string_view text) {
    return static_cast<int>(toCodePoints(text).size());
}

/// A colour that is always opaque is shown without its alpha.
int componentsShown(const UniformReading& reading) {
    const AnimatedNumber& alpha = reading.value.parts[3];
    return reading.isColor && alpha.isConstant() && alpha.exact({}) == 1 ? 3 : reading.components;
}

}  // namespace

LiveValue::LiveValue(const CodeValue& value)
    : value_(&value),
      numberWidth_(std::max(charactersIn(numberAsShown(value.least, value.decimals)),
                            charactersIn(numberAsShown(value.most, value.decimals)))) {
    for (const UniformReading& reading : value.readings) {
        const int count = componentsShown(reading);
        const int text = isHex(reading) ? 1 + 2 * count : count * (numberWidth_ + 2) - 2;
        width_ = std::max(width_, text + (reading.isColor ? swatchCharacters : 0));
    }
}

int LiveValue::columns() const {
    return static_cast<int>(std::ceil(liveValueScale * static_cast<float>(width_) + liveValuePadding));
}

bool LiveValue::isHex(const UniformReading& reading) const {
    return reading.isColor && value_->most <= 1;
}

std::string LiveValue::textAt(double time) const {
    const UniformReading& reading = *inForceAt(value_->readings, time, &UniformReading::from);
    std::string text = isHex(reading) ? "#" : "";
    for (int part = 0; part < componentsShown(reading); ++part) {
        const double number = reading.value.parts[part].exact({time});
        if (isHex(reading)) {
            text += fmt::format("{:02x}", std::lround(255 * std::clamp(number, 0.0, 1.0)));
            continue;
        }
        int decimals = value_->decimals;
        while (decimals > 0 && charactersIn(numberAsShown(number, decimals)) > numberWidth_) --decimals;
        const std::string digits = numberAsShown(number, decimals);
        text += (part > 0 ? ", " : "") + std::string(std::max(0, numberWidth_ - charactersIn(digits)), ' ') + digits;
    }
    return text;
}

void LiveValue::draw(const Canvas& canvas, const Typesetter& typesetter, const Box& room, float size,
                     const Color& accent, double time) const {
    const UniformReading& reading = *inForceAt(value_->readings, time, &UniformReading::from);
    const float height = std::round(1.2f * size);
    const float gap = std::round(0.3f * size);
    const Box plate{room.origin + glm::vec2(gap, std::floor((room.size.y - height) / 2)),
                    {room.size.x - 1.4f * gap, height}};
    canvas.fill(plate, accent * Color(1, 1, 1, 0.17f), 0.25f * size);

    const float swatch = reading.isColor ? std::round(size) : 0;
    TextBlock block{
        .spans = {{textAt(time), accent, Typeface::Code}}, .size = liveValueScale * size, .align = TextAlign::Left};
    TextLayout text = typesetter.layOut(block);
    if (const float fit = (plate.size.x - swatch) / static_cast<float>(text.size.x); fit < 1) {
        block.size *= std::max(fit, 0.1f);
        text = typesetter.layOut(block);
    }
    const glm::vec2 slack = plate.size - glm::vec2(text.size) - glm::vec2(swatch, 0);
    const glm::vec2 start = plate.origin + glm::round(0.5f * slack);
    canvas.text(text, start + glm::vec2(swatch, 0));
    if (!reading.isColor) return;
    const Box patch = Box{{start.x + 0.36f * size, plate.center().y}}.grown(0.36f * size);
    canvas.fill(patch.grown(0.06f * size), {1, 1, 1, 0.7f}, 0.2f * size);
    canvas.fill(patch, {glm::clamp(glm::vec3(reading.value.at({time})), 0.0f, 1.0f), 1}, 0.15f * size);
}

}  // namespace wavereel
