#include "assets/image/image_header.hpp"

#include <cstdint>
#include <memory>
#include <new>
#include <string>

#include <libexif/exif-data.h>
#include <webp/demux.h>

#include "assets/file_signature.hpp"

namespace wavereel {
namespace {

using namespace std::string_view_literals;

constexpr std::string_view exifHeader = "Exif\0\0"sv;

/// A TGA has no signature, but few other files start with a valid colour map type and image type.
bool looksLikeTga(std::string_view bytes) {
    const uint32_t type = numberAt(bytes, 2, 1, ByteOrder::Big) & ~8U;
    return bytes.size() >= tgaHeaderBytes && numberAt(bytes, 1, 1, ByteOrder::Big) <= 1 && type >= 1 && type <= 3;
}

/// A binary one has no signature either. It gives its own size before its version, or a zero after it, where a TGA has
/// its width.
bool looksSerialized(std::string_view bytes) {
    const uint32_t version = numberAt(bytes, 8, 4, ByteOrder::Big);
    const bool fits =
        numberAt(bytes, 12, 2, ByteOrder::Big) == 0 || numberAt(bytes, 4, 4, ByteOrder::Big) == bytes.size();
    return bytes.starts_with("%YAML") || (version >= 9 && version < 64 && fits);
}

/// libexif's own search gives up at a comment or a table that comes first.
std::string_view exifOfJpeg(std::string_view bytes) {
    constexpr uint32_t app1 = 0xE1, startOfScan = 0xDA;
    for (size_t at = 2; at + 4 <= bytes.size() && bytes[at] == '\xFF';) {
        const uint32_t marker = numberAt(bytes, at + 1, 1, ByteOrder::Big);
        const uint32_t length = numberAt(bytes, at + 2, 2, ByteOrder::Big);
        if (marker == startOfScan) break;
        if (marker == app1 && bytes.substr(at + 4).starts_with(exifHeader)) return bytes.substr(at + 4, length);
        at += marker == 0xFF ? 1 : 2 + length;  // Markers may be padded with 0xFF.
    }
    return {};
}

std::string_view exifOfPng(std::string_view bytes) {
    for (size_t at = 8, length = 0; at + 8 <= bytes.size(); at += 12 + length) {
        length = numberAt(bytes, at, 4, ByteOrder::Big);
        if (bytes.substr(at + 4, 4) == "eXIf") return bytes.substr(at + 8, length);
    }
    return {};
}

std::string_view exifOfWebp(std::string_view bytes) {
    const WebPData data{reinterpret_cast<const uint8_t*>(bytes.data()), bytes.size()};
    const std::unique_ptr<WebPDemuxer, void (*)(WebPDemuxer*)> demuxer(WebPDemux(&data), WebPDemuxDelete);
    WebPChunkIterator found{};
    if (!demuxer || WebPDemuxGetChunk(demuxer.get(), "EXIF", 1, &found) == 0) return {};
    const std::string_view exif(reinterpret_cast<const char*>(found.chunk.bytes), found.chunk.size);
    WebPDemuxReleaseChunkIterator(&found);
    return exif;
}

/// libexif wants JPEG's header, which the chunk of a PNG or WebP should lack but may have.
PixelOrder orderInExif(std::string_view chunk) {
    if (chunk.empty()) return {};
    const std::string bytes = std::string(chunk.starts_with(exifHeader) ? "" : exifHeader).append(chunk);
    const std::unique_ptr<ExifData, void (*)(ExifData*)> exif(
        exif_data_new_from_data(reinterpret_cast<const unsigned char*>(bytes.data()), bytes.size()), exif_data_unref);
    if (!exif) throw std::bad_alloc();
    const ExifEntry* entry = exif_content_get_entry(exif->ifd[EXIF_IFD_0], EXIF_TAG_ORIENTATION);
    if (entry == nullptr || entry->format != EXIF_FORMAT_SHORT || entry->size < 2) return {};
    return orderOfOrientation(exif_get_short(entry->data, exif_data_get_byte_order(exif.get())));
}

}  // namespace

ImageFormat imageFormatOf(std::string_view bytes) {
    if (bytes.starts_with("\x89PNG")) return ImageFormat::Png;
    if (bytes.starts_with("\xFF\xD8")) return ImageFormat::Jpeg;
    if (bytes.starts_with("BM")) return ImageFormat::Bmp;
    if (bytes.starts_with("8BPS")) return ImageFormat::Psd;
    if (bytes.starts_with("#?R")) return ImageFormat::Hdr;
    if (bytes.starts_with("v/1\x01")) return ImageFormat::Exr;
    if (bytes.starts_with("GIF8")) return ImageFormat::Gif;
    if (bytes.starts_with("P5") || bytes.starts_with("P6")) return ImageFormat::Pnm;
    if (bytes.size() >= 12 && bytes.starts_with("RIFF") && bytes.substr(8, 4) == "WEBP") return ImageFormat::Webp;
    for (const std::string_view start : {"II*\0"sv, "MM\0*"sv, "II+\0"sv, "MM\0+"sv}) {
        if (bytes.starts_with(start)) return ImageFormat::Tiff;
    }
    if (looksSerialized(bytes)) return ImageFormat::Unity;
    return looksLikeTga(bytes) ? ImageFormat::Tga : ImageFormat::Unknown;
}

PixelOrder orderOfOrientation(int orientation) {
    const auto isOneOf = [&](auto... values) { return ((orientation == values) || ...); };
    return {.swapAxes = isOneOf(5, 6, 7, 8), .mirrorX = isOneOf(2, 3, 7, 8), .mirrorY = isOneOf(3, 4, 6, 7)};
}

PixelOrder exifOrder(std::string_view bytes, ImageFormat format) {
    switch (format) {
        case ImageFormat::Jpeg: return orderInExif(exifOfJpeg(bytes));
        case ImageFormat::Png: return orderInExif(exifOfPng(bytes));
        case ImageFormat::Webp: return orderInExif(exifOfWebp(bytes));
        default: return {};
    }
}

}  // namespace wavereel
