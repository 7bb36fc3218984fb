#include <algorithm>

#include "scene/reading/overlay_tables.hpp"

namespace wavereel {
namespace {

Kind<std::vector<LineMark>> linesKind() {
    const Kind<int> number = kinds::integer(1, 100'000'000);
    const Schema schema{"a line's number or some of its text", R"({"type": ["integer", "string"]})", {}};
    const Kind<LineMark> mark(schema, [number](Reader& reader, const Json& value, LineMark& line) {
        line.where = value.location();
        if (value.isString() && !value.text.empty()) {
            line.text = value.text;
        } else if (value.isNumber()) {
            number.read(reader, value, line.number);
        } else {
            reader.expected(value, "a line's number or some of its text");
        }
    });
    return kinds::oneOrList(mark, 2);
}

Kind<CodeHighlight> highlightKind() {
    Table<CodeHighlight> table("code_highlight");
    table.add("at", &CodeHighlight::at, kinds::number(), "When the highlight starts to move there.");
    table.add("lines", &CodeHighlight::lines, linesKind(), "One line, or the first and the last.").byDefault("none");
    table.shorthand("lines");
    return table.kind();
}

}  // namespace

Kind<Overlay> codeKind() {
    auto table = typedTable<CodeOverlay>("code");
    table.add("file", &CodeOverlay::file, kinds::file(), "The source file. Its extension picks the colouring.")
        .required();
    table
        .add("lines", &CodeOverlay::lines, linesKind(),
             "The first and last line to show. Text stands for the next line that holds it, and so survives edits.")
        .byDefault("all");
    table.add("highlight", &CodeOverlay::highlight, kinds::oneOrList(highlightKind(), 1000),
              "The lines that stand out, from time to time.");
    table.add("title", &CodeOverlay::title, kinds::optional(shownTextKind()), "The panel's heading; `\"\"` for none.")
        .byDefault("the file's name");
    table.add("width", &CodeOverlay::width, kinds::floatNumber(between(0.1, 1)),
              "The most of the frame's width that it takes. The code shrinks to fit.");
    table.add("rows", &CodeOverlay::rows, kinds::integer(1, 100),
              "The most lines in sight at once, when there is a `highlight` to scroll with.");
    table.add("encoding", &CodeOverlay::encoding, kinds::text(), "The file's, as `iconv` names it.").byDefault("UTF-8");
    table.add("accent", &CodeOverlay::accent, kinds::color(), "Of the highlight.").byDefault("amber");
    table.finish([](Reader&, const Json&, CodeOverlay& code) {
        std::ranges::stable_sort(code.highlight, {}, &CodeHighlight::at);
    });
    return finishTyped(table);
}

}  // namespace wavereel
