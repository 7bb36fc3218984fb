// Reads the input as the value of each command-line option that has a syntax, and as source code to be shown.

#include <string>

#include "film/code/alignment.hpp"
#include "film/code/code_line.hpp"
#include "film/code/source_file.hpp"
#include "fuzzer.hpp"
#include "job/output_path.hpp"
#include "job/request.hpp"

namespace {

using namespace wavereel;

void readFrames(std::string_view input) {
    const FrameChoice choice = parseFrames(input);
    const FrameList list = choice.upTo(choice.highest());
    require(list[0] == list.span().first && list[list.count() - 1] == choice.highest());
    require(list.contains(list[list.count() / 2]));
    for (const FrameRun& run : choice.runs) require(list.contains(run.first + run.count() / 2 * run.step));
    require(list.coveringRanges(10).back().last == choice.highest());
}

void readOutput(std::string_view input) {
    const OutputPath output(std::string(input), {.scene = "%d#", .value = "a/{scene}"});
    if (output.kind() != OutputKind::Sequence) return;
    require(output.frameNamed(output.fileFor(42).filename().string()) == 42);
    output.frameNamed(input);
}

void scanCode(const char* name, std::string_view line) {
    SyntaxScanner scanner(name);
    for (int time = 0; time < 2; ++time) {  // The second may begin inside a comment.
        std::string shown;
        for (const SyntaxToken& token : scanner.scanLine(line)) shown += token.text;
        require(shown == line);
    }
}

void outlineCode(std::string_view text) {
    SourceFile file("a.shader", text);
    const std::span<const std::string> lines = file.lines();
    for (const auto* all : {&file.functions(), &file.regions()}) {
        for (const NamedLines& block : *all) require(block.first <= block.last && block.last < std::ssize(lines));
    }
    alignLines(lines.first(lines.size() / 2), lines.subspan(lines.size() / 2));
    for (int index = 0; index < std::ssize(lines); ++index) {
        const CodeLine line = fittedTo(lineOfTokens(file.tokensOf(index)), fewestCodeColumns);
        require(wrapLine(line, fewestCodeColumns).back().end == std::ssize(line.words));
    }
}

}  // namespace

void fuzz(std::string_view input) {
    allowRefusal([&] { readFrames(input); });
    allowRefusal([&] { parseSize(input); });
    allowRefusal([&] { parseSheet(input); });
    allowRefusal([&] { parseShard(input); });
    allowRefusal([&] { require(!parseSweep(input).values.empty()); });
    allowRefusal([&] { require(parsePasses(input).any()); });
    allowRefusal([&] { readOutput(input); });
    for (const char* name : {"a.shader", "a.py"}) scanCode(name, input);
    allowRefusal([&] { outlineCode(input); });
}
