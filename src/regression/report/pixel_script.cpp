#include "regression/report/pixel_script.hpp"

#include <bit>
#include <vector>

#include <fmt/format.h>
#include <glm/gtc/packing.hpp>

#include "assets/image/image_header.hpp"
#include "media/libav/base64.hpp"
#include "media/picture/png.hpp"
#include "regression/comparison/full_picture.hpp"

namespace wavereel {
namespace {

/// A channel that the file lacks is given as it is judged.
std::string pngOfHalfFloats(const FullPicture& exr) {
    const size_t pixels = exr.image.size.area();
    std::vector<uint16_t> halves(4 * pixels);
    for (int c = 0; c < 4; ++c) {
        const auto stored = exr.channels.find(std::string(1, "RGBA"[c]));
        const auto valueAt = [&](size_t pixel) {
            if (stored != exr.channels.end()) return std::bit_cast<float>(stored->second.at(pixel));
            return c == 3 ? 1 : exr.light.at(pixel)[c];
        };
        for (size_t pixel = 0; pixel < pixels; ++pixel) halves[4 * pixel + c] = glm::packHalf1x16(valueAt(pixel));
    }
    const std::span bytes(reinterpret_cast<const uint8_t*>(halves.data()), halves.size() * sizeof(uint16_t));
    return encodePng({exr.image.size, PixelFormat::Rgba16, bytes});
}

}  // namespace

std::string pixelScriptOf(std::string_view picture, const std::string& name) {
    const std::string png = imageFormatOf(picture) == ImageFormat::Exr
                                ? pngOfHalfFloats(decodeFullPicture(picture, name, BitDepth::Full))
                                : std::string(picture);
    return fmt::format("document.currentScript.dataset.png = '{}';\n", encodeBase64(png));
}

}  // namespace wavereel
