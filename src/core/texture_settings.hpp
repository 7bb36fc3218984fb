#pragma once

#include <array>
#include <compare>
#include <cstdint>

namespace wavereel {

enum class Wrap { Repeat, Clamp, Mirror };
enum class Filter { Linear, Trilinear, Nearest };  ///< `Linear` is anisotropic.
enum class TextureKind { Flat, Cube, Volume, Array };

/// What a channel of a texture is filled with.
enum class Channel : uint8_t { R, G, B, A, OneMinusR, OneMinusG, OneMinusB, OneMinusA, Zero, One, Grey };
using Channels = std::array<Channel, 4>;

enum class PowerOfTwo { None, Nearest, Larger, Smaller };

/// How one image covers a cube.
enum class CubeMapping {
    ByShape,  ///< A 2:1 panorama, a cross, a strip, or a square for every face.
    Panorama,
    Sphere,  ///< A picture of a mirror ball.
    Auto,    ///< As `ByShape`, but a square is a sphere and any other shape a panorama.
};

/// What is done to an image on its way to being a texture, in this order.
struct ImageEdits {
    bool matte = false;               ///< Keeps the white that a PSD has blended into its transparent pixels.
    bool dilate = false;              ///< Invisible pixels take the colour of the nearest that show.
    std::array<int, 2> slices{1, 1};  ///< The columns and rows that it is cut into, from the top left.
    CubeMapping mapping = CubeMapping::ByShape;
    PowerOfTwo powerOfTwo = PowerOfTwo::None;
    int maxSize = 0;           ///< Of a slice's or a face's longer side; 0 for none.
    float bumpiness = -1;      ///< From 0, it becomes the normal map of its brightness.
    bool smoothBumps = false;  ///< Slopes are taken over three rows.
    Channels channels{Channel::R, Channel::G, Channel::B, Channel::A};

    auto operator<=>(const ImageEdits&) const = default;
};

/// How a file is meant to be used as a texture.
struct TextureSettings {
    TextureKind kind = TextureKind::Flat;
    Wrap wrapU = Wrap::Repeat;
    Wrap wrapV = Wrap::Repeat;
    Filter filter = Filter::Linear;
    bool mipmaps = true;
    float coverageCutoff = 0;  ///< The alpha whose coverage the mipmaps keep; 0 for none.
    bool srgb = true;
    ImageEdits edits;
};

}  // namespace wavereel
