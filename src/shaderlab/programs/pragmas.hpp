#pragma once

#include <map>
#include <optional>
#include <set>

#include "shaderlab/program.hpp"
#include "shaderlab/text/tokens.hpp"

namespace wavereel::shaderlab {

/// Keywords of which a variant has one: the first that is turned on, or else the first. An empty one means none.
using KeywordSet = std::vector<std::string>;

/// What `#pragma surface` asks for.
struct SurfaceOptions {
    Token function;
    Token lighting;               ///< Without "Lighting" before it.
    std::vector<Token> settings;  ///< Such as "addshadow" and "vertex:vert".

    bool has(std::string_view setting) const;

    /// What follows "NAME:"; empty if it is not given.
    std::string valueOf(std::string_view name) const;
};

struct Pragmas {
    std::map<StageKind, Token> functions;
    std::optional<SurfaceOptions> surface;
    std::vector<KeywordSet> keywordSets;
};

/// As in Unity, pragmas count wherever they stand in the program's own text, whatever `#if` is around them.
/// Throws InputError.
void readPragmas(TokenSpan program, Pragmas& pragmas);

/// The keywords that are defined in the variant that `enabled` chooses.
std::set<std::string> chooseKeywords(const std::vector<KeywordSet>& sets, const std::set<std::string>& enabled);

/// The sets that a shortcut such as "multi_compile_fwdbase" stands for.
std::vector<KeywordSet> shortcutKeywords(std::string_view pragma);

}  // namespace wavereel::shaderlab
