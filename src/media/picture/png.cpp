#include "media/picture/png.hpp"

#include <algorithm>
#include <stdexcept>
#include <utility>
#include <vector>

#include <isa-l/crc.h>

#include "assets/file_signature.hpp"
#include "core/hash.hpp"
#include "core/text.hpp"
#include "media/picture/deflater.hpp"

namespace wavereel {

namespace {

using namespace std::string_view_literals;

constexpr std::string_view pngSignature = "\x89PNG\r\n\x1a\n";

constexpr const char* sealKeyword = "wavereel";

/// What follows an iTXt chunk's keyword: no compression, no language and no translated keyword.
constexpr std::string_view plainTextFields = "\0\0\0\0\0"sv;

uint32_t crcOf(std::string_view bytes) {
    return crc32_gzip_refl(0, reinterpret_cast<const uint8_t*>(bytes.data()), bytes.size());
}

void appendChunk(std::string& file, std::string_view type, std::string_view data) {
    file += bigEndianBytes(data.size());
    const size_t start = file.size();
    file.append(type).append(data);
    file += bigEndianBytes(crcOf(std::string_view(file).substr(start)));
}

/// PNG's "Sub" filter: each byte less the same channel to its left. On rendered frames it gives smaller files than any
/// other single filter, at the cost of a copy.
void filterRow(const uint8_t* __restrict row, size_t bytes, size_t pixelBytes, uint8_t* __restrict filtered) {
    *filtered++ = 1;
    std::copy_n(row, pixelBytes, filtered);
    for (size_t i = pixelBytes; i < bytes; ++i) filtered[i] = row[i] - row[i - pixelBytes];
}

/// PNG has the high byte of a 16-bit sample first. The filter treats both bytes alike, so this may follow it.
void swapBytePairs(uint8_t* bytes, size_t count) {
    for (size_t i = 0; i < count; i += 2) std::swap(bytes[i], bytes[i + 1]);
}

/// Filters and compresses a few rows at a time, so that they stay in the cache in between.
void appendPicture(std::string& file, const FrameView& frame) {
    const size_t pixelBytes = frameBytes({1, 1}, frame.format);
    const size_t rowBytes = pixelBytes * frame.size.width;
    const size_t height = frame.size.height;
    const size_t bandRows = std::min(height, (size_t{1} << 18) / rowBytes + 1);
    std::vector<uint8_t> band(bandRows * (rowBytes + 1));

    Deflater data([&](std::string_view piece) { appendChunk(file, "IDAT", piece); });
    for (size_t top = 0; top < height; top += bandRows) {
        const size_t rows = std::min(bandRows, height - top);
        for (size_t row = 0; row < rows; ++row) {
            uint8_t* filtered = &band[row * (rowBytes + 1)];
            filterRow(&frame.bytes[(top + row) * rowBytes], rowBytes, pixelBytes, filtered);
            if (sampleBytes(frame.format) == 2) swapBytePairs(filtered + 1, rowBytes);
        }
        data.write(std::span(band).first(rows * (rowBytes + 1)), top + rows == height);
    }
}

struct PngChunk {
    std::string_view type;
    std::string_view data;
};

/// The chunks of a file, up to the first that is cut short or fails its checksum.
std::vector<PngChunk> intactChunks(std::string_view file) {
    std::vector<PngChunk> chunks;
    if (!file.starts_with(pngSignature)) return chunks;
    file.remove_prefix(pngSignature.size());
    constexpr size_t overhead = 12;  // Length, type and checksum.
    while (file.size() >= overhead) {
        const size_t length = numberAt(file, 0, 4, ByteOrder::Big);
        if (length > file.size() - overhead) break;
        if (crcOf(file.substr(4, 4 + length)) != numberAt(file, 8 + length, 4, ByteOrder::Big)) break;
        chunks.push_back({file.substr(4, 4), file.substr(8, length)});
        file.remove_prefix(overhead + length);
    }
    return chunks;
}

void appendText(std::string& file, std::string_view keyword, std::string_view value) {
    // tEXt is what most tools show, but it is Latin-1.
    const bool ascii = std::ranges::all_of(value, [](uint8_t byte) { return byte < 0x80; });
    appendChunk(file, ascii ? "tEXt" : "iTXt",
                std::string(keyword).append(ascii ? "\0"sv : plainTextFields).append(value));
}

/// A file but for its last chunk.
std::string openEndedPng(const FrameView& frame, const PngText& text) {
    if (isYuv(frame.format) || holdsLight(frame.format) || frame.size.area() == 0 ||
        frame.bytes.size() < frameBytes(frame.size, frame.format)) {
        throw std::invalid_argument("a PNG needs a whole RGB or RGBA frame");
    }
    const auto bits = static_cast<char>(8 * sampleBytes(frame.format));
    const char colorType = channelCount(frame.format) == 4 ? 6 : 2;
    std::string file(pngSignature);
    appendChunk(
        file, "IHDR",
        bigEndianBytes(frame.size.width) + bigEndianBytes(frame.size.height) + std::string{bits, colorType, 0, 0, 0});
    appendChunk(file, "sRGB", "\0"sv);
    for (const auto& [keyword, value] : text) appendText(file, keyword, value);
    appendPicture(file, frame);
    return file;
}

/// The chunks that end a sealed file. The text is the hash of all before it, a space and the note. The seal of other
/// formats is filled in afterwards, which would break the chunk's checksum.
std::string sealFor(std::string_view body, std::string_view note) {
    std::string seal;
    appendText(seal, sealKeyword, hashOf(body).hex().append(" ").append(note));
    appendChunk(seal, "IEND", {});
    return seal;
}

std::optional<std::string> sealedNote(std::string_view file) {
    const std::string text = readPngText(file)[sealKeyword];
    const size_t space = text.find(' ');
    return space == std::string::npos ? std::nullopt : std::optional(text.substr(space + 1));
}

}  // namespace

std::string encodePng(const FrameView& frame, const PngText& text) {
    std::string file = openEndedPng(frame, text);
    appendChunk(file, "IEND", {});
    return file;
}

std::string encodeSealedPng(const FrameView& frame, std::string_view note) {
    std::string file = openEndedPng(frame, {});
    file += sealFor(file, note);
    return file;
}

std::optional<std::string> inspectPng(std::string_view file) {
    std::optional<std::string> note = sealedNote(file);
    if (!note) return std::nullopt;
    const std::string_view body = file.substr(0, file.size() - sealFor({}, *note).size());
    return file.substr(body.size()) == sealFor(body, *note) ? note : std::nullopt;
}

std::optional<std::string> peekPngNote(std::string_view end) {
    constexpr size_t lengthAndType = 8;
    const size_t keyword = end.rfind(std::string(sealKeyword) + '\0');
    if (keyword == std::string_view::npos || keyword < lengthAndType) return std::nullopt;
    return sealedNote(std::string(pngSignature).append(end.substr(keyword - lengthAndType)));
}

PngText readPngText(std::string_view file) {
    PngText text;
    for (auto [type, data] : intactChunks(file)) {
        if (type != "tEXt" && type != "iTXt") continue;
        const std::string keyword(takeField(data, '\0'));
        if (type == "iTXt") {
            if (data.size() < 2 || data[0] != 0) continue;  // Compressed.
            data.remove_prefix(2);
            takeField(data, '\0');  // The language.
            takeField(data, '\0');  // The keyword in it.
        }
        text[keyword] = data;
    }
    return text;
}

bool isWholePng(std::string_view file) {
    const std::vector<PngChunk> chunks = intactChunks(file);
    return !chunks.empty() && chunks.back().type == "IEND";
}

}  // namespace wavereel
