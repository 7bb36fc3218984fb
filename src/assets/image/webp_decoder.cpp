#include <memory>

#include <webp/decode.h>
#include <webp/demux.h>

#include "assets/image/image_decoders.hpp"
#include "assets/image/image_end.hpp"

namespace wavereel {

StoredImage decodeWebp(const EncodedImage& file) {
    if (imageEndsEarly(file.bytes)) file.refuseAsCutShort();
    const WebPData data{reinterpret_cast<const uint8_t*>(file.bytes.data()), file.bytes.size()};
    WebPBitstreamFeatures features{};
    if (WebPGetFeatures(data.bytes, data.size, &features) != VP8_STATUS_OK) file.refuseAsDamaged("its WebP header");

    StoredImage image{.size = file.checkedSize(features.width, features.height)};
    const size_t bytes = 4 * image.size.area();
    if (features.has_animation == 0) {
        auto& rgba = image.samples.emplace<std::vector<uint8_t>>(bytes);
        if (WebPDecodeRGBAInto(data.bytes, data.size, rgba.data(), bytes, 4 * features.width) == nullptr) {
            file.refuseAsDamaged("its WebP picture");
        }
        return image;
    }

    // An animation's first frame may cover only a part of the canvas. The default is straight RGBA.
    const std::unique_ptr<WebPAnimDecoder, void (*)(WebPAnimDecoder*)> animation(WebPAnimDecoderNew(&data, nullptr),
                                                                                 WebPAnimDecoderDelete);
    uint8_t* canvas = nullptr;
    int milliseconds = 0;
    if (!animation || WebPAnimDecoderGetNext(animation.get(), &canvas, &milliseconds) == 0) {
        file.refuseAsDamaged("its WebP animation");
    }
    image.samples = std::vector(canvas, canvas + bytes);
    return image;
}

}  // namespace wavereel
