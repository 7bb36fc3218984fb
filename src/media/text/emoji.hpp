#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "core/hash.hpp"
#include "core/image.hpp"

// libass draws outlines in one colour, and an emoji is a picture. So libass gets a box in its place, whose colour is a
// number for the picture. It wraps, orders, moves and fades the box with the text, and the picture is painted there.

namespace wavereel {

/// An emoji's advance in ems: two columns of code.
constexpr float emojiWidth = 1.2f;

/// The emoji of one ASS track.
class EmojiBoxes {
public:
    /// Markup for one emoji, in text with an em of `size`. It changes the colours, border, shadow and blur.
    std::string add(std::string png, float size);

    /// How far such a box stands above the baseline.
    static float ascent(float size);

    /// The PNG file that a mask of this colour (0xRRGGBB) stands for; null if it is an ordinary mask.
    const std::string* pictureOf(uint32_t color) const;

    const Hash& hash() const { return hash_; }

private:
    std::vector<std::string> pictures_;
    Hash hash_;
};

/// Decodes a picture, and scales it to the largest size within `box` that keeps its shape. Throws InputError.
Image fitEmoji(std::string_view png, Size box);

}  // namespace wavereel
