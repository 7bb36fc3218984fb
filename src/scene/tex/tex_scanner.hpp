#pragma once

#include <optional>
#include <string>
#include <string_view>

namespace wavereel {

/// Walks through TeX's characters and commands. It passes over white space before each, except where it says not.
class TexScanner {
public:
    /// The text must outlive this.
    explicit TexScanner(std::string_view text) : text_(text) {}

    /// The next character or command, as written; empty at the end.
    std::string_view peek();
    std::string_view take();

    /// Takes it only if it is `token`.
    bool skip(std::string_view token);

    /// As `take`, but white space is a character too.
    std::string_view takeWithSpace();

    /// The text between `open` and `close`, which holds neither; nothing if `open` does not come next.
    std::optional<std::string_view> takeBetween(char open, char close);

    /// The character that a token is. Fails if it is not UTF-8.
    char32_t characterOf(std::string_view token) const;

    /// Throws an InputError, with no location, that quotes the text from `token`, which is a part of it.
    [[noreturn]] void fail(std::string_view token, std::string_view message) const;

private:
    std::string_view tokenAt(size_t start) const;

    std::string_view text_;
    size_t next_ = 0;
};

}  // namespace wavereel
