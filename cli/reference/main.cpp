// The build runs this to write the manual page and the completions into the working folder. It is not installed.

#include "core/atomic_file.hpp"
#include "reference/writers.hpp"

int main() {
    using namespace wavereel;
    const CommandGrammar program = programGrammar();
    writeFileAtomically("wavereel.1", manualPage(program, WAVEREEL_VERSION));
    writeFileAtomically("wavereel.bash", bashCompletion(program));
    writeFileAtomically("_wavereel", zshCompletion(program));
    writeFileAtomically("wavereel.fish", fishCompletion(program));
}
