#include <algorithm>

#include "assets/file_signature.hpp"
#include "assets/image/image_decoders.hpp"
#include "assets/image/image_end.hpp"

// stb_image takes every fourth channel for transparency, and so spoils the colours beside one that an artist painted.

namespace wavereel {
namespace {

uint32_t psdNumberAt(std::string_view bytes, size_t at, size_t size) {
    return numberAt(bytes, at, size, ByteOrder::Big);
}

/// Whether the channel after the colours is the layers' transparency, which a negative count of them says. A file of
/// 16 bits keeps its layers elsewhere, and has a block of its own to say it.
bool hasMergedTransparency(std::string_view layerSection) {
    if (psdNumberAt(layerSection, 0, 4) == 0) return layerSection.find("8BIMMt16") != std::string_view::npos;
    return static_cast<int16_t>(psdNumberAt(layerSection, 4, 2)) < 0;
}

/// PackBits.
void appendUnpacked(const EncodedImage& file, std::string_view packed, size_t rowBytes, std::string& planes) {
    const size_t end = planes.size() + rowBytes;
    while (packed.size() >= 2 && planes.size() < end) {
        const int code = static_cast<uint8_t>(packed[0]);
        packed.remove_prefix(1);
        if (code < 128) planes += packed.substr(0, code + 1);
        if (code > 128) planes.append(257 - code, packed[0]);
        packed.remove_prefix(std::min<size_t>(code < 128 ? code + 1 : code > 128, packed.size()));
    }
    if (planes.size() != end) file.refuseAsDamaged("a row has the wrong length");
}

/// The first `rows` of all the channels' rows. Memory grows only as the file gives pixels.
std::string psdPlanes(const EncodedImage& file, std::string_view data, size_t rowsInFile, size_t rows,
                      size_t rowBytes) {
    const uint32_t compression = psdNumberAt(data, 0, 2);
    if (compression > 1) file.refuseAsDamaged("ZIP compression");
    if (compression == 0) return std::string(data.substr(2, rows * rowBytes));
    std::string planes;
    for (size_t row = 0, at = 2 + 2 * rowsInFile; row < rows; ++row) {
        const size_t length = psdNumberAt(data, 2 + 2 * row, 2);
        appendUnpacked(file, data.substr(at, length), rowBytes, planes);
        at += length;
    }
    return planes;
}

template <class Sample>
std::vector<Sample> interleaved(std::string_view planes, const StoredImage& image) {
    const size_t count = image.size.area();
    std::vector<Sample> samples(count * image.channels);
    for (size_t at = 0, channel = 0; channel < static_cast<size_t>(image.channels); ++channel) {
        for (size_t pixel = 0; pixel < count; ++pixel) {
            Sample& sample = samples[pixel * image.channels + channel];
            for (size_t part = 0; part < sizeof(Sample); ++part)
                sample = static_cast<Sample>(sample << 8 | static_cast<uint8_t>(planes[at++]));
        }
    }
    constexpr int64_t white = whiteSample<Sample>;
    for (size_t at = 0; image.hadMatte && at < samples.size(); at += image.channels) {
        const int64_t alpha = samples[at + image.channels - 1];
        if (alpha == 0 || alpha == white) continue;
        for (size_t color = at; color + 1 < at + image.channels; ++color)
            samples[color] = std::max<int64_t>(white - ((white - samples[color]) * white + alpha / 2) / alpha, 0);
    }
    return samples;
}

}  // namespace

StoredImage decodePsd(const EncodedImage& file) {
    constexpr uint32_t greyMode = 1;
    constexpr uint32_t rgbMode = 3;
    constexpr size_t headerBytes = 26;
    const auto at = [&](size_t offset, size_t size) { return psdNumberAt(file.bytes, offset, size); };
    if (file.bytes.size() < headerBytes) file.refuseAsCutShort();
    if (at(4, 2) != 1) file.refuseAsDamaged("a large document, or PSB");
    const Size size = file.checkedSize(at(18, 4), at(14, 4));
    const uint32_t mode = at(24, 2);
    const uint32_t bits = at(22, 2);
    if ((mode != rgbMode && mode != greyMode) || (bits != 8 && bits != 16))
        file.refuse(
            "only a PSD in grey or RGB mode with 8 or 16 bits a channel is supported; change its mode, or use PNG");
    const int colors = mode == rgbMode ? 3 : 1;
    const auto channelsInFile = static_cast<int>(at(12, 2));
    if (channelsInFile < colors) file.refuseAsDamaged("too few channels");
    if (imageEndsEarly(file.bytes)) file.refuseAsCutShort();

    // The palette, the resources and the layers come before the merged picture.
    std::string_view rest = file.bytes.substr(headerBytes);
    std::string_view section;
    for (int index = 0; index < 3; ++index) {
        section = rest.substr(4, psdNumberAt(rest, 0, 4));
        rest.remove_prefix(4 + section.size());
    }
    StoredImage image{.size = size, .channels = std::min(channelsInFile, colors + 1)};
    image.hadMatte = channelsInFile > colors && hasMergedTransparency(section);
    const auto height = static_cast<size_t>(size.height);
    const std::string planes =
        psdPlanes(file, rest, height * channelsInFile, height * image.channels, size_t{bits} / 8 * size.width);
    if (bits == 8) {
        image.samples = interleaved<uint8_t>(planes, image);
    } else {
        image.samples = interleaved<uint16_t>(planes, image);
    }
    return image;
}

}  // namespace wavereel
