#pragma once

#include <memory>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "core/hash.hpp"
#include "media/text/outline.hpp"

struct hb_font_t;

namespace wavereel {

/// A font file in memory: TrueType, OpenType, or a collection of them.
struct FontData {
    FontData(std::string fileName, std::string content);

    std::string name;  ///< For messages.
    std::string bytes;
    Hash hash;
};

/// A glyph of one face, where shaping put it. Lengths are in ems, and y is up.
struct Glyph {
    uint32_t id = 0;
    glm::vec2 offset{0};
    float advance = 0;
};

/// One face of a font file. Lengths are in ems. Any thread may use it.
class Font {
public:
    /// Throws InputError, with no location, if the file has no such face.
    Font(std::shared_ptr<const FontData> data, int face);

    /// Every face of a file.
    static std::vector<std::shared_ptr<const Font>> facesOf(const std::shared_ptr<const FontData>& data);

    const FontData& data() const { return *data_; }
    const std::string& family() const { return family_; }

    /// What makes libass pick this very face.
    const std::string& uniqueName() const { return uniqueName_; }

    /// Above the baseline, and from there to the lowest descender. libass calls the second the font's size.
    float ascent() const { return ascent_; }
    float height() const { return height_; }

    /// As an outline.
    bool has(char32_t character) const;

    /// The PNG files that show an emoji: one, or one for each part of a sequence that the font cannot join. Empty if it
    /// lacks any.
    std::vector<std::string> picturesOf(std::u32string_view emoji) const;

    /// Shapes the text. Each cluster's advance goes to its first character, and 0 to the others.
    void measure(std::u32string_view text, std::span<float> advances) const;

    /// From left to right. A `scriptLevel` of 1 or 2 asks for the forms that a formula's scripts take.
    std::vector<Glyph> shape(std::u32string_view text, int scriptLevel = 0) const;

    /// With y up from the baseline.
    Outline outlineOf(uint32_t glyph) const;

private:
    friend class MathFont;

    std::shared_ptr<const FontData> data_;
    std::unique_ptr<hb_font_t, void (*)(hb_font_t*)> font_;
    std::string family_;
    std::string uniqueName_;
    bool hasOutlines_ = false;
    float unitsPerEm_ = 1;
    float ascent_ = 0;
    float height_ = 0;
};

}  // namespace wavereel
