#include "assets/image_header.hpp"

#include <cstdint>
#include <memory>

#include <webp/demux.h>

#include "assets/file_signature.hpp"

namespace wavereel {
namespace {

using namespace std::string_view_literals;

/// A TGA has no signature, but few other files start with a valid colour map type and image type.
bool looksLikeTga(std::string_view bytes) {
    const uint32_t type = numberAt(bytes, 2, 1, ByteOrder::Big) & ~8U;
    return bytes.size() >= tgaHeaderBytes && numberAt(bytes, 1, 1, ByteOrder::Big) <= 1 && type >= 1 && type <= 3;
}

std::string_view exifOfJpeg(std::string_view bytes) {
    constexpr uint64_t app1 = 0xE1, startOfScan = 0xDA;
    for (size_t at = 2; at + 4 <= bytes.size() && bytes[at] == '\xFF';) {
        const uint64_t marker = numberAt(bytes, at + 1, 1, ByteOrder::Big);
        if (marker == startOfScan) break;
        if (marker == app1 && bytes.substr(at + 4).starts_with("Exif\0\0"sv)) return bytes.substr(at + 10);
        at += marker == 0xFF ? 1 : 2 + numberAt(bytes, at + 2, 2, ByteOrder::Big);  // Markers may be padded with 0xFF.
    }
    return {};
}

std::string_view exifOfPng(std::string_view bytes) {
    for (size_t at = 8; at + 8 <= bytes.size(); at += size_t{12} + numberAt(bytes, at, 4, ByteOrder::Big)) {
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

std::string_view exifOfWebp(std::string_view bytes) {
    const WebPData data{reinterpret_cast<const uint8_t*>(bytes.data()), bytes.size()};
    const std::unique_ptr<WebPDemuxer, void (*)(WebPDemuxer*)> demuxer(WebPDemux(&data), WebPDemuxDelete);
    WebPChunkIterator found{};
    if (!demuxer || WebPDemuxGetChunk(demuxer.get(), "EXIF", 1, &found) == 0) return {};
    const std::string_view exif(reinterpret_cast<const char*>(found.chunk.bytes), found.chunk.size);
    WebPDemuxReleaseChunkIterator(&found);
    return exif.starts_with("Exif\0\0"sv) ? exif.substr(6) : exif;  // Some writers keep JPEG's prefix.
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
    if (bytes.size() >= 12 && bytes.starts_with("RIFF") && bytes.substr(8, 4) == "WEBP") return ImageFormat::Webp;
    for (const std::string_view start : {"II*\0"sv, "MM\0*"sv, "II+\0"sv, "MM\0+"sv}) {
        if (bytes.starts_with(start)) return ImageFormat::Tiff;
    }
    return looksLikeTga(bytes) ? ImageFormat::Tga : ImageFormat::Unknown;
}

PixelOrder orderOfOrientation(int orientation) {
    const auto isOneOf = [&](auto... values) { return ((orientation == values) || ...); };
    return {.swapAxes = isOneOf(5, 6, 7, 8), .mirrorX = isOneOf(2, 3, 7, 8), .mirrorY = isOneOf(3, 4, 6, 7)};
}

PixelOrder exifOrder(std::string_view bytes, ImageFormat format) {
    switch (format) {
        case ImageFormat::Jpeg: return orderOfOrientation(orientationTag(exifOfJpeg(bytes)));
        case ImageFormat::Png: return orderOfOrientation(orientationTag(exifOfPng(bytes)));
        case ImageFormat::Webp: return orderOfOrientation(orientationTag(exifOfWebp(bytes)));
        default: return {};
    }
}

}  // namespace wavereel
