#include "media/picture/webp.hpp"

#include <memory>
#include <stdexcept>

#include <fmt/format.h>
#include <webp/encode.h>
#include <webp/mux.h>

#include "core/error.hpp"
#include "core/hash.hpp"
#include "media/picture/srgb_profile.hpp"

namespace wavereel {
namespace {

WebPConfig webpConfigFor(int quality) {
    WebPConfig config{};
    if (WebPConfigInit(&config) == 0) throw std::logic_error("libwebp is of another version");
    config.quality = static_cast<float>(quality);
    config.use_sharp_yuv = 1;  // Colour has half the resolution, and would otherwise bleed at edges.
    if (quality == 100) {
        WebPConfigLosslessPreset(&config, 1);
        config.exact = 1;  // Even where nothing shows.
    }
    return config;
}

[[noreturn]] void throwWebpError(WebPEncodingError error) {
    if (error == VP8_ENC_ERROR_PARTITION0_OVERFLOW || error == VP8_ENC_ERROR_PARTITION_OVERFLOW) {
        throw InputError("the picture has too much detail for lossy WebP; use a lower --quality, or 100 for lossless");
    }
    throw MachineError(fmt::format("cannot encode a WebP picture: libwebp's error {}; memory may have run out",
                                   static_cast<int>(error)));
}

WebPData webpDataOf(std::string_view bytes) {
    return {reinterpret_cast<const uint8_t*>(bytes.data()), bytes.size()};
}

std::string withWebpChunks(std::string_view plain, std::string_view comment) {
    const auto check = [](WebPMuxError error) {
        if (error != WEBP_MUX_OK) throwWebpError(VP8_ENC_ERROR_OUT_OF_MEMORY);
    };
    const WebPData picture = webpDataOf(plain);
    const WebPData profile = webpDataOf(srgbProfile());
    const WebPData text = webpDataOf(comment);
    const std::unique_ptr<WebPMux, void (*)(WebPMux*)> mux(WebPMuxCreate(&picture, 0), WebPMuxDelete);
    check(WebPMuxSetChunk(mux.get(), "ICCP", &profile, 0));
    // The format has no chunk for comments, and readers pass over those that they do not know.
    if (!comment.empty()) check(WebPMuxSetChunk(mux.get(), "note", &text, 0));
    WebPData file{};
    const std::unique_ptr<WebPData, void (*)(WebPData*)> owner(&file, WebPDataClear);
    check(WebPMuxAssemble(mux.get(), &file));
    return std::string(bytesOf(file.bytes, file.size));
}

}  // namespace

std::string encodeWebp(const FrameView& frame, int quality, std::string_view comment) {
    const WebPConfig config = webpConfigFor(quality);
    WebPMemoryWriter output{};
    WebPMemoryWriterInit(&output);
    const std::unique_ptr<WebPMemoryWriter, void (*)(WebPMemoryWriter*)> outputOwner(&output, WebPMemoryWriterClear);

    WebPPicture picture{};
    if (WebPPictureInit(&picture) == 0) throw std::logic_error("libwebp is of another version");
    const std::unique_ptr<WebPPicture, void (*)(WebPPicture*)> pictureOwner(&picture, WebPPictureFree);
    picture.use_argb = 1;
    picture.width = frame.size.width;
    picture.height = frame.size.height;
    picture.writer = WebPMemoryWrite;
    picture.custom_ptr = &output;
    const auto fill = frame.format == PixelFormat::Rgba ? WebPPictureImportRGBA : WebPPictureImportRGB;
    if (fill(&picture, frame.bytes.data(), channelCount(frame.format) * frame.size.width) == 0 ||
        WebPEncode(&config, &picture) == 0) {
        throwWebpError(picture.error_code);
    }
    return withWebpChunks(bytesOf(output.mem, output.size), comment);
}

}  // namespace wavereel
