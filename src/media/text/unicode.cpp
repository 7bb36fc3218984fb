#include "media/text/unicode.hpp"

#include <algorithm>
#include <cstring>

#include <fmt/core.h>
#include <hb.h>
#include <iconv.h>

#include "core/error.hpp"

namespace wavereel {
namespace {

struct Converted {
    std::string bytes;
    bool whole = false;  ///< False if it stopped at bytes that the encoding does not have.
};

Converted convertEncoding(std::string_view input, const std::string& from, const char* to) {
    iconv_t converter = iconv_open(to, from.c_str());
    if (reinterpret_cast<intptr_t>(converter) == -1) {
        throw InputError(fmt::format("no encoding is called \"{}\"; `iconv -l` lists them", from));
    }
    Converted result{std::string(input.size() * 4, '\0')};
    char* source = const_cast<char*>(input.data());
    char* target = result.bytes.data();
    size_t sourceLeft = input.size();
    size_t targetLeft = result.bytes.size();
    iconv(converter, &source, &sourceLeft, &target, &targetLeft);
    iconv(converter, nullptr, nullptr, &target, &targetLeft);
    iconv_close(converter);
    result.bytes.resize(result.bytes.size() - targetLeft);
    result.whole = sourceLeft == 0;
    return result;
}

bool isWithin(char32_t character, char32_t first, char32_t last) {
    return character >= first && character <= last;
}

bool isHangul(char32_t character) {
    return isWithin(character, 0x1100, 0x11FF) || isWithin(character, 0x3130, 0x318F) ||
           isWithin(character, 0xAC00, 0xD7FF);
}

}  // namespace

std::string decodeTextFile(std::string_view bytes, const std::string& encoding, const std::string& file) {
    const bool utf16 = bytes.starts_with("\xFF\xFE") || bytes.starts_with("\xFE\xFF");
    const std::string from = !encoding.empty() ? encoding : utf16 ? "UTF-16" : "UTF-8";
    Converted text = convertEncoding(bytes, from, "UTF-8");
    const size_t zero = text.bytes.find('\0');
    if (!text.whole || zero != std::string::npos) {
        const int line = 1 + static_cast<int>(std::ranges::count(text.bytes.substr(0, zero), '\n'));
        throw InputError({file, line}, fmt::format("this is not {} text; save the file as UTF-8, or give its "
                                                   "\"encoding\", such as \"GB18030\", \"CP932\" or \"CP1252\"",
                                                   from));
    }
    if (text.bytes.starts_with("\xEF\xBB\xBF")) text.bytes.erase(0, 3);
    return std::move(text.bytes);
}

std::u32string toCodePoints(std::string_view utf8) {
    const Converted wide = convertEncoding(utf8, "UTF-8", "WCHAR_T");
    if (!wide.whole) throw InputError("the text is not UTF-8");
    std::u32string characters(wide.bytes.size() / sizeof(char32_t), U'\0');
    std::memcpy(characters.data(), wide.bytes.data(), wide.bytes.size());
    return characters;
}

void appendUtf8(std::string& text, char32_t character) {
    if (character < 0x80) return text.push_back(static_cast<char>(character));
    const int tail = character < 0x800 ? 1 : character < 0x10000 ? 2 : 3;
    text.push_back(static_cast<char>((0xFF80U >> tail) | (character >> (6 * tail))));
    for (int index = tail - 1; index >= 0; --index) {
        text.push_back(static_cast<char>(0x80 | ((character >> (6 * index)) & 0x3F)));
    }
}

bool isInvisible(char32_t character) {
    // Unicode's Default_Ignorable_Code_Point ranges that occur in ordinary text.
    return character == 0xAD || character == 0x34F || character == 0x61C || isWithin(character, 0x200B, 0x200F) ||
           isWithin(character, 0x202A, 0x202E) || isWithin(character, 0x2060, 0x206F) ||
           isWithin(character, 0xFE00, 0xFE0F) || character == 0xFEFF || isWithin(character, 0xE0000, 0xE0FFF);
}

bool isAttached(char32_t character) {
    const auto category = hb_unicode_general_category(hb_unicode_funcs_get_default(), character);
    return isInvisible(character) || category == HB_UNICODE_GENERAL_CATEGORY_NON_SPACING_MARK ||
           category == HB_UNICODE_GENERAL_CATEGORY_SPACING_MARK ||
           category == HB_UNICODE_GENERAL_CATEGORY_ENCLOSING_MARK;
}

bool isEastAsian(char32_t character) {
    return isHangul(character) || isWithin(character, 0x2E80, 0x9FFF) || isWithin(character, 0xF900, 0xFAFF) ||
           isWithin(character, 0xFE30, 0xFE4F) || isWithin(character, 0xFF00, 0xFFEF) ||
           isWithin(character, 0x20000, 0x3FFFF);
}

bool startsRightToLeft(std::u32string_view text) {
    hb_unicode_funcs_t* unicode = hb_unicode_funcs_get_default();
    for (const char32_t character : text) {
        if (character == leftToRightMark || character == rightToLeftMark) return character == rightToLeftMark;
        const auto category = hb_unicode_general_category(unicode, character);
        if (category < HB_UNICODE_GENERAL_CATEGORY_LOWERCASE_LETTER ||
            category > HB_UNICODE_GENERAL_CATEGORY_UPPERCASE_LETTER)
            continue;
        return hb_script_get_horizontal_direction(hb_unicode_script(unicode, character)) == HB_DIRECTION_RTL;
    }
    return false;
}

bool mayBreakBetween(char32_t before, char32_t after) {
    constexpr std::u32string_view neverFirst =
        U"!%),.:;?]}’”…‥、。〃々〉》」』】〕〗〟〜・ーゝゞヽヾ！％），．：；？］｝～｡｣､"
        U"ぁぃぅぇぉっゃゅょゎァィゥェォッャュョヮヵヶ";
    constexpr std::u32string_view neverLast = U"$([{‘“〈《「『【〔〖〝（［｛＄￥｢";
    if (after == U' ' || isAttached(after)) return false;
    if (before == U' ' || before == 0x200B) return true;
    if (neverFirst.find(after) != std::u32string_view::npos) return false;
    if (neverLast.find(before) != std::u32string_view::npos) return false;
    if (before == U'-' || before == U'—') return isWithin(after, U'a', U'z') || isEastAsian(after);
    // Korean sets spaces between its words, and breaks there.
    return (isEastAsian(before) && !isHangul(before)) || (isEastAsian(after) && !isHangul(after));
}

}  // namespace wavereel
