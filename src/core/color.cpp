#include "core/color.hpp"

#include "core/text.hpp"

namespace wavereel {

std::optional<glm::dvec4> colorFromHex(std::string_view digits) {
    const size_t width = digits.size() < 6 ? 1 : 2;
    if (digits.size() != 3 * width && digits.size() != 4 * width) return std::nullopt;
    glm::dvec4 color(1);
    for (int channel = 0; !digits.empty(); ++channel, digits.remove_prefix(width)) {
        const std::optional<unsigned> level = numberFrom<unsigned>(digits.substr(0, width), 16);
        if (!level) return std::nullopt;
        color[channel] = *level / (width == 1 ? 15.0 : 255.0);
    }
    return color;
}

}  // namespace wavereel
