#include "shaderlab/text/tokens.hpp"

#include <fmt/format.h>

#include "core/text_file.hpp"

namespace wavereel::shaderlab {
namespace {

constexpr int maxNesting = 256;

/// The length of the blank that `text` starts with, or 0.
size_t blankLength(std::string_view text) {
    // After ASCII's: UTF-8's byte-order mark and its no-break, ideographic, zero-width, en and em spaces; then
    // GBK's wide space and Latin-1's no-break space.
    constexpr std::string_view blanks[] = {" ",        "\t",           "\f",           "\v",           "\xEF\xBB\xBF",
                                           "\xC2\xA0", "\xE3\x80\x80", "\xE2\x80\x8B", "\xE2\x80\x82", "\xE2\x80\x83",
                                           "\xA1\xA1", "\xA0"};
    for (const std::string_view blank : blanks) {
        if (text.starts_with(blank)) return blank.size();
    }
    return 0;
}

size_t newlineLength(std::string_view text) {
    if (text.starts_with("\r\n")) return 2;
    return text.starts_with('\n') || text.starts_with('\r') ? 1 : 0;
}

/// Letters that follow are part of the number, which serves both HLSL's "1.5f" and ShaderLab's "2D".
size_t numberLength(std::string_view text) {
    const auto at = [&](size_t index) { return index < text.size() ? text[index] : '\0'; };
    size_t end = 0;
    while (isDigit(at(end))) ++end;
    if (at(end) == '.' && at(end + 1) != 'x' && at(end + 1) != 'r') ++end;  // "0.xxx" is a swizzle.
    while (isDigit(at(end))) ++end;
    if ((at(end) == 'e' || at(end) == 'E') && (at(end + 1) == '-' || at(end + 1) == '+')) end += 2;
    while (isWordCharacter(at(end))) ++end;
    return end;
}

size_t symbolLength(std::string_view text) {
    if (text.starts_with("<<=") || text.starts_with(">>=")) return 3;
    if (text.size() >= 2 && isAmong(text.substr(0, 2), "## :: ++ -- && || << >> <= >= == != += -= *= /= %= &= |= ^=")) {
        return 2;
    }
    size_t length = 1;
    while (static_cast<unsigned char>(text[0]) >= 0x80 && length < text.size() && (text[length] & 0xC0) == 0x80) {
        ++length;
    }
    return length;
}

class Lexer {
public:
    Lexer(std::string_view text, const SourceFile& file) : rest_(text), file_(file) {}

    Tokens run() {
        Tokens tokens;
        for (skipBlanks(); !rest_.empty(); skipBlanks()) tokens.push_back(take());
        return tokens;
    }

private:
    void advance(size_t bytes) {
        for (const char c : rest_.substr(0, bytes)) column_ += (c & 0xC0) == 0x80 ? 0 : 1;
        rest_.remove_prefix(bytes);
    }

    bool skipNewline() {
        const size_t length = newlineLength(rest_);
        if (length == 0) return false;
        rest_.remove_prefix(length);
        ++line_;
        column_ = 1;
        return true;
    }

    void skipBlockComment() {
        const SourceLocation start{file_.name, line_, column_};
        advance(2);
        while (!rest_.starts_with("*/")) {
            if (rest_.empty()) throw InputError(start, "this comment never ends");
            if (!skipNewline()) advance(1);
        }
        advance(2);
    }

    bool skipContinuation() {
        if (!rest_.starts_with('\\')) return false;
        const size_t end = rest_.find_first_not_of(" \t", 1);
        if (end == std::string_view::npos || newlineLength(rest_.substr(end)) == 0) return false;
        advance(end);
        return skipNewline();
    }

    void skipBlanks() {
        for (;; spaced_ = true) {
            if (const size_t blank = blankLength(rest_); blank > 0) {
                advance(blank);
            } else if (skipNewline()) {
                startsLine_ = true;
            } else if (rest_.starts_with("//")) {
                // A backslash does not continue it: many GBK and Shift JIS characters end in that byte.
                advance(std::min(rest_.find_first_of("\r\n"), rest_.size()));
            } else if (rest_.starts_with("/*")) {
                skipBlockComment();
            } else if (!skipContinuation()) {
                return;
            }
        }
    }

    Token take() {
        Token token{TokenKind::Symbol, {}, &file_, line_, column_, startsLine_, spaced_, file_.builtIn};
        startsLine_ = spaced_ = false;
        size_t length = 0;
        if (isDigit(rest_[0]) || (rest_.size() > 1 && rest_[0] == '.' && isDigit(rest_[1]))) {
            token.kind = TokenKind::Number;
            length = numberLength(rest_);
        } else if (isWordCharacter(rest_[0])) {
            token.kind = TokenKind::Name;
            while (length < rest_.size() && isWordCharacter(rest_[length])) ++length;
        } else if (rest_[0] == '"') {
            token.kind = TokenKind::String;
            length = rest_.find_first_of("\"\r\n", 1);
            if (length == std::string_view::npos || rest_[length] != '"') failAt(token, "this string never ends");
            ++length;
        } else {
            length = symbolLength(rest_);
        }
        token.text = token.kind == TokenKind::String ? rest_.substr(1, length - 2) : rest_.substr(0, length);
        advance(length);
        return token;
    }

    std::string_view rest_;
    const SourceFile& file_;
    int line_ = 1;
    int column_ = 1;
    bool startsLine_ = true;
    bool spaced_ = false;
};

bool opens(const Token& token) {
    return token.is("(") || token.is("[") || token.is("{");
}

bool closes(const Token& token) {
    return token.is(")") || token.is("]") || token.is("}");
}

}  // namespace

SourceLocation Token::where() const {
    return {file != nullptr ? file->name : "", line, column};
}

Tokens tokenize(std::string_view text, const SourceFile& file) {
    return Lexer(textOfFile(text, file.name), file).run();
}

Tokens generated(std::string_view text, const Token& origin) {
    Tokens tokens = Lexer(text, SourceFile{.builtIn = true}).run();
    for (Token& token : tokens) {
        token.file = origin.file;
        token.line = origin.line;
        token.column = origin.column;
    }
    return tokens;
}

std::string spelled(TokenSpan tokens) {
    std::string text;
    for (const Token& token : tokens) {
        if (!text.empty()) text += ' ';
        text += token.text;
    }
    return text;
}

size_t endOfLine(TokenSpan tokens, size_t first) {
    size_t end = first + 1;
    while (end < tokens.size() && !tokens[end].startsLine) ++end;
    return end;
}

void append(Tokens& tokens, TokenSpan more) {
    tokens.insert(tokens.end(), more.begin(), more.end());
}

void failAt(const Token& token, std::string message) {
    throw InputError(token.where(), std::move(message));
}

Cursor::Cursor(TokenSpan tokens) : tokens_(tokens) {
    if (!tokens.empty()) end_ = {TokenKind::End, {}, tokens.back().file, tokens.back().line, tokens.back().column};
}

bool Cursor::accept(std::string_view spelling) {
    if (!peek().is(spelling)) return false;
    ++at_;
    return true;
}

const Token& Cursor::expect(std::string_view spelling) {
    if (peek().is(spelling)) return next();
    // A missing semicolon belongs to the line that lacks it, not to the one after.
    if (spelling == ";" && at_ > 0 && (done() || peek().line != tokens_[at_ - 1].line)) {
        failAt(tokens_[at_ - 1], fmt::format("expected \";\" after \"{}\"", tokens_[at_ - 1].text));
    }
    expected(fmt::format("\"{}\"", spelling));
}

const Token& Cursor::expect(TokenKind kind, std::string_view what) {
    if (peek().kind != kind) expected(what);
    return next();
}

TokenSpan Cursor::skipBrackets() {
    const size_t start = at_;
    for (int depth = 0; !done();) {
        const Token& token = next();
        depth += static_cast<int>(opens(token)) - static_cast<int>(closes(token));
        if (depth <= 0) return at_ - start >= 2 ? tokens_.subspan(start + 1, at_ - start - 2) : TokenSpan();
    }
    at_ = start;
    failAt(peek(), fmt::format("this \"{}\" is never closed", peek().text));
}

TokenSpan Cursor::skipUntil(std::string_view stops) {
    const size_t start = at_;
    while (!done() && !closes(peek())) {
        const Token& token = peek();
        if (token.kind == TokenKind::Symbol && token.text.size() == 1 && stops.find(token.text) != stops.npos) break;
        if (opens(token)) {
            skipBrackets();
        } else {
            next();
        }
    }
    return since(start);
}

void Cursor::expected(std::string_view what) const {
    if (done()) failAt(end_, fmt::format("expected {}, but the text ends", what));
    if (peek().kind == TokenKind::Symbol && static_cast<unsigned char>(peek().text[0]) >= 0x80) {
        failAt(peek(), fmt::format("expected {}, not a character outside ASCII", what));
    }
    failAt(peek(), fmt::format("expected {}, not \"{}\"", what, peek().text));
}

Nesting::Nesting(int& depth, const Token& at) : depth_(depth) {
    if (depth >= maxNesting) failAt(at, fmt::format("this nests more than {} deep", maxNesting));
    ++depth;
}

}  // namespace wavereel::shaderlab
