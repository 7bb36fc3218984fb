#include "assets/image/painting.hpp"

#include <glm/common.hpp>

#include "core/color.hpp"

namespace wavereel {
namespace {

std::shared_ptr<Texture> paintBytes(std::string name, Size size, const std::function<glm::vec4(glm::ivec2)>& colorAt) {
    auto texture = std::make_shared<Texture>(Texture{std::move(name), Image(size)});
    for (int y = 0; y < size.height; ++y) {
        for (int x = 0; x < size.width; ++x) {
            const glm::ivec4 bytes(255.0f * glm::clamp(colorAt({x, y}), 0.0f, 1.0f) + 0.5f);
            uint8_t* pixel = texture->image.at(x, y);
            for (int channel = 0; channel < 4; ++channel) pixel[channel] = static_cast<uint8_t>(bytes[channel]);
            texture->opaque = texture->opaque && bytes.a == 255;
        }
    }
    return texture;
}

}  // namespace

std::shared_ptr<const Texture> paintTexture(std::string name, Size size,
                                            const std::function<glm::vec4(glm::ivec2)>& colorAt) {
    return paintBytes(std::move(name), size, colorAt);
}

std::shared_ptr<const Texture> paintFrom(const Texture& source, Size size,
                                         const std::function<glm::vec4(glm::ivec2)>& colorAt) {
    if (!isDrawnAsLight(source)) return paintBytes(source.name, size, colorAt);
    std::vector<glm::vec3> radiance;
    radiance.reserve(size.area());
    const std::shared_ptr<Texture> texture = paintBytes(source.name, size, [&](glm::ivec2 pixel) {
        const glm::vec3& light = radiance.emplace_back(colorAt(pixel));
        return glm::vec4(srgbFromLinear(light.r), srgbFromLinear(light.g), srgbFromLinear(light.b), 1);
    });
    texture->radiance = std::move(radiance);
    return texture;
}

std::shared_ptr<const Texture> paintSquare(std::string name, int side,
                                           const std::function<glm::vec4(glm::vec2)>& colorAt) {
    return paintTexture(std::move(name), {side, side}, [&](glm::ivec2 pixel) {
        return colorAt((glm::vec2(pixel) + 0.5f) / static_cast<float>(side));
    });
}

}  // namespace wavereel
