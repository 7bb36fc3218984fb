#pragma once

#include <set>
#include <unordered_map>

#include "shaderlab/text/sources.hpp"

namespace wavereel::shaderlab {

/// The C preprocessor, as forgiving as Unity's: a macro may be defined again, and `#if` may test an empty one.
/// What a macro expands to is placed where it was used. Pragmas are dropped.
class Preprocessor {
public:
    explicit Preprocessor(const Sources& sources) : sources_(sources) {}

    /// Appends the result to `output`. Macros stay defined from one call to the next. Throws InputError.
    void run(TokenSpan tokens, Tokens& output);

    bool defines(const std::string& macro) const { return macros_.contains(macro); }

private:
    struct Macro {
        bool takesArguments = false;
        std::vector<std::string> parameters;
        Tokens body;
        bool expanding = false;
    };

    struct Branch {
        Token opening;
        bool active = false;
        bool settled = false;  ///< No later `#elif` or `#else` of it can be taken.
    };

    bool branch(TokenSpan line, std::vector<Branch>& branches);
    bool holds(TokenSpan line);
    void obey(TokenSpan line, Tokens& output);
    void define(TokenSpan line);
    void include(TokenSpan line, Tokens& output);

    void expand(TokenSpan tokens, Tokens& output);
    bool popEndOfMacro(Tokens& pending);
    std::vector<Tokens> takeArguments(const Token& use, const Macro& macro, Tokens& pending);
    Tokens substitute(const Token& use, const Macro& macro, const std::vector<Tokens>& arguments);
    void spend(size_t tokens, const Token& at);

    const Sources& sources_;
    std::unordered_map<std::string, Macro> macros_;
    std::set<const SourceFile*> includedOnce_;
    int includeDepth_ = 0;
    int expansionDepth_ = 0;
    size_t spent_ = 0;
};

}  // namespace wavereel::shaderlab
