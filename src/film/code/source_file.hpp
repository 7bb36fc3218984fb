#pragma once

#include <filesystem>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "film/code/syntax.hpp"
#include "scene/description/code.hpp"

namespace wavereel {

/// A function, a struct, a ShaderLab block or a region, with the indices of its lines.
struct NamedLines {
    std::string name;
    int first = 0;
    int last = 0;
};

/// The lines of a source file, with tabs as spaces, and the names that it gives to some. It works out what is asked
/// for.
class SourceFile {
public:
    /// The extension picks the language. The text is UTF-8.
    SourceFile(const std::filesystem::path& path, std::string_view text);

    const std::string& name() const { return name_; }
    const std::vector<std::string>& lines() const { return lines_; }
    std::vector<SyntaxToken> tokensOf(int line);

    /// Both are in the order in which they start.
    const std::vector<NamedLines>& functions();
    const std::vector<NamedLines>& regions();

    /// Whether a line opens or closes a region.
    bool isRegionMark(int line) const;

    /// Those of some rising indices that a choice takes, without regions' marks. Throws InputError for a name or a line
    /// that is not among them.
    std::vector<int> choose(const LineChoice& choice, std::span<const int> among);

private:
    std::vector<int> chooseByName(const LineChoice& choice, std::span<const int> among);
    size_t findLine(const LineMark& mark, std::span<const int> among) const;

    std::string name_;
    std::vector<std::string> lines_;
    std::vector<SyntaxScanner> scanners_;  ///< As each line starts, as far as any has been asked for.
    std::optional<std::vector<NamedLines>> functions_;
    std::optional<std::vector<NamedLines>> regions_;
};

/// Whether a line, whose index is given too, is the one that a mark means.
bool fitsMark(const LineMark& mark, int index, std::string_view line);

}  // namespace wavereel
