#include "scene/tex/tex_scanner.hpp"

#include <algorithm>
#include <bit>

#include <fmt/format.h>

#include "core/error.hpp"
#include "core/text.hpp"

namespace wavereel {
namespace {

bool isTexLetter(char byte) {
    return isWordCharacter(byte) && !isDigit(byte) && byte != '_';
}

bool continuesUtf8(char byte) {
    return (static_cast<unsigned char>(byte) & 0xC0) == 0x80;
}

}  // namespace

std::string_view TexScanner::tokenAt(size_t start) const {
    if (start == text_.size()) return text_.substr(start);
    size_t end = start + 1;
    if (text_[start] == '\\' && end < text_.size()) {
        const bool isWord = isTexLetter(text_[end++]);
        while (isWord && end < text_.size() && isTexLetter(text_[end])) ++end;
    }
    while (end < text_.size() && continuesUtf8(text_[end])) ++end;
    return text_.substr(start, end - start);
}

std::string_view TexScanner::peek() {
    next_ = std::min(text_.find_first_not_of(" \t\r\n", next_), text_.size());
    return tokenAt(next_);
}

std::string_view TexScanner::take() {
    peek();
    return takeWithSpace();
}

bool TexScanner::skip(std::string_view token) {
    return peek() == token && !take().empty();
}

std::string_view TexScanner::takeWithSpace() {
    const std::string_view token = tokenAt(next_);
    next_ += token.size();
    return token;
}

std::optional<std::string_view> TexScanner::takeBetween(char open, char close) {
    const std::string_view first = peek();
    if (!skip({&open, 1})) return std::nullopt;
    const size_t end = text_.find_first_of(std::string{open, close}, next_);
    if (end == std::string_view::npos || text_[end] == open) fail(first, fmt::format("this {} has no {}", open, close));
    const std::string_view inside = text_.substr(next_, end - next_);
    next_ = end + 1;
    return trimmed(inside);
}

char32_t TexScanner::characterOf(std::string_view token) const {
    const auto lead = static_cast<unsigned char>(token.front());
    const auto length = static_cast<size_t>(std::countl_one(lead));
    if (length == 1 || length > 4 || token.size() != std::max<size_t>(length, 1)) fail(token, "this is not UTF-8");
    char32_t character = lead & (0x7FU >> length);
    for (const char byte : token.substr(1)) character = character << 6 | (static_cast<unsigned char>(byte) & 0x3FU);
    return character;
}

void TexScanner::fail(std::string_view token, std::string_view message) const {
    constexpr size_t quotedBytes = 24;
    const auto start = static_cast<size_t>(token.data() - text_.data());
    if (start == text_.size()) throw InputError(fmt::format("at the end: {}", message));
    size_t end = std::min(start + quotedBytes, text_.size());
    while (end < text_.size() && continuesUtf8(text_[end])) ++end;
    std::string quoted(text_.substr(start, end - start));
    std::ranges::replace_if(quoted, [](unsigned char byte) { return byte < ' '; }, ' ');
    const size_t before = start - std::ranges::count_if(text_.substr(0, start), continuesUtf8);
    throw InputError(
        fmt::format("at character {}, `{}{}`: {}", before + 1, quoted, end < text_.size() ? "..." : "", message));
}

}  // namespace wavereel
