#include "assets/image/image_end.hpp"

#include <algorithm>
#include <cinttypes>
#include <cstdio>
#include <cstdlib>
#include <string>

#include "assets/file_signature.hpp"
#include "assets/image/image_header.hpp"

// Each `endOf` function gives the offset at which the image ends, or any that lies past the end of the file.

namespace wavereel {
namespace {

uint64_t littleAt(std::string_view bytes, size_t offset, size_t size) {
    return numberAt(bytes, offset, size, ByteOrder::Little);
}

uint64_t bigAt(std::string_view bytes, size_t offset, size_t size) {
    return numberAt(bytes, offset, size, ByteOrder::Big);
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

uint64_t endOfPng(std::string_view bytes) {
    uint64_t at = 8;
    while (at + 8 <= bytes.size() && bytes.substr(at + 4, 4) != "IEND") at += 12 + bigAt(bytes, at, 4);
    return at + 12;
}

/// Segments are stepped over, since a thumbnail inside one has an end of its own.
uint64_t endOfJpeg(std::string_view bytes) {
    constexpr uint64_t endMarker = 0xD9;
    constexpr uint64_t scanMarker = 0xDA;
    bool hasScan = false;
    for (size_t at = 2; (at = bytes.find('\xFF', at)) != std::string_view::npos;) {
        const uint64_t marker = bigAt(bytes, at + 1, 1);
        if (marker == endMarker) return hasScan ? at + 2 : bytes.size() + 1;
        hasScan = hasScan || marker == scanMarker;
        // The others are restart markers, padding, or a 0xFF among the coded data.
        const bool hasLength = marker >= 0xC0 && marker != 0xFF && (marker < 0xD0 || marker > endMarker);
        at += hasLength ? 2 + bigAt(bytes, at + 2, 2) : 1;
    }
    return bytes.size() + 1;
}

uint64_t endOfGif(std::string_view bytes) {
    const auto paletteBytes = [&](uint64_t flagsAt) {
        const uint64_t flags = littleAt(bytes, flagsAt, 1);
        return (flags & 0x80) != 0 ? 6 << (flags & 7) : 0;
    };
    uint64_t at = 13 + paletteBytes(10);
    bool hasPicture = false;
    while (at < bytes.size() && (bytes[at] == ',' || bytes[at] == '!')) {
        hasPicture = hasPicture || bytes[at] == ',';
        at += bytes[at] == ',' ? 11 + paletteBytes(at + 9) : 2;  // A picture or an extension, and then its blocks.
        while (littleAt(bytes, at, 1) != 0) at += 1 + littleAt(bytes, at, 1);
        ++at;
    }
    return hasPicture ? at + 1 : bytes.size() + 1;
}

/// It goes the way that stb_image goes, so that stb_image never meets the end in the middle of a row.
uint64_t endOfHdr(std::string_view bytes) {
    size_t at = 0;
    const auto takeLine = [&] {
        const std::string_view line = bytes.substr(std::min(at, bytes.size()), bytes.find('\n', at) - at);
        at += line.size() + 1;
        return std::string(line.substr(0, std::min<size_t>(line.find('\0'), 1023)));
    };
    while (!takeLine().empty()) continue;
    uint64_t width = 0;
    uint64_t height = 0;
    if (std::sscanf(takeLine().c_str(), "-Y %" SCNu64 " +X %" SCNu64, &height, &width) != 2) return at;
    if (std::max(width, height) >= 32768) return bytes.size() + 1;

    for (uint64_t row = 0; row < height; ++row) {
        const bool runLength = width >= 8 && bigAt(bytes, at, 3) >> 7 == 0x020200 >> 7;
        if (!runLength) return at + 4 * width * height;
        at += 4;
        for (uint64_t done = 0; done < 4 * width && at <= bytes.size();) {
            const uint64_t count = bigAt(bytes, at, 1);
            at += count > 128 ? 2 : 1 + count;
            done += count > 128 ? count - 128 : count;
        }
    }
    return at;
}

uint64_t endOfImage(std::string_view bytes) {
    switch (imageFormatOf(bytes)) {
        case ImageFormat::Png: return endOfPng(bytes);
        case ImageFormat::Jpeg: return endOfJpeg(bytes);
        case ImageFormat::Tga: return endOfTga(bytes);
        case ImageFormat::Bmp: return endOfBmp(bytes);
        case ImageFormat::Psd: return endOfPsd(bytes);
        case ImageFormat::Hdr: return endOfHdr(bytes);
        case ImageFormat::Gif: return endOfGif(bytes);
        case ImageFormat::Webp: return 8 + littleAt(bytes, 4, 4);
        default: return 0;
    }
}

}  // namespace

bool imageEndsEarly(std::string_view bytes) {
    return endOfImage(bytes) > bytes.size();
}

}  // namespace wavereel
