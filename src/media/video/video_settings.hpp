#pragma once

#include <cstdint>
#include <filesystem>
#include <optional>
#include <string>
#include <vector>

#include "core/image.hpp"
#include "core/rational.hpp"

namespace wavereel {

enum class Container { Mp4, Mov, WebM, Matroska, Gif };

/// `H264Rgb`, `Animation` and `Ffv1` are what "lossless" means in MP4, MOV and Matroska.
enum class Codec { H264, Hevc, Av1, Vp9, ProRes, H264Rgb, Animation, Ffv1, Gif };

/// What the user asked for; an empty field takes the container's or the codec's default.
struct VideoChoices {
    std::string codec;
    std::optional<double> crf;
    std::string preset;
    std::optional<int> threads;
};

/// Everything that decides how frames become a video. Make one with `chooseVideoSettings`.
struct VideoSettings {
    Container container = Container::Mp4;
    Codec codec = Codec::H264;
    Size size;  ///< Of the frames given.
    Rational fps;
    bool alpha = false;  ///< Whether the file keeps transparency.
    int bits = 8;        ///< Of a channel in the file.
    double crf = 18;
    int preset = 2;  ///< An index into `presetNames`.

    /// Of each encoder. The bytes depend on it, so it must never be taken from the machine. Only x264 has more than
    /// one.
    int threads = 1;

    bool operator==(const VideoSettings&) const = default;
};

/// By extension, in any letter case: .mp4, .mov, .webm, .mkv or .gif.
std::optional<Container> containerFor(const std::filesystem::path& output);

const std::vector<std::string>& codecNames();

/// x264's names, fastest first. Other encoders take their nearest speed.
const std::vector<std::string>& presetNames();

/// `transparent` says that the frames have alpha; it is kept if the codec can (see `VideoSettings::alpha`).
/// Throws InputError for an unknown name, a crf out of range, an option or depth that the codec does not have, a codec
/// that the container cannot hold, or a size that the codec cannot code.
VideoSettings chooseVideoSettings(Container container, const VideoChoices& choices, Size size, Rational fps,
                                  bool transparent, std::optional<int> bits = {});

/// What to ask the renderer for.
PixelFormat pixelFormatFor(const VideoSettings& settings);

/// The size in the file. It is `evenSize` of the frames' for 4:2:0 codecs, which deserves a notice when they differ.
Size storedSize(const VideoSettings& settings);

/// About the most memory that one `SegmentEncoder` takes.
int64_t encoderMemoryBytes(const VideoSettings& settings);

/// Differs whenever segments would: it spells out the settings and the version of libav. For keys of reuse.
std::string fingerprint(const VideoSettings& settings);

}  // namespace wavereel
