// A file holds its parts' headers, then the offset of every chunk of pixels, then those chunks.

#include "assets/image/exr_layout.hpp"

#include <algorithm>

#include <fmt/format.h>

#include "assets/file_signature.hpp"
#include "core/byte_cursor.hpp"

namespace wavereel {
namespace {

constexpr size_t mostExrParts = 1024;

enum class ExrChunks { Rows, Tiles, Deep };

ByteCursor exrCursorAt(const EncodedImage& file, uint64_t at) {
    ByteCursor cursor(file.bytes, [&file] { file.refuseAsCutShort(); });
    cursor.take(at);
    return cursor;
}

/// Empty at the empty header that ends a list of them.
std::optional<ExrChunks> checkExrHeader(const EncodedImage& file, ByteCursor& cursor, ExrChunks byDefault) {
    std::optional<ExrChunks> chunks;
    for (std::string_view name; !(name = cursor.readText()).empty();) {
        cursor.readText();  // Its type.
        const std::string_view value = cursor.take(cursor.read<uint32_t>());
        const auto field = [&](size_t index) -> int64_t {
            return static_cast<int32_t>(numberAt(value, 4 * index, 4, ByteOrder::Little));
        };
        if (name == "dataWindow" || name == "displayWindow") {
            file.checkedSize(field(2) - field(0) + 1, field(3) - field(1) + 1);
        }
        if (name == "tiles") file.checkedSize(field(0), field(1));
        chunks = chunks.value_or(byDefault);
        if (name == "type" && value.starts_with("deep")) chunks = ExrChunks::Deep;
        if (name == "type" && value.starts_with("tiled")) chunks = ExrChunks::Tiles;
    }
    return chunks;
}

/// The table of offsets has no length, but ends where the first chunk begins.
uint64_t lastExrChunk(const EncodedImage& file, ByteCursor& cursor) {
    uint64_t first = std::numeric_limits<uint64_t>::max();
    uint64_t last = 0;
    while (cursor.position() < first) {
        const auto offset = cursor.read<uint64_t>();
        // A writer fills the table in when it has written all else.
        if (offset == 0 || offset >= file.bytes.size()) file.refuseAsCutShort();
        if (offset < cursor.position()) file.refuseAsDamaged("its table of offsets");
        first = std::min(first, offset);
        last = std::max(last, offset);
    }
    return last;
}

}  // namespace

void checkExrLayout(const EncodedImage& file) {
    constexpr uint32_t tiledFlag = 0x200;
    constexpr uint32_t multiPartFlag = 0x1000;
    ByteCursor cursor = exrCursorAt(file, 4);
    const auto version = cursor.read<uint32_t>();
    const bool multiPart = (version & multiPartFlag) != 0;
    const ExrChunks byDefault = (version & tiledFlag) != 0 ? ExrChunks::Tiles : ExrChunks::Rows;
    std::vector<ExrChunks> parts;
    while (const std::optional<ExrChunks> part = checkExrHeader(file, cursor, byDefault)) {
        parts.push_back(*part);
        if (parts.size() > mostExrParts) file.refuse(fmt::format("it has more than {} parts", mostExrParts));
        if (!multiPart) break;
    }

    ByteCursor chunk = exrCursorAt(file, lastExrChunk(file, cursor));
    const size_t part = multiPart ? chunk.read<uint32_t>() : 0;
    if (part >= parts.size()) file.refuseAsDamaged("a chunk belongs to no part");
    if (parts[part] == ExrChunks::Deep) return;
    chunk.take(parts[part] == ExrChunks::Tiles ? 16 : 4);  // Its place in the picture.
    chunk.take(chunk.read<uint32_t>());
}

}  // namespace wavereel
