#include <fmt/format.h>

#include "reference/shell_text.hpp"
#include "reference/writers.hpp"

namespace wavereel {
namespace {

constexpr const char* fishOpening = R"(# Completion of wavereel for fish.

# Whether the command on the line is that one; with no argument, whether there is none yet.
function __wavereel_in
    set -l words (commandline -opc)
    test "$words[2]" = "$argv[1]"
end

complete -c wavereel -f
)";

std::string fishWord(std::string_view text) {
    return '\'' + backslashed(text, "'") + '\'';
}

std::string fishChoices(const ValueChoices& choices) {
    std::string words = shellWords(choices.words);
    if (choices.paths == PathKind::Folder) words += " (__fish_complete_directories)";
    return (choices.paths == PathKind::Any ? " -F" : " -f") + (words.empty() ? "" : " -a " + fishWord(words));
}

std::string fishOptions(const CommandGrammar& command, const std::string& start) {
    std::string lines;
    for (const ArgumentGrammar& option : command.options) {
        lines += start;
        for (const std::string& name : option.names) {
            lines += name.starts_with("--") ? " -l " + name.substr(2) : " -s " + name.substr(1);
        }
        if (!option.placeholder.empty()) lines += " -r" + fishChoices(option.choices);
        lines += fmt::format(" -d {}\n", fishWord(option.help));
    }
    return lines;
}

}  // namespace

std::string fishCompletion(const CommandGrammar& program) {
    const std::string beforeCommand = "complete -c wavereel -n __wavereel_in";
    std::string script = fishOpening + fishOptions(program, beforeCommand);
    for (const CommandGrammar& command : program.commands) {
        const std::string inCommand = fmt::format("complete -c wavereel -n '__wavereel_in {}'", command.name);
        script += fmt::format("\n{} -a {} -d {}\n", beforeCommand, command.name, fishWord(command.help));
        script += inCommand + fishChoices(positionalChoices(command)) + '\n' + fishOptions(command, inCommand);
    }
    return script;
}

}  // namespace wavereel
