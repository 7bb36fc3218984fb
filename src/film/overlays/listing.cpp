#include "film/overlays/listing.hpp"

#include <algorithm>

#include <fmt/format.h>

#include "core/limits.hpp"
#include "core/text_file.hpp"
#include "media/text/unicode.hpp"
#include "scene/document/json.hpp"

namespace wavereel {
namespace {

constexpr int mostStillLines = 40;  // More could not be read.
constexpr int mostScrollingLines = 2000;
constexpr size_t tabStop = 4;

std::vector<std::string> sourceLines(std::string_view text) {
    std::vector<std::string> lines(1);
    for (const char character : withLineFeeds(text)) {
        std::string& line = lines.back();
        if (character == '\n') {
            line.erase(line.find_last_not_of(' ') + 1);
            lines.emplace_back();
        } else if (character == '\t') {
            line.append(tabStop - line.size() % tabStop, ' ');
        } else {
            line += character;
        }
    }
    while (lines.size() > 1 && lines.back().empty()) lines.pop_back();
    return lines;
}

/// The index of the first line within some that fits a mark.
int findMarkedLine(const LineMark& mark, const std::vector<std::string>& lines, RowRange within,
                   const std::string& file) {
    for (int index = within.first; index <= within.last; ++index) {
        if (mark.text.empty() ? index + 1 == mark.number : lines[index].find(mark.text) != std::string::npos)
            return index;
    }
    const std::string place = fmt::format("lines {} to {} of \"{}\"", within.first + 1, within.last + 1, file);
    throw InputError(mark.where, mark.text.empty() ? fmt::format("line {} is not among {}", mark.number, place)
                                                   : fmt::format("none of {} holds {}", place, jsonString(mark.text)));
}

RowRange findMarkedLines(const std::vector<LineMark>& marks, const std::vector<std::string>& lines, RowRange within,
                         const std::string& file) {
    const int first = findMarkedLine(marks.front(), lines, within, file);
    return {first, findMarkedLine(marks.back(), lines, {first, within.last}, file)};
}

}  // namespace

Listing readListing(const CodeOverlay& code, InputFiles& inputs) {
    const std::string file = code.file.string();
    std::vector<std::string> lines = sourceLines(
        decodeTextFile(inputs.read(code.file, limits::textFileBytes, FileUse::Display), code.encoding, file));
    RowRange shown{0, static_cast<int>(lines.size()) - 1};
    if (!code.lines.empty()) shown = findMarkedLines(code.lines, lines, shown, file);
    const int count = shown.last - shown.first + 1;
    if (count > (code.highlight.empty() ? mostStillLines : mostScrollingLines)) {
        throw InputError(fmt::format(R"(a code panel holds {} lines, or {} with a "highlight" to scroll with, not {}; )"
                                     R"(choose some with "lines")",
                                     mostStillLines, mostScrollingLines, count));
    }

    Listing listing{.firstLine = shown.first + 1};
    for (const CodeHighlight& highlight : code.highlight) {
        auto& rows = listing.highlights.emplace_back();
        if (highlight.lines.empty()) continue;
        const RowRange found = findMarkedLines(highlight.lines, lines, shown, file);
        rows = {found.first - shown.first, found.last - shown.first};
    }

    size_t indent = std::string::npos;
    for (int index = shown.first; index <= shown.last; ++index)
        indent = std::min(indent, lines[index].find_first_not_of(' '));
    SyntaxScanner scanner(code.file);
    for (int index = 0; index < shown.first; ++index) scanner.scanLine(lines[index]);  // A comment may open there.
    for (int index = shown.first; index <= shown.last; ++index) {
        listing.rows.push_back(scanner.scanLine(lines[index].erase(0, indent)));
    }
    return listing;
}

}  // namespace wavereel
