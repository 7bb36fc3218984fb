#include "reference/shell_text.hpp"

#include <algorithm>

namespace wavereel {

std::string backslashed(std::string_view text, std::string_view special) {
    std::string line;
    for (const char c : text) {
        if (c == '\\' || special.find(c) != std::string_view::npos) line += '\\';
        line += c == '\n' ? ' ' : c;
    }
    return line;
}

std::string shellWord(std::string_view text) {
    std::string word = "'";
    for (const char c : text) word += c == '\'' ? R"('\'')" : std::string(1, c);
    return word + '\'';
}

std::string shellWords(const std::vector<std::string>& words) {
    std::string line;
    for (const std::string& word : words) {
        line += (line.empty() ? "" : " ") + backslashed(word, " !\"#$&'()*;<=>?[]^`{|}~");
    }
    return line;
}

ValueChoices positionalChoices(const CommandGrammar& command) {
    ValueChoices all;
    for (const CommandGrammar& each : command.commands) all.words.push_back(each.name);
    for (const ArgumentGrammar& each : command.positionals) {
        all.words.insert(all.words.end(), each.choices.words.begin(), each.choices.words.end());
        all.paths = std::max(all.paths, each.choices.paths);
    }
    return all;
}

}  // namespace wavereel
