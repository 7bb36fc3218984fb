#include "assets/image_header.hpp"

#include <cstdint>
#include <cstdlib>

#include "assets/file_signature.hpp"

namespace wavereel {
namespace {

using namespace std::string_view_literals;

uint64_t littleAt(std::string_view bytes, size_t offset, size_t size) {
    return numberAt(bytes, offset, size, ByteOrder::Little);
}

uint64_t bigAt(std::string_view bytes, size_t offset, size_t size) {
    return numberAt(bytes, offset, size, ByteOrder::Big);
}

constexpr size_t tgaHeaderBytes = 18;

/// A TGA has no signature, but few other files start with a valid colour map type and image type.
bool looksLikeTga(std::string_view bytes) {
    const uint64_t type = littleAt(bytes, 2, 1) & ~8U;
    return bytes.size() >= tgaHeaderBytes && littleAt(bytes, 1, 1) <= 1 && type >= 1 && type <= 3;
}

std::string_view exifOfJpeg(std::string_view bytes) {
    constexpr uint64_t app1 = 0xE1, startOfScan = 0xDA;
    for (size_t at = 2; at + 4 <= bytes.size() && bytes[at] == '\xFF';) {
        const uint64_t marker = bigAt(bytes, at + 1, 1);
        if (marker == startOfScan) break;
        if (marker == app1 && bytes.substr(at + 4).starts_with("Exif\0\0"sv)) return bytes.substr(at + 10);
        at += marker == 0xFF ? 1 : 2 + bigAt(bytes, at + 2, 2);  // Markers may be padded with 0xFF.
    }
    return {};
}

std::string_view exifOfPng(std::string_view bytes) {
    for (size_t at = 8; at + 8 <= bytes.size(); at += 12 + bigAt(bytes, at, 4)) {
        if (bytes.substr(at + 4, 4) == "eXIf") return bytes.substr(at + 8);
    }
    return {};
}

/// EXIF is a TIFF file: a byte order, then the offset of a list of 12-byte entries.
uint32_t orientationTag(std::string_view exif) {
    const ByteOrder order = exif.starts_with("MM") ? ByteOrder::Big : ByteOrder::Little;
    const size_t list = numberAt(exif, 4, 4, order);
    for (size_t i = 0, count = numberAt(exif, list, 2, order); i < count; ++i) {
        const size_t entry = list + 2 + 12 * i;
        if (numberAt(exif, entry, 2, order) == 0x0112) return numberAt(exif, entry + 8, 2, order);
    }
    return 1;
}

uint64_t endOfTga(std::string_view bytes) {
    const uint64_t pixelBytes = (littleAt(bytes, 16, 1) + 7) / 8;
    const uint64_t pixels = littleAt(bytes, 12, 2) * littleAt(bytes, 14, 2);
    const uint64_t paletteBytes = littleAt(bytes, 1, 1) * littleAt(bytes, 5, 2) * ((littleAt(bytes, 7, 1) + 7) / 8);
    uint64_t at = tgaHeaderBytes + littleAt(bytes, 0, 1) + paletteBytes;
    const bool runLength = (littleAt(bytes, 2, 1) & 8) != 0;
    if (!runLength) return at + pixels * pixelBytes;
    for (uint64_t done = 0; done < pixels && at <= bytes.size();) {
        const uint64_t packet = littleAt(bytes, at, 1);
        const uint64_t count = (packet & 127) + 1;
        at += 1 + pixelBytes * (packet >= 128 ? 1 : count);
        done += count;
    }
    return at;
}

uint64_t endOfBmp(std::string_view bytes) {
    const bool narrow = littleAt(bytes, 14, 4) == 12;  // The oldest header has 16-bit sides.
    const uint64_t width = littleAt(bytes, 18, narrow ? 2 : 4);
    const uint64_t height =
        narrow ? littleAt(bytes, 20, 2) : std::abs(int64_t{static_cast<int32_t>(littleAt(bytes, 22, 4))});
    const uint64_t rowBits = width * littleAt(bytes, narrow ? 24 : 28, 2);
    const uint64_t compression = narrow ? 0 : littleAt(bytes, 30, 4);
    if (compression != 0 && compression != 3) return 0;  // stb_image refuses these itself.
    return littleAt(bytes, 10, 4) + (rowBits + 31) / 32 * 4 * (height - 1) + (rowBits + 7) / 8;
}

uint64_t endOfPsd(std::string_view bytes) {
    const uint64_t rows = bigAt(bytes, 12, 2) * bigAt(bytes, 14, 4);
    uint64_t at = 26;
    for (int section = 0; section < 3; ++section) at += 4 + bigAt(bytes, at, 4);
    const bool runLength = bigAt(bytes, at, 2) != 0;
    at += 2;
    if (!runLength) return at + rows * ((bigAt(bytes, 18, 4) * bigAt(bytes, 22, 2) + 7) / 8);
    uint64_t end = at + 2 * rows;
    for (uint64_t row = 0; row < rows && end <= bytes.size(); ++row) end += bigAt(bytes, at + 2 * row, 2);
    return end;
}

}  // namespace

ImageFormat imageFormatOf(std::string_view bytes) {
    if (bytes.starts_with("\x89PNG")) return ImageFormat::Png;
    if (bytes.starts_with("\xFF\xD8")) return ImageFormat::Jpeg;
    if (bytes.starts_with("BM")) return ImageFormat::Bmp;
    if (bytes.starts_with("8BPS")) return ImageFormat::Psd;
    if (bytes.starts_with("#?R")) return ImageFormat::Hdr;
    if (bytes.starts_with("GIF8")) return ImageFormat::Gif;
    if (bytes.starts_with("P5") || bytes.starts_with("P6")) return ImageFormat::Pnm;
    return looksLikeTga(bytes) ? ImageFormat::Tga : ImageFormat::Unknown;
}

PixelOrder exifOrder(std::string_view bytes, ImageFormat format) {
    if (format != ImageFormat::Jpeg && format != ImageFormat::Png) return {};
    const uint32_t tag = orientationTag(format == ImageFormat::Jpeg ? exifOfJpeg(bytes) : exifOfPng(bytes));
    if (tag > 8) return {};
    return {.swapAxes = tag >= 5,
            .mirrorX = tag == 2 || tag == 3 || tag == 7 || tag == 8,
            .mirrorY = tag == 3 || tag == 4 || tag == 6 || tag == 7};
}

bool tgaRunsLeftwards(std::string_view bytes) {
    return (littleAt(bytes, 17, 1) & 0x10) != 0;
}

bool tgaDeniesAlpha(std::string_view bytes) {
    return (littleAt(bytes, 17, 1) & 0x0F) == 0;
}

bool pixelsEndEarly(std::string_view bytes, ImageFormat format) {
    switch (format) {
        case ImageFormat::Tga: return endOfTga(bytes) > bytes.size();
        case ImageFormat::Bmp: return endOfBmp(bytes) > bytes.size();
        case ImageFormat::Psd: return endOfPsd(bytes) > bytes.size();
        default: return false;
    }
}

}  // namespace wavereel
