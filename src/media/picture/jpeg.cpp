#include "media/picture/jpeg.hpp"

#include <array>
#include <cstdio>
#include <cstdlib>
#include <memory>

#include <fmt/format.h>
#include <jpeglib.h>

#include "core/error.hpp"
#include "core/hash.hpp"
#include "media/picture/srgb_profile.hpp"

namespace wavereel {
namespace {

/// libjpeg's own handler would end the process.
[[noreturn]] void throwJpegError(j_common_ptr state) {
    std::array<char, JMSG_LENGTH_MAX> message{};
    state->err->format_message(state, message.data());
    throw MachineError(fmt::format("cannot encode a JPEG picture: {}", message.data()));
}

const JOCTET* octetsOf(std::string_view bytes) {
    return reinterpret_cast<const JOCTET*>(bytes.data());
}

}  // namespace

std::string encodeJpeg(const FrameView& frame, int quality, std::string_view comment) {
    jpeg_error_mgr errors{};
    jpeg_compress_struct jpeg{};
    jpeg.err = jpeg_std_error(&errors);
    errors.error_exit = throwJpegError;
    jpeg_create_compress(&jpeg);
    const std::unique_ptr<jpeg_compress_struct, void (*)(j_compress_ptr)> state(&jpeg, jpeg_destroy_compress);
    unsigned char* bytes = nullptr;
    unsigned long count = 0;
    jpeg_mem_dest(&jpeg, &bytes, &count);
    const auto freeBuffer = [&](j_compress_ptr ended) {
        ended->dest->term_destination(ended);  // The buffer moves as it grows, and only this tells where to.
        std::free(bytes);
    };
    const std::unique_ptr<jpeg_compress_struct, decltype(freeBuffer)> buffer(&jpeg, freeBuffer);

    jpeg.image_width = frame.size.width;
    jpeg.image_height = frame.size.height;
    jpeg.input_components = channelCount(frame.format);
    jpeg.in_color_space = frame.format == PixelFormat::Rgba ? JCS_EXT_RGBX : JCS_RGB;
    jpeg_set_defaults(&jpeg);
    jpeg_set_quality(&jpeg, quality, TRUE);
    jpeg.optimize_coding = TRUE;
    // Colour at half the resolution, which is the default, would smear coloured lettering and thin lines.
    jpeg.comp_info[0].h_samp_factor = jpeg.comp_info[0].v_samp_factor = 1;

    jpeg_start_compress(&jpeg, TRUE);
    jpeg_write_icc_profile(&jpeg, octetsOf(srgbProfile()), srgbProfile().size());
    if (!comment.empty()) jpeg_write_marker(&jpeg, JPEG_COM, octetsOf(comment), comment.size());
    const size_t rowBytes = frameBytes({frame.size.width, 1}, frame.format);
    while (jpeg.next_scanline < jpeg.image_height) {
        auto* row = const_cast<JSAMPLE*>(&frame.bytes[jpeg.next_scanline * rowBytes]);
        jpeg_write_scanlines(&jpeg, &row, 1);
    }
    jpeg_finish_compress(&jpeg);
    return std::string(bytesOf(bytes, count));
}

}  // namespace wavereel
