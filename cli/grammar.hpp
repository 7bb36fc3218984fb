#pragma once

#include <string>
#include <vector>

// The command line as plain data, from which reference/ writes the manual page and the shells' completions.

namespace wavereel {

enum class PathKind { None, Folder, Any };

/// What a shell can offer for a value.
struct ValueChoices {
    std::vector<std::string> words;
    PathKind paths = PathKind::None;
};

/// An option, or with no names a positional argument.
struct ArgumentGrammar {
    std::vector<std::string> names;  ///< With their dashes, short before long.
    std::string placeholder;         ///< Stands for the value, as "FILE" does. Empty for a flag.
    std::string help;
    std::string group;
    bool required = false;
    bool repeatable = false;
    ValueChoices choices;
};

/// The program, or one of its commands.
struct CommandGrammar {
    std::string name;
    std::string help;
    std::string footer;  ///< Paragraphs. One may start with "Heading:", and a line that is indented is an example.
    std::vector<ArgumentGrammar> positionals;
    std::vector<ArgumentGrammar> options;
    std::vector<CommandGrammar> commands;
};

CommandGrammar programGrammar();

}  // namespace wavereel
