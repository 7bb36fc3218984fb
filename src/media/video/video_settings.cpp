#include "media/video/video_settings.hpp"

#include <algorithm>
#include <array>
#include <cmath>

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "core/error.hpp"
#include "core/text.hpp"
#include "media/video/codec_table.hpp"

namespace wavereel {

namespace {

struct ContainerTraits {
    Container container;
    std::string_view extension;
    std::vector<Codec> codecs;  ///< The first is the default.
};

const std::vector<ContainerTraits>& containerTable() {
    using enum Codec;
    static const std::vector<ContainerTraits> table{
        {Container::Mp4, ".mp4", {H264, Hevc, Av1, Vp9, H264Rgb}},
        {Container::Mov, ".mov", {ProRes, H264, Hevc, Animation}},
        {Container::WebM, ".webm", {Vp9, Av1}},
        {Container::Matroska, ".mkv", {H264, Hevc, Av1, Vp9, Ffv1}},
        {Container::Gif, ".gif", {Gif}},
    };
    return table;
}

int indexOfName(std::string_view what, const std::string& typed, const std::vector<std::string>& names) {
    const auto found = std::ranges::find(names, lowercase(typed));
    if (found == names.end()) {
        const std::string hint = closestName(typed, names).empty() ? "" : closestHint(typed, names);
        throw InputError(fmt::format("no {} \"{}\"{} (choose from {})", what, typed, hint, alternatives(names)));
    }
    return static_cast<int>(found - names.begin());
}

/// Names that people know from ffmpeg.
std::string withoutAlias(const std::string& typed) {
    const std::string name = lowercase(typed);
    if (name == "libx264" || name == "x264" || name == "avc") return "h264";
    if (name == "libx265" || name == "x265" || name == "h265") return "hevc";
    return typed;
}

Codec chooseCodec(Container container, const std::string& typed, std::optional<int> bits) {
    const ContainerTraits& wanted = *std::ranges::find(containerTable(), container, &ContainerTraits::container);
    // Few players know H.264's High 10 profile, where most know HEVC's Main 10.
    if (typed.empty()) return wanted.codecs.front() == Codec::H264 && bits == 10 ? Codec::Hevc : wanted.codecs.front();
    const std::string& name = codecNames()[indexOfName("codec", withoutAlias(typed), codecNames())];

    std::vector<std::string> otherCodecs;
    for (const Codec codec : wanted.codecs) {
        if (traitsOf(codec).name == name) return codec;
        otherCodecs.emplace_back(traitsOf(codec).name);
    }
    std::vector<std::string> otherContainers;
    for (const ContainerTraits& other : containerTable()) {
        if (std::ranges::any_of(other.codecs, [&](Codec codec) { return traitsOf(codec).name == name; })) {
            otherContainers.emplace_back(other.extension);
        }
    }
    throw InputError(fmt::format("a {} file cannot hold the codec \"{}\"; write a {} file, or choose {}",
                                 wanted.extension, name, alternatives(otherContainers), alternatives(otherCodecs)));
}

/// Such as "hevc or av1 in .mp4; av1 in .webm".
std::string codecsWithBits(int bits) {
    std::vector<std::string> places;
    for (const ContainerTraits& container : containerTable()) {
        std::vector<std::string> names;
        for (const Codec codec : container.codecs) {
            if (traitsOf(codec).hasBits(bits)) names.emplace_back(traitsOf(codec).name);
        }
        if (!names.empty()) places.push_back(fmt::format("{} in {}", alternatives(names), container.extension));
    }
    return fmt::format("{}", fmt::join(places, "; "));
}

int chooseBits(const CodecTraits& codec, std::optional<int> typed) {
    const int bits = typed.value_or(codec.usual.bits);
    if (codec.hasBits(bits)) return bits;
    const std::string others = codecsWithBits(bits);
    if (others.empty()) throw InputError(fmt::format("a video has 8, 10 or 16 bits a channel, not {}", bits));
    const std::string deeper = codec.deeper.bits > 0 ? fmt::format(" or {}", codec.deeper.bits) : "";
    throw InputError(fmt::format("the codec \"{}\" has {}{} bits a channel in this file, not {}; for those choose {}",
                                 codec.name, codec.usual.bits, deeper, bits, others));
}

void checkAlpha(const VideoSettings& settings) {
    if (codedFormat(settings) != AV_PIX_FMT_NONE) return;
    const CodecTraits& codec = traitsOf(settings.codec);
    throw InputError(
        fmt::format("the codec \"{}\" keeps transparency only with {} bits; leave --bits out, or write "
                    "a .mov file",
                    codec.name, codec.usual.bits));
}

double chooseCrf(const CodecTraits& codec, std::optional<double> typed) {
    if (!typed) return codec.crf ? codec.crf->usual : 0;
    if (!codec.crf) throw InputError(fmt::format("the codec \"{}\" has one quality, and takes no crf", codec.name));
    const CrfScale& scale = *codec.crf;
    if (!(*typed >= scale.lowest && *typed <= scale.highest) || (scale.whole && *typed != std::floor(*typed))) {
        throw InputError(fmt::format("the crf of \"{}\" is a {}number from {} (best) to {}, not {}{}", codec.name,
                                     scale.whole ? "whole " : "", scale.lowest, scale.highest, *typed,
                                     *typed == 0 ? "; for exact pixels choose the codec \"lossless\"" : ""));
    }
    return *typed;
}

int chooseThreads(const CodecTraits& codec, std::optional<int> typed) {
    constexpr int most = 64;
    const int threads = typed.value_or(codec.threads);
    if (threads < 1 || threads > most) {
        throw InputError(fmt::format("an encoder has from 1 to {} threads, not {}", most, threads));
    }
    if (threads > 1 && codec.threads == 1) {
        throw InputError(fmt::format("an encoder of the codec \"{}\" has one thread, not {}", codec.name, threads));
    }
    return threads;
}

void checkSizeAndRate(const VideoSettings& settings) {
    const CodecTraits& codec = traitsOf(settings.codec);
    const Size size = storedSize(settings);
    if (std::min(size.width, size.height) < codec.smallestSide) {
        throw InputError(fmt::format("the codec \"{0}\" needs at least {1}x{1} pixels, not {2}x{3}", codec.name,
                                     codec.smallestSide, settings.size.width, settings.size.height));
    }
    const double fps = settings.fps.value();
    if ((settings.container == Container::WebM || settings.container == Container::Matroska) && fps > 1000) {
        throw InputError(
            fmt::format("WebM and Matroska count milliseconds, so they cannot hold {} frames a second; "
                        "write a .mp4 or .mov file",
                        fps));
    }
    if (settings.container == Container::Gif && 1 / fps > 655) {
        throw InputError("a GIF cannot show a frame for more than 655 seconds; raise the frame rate");
    }
}

}  // namespace

std::optional<Container> containerFor(const std::filesystem::path& output) {
    const std::string extension = lowercase(output.extension().string());
    const auto found = std::ranges::find(containerTable(), extension, &ContainerTraits::extension);
    return found == containerTable().end() ? std::nullopt : std::optional(found->container);
}

const std::vector<std::string>& codecNames() {
    static const std::vector<std::string> names{"h264", "hevc", "av1", "vp9", "prores", "lossless", "gif"};
    return names;
}

const std::vector<std::string>& presetNames() {
    static const std::vector<std::string> names{"ultrafast", "superfast", "veryfast", "faster",   "fast",
                                                "medium",    "slow",      "slower",   "veryslow", "placebo"};
    return names;
}

VideoSettings chooseVideoSettings(Container container, const VideoChoices& choices, Size size, Rational fps,
                                  bool transparent, std::optional<int> bits) {
    const CodecTraits& codec = traitsOf(chooseCodec(container, choices.codec, bits));
    VideoSettings settings{
        .container = container,
        .codec = codec.codec,
        .size = size,
        .fps = fps,
        .alpha = transparent && codec.usual.transparent != AV_PIX_FMT_NONE && container != Container::Mp4,
        .bits = chooseBits(codec, bits),
        .crf = chooseCrf(codec, choices.crf),
        .threads = chooseThreads(codec, choices.threads)};
    if (!choices.preset.empty()) {
        settings.preset = indexOfName("preset", choices.preset, presetNames());
        if (!codec.hasPresets) {
            throw InputError(fmt::format("the codec \"{}\" has one speed here, and takes no preset", codec.name));
        }
    }
    checkAlpha(settings);
    checkSizeAndRate(settings);
    return settings;
}

PixelFormat pixelFormatFor(const VideoSettings& settings) {
    if (codedFormat(settings) == AV_PIX_FMT_YUV420P) return PixelFormat::Yuv420;
    if (codedFormat(settings) == AV_PIX_FMT_YUV420P10) return PixelFormat::Yuv420p10;
    if (settings.bits > 8) return settings.alpha ? PixelFormat::Rgba16 : PixelFormat::Rgb16;
    return settings.alpha ? PixelFormat::Rgba : PixelFormat::Rgb;
}

Size storedSize(const VideoSettings& settings) {
    return traitsOf(settings.codec).usual.opaque == AV_PIX_FMT_YUV420P ? evenSize(settings.size) : settings.size;
}

int64_t encoderMemoryBytes(const VideoSettings& settings) {
    // Bytes a pixel by preset, from the peak memory of encoding 1080p at a few presets; the others follow from how many
    // frames they look ahead at, which is most of it.
    constexpr std::array x264{15, 45, 72, 110, 140, 175, 210, 290, 395, 420};
    constexpr std::array x265{110, 130, 150, 150, 155, 185, 220, 330, 330, 450};
    const int x264Bytes = x264.at(settings.preset) + 15 * (settings.threads - 1);
    const auto bytesPerPixel = [&] {
        switch (settings.codec) {
            case Codec::H264: return x264Bytes;
            case Codec::H264Rgb: return 2 * x264Bytes;
            case Codec::Hevc: return x265.at(settings.preset);
            case Codec::Av1: return settings.preset <= 2 ? 40 : 250;
            case Codec::Vp9: return (settings.preset <= 2 ? 85 : 170) * (settings.alpha ? 2 : 1);
            case Codec::Ffv1: return 170;
            default: return 24;
        }
    };
    constexpr int64_t fixedBytes = int64_t{8} << 20;
    const int depthFactor = settings.bits > traitsOf(settings.codec).usual.bits ? 2 : 1;  // At the most.
    return fixedBytes + depthFactor * bytesPerPixel() * static_cast<int64_t>(settings.size.area());
}

std::string fingerprint(const VideoSettings& settings) {
    return fmt::format("{} {}x{} {}/{} {} bits={} crf={} {} threads={} libav={}", traitsOf(settings.codec).encoder,
                       settings.size.width, settings.size.height, settings.fps.numerator, settings.fps.denominator,
                       settings.alpha ? "alpha" : "opaque", settings.bits, settings.crf,
                       presetNames().at(settings.preset), settings.threads, avcodec_version());
}

}  // namespace wavereel
