#pragma once

#include <cstdint>
#include <span>
#include <vector>

namespace wavereel {

/// 0xRRGGBB.
using PackedRgb = uint32_t;

/// How often each 24-bit colour occurs. It takes 64 MB however much is added.
class ColorCounts {
public:
    ColorCounts();

    /// Three bytes a pixel.
    void add(std::span<const uint8_t> rgb);

    /// At most `size` colours that stand for those added, and exactly those if they are few enough.
    /// A colour far from all others gets its own entry even when it is rare.
    std::vector<PackedRgb> choosePalette(size_t size) const;

private:
    std::vector<uint32_t> counts_;
};

/// Maps pixels to a palette by mixing two entries in an ordered pattern. The result depends on a pixel's colour and
/// place alone, so what is still in a clip stays still; and a colour of the palette is never mixed.
class Ditherer {
public:
    /// From 1 to 256 colours.
    explicit Ditherer(std::vector<PackedRgb> palette);

    const std::vector<PackedRgb>& palette() const { return palette_; }

    /// Row `y` of a picture, from three bytes a pixel to one index.
    void mapRow(std::span<const uint8_t> rgb, int y, std::span<uint8_t> indices);

private:
    struct Mix {
        bool known = false;
        uint8_t nearest = 0;
        uint8_t other = 0;
        uint8_t share = 0;  ///< Of `other`, in 64ths.
    };

    Mix findMix(PackedRgb color) const;

    std::vector<PackedRgb> palette_;
    std::vector<Mix> mixes_;  ///< By colour, filled in as they are met.
};

}  // namespace wavereel
