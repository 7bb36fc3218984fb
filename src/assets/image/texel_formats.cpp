#include "assets/image/texel_formats.hpp"

#include <array>
#include <bit>
#include <cmath>

#include <glm/gtc/packing.hpp>

#include "assets/file_signature.hpp"

// The block formats are those of the Khronos Data Format Specification, chapters "S3TC" and "RGTC".

namespace wavereel {
namespace {

using Storage = TexelFormat::Storage;
using TexelBlock = std::array<glm::ivec4, 16>;

/// Of a channel, or else of a block.
size_t unitBytesOf(Storage storage) {
    constexpr size_t sizes[] = {1, 2, 2, 4, 8, 16, 8, 16};
    return sizes[static_cast<int>(storage)];
}

uint32_t littleNumberAt(std::string_view bytes, size_t at, size_t size) {
    return numberAt(bytes, at, size, ByteOrder::Little);
}

uint8_t byteOfChannel(uint32_t bits, Storage storage) {
    if (storage == Storage::Bytes) return bits;
    if (storage == Storage::Shorts) return (bits + 128) / 257;
    const float value = storage == Storage::Halves ? glm::unpackHalf1x16(bits) : std::bit_cast<float>(bits);
    return value > 0 ? std::lround(255 * std::min(value, 1.0f)) : 0;  // NaN too gives 0.
}

void decodeColorBlock(std::string_view block, bool mayCut, TexelBlock& texels) {
    const auto colorOf = [](uint32_t bits) {
        const glm::ivec3 most(31, 63, 31);
        return glm::ivec4((255 * (glm::ivec3(bits >> 11, bits >> 5, bits) & most) + most / 2) / most, 255);
    };
    const uint32_t first = littleNumberAt(block, 0, 2);
    const uint32_t second = littleNumberAt(block, 2, 2);
    const glm::ivec4 a = colorOf(first);
    const glm::ivec4 b = colorOf(second);
    const bool cuts = mayCut && first <= second;
    const glm::ivec4 palette[] = {a, b, cuts ? (a + b + 1) / 2 : (2 * a + b + 1) / 3,
                                  cuts ? glm::ivec4(0) : (a + 2 * b + 1) / 3};
    const uint32_t choices = littleNumberAt(block, 4, 4);
    for (int texel = 0; texel < 16; ++texel) texels[texel] = palette[choices >> 2 * texel & 3];
}

void decodeChannelBlock(std::string_view block, int channel, TexelBlock& texels) {
    const int a = static_cast<uint8_t>(block[0]);
    const int b = static_cast<uint8_t>(block[1]);
    const int steps = a > b ? 7 : 5;
    int palette[] = {a, b, 0, 0, 0, 0, 0, 255};
    for (int step = 1; step < steps; ++step) palette[step + 1] = ((steps - step) * a + step * b + steps / 2) / steps;
    const uint64_t choices = littleNumberAt(block, 2, 4) | uint64_t{littleNumberAt(block, 6, 2)} << 32;
    for (int texel = 0; texel < 16; ++texel) texels[texel][channel] = palette[choices >> 3 * texel & 7];
}

TexelBlock decodeBlock(std::string_view block, Storage storage) {
    TexelBlock texels;
    texels.fill({0, 0, 0, 255});
    if (storage == Storage::Bc1) decodeColorBlock(block, true, texels);
    if (storage == Storage::Bc3) decodeColorBlock(block.substr(8), false, texels);
    if (storage != Storage::Bc1) decodeChannelBlock(block, storage == Storage::Bc3 ? 3 : 0, texels);
    if (storage == Storage::Bc5) decodeChannelBlock(block.substr(8), 1, texels);
    return texels;
}

void decodeBlocks(std::string_view bytes, Storage storage, Image& image) {
    for (int top = 0; top < image.size.height; top += 4) {
        for (int left = 0; left < image.size.width; left += 4, bytes.remove_prefix(unitBytesOf(storage))) {
            const TexelBlock texels = decodeBlock(bytes, storage);
            for (int texel = 0; texel < 16; ++texel) {
                const int x = left + texel % 4;
                const int y = top + texel / 4;
                if (x >= image.size.width || y >= image.size.height) continue;
                for (int channel = 0; channel < 4; ++channel) image.at(x, y)[channel] = texels[texel][channel];
            }
        }
    }
}

}  // namespace

size_t TexelFormat::bytesFor(Size size) const {
    const size_t units =
        channels.empty() ? Size{(size.width + 3) / 4, (size.height + 3) / 4}.area() : size.area() * channels.size();
    return units * unitBytesOf(storage);
}

Image TexelFormat::decode(std::string_view bytes, Size size) const {
    Image image(size);
    if (channels.empty()) {
        decodeBlocks(bytes, storage, image);
        return image;
    }
    const size_t unit = unitBytesOf(storage);
    for (size_t channel = 0; channel < 4; ++channel) {
        const size_t place = channels.find("rgba"[channel]);
        for (size_t texel = 0; texel < size.area(); ++texel) {
            image.rgba[4 * texel + channel] =
                place != std::string_view::npos
                    ? byteOfChannel(littleNumberAt(bytes, (texel * channels.size() + place) * unit, unit), storage)
                    : (channel == 3 ? 255 : 0);
        }
    }
    return image;
}

}  // namespace wavereel
