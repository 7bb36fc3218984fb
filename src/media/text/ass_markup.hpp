#pragma once

#include <set>
#include <string>
#include <string_view>

#include "media/text/ass_renderer.hpp"
#include "media/text/font_set.hpp"

namespace wavereel {

/// An event's words alone: no tags, comments or drawings.
std::string plainTextOfEvent(std::string_view markup);

/// Whether an event's picture may change while it shows.
bool isAnimatedEvent(const ASS_Event& event);

/// Rewrites the events of a script for a libass that has neither fallback fonts nor Unicode line breaking: it names a
/// font for every character, adds emoji to `emoji`, and lets Chinese and Japanese lines wrap.
class AssAdapter {
public:
    AssAdapter(const ASS_Track& track, const FontSet& fonts, HanForms forms, EmojiBoxes& emoji);

    /// The event's new text. Throws as `FontSet::require` does.
    std::string adapt(const ASS_Event& event);

    /// In the order of first use.
    const std::vector<const Font*>& fontsUsed() const { return used_; }

    /// The families that the script asks for and the set lacks.
    const std::set<std::string>& missingFamilies() const { return missing_; }

private:
    /// What the tags so far have set.
    struct Pen {
        std::string family;
        double size = 0;
        double widthPercent = 100;
        bool bold = false;
        bool italic = false;
        std::string paint;  ///< The tags, since the last reset, that an emoji's box overrides.
    };

    static Pen penOf(const ASS_Style& style);
    void applyTags(std::string_view tags, const ASS_Style& eventStyle, Pen& pen) const;
    std::string adaptGrapheme(std::u32string_view grapheme, std::span<const std::string> written, const Pen& pen,
                              const Font*& current);
    const Font& fontFor(char32_t character, const Pen& pen);
    void use(const Font& font);

    const ASS_Track& track_;
    const FontSet& fonts_;
    HanForms forms_;
    EmojiBoxes& emoji_;
    std::vector<const Font*> used_;
    std::set<std::string> missing_;
};

}  // namespace wavereel
