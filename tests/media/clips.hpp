#pragma once

#include <array>
#include <filesystem>
#include <functional>
#include <string>
#include <vector>

#include "media/audio/audio_mixer.hpp"
#include "media/container/join.hpp"
#include "support/temp_folder.hpp"

namespace wavereel::test {

/// Draws the frame of that number.
using Painter = std::function<Image(int)>;

Image flatImage(Size size, std::array<int, 4> rgba);

Image noiseImage(Size size, int seed, bool transparent);

/// Grey blocks that drift, which gives an encoder a reason to reorder frames.
Image driftingImage(Size size, int frame);

/// Each of 64 frames in a row has a grey of its own.
int greyOfFrame(int frame);

/// The bytes that the renderer would give. For YUV, each 2x2 block must be of one colour.
std::vector<uint8_t> frameIn(PixelFormat format, const Image& image);

/// A video to make in a test.
struct Clip {
    std::string name = "clip.mp4";
    VideoChoices choices;
    Size size{64, 48};
    Rational fps{30, 1};
    bool transparent = false;
    std::vector<int> segments{4};  ///< The frames in each.
    Painter painter;               ///< Without one, `greyOfFrame`.
    std::optional<int> bits;

    /// Encodes the segments, and returns how to join them.
    JoinRequest encode(const TempFolder& folder) const;

    /// Encodes and joins, and returns the file.
    std::filesystem::path make(const TempFolder& folder) const;
};

std::vector<Image> readVideo(const std::filesystem::path& path);

/// Frames of `greyOfFrame`, each there once and in order.
void expectGreys(const std::filesystem::path& file, int count);

/// The largest difference in any channel.
int largestError(const Image& a, const Image& b);

std::shared_ptr<const OpenFile> opened(const std::filesystem::path& path);

/// A WAV file of floats, its channels interleaved.
std::string wavFile(const std::vector<float>& samples, uint32_t rate = mixRate, uint16_t channels = 1);

/// One second with a single short pulse at 0.25 s. Lossy codecs keep the place of its peak.
std::string pulseFile(int rate);

/// The number of the sample that is highest on the left.
int64_t loudest(const std::vector<StereoSample>& samples);

/// Runs ffmpeg, which must not complain, and returns its standard output.
std::string ffmpeg(const TempFolder& folder, std::vector<std::string> arguments);

/// What ffprobe shows of `entries`: a line for each stream, packet or chapter, with commas between the values.
std::vector<std::string> ffprobe(const std::filesystem::path& file, const std::string& entries,
                                 const std::string& streams = "v");

}  // namespace wavereel::test
