#include "assets/image/image_file.hpp"

#include <algorithm>
#include <cmath>

#include <fmt/format.h>

#include "assets/file_signature.hpp"
#include "assets/image/image_decoders.hpp"
#include "assets/image/painting.hpp"
#include "core/color.hpp"
#include "core/error.hpp"
#include "core/limits.hpp"

namespace wavereel {
namespace {

StoredImage decodeStored(const EncodedImage& file, ImageUse use) {
    if (file.bytes.size() > limits::assetFileBytes) file.refuse("the file is too large");
    switch (const ImageFormat format = imageFormatOf(file.bytes)) {
        case ImageFormat::Unknown:
            file.refuse(fmt::format("it is {}; use PNG, JPEG, WebP, TIFF, TGA, BMP, PSD, EXR or Radiance HDR",
                                    foreignKindOf(file.bytes).value_or("in an unknown format")));
        case ImageFormat::Exr: return decodeExr(file, use);
        case ImageFormat::Pnm: return decodePnm(file);
        case ImageFormat::Psd: return decodePsd(file);
        case ImageFormat::Unity: return decodeUnityTexture(file);
        case ImageFormat::Tiff: return decodeTiff(file);
        case ImageFormat::Webp: return decodeWebp(file);
        default: return decodeWithStb(file, format, use);
    }
}

/// With rows from the top.
StoredImage decodeOriented(std::string_view bytes, std::string_view name, ImageUse use, Orientation orientation) {
    StoredImage image = decodeStored({bytes, name}, use);
    const auto turn = [&](auto& samples) {
        reorder(samples, image.size, image.order);
        if (orientation == Orientation::Upright) reorder(samples, image.size, exifOrder(bytes, imageFormatOf(bytes)));
    };
    std::visit(turn, image.samples);
    return image;
}

/// Calls `use(index, red, green, blue, alpha)` for each pixel, with samples of the image's own type.
template <class Use>
void forEachPixel(const StoredImage& image, const Use& use) {
    const auto visit = [&]<class Sample>(const std::vector<Sample>& samples) {
        const size_t count = image.size.area();
        const int channels = image.channels;
        const int step = channels >= 3 ? 1 : 0;
        for (size_t i = 0; i < count; ++i) {
            const Sample* pixel = &samples[i * channels];
            use(i, pixel[0], pixel[step], pixel[2 * step],
                channels % 2 == 0 ? pixel[channels - 1] : whiteSample<Sample>);
        }
    };
    std::visit(visit, image.samples);
}

template <class Sample>
uint8_t byteOfSample(Sample sample) {
    if constexpr (std::is_integral_v<Sample>) {
        return sample >> 8 * (sizeof(Sample) - 1);  // As stb_image does, so that all formats agree.
    } else {
        return std::lrint(255 * std::clamp(sample, 0.0f, 1.0f));
    }
}

void fillTexture(Texture& texture, const StoredImage& stored) {
    texture.image = Image(stored.size);
    if (stored.isRadiance) texture.radiance.resize(stored.size.area());
    forEachPixel(stored, [&](size_t i, auto red, auto green, auto blue, auto alpha) {
        uint8_t* rgba = &texture.image.rgba[4 * i];
        rgba[3] = byteOfSample(alpha);
        const float coverage = stored.premultiplied && rgba[3] > 0 ? std::min<float>(alpha, 1) : 1;
        for (int channel = 0; const auto sample : {red, green, blue}) {
            if (stored.isRadiance) {
                const float light = texture.radiance[i][channel] = std::max<float>(sample, 0);
                rgba[channel++] = byteOfSample(srgbFromLinear(std::min(light / coverage, 1.0f)));
            } else {
                rgba[channel++] = byteOfSample(sample);
            }
        }
    });
}

std::shared_ptr<const Texture> numbersOfLight(const Texture& texture) {
    return paintTexture(texture.name, texture.image.size, [&](glm::ivec2 pixel) {
        const size_t index = static_cast<size_t>(pixel.y) * texture.image.size.width + pixel.x;
        return glm::vec4(texture.radiance[index], texelOf(texture.image, pixel).a);
    });
}

}  // namespace

bool everyAlphaIs(const Image& image, uint8_t alpha) {
    for (size_t i = 3; i < image.rgba.size(); i += 4) {
        if (image.rgba[i] != alpha) return false;
    }
    return true;
}

void EncodedImage::refuse(std::string_view why) const {
    throw InputError(fmt::format("cannot read the image \"{}\": {}", name, why));
}

void EncodedImage::refuseAsDamaged(std::string_view detail) const {
    refuse(fmt::format("it is damaged, or a variant that is not supported ({})", detail));
}

Size EncodedImage::checkedSize(int64_t width, int64_t height) const {
    if (std::max(width, height) > limits::textureSide) {
        refuse(fmt::format("it is {}x{} pixels, and the limit is {} a side", width, height, limits::textureSide));
    }
    if (std::min(width, height) <= 0) refuse("it has no pixels");
    return {static_cast<int>(width), static_cast<int>(height)};
}

Texture decodeTexture(std::string_view bytes, const std::string& name, Orientation orientation) {
    StoredImage stored = decodeOriented(bytes, name, ImageUse::Texture, orientation);
    Texture texture{.name = name, .hadMatte = stored.hadMatte, .settings = stored.settings};
    if (auto* rgba = std::get_if<std::vector<uint8_t>>(&stored.samples); rgba != nullptr && stored.channels == 4) {
        texture.image.size = stored.size;
        texture.image.rgba = std::move(*rgba);
    } else {
        fillTexture(texture, stored);
    }
    if (stored.alphaInDoubt && everyAlphaIs(texture.image, 0)) {
        for (size_t i = 3; i < texture.image.rgba.size(); i += 4) texture.image.rgba[i] = 255;
    }
    texture.opaque = everyAlphaIs(texture.image, 255);
    if (stored.isRadiance) texture.data = numbersOfLight(texture);
    return texture;
}

Image decodeImage(std::string_view bytes, const std::string& name) {
    return decodeTexture(bytes, name).image;
}

HeightField decodeHeightField(std::string_view bytes, const std::string& name) {
    const StoredImage stored = decodeOriented(bytes, name, ImageUse::Heights, Orientation::Upright);
    HeightField field{stored.size, std::vector<float>(stored.size.area())};
    forEachPixel(stored, [&]<class Sample>(size_t i, Sample red, Sample green, Sample blue, Sample) {
        // stb_image's weights. In doubles, a grey comes through exactly.
        field.heights[i] = static_cast<float>((77.0 * red + 150.0 * green + 29.0 * blue) / 256) / whiteSample<Sample>;
    });
    return field;
}

}  // namespace wavereel
