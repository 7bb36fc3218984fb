#include "assets/image_file.hpp"

#include <algorithm>
#include <cstdlib>
#include <memory>
#include <mutex>

#include <fmt/core.h>
#include <stb_image.h>

#include "assets/file_signature.hpp"
#include "assets/image_header.hpp"
#include "core/color.hpp"
#include "core/error.hpp"
#include "core/limits.hpp"

namespace wavereel {
namespace {

template <class Channel>
struct Pixels {
    Size size;
    std::vector<Channel> channels;
};

/// An image whose header has been checked, ready to be decoded.
class ImageReader {
public:
    ImageReader(std::string_view bytes, const std::string& name, Orientation orientation)
        : bytes_(bytes), name_(name), format_(imageFormatOf(bytes)) {
        checkFormat();
        checkSize();
        if (orientation == Orientation::Upright) order_ = exifOrder(bytes, format_);
        if (format_ == ImageFormat::Tga) order_.mirrorX = tgaRunsLeftwards(bytes);

        // PNGs from iOS applications hold premultiplied BGRA.
        static std::once_flag configured;
        std::call_once(configured, [] {
            stbi_convert_iphone_png_to_rgb(1);
            stbi_set_unpremultiply_on_load(1);
        });
    }

    ImageFormat format() const { return format_; }

    /// `load` is the stb_image function for the type of channel wanted.
    template <class Channel>
    Pixels<Channel> decode(Channel* (*load)(const stbi_uc*, int, int*, int*, int*, int), int channels) const {
        Size size;
        const std::unique_ptr<Channel, void (*)(void*)> stored(
            load(data(), length(), &size.width, &size.height, nullptr, channels), stbi_image_free);
        if (!stored) refuseAsStbDid();
        if (size.area() == 0) refuse("it has no pixels");
        if (order_ == PixelOrder{}) return {size, {stored.get(), stored.get() + size.area() * channels}};
        return reordered(stored.get(), size, channels);
    }

private:
    const stbi_uc* data() const { return reinterpret_cast<const stbi_uc*>(bytes_.data()); }
    int length() const { return static_cast<int>(bytes_.size()); }

    [[noreturn]] void refuse(std::string_view why) const {
        throw InputError(fmt::format("cannot read the image \"{}\": {}", name_, why));
    }

    [[noreturn]] void refuseAsStbDid() const {
        const char* reason = stbi_failure_reason();
        if (reason != nullptr && std::string_view(reason) == "outofmem") {
            throw MachineError(fmt::format("not enough memory for the image \"{}\"; use a smaller one", name_));
        }
        refuse(fmt::format("it is damaged, or a variant that is not supported ({})", reason ? reason : "no reason"));
    }

    void checkFormat() const {
        if (bytes_.size() > limits::assetFileBytes) refuse("the file is too large");
        if (format_ == ImageFormat::Unknown) {
            refuse(fmt::format("it is {}; use PNG, JPEG, TGA, BMP, PSD or Radiance HDR",
                               foreignKindOf(bytes_).value_or("in an unknown format")));
        }
        if (format_ == ImageFormat::Psd) {
            constexpr uint32_t rgbMode = 3;
            if (numberAt(bytes_, 24, 2, ByteOrder::Big) != rgbMode || numberAt(bytes_, 22, 2, ByteOrder::Big) > 16) {
                refuse("only a PSD in RGB mode with 8 or 16 bits a channel is supported; change its mode, or use PNG");
            }
        }
    }

    void checkSize() const {
        int width = 0;
        int height = 0;
        if (format_ == ImageFormat::Png) {  // stb_image calls a very large PNG damaged, and keeps its size back.
            checkSides(numberAt(bytes_, 16, 4, ByteOrder::Big), numberAt(bytes_, 20, 4, ByteOrder::Big));
        }
        if (stbi_info_from_memory(data(), length(), &width, &height, nullptr) == 0) {
            refuse("its header is damaged, or is that of a variant that is not supported");
        }
        checkSides(width, std::abs(int64_t{height}));  // A BMP stored from the top has a negative height.
        if (pixelsEndEarly(bytes_, format_)) refuse("the file is cut short");
    }

    void checkSides(int64_t width, int64_t height) const {
        if (std::max(width, height) <= limits::textureSide) return;
        refuse(fmt::format("it is {}x{} pixels, and the limit is {} a side", width, height, limits::textureSide));
    }

    template <class Channel>
    Pixels<Channel> reordered(const Channel* stored, Size storedSize, int channels) const {
        const Size size = order_.swapAxes ? Size{storedSize.height, storedSize.width} : storedSize;
        Pixels<Channel> pixels{size, std::vector<Channel>(size.area() * channels)};
        Channel* out = pixels.channels.data();
        for (int y = 0; y < size.height; ++y) {
            for (int x = 0; x < size.width; ++x) {
                size_t column = order_.swapAxes ? y : x;
                size_t row = order_.swapAxes ? x : y;
                if (order_.mirrorX) column = storedSize.width - 1 - column;
                if (order_.mirrorY) row = storedSize.height - 1 - row;
                out = std::copy_n(stored + (row * storedSize.width + column) * channels, channels, out);
            }
        }
        return pixels;
    }

    std::string_view bytes_;
    const std::string& name_;
    ImageFormat format_;
    PixelOrder order_;
};

bool everyAlphaIs(const Image& image, uint8_t alpha) {
    for (size_t i = 3; i < image.rgba.size(); i += 4) {
        if (image.rgba[i] != alpha) return false;
    }
    return true;
}

Texture radianceTexture(const Pixels<float>& pixels, const std::string& name) {
    Texture texture{.name = name, .image = Image(pixels.size)};
    texture.radiance.resize(pixels.size.area());
    for (size_t i = 0; i < texture.radiance.size(); ++i) {
        for (int channel = 0; channel < 3; ++channel) {
            const float light = pixels.channels[3 * i + channel];
            texture.radiance[i][channel] = light;
            texture.image.rgba[4 * i + channel] = std::lrint(255 * srgbFromLinear(std::min(light, 1.0f)));
        }
        texture.image.rgba[4 * i + 3] = 255;
    }
    return texture;
}

}  // namespace

Texture decodeTexture(std::string_view bytes, const std::string& name, Orientation orientation) {
    const ImageReader reader(bytes, name, orientation);
    if (reader.format() == ImageFormat::Hdr) return radianceTexture(reader.decode(stbi_loadf_from_memory, 3), name);

    Pixels<uint8_t> pixels = reader.decode(stbi_load_from_memory, 4);
    Texture texture{.name = name};
    texture.image.size = pixels.size;
    texture.image.rgba = std::move(pixels.channels);
    // Writers often leave the count of alpha bits at 0 in a file that has alpha, so the count alone decides nothing.
    if (reader.format() == ImageFormat::Tga && tgaDeniesAlpha(bytes) && everyAlphaIs(texture.image, 0)) {
        for (size_t i = 3; i < texture.image.rgba.size(); i += 4) texture.image.rgba[i] = 255;
    }
    texture.opaque = everyAlphaIs(texture.image, 255);
    return texture;
}

Image decodeImage(std::string_view bytes, const std::string& name) {
    return decodeTexture(bytes, name).image;
}

HeightField decodeHeightField(std::string_view bytes, const std::string& name) {
    const ImageReader reader(bytes, name, Orientation::Upright);
    if (reader.format() == ImageFormat::Hdr) {
        Pixels<float> pixels = reader.decode(stbi_loadf_from_memory, 1);
        return {pixels.size, std::move(pixels.channels)};
    }
    const Pixels<uint16_t> pixels = reader.decode(stbi_load_16_from_memory, 1);
    HeightField field{pixels.size, {pixels.channels.begin(), pixels.channels.end()}};
    for (float& height : field.heights) height /= 65535;
    return field;
}

}  // namespace wavereel
