#include <fmt/format.h>
#include <fmt/ranges.h>

#include "reference/shell_text.hpp"
#include "reference/writers.hpp"

namespace wavereel {
namespace {

constexpr const char* bashOpening = R"bash(# Completion of wavereel for bash. It needs no other completion script.

# _wavereel_offer none|folders|files WORD...
_wavereel_offer() {
    local word
    for word in "${@:2}"; do
        [[ $word != "$current"* ]] || COMPREPLY+=("$(printf %q "$word")")
    done
    # When no word matches, Readline completes the path, and knows best how to quote it.
    case $1,${#COMPREPLY[@]} in
    folders,*) compopt -o dirnames ;;
    files,0) compopt -o default ;;
    files,*) compopt -o filenames && mapfile -t -O ${#COMPREPLY[@]} COMPREPLY < <(compgen -f -- "$current") ;;
    esac
}

_wavereel() {
    local command='' current=$2 option=${COMP_WORDS[COMP_CWORD - 1]}
    ((COMP_CWORD == 1)) || command=${COMP_WORDS[1]}
    # Bash makes three words of --option=value.
    [[ $option != = ]] || option=${COMP_WORDS[COMP_CWORD - 2]}
    [[ $option != *' '* ]] || option=
    COMPREPLY=()

    case "$command $option ${current:0:1}" in
)bash";

constexpr const char* bashClosing = R"(    esac
}

complete -F _wavereel wavereel
)";

std::string bashCase(const std::vector<std::string>& patterns, const ValueChoices& choices) {
    const char* paths = choices.paths == PathKind::Any      ? "files"
                        : choices.paths == PathKind::Folder ? "folders"
                                                            : "none";
    return fmt::format("    {}) _wavereel_offer {}{}{} ;;\n", fmt::join(patterns, " | "), paths,
                       choices.words.empty() ? "" : " ", shellWords(choices.words));
}

/// The cases for an option's value, then for an option's name, then for anything else.
std::string bashCases(const CommandGrammar& command, const std::string& name) {
    std::string cases;
    ValueChoices names;
    for (const ArgumentGrammar& option : command.options) {
        std::vector<std::string> patterns;
        for (const std::string& each : option.names) {
            patterns.push_back(fmt::format("'{} {} '*", name, each));
            names.words.push_back(each);
        }
        if (!option.placeholder.empty()) cases += bashCase(patterns, option.choices);
    }
    return cases + bashCase({fmt::format("'{} '*' -'*", name)}, names) +
           bashCase({fmt::format("'{} '*", name)}, positionalChoices(command));
}

}  // namespace

std::string bashCompletion(const CommandGrammar& program) {
    std::string script = bashOpening + bashCases(program, "");
    for (const CommandGrammar& command : program.commands) script += bashCases(command, command.name);
    return script + bashClosing;
}

}  // namespace wavereel
