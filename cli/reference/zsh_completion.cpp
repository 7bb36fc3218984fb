#include <fmt/format.h>

#include "reference/shell_text.hpp"
#include "reference/writers.hpp"

namespace wavereel {
namespace {

constexpr const char* zshScript = R"(#compdef wavereel

local -a commands=({commands}
)

if ((CURRENT == 2)); then
    _arguments{options} \
        '1:command:{{_describe command commands}}'
    return
fi

shift words
((CURRENT--))
case $words[1] in
{cases}esac
)";

/// The ":message:action" that ends a specification of `_arguments`.
std::string zshValue(const ArgumentGrammar& argument) {
    const auto& [words, paths] = argument.choices;
    std::string action = paths == PathKind::Any ? "_files" : paths == PathKind::Folder ? "_files -/" : " ";
    if (!words.empty()) {
        action = paths == PathKind::None ? fmt::format("({})", shellWords(words))
                                         : fmt::format("{{compadd -- {}; {}}}", shellWords(words), action);
    }
    // Only its colons are unescaped before the action is run.
    std::string value = ':' + backslashed(argument.placeholder, ":") + ':';
    for (const char c : action) value += c == ':' ? "\\:" : std::string(1, c);
    return value;
}

std::string zshSpecifications(const CommandGrammar& command) {
    std::string lines;
    const auto add = [&](const std::string& specification) { lines += " \\\n        " + shellWord(specification); };
    for (const ArgumentGrammar& option : command.options) {
        const bool flag = option.placeholder.empty();
        const std::string again = option.repeatable ? "*" : '(' + shellWords(option.names) + ')';
        for (const std::string& name : option.names) {
            const char* joint = flag ? "" : name.starts_with("--") ? "=" : "+";
            add(fmt::format("{}{}{}[{}]{}", again, name, joint, backslashed(option.help, "[]:"),
                            flag ? "" : zshValue(option)));
        }
    }
    for (const ArgumentGrammar& argument : command.positionals) {
        add((argument.repeatable ? "*" : "") + zshValue(argument));
    }
    return lines;
}

}  // namespace

std::string zshCompletion(const CommandGrammar& program) {
    std::string commands;
    std::string cases;
    for (const CommandGrammar& command : program.commands) {
        commands += "\n    " + shellWord(command.name + ':' + backslashed(command.help, ""));
        cases += fmt::format("{})\n    _arguments -S{}\n    ;;\n", command.name, zshSpecifications(command));
    }
    return fmt::format(zshScript, fmt::arg("commands", commands), fmt::arg("options", zshSpecifications(program)),
                       fmt::arg("cases", cases));
}

}  // namespace wavereel
