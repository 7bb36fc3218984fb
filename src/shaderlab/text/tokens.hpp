#pragma once

#include <filesystem>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "core/error.hpp"
#include "core/text.hpp"

// ShaderLab and the HLSL inside it share one kind of token, which keeps its place in the user's file to the end.

namespace wavereel::shaderlab {

struct SourceFile;

enum class TokenKind { Name, Number, String, Symbol, End };

struct Token {
    TokenKind kind = TokenKind::End;
    std::string text;  ///< A string's is without its quotes.
    const SourceFile* file = nullptr;
    int line = 0;
    int column = 0;
    bool startsLine = false;
    bool spaced = false;   ///< White space or a comment precedes it.
    bool library = false;  ///< We wrote it, though a macro may have placed it in the user's file.
    bool frozen = false;   ///< A macro's name inside its own expansion, which is never expanded again.

    bool is(std::string_view spelling) const { return kind != TokenKind::String && text == spelling; }
    bool isName() const { return kind == TokenKind::Name; }
    SourceLocation where() const;
};

using Tokens = std::vector<Token>;
using TokenSpan = std::span<const Token>;

struct SourceFile {
    std::string name;            ///< For messages.
    std::filesystem::path path;  ///< Empty unless it came from disk.
    bool builtIn = false;
    Tokens tokens;
};

/// Drops comments, whatever their encoding, byte-order marks and the odd spaces that web pages leave in pasted text.
/// Throws InputError.
Tokens tokenize(std::string_view text, const SourceFile& file);

/// Tokens for text that we generate, all placed at `origin`.
Tokens generated(std::string_view text, const Token& origin);

/// The tokens' text with a space between each two.
std::string spelled(TokenSpan tokens);

/// The end of the line that `tokens[first]` is on.
size_t endOfLine(TokenSpan tokens, size_t first);

void append(Tokens& tokens, TokenSpan more);

[[noreturn]] void failAt(const Token& token, std::string message);

/// Reads tokens from left to right. Past the last there is an endless supply of `End`.
class Cursor {
public:
    explicit Cursor(TokenSpan tokens);

    const Token& peek(size_t ahead = 0) const { return at_ + ahead < tokens_.size() ? tokens_[at_ + ahead] : end_; }
    const Token& next() { return at_ < tokens_.size() ? tokens_[at_++] : end_; }
    bool done() const { return at_ >= tokens_.size(); }
    size_t position() const { return at_; }
    void moveTo(size_t position) { at_ = position; }
    TokenSpan since(size_t start) const { return tokens_.subspan(start, at_ - start); }

    bool accept(std::string_view spelling);
    const Token& expect(std::string_view spelling);
    const Token& expect(TokenKind kind, std::string_view what);

    /// Steps over the bracket that comes next, up to and including its partner. Returns what is between them.
    TokenSpan skipBrackets();

    /// Steps up to the first of `stops` (one character each) that is outside all brackets, and returns what it passed.
    TokenSpan skipUntil(std::string_view stops);

    /// Throws "expected WHAT, not ..." at the next token.
    [[noreturn]] void expected(std::string_view what) const;

private:
    TokenSpan tokens_;
    size_t at_ = 0;
    Token end_;
};

/// Counts the depth of a recursive reader, and refuses text that nests past the limit.
class Nesting {
public:
    Nesting(int& depth, const Token& at);
    ~Nesting() { --depth_; }
    Nesting(const Nesting&) = delete;
    Nesting& operator=(const Nesting&) = delete;

private:
    int& depth_;
};

}  // namespace wavereel::shaderlab
