// Reads the input as the value of each command-line option that has a syntax, and as source code to be coloured.

#include <string>

#include "film/overlays/syntax.hpp"
#include "fuzzer.hpp"
#include "job/output_path.hpp"
#include "job/request.hpp"

namespace {

using namespace wavereel;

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

}  // namespace

void fuzz(std::string_view input) {
    allowRefusal([&] { parseFrames(input); });
    allowRefusal([&] { parseSize(input); });
    allowRefusal([&] { parseSheet(input); });
    allowRefusal([&] { parseShard(input); });
    allowRefusal([&] { require(!parseSweep(input).values.empty()); });
    allowRefusal([&] { readOutput(input); });
    for (const char* name : {"a.shader", "a.py"}) scanCode(name, input);
}
