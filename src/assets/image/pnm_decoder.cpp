#include <algorithm>
#include <charconv>

#include "assets/file_signature.hpp"
#include "assets/image/image_decoders.hpp"

// stb_image reads PNM too, but ignores the value of white, swaps the bytes of 16-bit samples and misses a short file.

namespace wavereel {
namespace {

/// Takes the header's next number off `rest`, with the comments before it and the one space after it.
uint32_t takePnmNumber(std::string_view& rest, const EncodedImage& file) {
    const auto dropUntil = [&](size_t at) { rest.remove_prefix(std::min(at, rest.size())); };
    constexpr std::string_view spaces = " \t\n\v\f\r";
    for (dropUntil(rest.find_first_not_of(spaces)); rest.starts_with('#'); dropUntil(rest.find_first_not_of(spaces))) {
        dropUntil(rest.find_first_of("\r\n"));
    }
    uint32_t number = 0;
    const auto [end, error] = std::from_chars(rest.data(), rest.data() + rest.size(), number);
    dropUntil(end - rest.data());
    if (rest.empty()) file.refuseAsCutShort();
    if (error != std::errc{}) file.refuseAsDamaged("its header lacks a number");
    if (!rest.starts_with('#')) dropUntil(1);
    return number;
}

}  // namespace

StoredImage decodePnm(const EncodedImage& file) {
    std::string_view rest = file.bytes.substr(2);
    const uint32_t width = takePnmNumber(rest, file);
    const uint32_t height = takePnmNumber(rest, file);
    const uint32_t white = takePnmNumber(rest, file);
    if (white == 0 || white > 65535) file.refuseAsDamaged("its white is not from 1 to 65535");

    StoredImage image{.size = file.checkedSize(width, height), .channels = file.bytes[1] == '6' ? 3 : 1};
    const size_t count = image.size.area() * image.channels;
    const size_t sampleBytes = white > 255 ? 2 : 1;
    if (rest.size() < count * sampleBytes) file.refuseAsCutShort();
    if (white == 255) {
        image.samples = std::vector<uint8_t>(rest.begin(), rest.begin() + count);
        return image;
    }
    auto& samples = image.samples.emplace<std::vector<uint16_t>>(count);
    for (size_t i = 0; i < count; ++i) {
        const uint32_t value = std::min(numberAt(rest, i * sampleBytes, sampleBytes, ByteOrder::Big), white);
        samples[i] = (value * 65535 + white / 2) / white;
    }
    return image;
}

}  // namespace wavereel
