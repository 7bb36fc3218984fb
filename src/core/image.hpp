#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <span>
#include <vector>

namespace wavereel {

struct Size {
    int width = 0;
    int height = 0;

    size_t area() const { return static_cast<size_t>(width) * static_cast<size_t>(height); }
    bool operator==(const Size&) const = default;
};

/// A rectangle of pixels, from a picture's top left.
struct Region {
    int x = 0;
    int y = 0;
    int width = 0;
    int height = 0;

    bool operator==(const Region&) const = default;
};

/// The part of `region` that lies in a picture; it may have no width or height.
inline Region clipped(const Region& region, Size size) {
    const auto within = [](int64_t value, int limit) { return static_cast<int>(std::clamp<int64_t>(value, 0, limit)); };
    const int left = within(region.x, size.width);
    const int top = within(region.y, size.height);
    const int right = within(int64_t{region.x} + region.width, size.width);
    const int bottom = within(int64_t{region.y} + region.height, size.height);
    return {left, top, std::max(0, right - left), std::max(0, bottom - top)};
}

/// How a frame's bytes are laid out. Rows run from the top, with no padding.
enum class PixelFormat {
    Rgb,     ///< Three bytes a pixel, sRGB.
    Rgba,    ///< Four bytes a pixel, sRGB with straight alpha.
    Yuv420,  ///< Planes Y, Cb, Cr of `evenSize(size)`: BT.709, limited range, chroma sited left.

    // As those, with a `uint16_t` for each byte.
    Rgb16,
    Rgba16,
    Yuv420p10,  ///< In the low ten bits.

    // Four floats a pixel: linear light that is neither tone-mapped nor clamped, times its alpha.
    RgbaHalf,
    RgbaFloat,
};

/// 4:2:0 needs even sides; an odd one repeats its last row or column.
inline Size evenSize(Size size) {
    return {size.width + size.width % 2, size.height + size.height % 2};
}

inline bool isYuv(PixelFormat format) {
    return format == PixelFormat::Yuv420 || format == PixelFormat::Yuv420p10;
}

inline bool holdsLight(PixelFormat format) {
    return format == PixelFormat::RgbaHalf || format == PixelFormat::RgbaFloat;
}

inline int channelCount(PixelFormat format) {
    return isYuv(format) || format == PixelFormat::Rgb || format == PixelFormat::Rgb16 ? 3 : 4;
}

inline int sampleBytes(PixelFormat format) {
    if (format == PixelFormat::RgbaFloat) return 4;
    return format == PixelFormat::Rgb || format == PixelFormat::Rgba || format == PixelFormat::Yuv420 ? 1 : 2;
}

inline size_t frameBytes(Size size, PixelFormat format) {
    return (isYuv(format) ? evenSize(size).area() * 3 / 2 : size.area() * channelCount(format)) * sampleBytes(format);
}

/// Which arbitrary output variables a frame has beside its colour. The manual calls them passes, as compositors do.
struct AovSet {
    bool depth = false;
    bool normal = false;
    bool id = false;
    bool motion = false;

    bool any() const { return depth || normal || id || motion; }
    bool operator==(const AovSet&) const = default;
};

/// Their values, pixel by pixel from the top left. One that was not asked for is empty.
struct AovPlanes {
    std::span<const float> depth;
    std::span<const float> normal;  ///< Three a pixel.
    std::span<const uint32_t> id;
    std::span<const float> motion;  ///< Two a pixel.
};

/// Pixels that somebody else owns.
struct FrameView {
    Size size;
    PixelFormat format = PixelFormat::Rgba;
    std::span<const uint8_t> bytes;
    AovPlanes aovs{};
};

/// A picture in memory, laid out as `PixelFormat::Rgba`.
struct Image {
    Size size;
    std::vector<uint8_t> rgba;

    Image() = default;
    explicit Image(Size imageSize) : size(imageSize), rgba(imageSize.area() * 4) {}

    uint8_t* at(int x, int y) { return &rgba[(static_cast<size_t>(y) * size.width + x) * 4]; }
    const uint8_t* at(int x, int y) const { return &rgba[(static_cast<size_t>(y) * size.width + x) * 4]; }
    FrameView view() const { return {size, PixelFormat::Rgba, rgba}; }
    bool operator==(const Image&) const = default;
};

}  // namespace wavereel
