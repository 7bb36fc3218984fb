#include "media/text/unicode.hpp"

#include <algorithm>
#include <memory>

#include <fmt/format.h>
#include <iconv.h>
#include <unicode/brkiter.h>
#include <unicode/uchar.h>
#include <unicode/uscript.h>

#include "core/error.hpp"

namespace wavereel {
namespace {

using Breaker = std::unique_ptr<icu::BreakIterator>;

/// For the root locale, whatever the machine's is.
Breaker openBreaker(icu::BreakIterator* (*create)(const icu::Locale&, UErrorCode&)) {
    UErrorCode status = U_ZERO_ERROR;
    Breaker breaker(create(icu::Locale::getRoot(), status));
    if (!breaker) throw MachineError(fmt::format("ICU could not start: {}", u_errorName(status)));
    return breaker;
}

/// Where each piece of the text ends, in characters.
std::vector<size_t> endsOfPieces(icu::BreakIterator& breaker, std::u32string_view text) {
    icu::UnicodeString units;
    for (const char32_t character : text) units.append(static_cast<UChar32>(character));
    breaker.setText(units);
    std::vector<size_t> ends;
    for (int32_t start = 0, end = breaker.next(); end != icu::BreakIterator::DONE; start = end, end = breaker.next()) {
        ends.push_back((ends.empty() ? 0 : ends.back()) + units.countChar32(start, end - start));
    }
    return ends;
}

int propertyOf(char32_t character, UProperty property) {
    return u_getIntPropertyValue(static_cast<UChar32>(character), property);
}

bool isHangul(char32_t character) {
    return propertyOf(character, UCHAR_SCRIPT) == USCRIPT_HANGUL;
}

}  // namespace

std::string decodeTextFile(std::string_view bytes, const std::string& encoding, const std::string& file) {
    const bool utf16 = bytes.starts_with("\xFF\xFE") || bytes.starts_with("\xFE\xFF");
    const std::string from = !encoding.empty() ? encoding : utf16 ? "UTF-16" : "UTF-8";
    iconv_t converter = iconv_open("UTF-8", from.c_str());
    if (reinterpret_cast<intptr_t>(converter) == -1) {
        throw InputError(fmt::format("no encoding is called \"{}\"; `iconv -l` lists them", from));
    }
    std::string text(bytes.size() * 4, '\0');
    char* source = const_cast<char*>(bytes.data());
    char* target = text.data();
    size_t sourceLeft = bytes.size();
    size_t targetLeft = text.size();
    iconv(converter, &source, &sourceLeft, &target, &targetLeft);  // It stops at bytes that the encoding does not have.
    iconv(converter, nullptr, nullptr, &target, &targetLeft);
    iconv_close(converter);
    text.resize(text.size() - targetLeft);

    const size_t zero = text.find('\0');
    if (sourceLeft > 0 || zero != std::string::npos) {
        const int line = 1 + static_cast<int>(std::ranges::count(text.substr(0, zero), '\n'));
        throw InputError({file, line}, fmt::format("this is not {} text; save the file as UTF-8, or give its "
                                                   "\"encoding\", such as \"GB18030\", \"CP932\" or \"CP1252\"",
                                                   from));
    }
    if (text.starts_with("\xEF\xBB\xBF")) text.erase(0, 3);
    return text;
}

std::u32string toCodePoints(std::string_view utf8) {
    std::u32string characters;
    for (size_t at = 0; at < utf8.size();) {
        UChar32 character = 0;
        U8_NEXT(utf8, at, utf8.size(), character);
        if (character < 0) throw InputError("the text is not UTF-8");
        characters += static_cast<char32_t>(character);
    }
    return characters;
}

void appendUtf8(std::string& text, char32_t character) {
    icu::UnicodeString(static_cast<UChar32>(character)).toUTF8String(text);
}

bool isInvisible(char32_t character) {
    // The letters among them, Hangul's fillers, take up room.
    return propertyOf(character, UCHAR_DEFAULT_IGNORABLE_CODE_POINT) != 0 &&
           propertyOf(character, UCHAR_ALPHABETIC) == 0;
}

bool isWide(char32_t character) {
    const int width = propertyOf(character, UCHAR_EAST_ASIAN_WIDTH);
    return width == U_EA_WIDE || width == U_EA_FULLWIDTH;
}

bool isEastAsian(char32_t character) {
    return isWide(character) || isHangul(character) ||
           propertyOf(character, UCHAR_BLOCK) == UBLOCK_HALFWIDTH_AND_FULLWIDTH_FORMS;
}

EmojiStyle emojiStyleOf(std::u32string_view grapheme) {
    constexpr char32_t textSelector = 0xFE0E;
    constexpr char32_t pictureSelector = 0xFE0F;
    constexpr char32_t keycap = 0x20E3;
    // The second also holds the places that are kept for emoji newer than ICU.
    if (propertyOf(grapheme.front(), UCHAR_EMOJI) == 0 &&
        propertyOf(grapheme.front(), UCHAR_EXTENDED_PICTOGRAPHIC) == 0)
        return EmojiStyle::None;
    // People leave the selector out before a skin tone, a joiner or a keycap.
    const auto asksForPicture = [](char32_t character) {
        return character == pictureSelector || character == keycap ||
               propertyOf(character, UCHAR_EMOJI_PRESENTATION) != 0;
    };
    const bool picture = grapheme.find(textSelector) == grapheme.npos && std::ranges::any_of(grapheme, asksForPicture);
    return picture ? EmojiStyle::Picture : EmojiStyle::Text;
}

bool startsRightToLeft(std::u32string_view text) {
    for (const char32_t character : text) {
        const int direction = propertyOf(character, UCHAR_BIDI_CLASS);
        if (direction == U_LEFT_TO_RIGHT) return false;
        if (direction == U_RIGHT_TO_LEFT || direction == U_RIGHT_TO_LEFT_ARABIC) return true;
    }
    return false;
}

std::vector<std::u32string_view> graphemesOf(std::u32string_view text) {
    thread_local const Breaker breaker = openBreaker(icu::BreakIterator::createCharacterInstance);
    std::vector<std::u32string_view> graphemes;
    for (size_t start = 0; const size_t end : endsOfPieces(*breaker, text)) {
        graphemes.push_back(text.substr(start, end - start));
        start = end;
    }
    return graphemes;
}

std::vector<bool> lineStartsIn(std::u32string_view text) {
    thread_local const Breaker breaker = openBreaker(icu::BreakIterator::createLineInstance);
    const auto inKoreanWord = [](char32_t character) {
        return isHangul(character) || (!isWide(character) && propertyOf(character, UCHAR_POSIX_ALNUM) != 0);
    };
    std::vector<bool> starts(text.size());
    for (const size_t end : endsOfPieces(*breaker, text)) {
        if (end == text.size()) break;
        const std::u32string_view pair = text.substr(end - 1, 2);
        starts[end] = !(std::ranges::any_of(pair, isHangul) && std::ranges::all_of(pair, inKoreanWord));
    }
    return starts;
}

}  // namespace wavereel
