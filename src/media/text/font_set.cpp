#include "media/text/font_set.hpp"

#include <algorithm>
#include <cstdlib>
#include <filesystem>
#include <map>
#include <mutex>

#include <fmt/format.h>
#include <unicode/uchar.h>
#include <unicode/uscript.h>

#include "core/error.hpp"
#include "core/files.hpp"
#include "core/limits.hpp"
#include "media/text/unicode.hpp"

namespace wavereel {
namespace {

struct FontPackage {
    const char* name;
    const char* folder;
};

constexpr FontPackage roboto{"fonts-roboto-unhinted", "/usr/share/fonts/truetype/roboto/unhinted/RobotoTTF"};
constexpr FontPackage dejaVu{"fonts-dejavu-core", "/usr/share/fonts/truetype/dejavu"};
constexpr FontPackage notoCjk{"fonts-noto-cjk", "/usr/share/fonts/opentype/noto"};
constexpr FontPackage notoEmoji{"fonts-noto-color-emoji", "/usr/share/fonts/truetype/noto"};
constexpr FontPackage latinModern{"fonts-lmodern", "/usr/share/texmf/fonts/opentype/public/lm-math"};

struct DefaultFont {
    FontPackage package;
    std::string_view file;
    size_t face = 0;
};

std::vector<std::shared_ptr<const Font>> readDefaultFont(const DefaultFont& font) {
    const char* folder = std::getenv("WAVEREEL_FONTS");
    const auto path = std::filesystem::path(folder && *folder ? folder : font.package.folder) / font.file;
    try {
        auto faces = Font::facesOf(std::make_shared<FontData>(path.string(), readFile(path, limits::assetFileBytes)));
        if (font.face >= faces.size()) throw InputError("it has too few faces");
        return faces;
    } catch (const InputError& failure) {
        throw MachineError(
            fmt::format("this text needs the font {} ({}); install the package {}, or set "
                        "WAVEREEL_FONTS to a folder that holds the file",
                        font.file, failure.diagnostics().front().message, font.package.name));
    }
}

/// Default fonts stay in memory, since every scene of a batch will want the same ones.
const Font& loadDefaultFont(const DefaultFont& font) {
    static std::mutex mutex;
    static std::map<std::string_view, std::vector<std::shared_ptr<const Font>>> files;
    const std::scoped_lock lock(mutex);
    auto& faces = files[font.file];
    if (font.face >= faces.size()) faces = readDefaultFont(font);
    return *faces[font.face];
}

bool isBoldTypeface(Typeface typeface) {
    return typeface == Typeface::Bold || typeface == Typeface::BoldItalic;
}

DefaultFont mainFont(Typeface typeface) {
    switch (typeface) {
        case Typeface::Regular: return {roboto, "Roboto-Regular.ttf"};
        case Typeface::Medium: return {roboto, "Roboto-Medium.ttf"};
        case Typeface::Bold: return {roboto, "Roboto-Bold.ttf"};
        case Typeface::Italic: return {roboto, "Roboto-Italic.ttf"};
        case Typeface::BoldItalic: return {roboto, "Roboto-BoldItalic.ttf"};
        case Typeface::Code: break;
    }
    return {dejaVu, "DejaVuSansMono.ttf"};
}

DefaultFont symbolFont(Typeface typeface) {
    return {dejaVu, isBoldTypeface(typeface) ? "DejaVuSans-Bold.ttf" : "DejaVuSans.ttf"};
}

DefaultFont eastAsianFont(Typeface typeface, HanForms forms) {
    const size_t face = forms == HanForms::Japanese ? 0 : forms == HanForms::Korean ? 1 : 2;
    return {notoCjk, isBoldTypeface(typeface) ? "NotoSansCJK-Bold.ttc" : "NotoSansCJK-Regular.ttc", face};
}

}  // namespace

HanForms hanFormsFor(std::string_view language, std::u32string_view text) {
    const auto holds = [text](UScriptCode script) {
        return std::ranges::any_of(text,
                                   [=](UChar32 each) { return u_getIntPropertyValue(each, UCHAR_SCRIPT) == script; });
    };
    if (language == "zho" || language == "chi") return HanForms::Chinese;
    if (language == "jpn" || holds(USCRIPT_HIRAGANA) || holds(USCRIPT_KATAKANA)) return HanForms::Japanese;
    return language == "kor" || holds(USCRIPT_HANGUL) ? HanForms::Korean : HanForms::Chinese;
}

const Font* FontSet::find(char32_t character, Typeface typeface, HanForms forms) const {
    const auto& chosen = typeface == Typeface::Code ? code : isBoldTypeface(typeface) && title ? title : text;
    if (chosen && chosen->has(character)) return chosen.get();
    if (character < U' ') return nullptr;

    const auto inDefault = [&](const DefaultFont& which) -> const Font* {
        const Font& font = loadDefaultFont(which);
        if (!font.has(character)) return nullptr;
        // libass tells fonts apart by name alone, so one of the user's takes the place of a default of its name.
        for (const Font* given : own()) {
            if (given->uniqueName() == font.uniqueName()) return given->has(character) ? given : nullptr;
        }
        return &font;
    };
    const bool eastAsian = isEastAsian(character);
    if (const Font* font = eastAsian ? nullptr : inDefault(mainFont(typeface))) return font;
    for (const auto& font : extra) {
        if (font->has(character)) return font.get();
    }
    const Font* font = inDefault(eastAsian ? eastAsianFont(typeface, forms) : symbolFont(typeface));
    return font ? font : inDefault(eastAsian ? symbolFont(typeface) : eastAsianFont(typeface, forms));
}

const Font& FontSet::require(char32_t character, Typeface typeface, HanForms forms) const {
    if (const Font* font = find(character, typeface, forms)) return *font;
    const auto number = static_cast<uint32_t>(character);
    if (character < U' ' || (character >= 0x7F && character < 0xA0)) {
        throw InputError(
            fmt::format("the control character U+{:04X} cannot be drawn; in JSON, a backslash is \\\\", number));
    }
    std::string shown;
    appendUtf8(shown, character);
    throw InputError(fmt::format(R"(no font has "{}" (U+{:04X}); name one that does in "fonts")", shown, number));
}

std::vector<std::string> FontSet::picturesOf(std::u32string_view grapheme, Typeface typeface, HanForms forms) const {
    const EmojiStyle style = emojiStyleOf(grapheme);
    if (style == EmojiStyle::None || (style == EmojiStyle::Text && find(grapheme.front(), typeface, forms))) return {};
    for (const Font* font : own()) {
        if (std::vector<std::string> pictures = font->picturesOf(grapheme); !pictures.empty()) return pictures;
    }
    // An extra font with emoji of one colour is there to draw them.
    for (const auto& font : extra) {
        if (std::ranges::all_of(grapheme, [&](char32_t each) { return isInvisible(each) || font->has(each); }))
            return {};
    }
    return loadDefaultFont({notoEmoji, "NotoColorEmoji.ttf"}).picturesOf(grapheme);
}

const Font& FontSet::forMath() const {
    return math ? *math : loadDefaultFont({latinModern, "latinmodern-math.otf"});
}

std::vector<const Font*> FontSet::own() const {
    std::vector<const Font*> fonts;
    for (const Font* font : {text.get(), title.get(), code.get()}) {
        if (font) fonts.push_back(font);
    }
    for (const auto& font : extra) fonts.push_back(font.get());
    return fonts;
}

}  // namespace wavereel
