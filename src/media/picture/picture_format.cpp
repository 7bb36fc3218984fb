#include "media/picture/picture_format.hpp"

#include <algorithm>
#include <array>
#include <limits>
#include <stdexcept>

#include <fmt/format.h>

#include "assets/image/image_header.hpp"
#include "core/error.hpp"
#include "core/files.hpp"
#include "core/text.hpp"
#include "media/picture/exr.hpp"
#include "media/picture/jpeg.hpp"
#include "media/picture/png.hpp"
#include "media/picture/seal.hpp"
#include "media/picture/webp.hpp"

namespace wavereel {
namespace {

struct PictureDepth {
    int bits = 0;
    PixelFormat opaque = PixelFormat::Rgb;
    PixelFormat transparent = PixelFormat::Rgba;
};

using SealNote = std::optional<std::string_view>;

struct PictureTraits {
    PictureFormat format;
    std::string_view name;
    std::string_view extensions;
    ImageFormat readAs;
    std::array<PictureDepth, 2> depths;  ///< The first is the default; the second may have no bits.
    bool alpha = true;
    int quality = 0;  ///< The default, in a format that has one.
    int longestSide = std::numeric_limits<int>::max();
    int workingFrames = 2;  ///< The encoder's memory, in frames.
    int bestRatio = 1032;   ///< Of compression. This is deflate's.

    std::string (*encode)(const FrameView& frame, const PictureSettings& settings, SealNote note);
    std::optional<std::string> (*inspect)(std::string_view file) = inspectSeal;
    std::optional<std::string> (*peek)(std::string_view part) = peekSeal;
    bool sealsAtEnd = false;
};

/// For a format whose encoder takes the seal as a text, and puts no checksum around it.
template <class Encode>
std::string withSeal(SealNote note, const Encode& encode) {
    return note ? closeSeal(encode(openSeal(*note))) : encode(std::string());
}

std::string pngPicture(const FrameView& frame, const PictureSettings& /*settings*/, SealNote note) {
    return note ? encodeSealedPng(frame, *note) : encodePng(frame);
}

std::string exrPicture(const FrameView& frame, const PictureSettings& settings, SealNote note) {
    return withSeal(note, [&](const std::string& seal) {
        ExrHeader header{.alpha = settings.alpha, .fps = settings.fps};
        if (!seal.empty()) header.text["wavereel"] = seal;
        // Attributes are stored in the order of their names, so this one, of any length, comes after the seal.
        if (!frame.aovs.id.empty()) header.text["wavereel/ids"] = objectNamesJson(settings.objectNames);
        return encodeExr(frame, header);
    });
}

std::string jpegPicture(const FrameView& frame, const PictureSettings& settings, SealNote note) {
    return withSeal(note, [&](const std::string& seal) { return encodeJpeg(frame, settings.quality, seal); });
}

std::string webpPicture(const FrameView& frame, const PictureSettings& settings, SealNote note) {
    return withSeal(note, [&](const std::string& seal) { return encodeWebp(frame, settings.quality, seal); });
}

constexpr std::array pictureTable = std::to_array<PictureTraits>({
    {.format = PictureFormat::Png,
     .name = "PNG",
     .extensions = ".png",
     .readAs = ImageFormat::Png,
     .depths = {{{8}, {16, PixelFormat::Rgb16, PixelFormat::Rgba16}}},
     .encode = pngPicture,
     .inspect = inspectPng,
     .peek = peekPngNote,
     .sealsAtEnd = true},
    {.format = PictureFormat::Exr,
     .name = "EXR",
     .extensions = ".exr",
     .readAs = ImageFormat::Exr,
     .depths = {{{16, PixelFormat::RgbaHalf, PixelFormat::RgbaHalf},
                 {32, PixelFormat::RgbaFloat, PixelFormat::RgbaFloat}}},
     .encode = exrPicture},
    {.format = PictureFormat::Jpeg,
     .name = "JPEG",
     .extensions = ".jpg .jpeg",
     .readAs = ImageFormat::Jpeg,
     .depths = {{{8}}},
     .alpha = false,
     .quality = 90,
     .longestSide = 65500,
     .workingFrames = 3,
     .encode = jpegPicture},
    {.format = PictureFormat::Webp,
     .name = "WebP",
     .extensions = ".webp",
     .readAs = ImageFormat::Webp,
     .depths = {{{8}}},
     .quality = 90,
     .longestSide = 16383,
     .workingFrames = 10,
     .bestRatio = std::numeric_limits<int>::max(),
     .encode = webpPicture,
     .sealsAtEnd = true},
});

const PictureTraits& pictureTraits(PictureFormat format) {
    return *std::ranges::find(pictureTable, format, &PictureTraits::format);
}

/// Null for a format that is not written here.
const PictureTraits* traitsOfFile(std::string_view start) {
    const auto* found = std::ranges::find(pictureTable, imageFormatOf(start), &PictureTraits::readAs);
    return found == pictureTable.end() ? nullptr : found;
}

std::string encodeWhole(const FrameView& frame, const PictureSettings& settings, SealNote note) {
    const bool suits = frame.format == pixelFormatFor(settings) ||  //
                       (settings.bits == 8 && frame.format == PixelFormat::Rgba);
    if (!suits || frame.size.area() == 0 || frame.bytes.size() < frameBytes(frame.size, frame.format)) {
        throw std::invalid_argument("a picture needs a whole frame, with the pixels that its settings call for");
    }
    return pictureTraits(settings.format).encode(frame, settings, note);
}

}  // namespace

std::optional<PictureFormat> pictureFormatFor(const std::filesystem::path& file) {
    const std::string name = lowercase(file.filename().string());
    const size_t dot = name.rfind('.');
    for (const PictureTraits& traits : pictureTable) {
        if (dot != std::string::npos && isAmong(name.substr(dot), traits.extensions)) return traits.format;
    }
    return std::nullopt;
}

std::string_view toString(PictureFormat format) {
    return pictureTraits(format).name;
}

PictureSettings choosePictureSettings(PictureFormat format, const PictureChoices& choices, bool transparent) {
    const PictureTraits& traits = pictureTraits(format);
    const auto& [usual, other] = traits.depths;
    const int bits = choices.bits.value_or(usual.bits);
    if (bits != usual.bits && (bits != other.bits || other.bits == 0)) {
        throw InputError(fmt::format("--bits {}: {} has {}{} bits a channel", bits, traits.name, usual.bits,
                                     other.bits == 0 ? "" : fmt::format(" or {}", other.bits)));
    }
    if (choices.quality && traits.quality == 0) {
        throw InputError(fmt::format("{} loses nothing, and so has no --quality", traits.name));
    }
    if (choices.quality && (*choices.quality < 1 || *choices.quality > 100)) {
        throw InputError(fmt::format("--quality takes 1 to 100, not {}", *choices.quality));
    }
    return {.format = format,
            .bits = bits,
            .quality = choices.quality.value_or(traits.quality),
            .alpha = transparent && traits.alpha};
}

void checkPictureSize(PictureFormat format, Size size) {
    const PictureTraits& traits = pictureTraits(format);
    if (std::max(size.width, size.height) <= traits.longestSide) return;
    throw InputError(fmt::format("the picture would have {}x{} pixels, and {} holds at most {} a side; PNG has room",
                                 size.width, size.height, traits.name, traits.longestSide));
}

PixelFormat pixelFormatFor(const PictureSettings& settings) {
    const auto& [usual, other] = pictureTraits(settings.format).depths;
    const PictureDepth& depth = settings.bits == usual.bits ? usual : other;
    return settings.alpha ? depth.transparent : depth.opaque;
}

Hash hashOfSettings(const PictureSettings& settings) {
    Hash hash = hashOf(fmt::format("{} {} {} {} {}/{}", toString(settings.format), settings.bits, settings.quality,
                                   settings.alpha, settings.fps.numerator, settings.fps.denominator));
    for (const auto& [id, name] : settings.objectNames) hash = hash.then(std::to_string(id)).then(name);
    return hash;
}

int64_t encoderMemoryBytes(const PictureSettings& settings, Size size) {
    return static_cast<int64_t>(frameBytes(size, pixelFormatFor(settings))) *
           pictureTraits(settings.format).workingFrames;
}

int64_t leastFileBytes(const PictureSettings& settings, Size size) {
    const int64_t pixelBytes = (settings.alpha ? 4 : 3) * settings.bits / 8;
    return static_cast<int64_t>(size.area()) * pixelBytes / pictureTraits(settings.format).bestRatio + 1;
}

std::string encodePicture(const FrameView& frame, const PictureSettings& settings) {
    return encodeWhole(frame, settings, std::nullopt);
}

std::string encodeSealedPicture(const FrameView& frame, const PictureSettings& settings, std::string_view note) {
    return encodeWhole(frame, settings, note);
}

std::optional<std::string> inspectPicture(std::string_view file) {
    const PictureTraits* traits = traitsOfFile(file);
    return traits == nullptr ? std::nullopt : traits->inspect(file);
}

std::optional<std::string> peekPictureNote(const OpenFile& file) {
    std::array<char, 4096> part{};
    size_t count = file.read(0, part);
    const PictureTraits* traits = traitsOfFile({part.data(), count});
    if (traits == nullptr) return std::nullopt;
    if (traits->sealsAtEnd) count = file.read(std::max<int64_t>(0, file.size() - std::ssize(part)), part);
    return traits->peek({part.data(), count});
}

}  // namespace wavereel
