#include "shaderlab/text/preprocessor.hpp"

#include <algorithm>

#include <fmt/format.h>

#include "shaderlab/text/condition.hpp"

namespace wavereel::shaderlab {
namespace {

constexpr int maxIncludeDepth = 32;
constexpr size_t maxTokens = 1'000'000;
constexpr size_t maxPastedLength = 1024;

bool startsDirective(TokenSpan tokens, size_t at) {
    return tokens[at].is("#") && (at == 0 || tokens[at].startsLine);
}

/// Joins two tokens where that makes one. Otherwise both stay, as in `a##.b`, which Unity accepts.
void paste(Tokens& result, TokenSpan right) {
    const auto wordLike = [](const Token& token) { return token.isName() || token.kind == TokenKind::Number; };
    if (!result.empty() && !right.empty() && wordLike(result.back()) && wordLike(right.front())) {
        Token& joined = result.back();
        joined.text += right.front().text;
        if (joined.text.size() > maxPastedLength) failAt(joined, "a macro makes a name that is too long");
        joined.library = joined.library && right.front().library;
        joined.frozen = false;
        right = right.subspan(1);
    }
    append(result, right);
}

}  // namespace

void Preprocessor::run(TokenSpan tokens, Tokens& output) {
    std::vector<Branch> branches;
    for (size_t at = 0, end = 0; at < tokens.size(); at = end) {
        const bool active = branches.empty() || branches.back().active;
        const bool directive = startsDirective(tokens, at);
        end = endOfLine(tokens, at);
        while (!directive && end < tokens.size() && !startsDirective(tokens, end)) ++end;
        const TokenSpan piece = tokens.subspan(at, end - at);
        spend(piece.size(), piece.front());
        if (!directive) {
            if (active) expand(piece, output);
        } else if (piece.size() > 1 && !branch(piece, branches) && active) {
            obey(piece, output);
        }
    }
    if (!branches.empty()) failAt(branches.back().opening, "this #if has no #endif");
}

bool Preprocessor::branch(TokenSpan line, std::vector<Branch>& branches) {
    const Token& word = line[1];
    if (isAmong(word.text, "if ifdef ifndef")) {
        const bool reachable = branches.empty() || branches.back().active;
        const bool active = reachable && holds(line);
        branches.push_back({line[0], active, active || !reachable});
        return true;
    }
    if (!isAmong(word.text, "elif else endif")) return false;
    if (branches.empty()) failAt(word, fmt::format("this #{} has no #if", word.text));
    if (word.is("endif")) {
        branches.pop_back();
    } else {
        Branch& open = branches.back();
        open.active = !open.settled && (word.is("else") || holds(line));
        open.settled = open.settled || open.active;
    }
    return true;
}

bool Preprocessor::holds(TokenSpan line) {
    Cursor in(line);
    in.moveTo(2);
    if (line[1].is("ifdef") || line[1].is("ifndef")) {
        in.accept("(");
        return macros_.contains(in.expect(TokenKind::Name, "a macro's name").text) == line[1].is("ifdef");
    }
    Tokens plain;
    while (!in.done()) {
        Token token = in.next();
        if (token.is("defined")) {
            const bool bracketed = in.accept("(");
            token.text = macros_.contains(in.expect(TokenKind::Name, "a macro's name").text) ? "1" : "0";
            token.kind = TokenKind::Number;
            if (bracketed) in.expect(")");
        }
        plain.push_back(std::move(token));
    }
    Tokens expanded;
    expand(plain, expanded);
    return evaluateCondition(expanded) != 0;
}

void Preprocessor::obey(TokenSpan line, Tokens& output) {
    const Token& word = line[1];
    if (word.is("define")) {
        define(line);
    } else if (word.is("undef")) {
        if (line.size() > 2) macros_.erase(line[2].text);
    } else if (word.is("include") || word.is("include_with_pragmas")) {
        include(line, output);
    } else if (word.is("import") && word.library) {
        // For our own files: an include that neither sees the shader's macros nor leaves it any.
        Preprocessor(sources_).run(sources_.include(word, line.back().text).tokens, output);
    } else if (word.is("error")) {
        failAt(word, "#error " + spelled(line.subspan(2)));
    } else if (word.is("pragma")) {
        if (line.size() > 2 && line[2].is("once")) includedOnce_.insert(word.file);
    } else if (!word.is("line") && !word.is("warning")) {
        failAt(word, fmt::format("there is no directive \"#{}\"", word.text));
    }
}

void Preprocessor::define(TokenSpan line) {
    Cursor in(line);
    in.moveTo(2);
    const std::string& name = in.expect(TokenKind::Name, "a macro's name").text;
    Macro macro;
    macro.takesArguments = !in.peek().spaced && in.accept("(");
    if (macro.takesArguments && !in.accept(")")) {
        do {
            macro.parameters.push_back(in.expect(TokenKind::Name, "a parameter's name").text);
        } while (in.accept(","));
        in.expect(")");
    }
    append(macro.body, line.subspan(in.position()));
    macros_[name] = std::move(macro);
}

void Preprocessor::include(TokenSpan line, Tokens& output) {
    const std::string name = includedName(line);
    if (name.empty()) failAt(line[1], "#include needs a file's name in quotes");
    const SourceFile& file = sources_.include(line[0], name);
    if (includedOnce_.contains(&file)) return;
    if (includeDepth_ == maxIncludeDepth) {
        failAt(line[0],
               fmt::format("includes nest more than {} deep; does \"{}\" include itself?", maxIncludeDepth, name));
    }
    ++includeDepth_;
    run(file.tokens, output);
    --includeDepth_;
}

// `pending` is the rest of the text, last token first. An `End` token in it marks where a macro's expansion stops.
void Preprocessor::expand(TokenSpan tokens, Tokens& output) {
    if (tokens.empty()) return;
    const Nesting nesting(expansionDepth_, tokens.front());
    Tokens pending(tokens.rbegin(), tokens.rend());
    while (!pending.empty()) {
        if (popEndOfMacro(pending)) continue;
        Token token = std::move(pending.back());
        pending.pop_back();

        const auto found = token.isName() && !token.frozen ? macros_.find(token.text) : macros_.end();
        Macro* macro = found == macros_.end() ? nullptr : &found->second;
        if (macro != nullptr && macro->expanding) {
            token.frozen = true;
            macro = nullptr;
        }
        if (macro != nullptr && macro->takesArguments) {
            while (popEndOfMacro(pending)) continue;
            if (pending.empty() || !pending.back().is("(")) macro = nullptr;
        }
        if (macro == nullptr) {
            output.push_back(std::move(token));
            continue;
        }
        const Tokens result = substitute(token, *macro, takeArguments(token, *macro, pending));
        macro->expanding = true;
        pending.push_back({TokenKind::End, token.text});
        pending.insert(pending.end(), result.rbegin(), result.rend());
    }
}

bool Preprocessor::popEndOfMacro(Tokens& pending) {
    if (pending.empty() || pending.back().kind != TokenKind::End) return false;
    macros_[pending.back().text].expanding = false;
    pending.pop_back();
    return true;
}

std::vector<Tokens> Preprocessor::takeArguments(const Token& use, const Macro& macro, Tokens& pending) {
    if (!macro.takesArguments) return {};
    pending.pop_back();
    std::vector<Tokens> arguments(1);
    for (int depth = 0;;) {
        if (popEndOfMacro(pending)) continue;
        if (pending.empty()) failAt(use, fmt::format("the arguments of \"{}\" never end", use.text));
        spend(1, use);
        Token token = std::move(pending.back());
        pending.pop_back();
        depth += static_cast<int>(token.is("(")) - static_cast<int>(token.is(")"));
        if (depth < 0) break;
        if (depth == 0 && token.is(",")) {
            arguments.emplace_back();
        } else {
            arguments.back().push_back(std::move(token));
        }
    }
    if (macro.parameters.empty() && arguments.size() == 1 && arguments[0].empty()) arguments.clear();
    if (arguments.size() != macro.parameters.size()) {
        failAt(use,
               fmt::format("\"{}\" takes {} arguments, not {}", use.text, macro.parameters.size(), arguments.size()));
    }
    return arguments;
}

Tokens Preprocessor::substitute(const Token& use, const Macro& macro, const std::vector<Tokens>& arguments) {
    Tokens result;
    for (size_t at = 0; at < macro.body.size(); ++at) {
        const Token& token = macro.body[at];
        if (token.is("##")) continue;
        const bool joinsLeft = at > 0 && macro.body[at - 1].is("##");
        const bool joinsRight = at + 1 < macro.body.size() && macro.body[at + 1].is("##");

        Tokens piece;
        const auto parameter = std::ranges::find(macro.parameters, token.text);
        if (!token.isName() || parameter == macro.parameters.end()) {
            Token& placed = piece.emplace_back(token);
            placed.file = use.file;
            placed.line = use.line;
            placed.column = use.column;
        } else if (joinsLeft || joinsRight) {
            piece = arguments[parameter - macro.parameters.begin()];
        } else {
            expand(arguments[parameter - macro.parameters.begin()], piece);
        }
        spend(piece.size() + 1, use);
        if (joinsLeft) {
            paste(result, piece);
        } else {
            append(result, piece);
        }
    }
    return result;
}

void Preprocessor::spend(size_t tokens, const Token& at) {
    spent_ += tokens;
    if (spent_ > maxTokens) failAt(at, fmt::format("includes and macros make this longer than {} tokens", maxTokens));
}

}  // namespace wavereel::shaderlab
