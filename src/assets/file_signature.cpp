#include "assets/file_signature.hpp"

#include <array>

#include "core/text.hpp"
#include "core/text_file.hpp"

namespace wavereel {
namespace {

using namespace std::string_view_literals;

struct Signature {
    size_t offset;
    std::string_view bytes;
    std::string_view kind;
};

constexpr std::array signatures = std::to_array<Signature>({
    {8, "WEBP", "a WebP image"},
    {0, "II*\0"sv, "a TIFF image"},
    {0, "MM\0*"sv, "a TIFF image"},
    {0, "v/1\x01", "an OpenEXR image"},
    {0, "DDS ", "a DDS texture"},
    {1, "KTX ", "a KTX texture"},
    {4, "ftypavi", "an AVIF image"},
    {4, "ftyphei", "a HEIC image"},
    {4, "ftypmif", "a HEIF image"},
    {4, "ftyp", "a video"},
    {4, "JXL ", "a JPEG XL image"},
    {0, "\xFF\x0A", "a JPEG XL image"},
    {4, "jP  ", "a JPEG 2000 image"},
    {0, "qoif", "a QOI image"},
    {0, "gimp xcf", "a GIMP file"},
    {0, "%PDF", "a PDF document"},
    {0, "PK\x03\x04", "a ZIP archive"},
    {0, "\x1F\x8B", "a gzip archive"},
    {0, "BLENDER", "a Blender file"},
    {0, "\xFF\xFE", "UTF-16 text, not UTF-8"},
    {0, "\xFE\xFF", "UTF-16 text, not UTF-8"},
});

}  // namespace

std::optional<std::string_view> foreignKindOf(std::string_view bytes) {
    if (bytes.empty()) return "empty";
    if (isLfsPointer(bytes)) return lfsPointerKind;
    for (const Signature& signature : signatures) {
        if (bytes.size() > signature.offset && bytes.substr(signature.offset).starts_with(signature.bytes)) {
            return signature.kind;
        }
    }
    const std::string start = lowercase(trimmed(bytes.substr(0, 512)));
    if (start.starts_with("<!doctype html") || start.starts_with("<html")) return "a web page";
    if (start.starts_with('<') && start.find("<svg") != std::string::npos) return "an SVG drawing";
    return std::nullopt;
}

uint32_t numberAt(std::string_view bytes, size_t offset, size_t size, ByteOrder order) {
    if (offset > bytes.size() || size > bytes.size() - offset) return 0;
    uint32_t number = 0;
    for (size_t i = 0; i < size; ++i) {
        number = number << 8 | static_cast<uint8_t>(bytes[offset + (order == ByteOrder::Big ? i : size - 1 - i)]);
    }
    return number;
}

std::string bigEndianBytes(uint32_t number) {
    return {static_cast<char>(number >> 24), static_cast<char>(number >> 16), static_cast<char>(number >> 8),
            static_cast<char>(number)};
}

}  // namespace wavereel
