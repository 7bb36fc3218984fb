#include "clips.hpp"

#include <cmath>
#include <random>
#include <sstream>

#include <gtest/gtest.h>

#include "media/container/segment.hpp"
#include "media/video/video_reader.hpp"
#include "support/process.hpp"

namespace wavereel::test {
namespace {

template <typename T>
std::string littleEndian(T value) {
    return {reinterpret_cast<const char*>(&value), sizeof(value)};
}

}  // namespace

Image flatImage(Size size, std::array<int, 4> rgba) {
    Image image(size);
    for (size_t i = 0; i < image.rgba.size(); ++i) image.rgba[i] = rgba[i % 4];
    return image;
}

int greyOfFrame(int frame) {
    return frame * 37 % 64 * 4;
}

Image noiseImage(Size size, int seed, bool transparent) {
    std::minstd_rand random(seed + 1);
    Image image(size);
    for (size_t i = 0; i < image.rgba.size(); ++i) image.rgba[i] = i % 4 == 3 && !transparent ? 255 : random() >> 8;
    return image;
}

Image driftingImage(Size size, int frame) {
    Image image = flatImage(size, {0, 0, 0, 255});
    for (int y = 0; y < size.height; ++y) {
        for (int x = 0; x < size.width; ++x) std::fill_n(image.at(x, y), 3, 40 + 25 * (((x + frame) / 8 + y / 8) % 7));
    }
    return image;
}

void expectGreys(const std::filesystem::path& file, int count) {
    const std::vector<Image> frames = readVideo(file);
    ASSERT_EQ(std::ssize(frames), count);
    for (int i = 0; i < count; ++i) EXPECT_NEAR(frames[i].at(0, 0)[1], greyOfFrame(i), 3) << "frame " << i;
}

std::vector<uint8_t> frameIn(PixelFormat format, const Image& image) {
    if (format == PixelFormat::Rgba) return image.rgba;
    std::vector<uint8_t> bytes;
    if (sampleBytes(format) == 2) {
        const PixelFormat rgb = channelCount(format) == 4 ? PixelFormat::Rgba : PixelFormat::Rgb;
        for (const uint8_t byte : frameIn(isYuv(format) ? PixelFormat::Yuv420 : rgb, image)) {
            const int value = byte * (isYuv(format) ? 4 : 257);
            bytes.insert(bytes.end(), {static_cast<uint8_t>(value), static_cast<uint8_t>(value >> 8)});
        }
        return bytes;
    }
    if (format == PixelFormat::Rgb) {
        for (size_t i = 0; i < image.rgba.size(); ++i) {
            if (i % 4 != 3) bytes.push_back(image.rgba[i]);
        }
        return bytes;
    }
    // BT.709 in limited range: an offset, then the weights of R, G and B.
    constexpr double matrix[3][4]{
        {16, 0.18259, 0.61423, 0.06201}, {128, -0.10064, -0.33857, 0.43922}, {128, 0.43922, -0.39894, -0.04027}};
    const Size even = evenSize(image.size);
    for (int plane = 0; plane < 3; ++plane) {
        const double* row = matrix[plane];
        const int step = plane == 0 ? 1 : 2;
        for (int y = 0; y < even.height; y += step) {
            for (int x = 0; x < even.width; x += step) {
                const uint8_t* rgb = image.at(std::min(x, image.size.width - 1), std::min(y, image.size.height - 1));
                bytes.push_back(std::lround(row[0] + row[1] * rgb[0] + row[2] * rgb[1] + row[3] * rgb[2]));
            }
        }
    }
    return bytes;
}

JoinRequest Clip::encode(const TempFolder& folder) const {
    JoinRequest request{
        .settings = chooseVideoSettings(containerFor(name).value(), choices, size, fps, transparent, bits),
        .output = folder / name};
    const PixelFormat format = pixelFormatFor(request.settings);
    int frame = 0;
    for (const int length : segments) {
        request.segments.push_back(folder / (name + ".parts") / (std::to_string(frame) + ".segment"));
        const auto encoder = openSegment(request.segments.back(), request.settings, "a note");
        for (int i = 0; i < length; ++i, ++frame) {
            const int grey = greyOfFrame(frame);
            auto bytes = frameIn(format, painter ? painter(frame) : flatImage(size, {grey, grey, grey, 255}));
            encoder->write({size, format, bytes});
            std::ranges::fill(bytes, 0x55);  // The encoder may not look at them again.
        }
        encoder->finish();
    }
    return request;
}

std::filesystem::path Clip::make(const TempFolder& folder) const {
    joinSegments(encode(folder));
    return folder / name;
}

std::vector<Image> readVideo(const std::filesystem::path& path) {
    const auto reader = openVideoFile(path);
    std::vector<Image> frames;
    while (std::optional<Image> frame = reader->next()) frames.push_back(std::move(*frame));
    return frames;
}

int largestError(const Image& a, const Image& b) {
    if (a.size != b.size) return 256;
    int largest = 0;
    for (size_t i = 0; i < a.rgba.size(); ++i) largest = std::max(largest, std::abs(a.rgba[i] - b.rgba[i]));
    return largest;
}

std::shared_ptr<const OpenFile> opened(const std::filesystem::path& path) {
    return std::make_shared<OpenFile>(path);
}

std::string wavFile(const std::vector<float>& samples, uint32_t rate, uint16_t channels) {
    const auto bytes = static_cast<uint32_t>(4 * samples.size());
    return "RIFF" + littleEndian(36 + bytes) + "WAVEfmt " + littleEndian(16) + littleEndian<uint16_t>(3) +
           littleEndian(channels) + littleEndian(rate) + littleEndian(4 * rate * channels) +
           littleEndian<uint16_t>(4 * channels) + littleEndian<uint16_t>(32) + "data" + littleEndian(bytes) +
           std::string(reinterpret_cast<const char*>(samples.data()), bytes);
}

std::string pulseFile(int rate) {
    std::vector<float> samples(rate);
    for (int i = 0; i < rate; ++i) samples[i] = 0.8 * std::exp(-std::pow((i - rate / 4.0) * 12000 / rate, 2));
    return wavFile(samples, rate);
}

int64_t loudest(const std::vector<StereoSample>& samples) {
    return std::ranges::max_element(samples, {}, &StereoSample::left) - samples.begin();
}

std::string ffmpeg(const TempFolder& folder, std::vector<std::string> arguments) {
    arguments.insert(arguments.begin(), {"ffmpeg", "-v", "error", "-y"});
    const Outcome outcome = Process(arguments, folder.path()).wait();
    EXPECT_EQ(outcome.status, 0);
    EXPECT_EQ(outcome.err, "");
    return outcome.out;
}

std::vector<std::string> ffprobe(const std::filesystem::path& file, const std::string& entries,
                                 const std::string& streams) {
    const Outcome outcome = Process({"ffprobe", "-v", "error", "-select_streams", streams, "-show_entries", entries,
                                     "-of", "csv=p=0", file},
                                    file.parent_path())
                                .wait();
    EXPECT_EQ(outcome.err, "");
    std::vector<std::string> lines;
    std::istringstream text(outcome.out);
    for (std::string line; std::getline(text, line);) {
        if (!line.empty()) lines.push_back(line);
    }
    return lines;
}

}  // namespace wavereel::test
