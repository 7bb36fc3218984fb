#include <algorithm>
#include <cctype>
#include <map>

#include <fmt/format.h>

#include "core/text.hpp"
#include "reference/writers.hpp"

namespace wavereel {
namespace {

constexpr const char* closingSections = R"(.SH ENVIRONMENT
.TP
.B WAVEREEL_FONTS
A folder that holds the default fonts.
.TP
.B WAVEREEL_VALIDATE
If 1, any error of Vulkan's validation layer ends the program.
.TP
.B VK_DRIVER_FILES
The manifests of the only Vulkan drivers to use.
.TP
.B XDG_CACHE_HOME
Compiled shaders are kept under this folder, or else under \fI\(ti/.cache\fR.
.SH SEE ALSO
The whole manual, which describes scene files, is in \fIshare/wavereel/docs\fR under the program's prefix.
)";

/// As one line of roff that prints the text as it is, so that it can be copied into a shell.
std::string roff(std::string_view text) {
    static const std::map<char, const char*> escapes{{'\\', "\\e"},  {'-', "\\-"},   {'\'', "\\(aq"}, {'"', "\\(dq"},
                                                     {'`', "\\(ga"}, {'^', "\\(ha"}, {'~', "\\(ti"},  {'\n', " "}};
    std::string line = text.starts_with('.') ? "\\&" : "";
    for (const char c : text) line += escapes.contains(c) ? escapes.at(c) : std::string(1, c);
    return line;
}

std::string termOf(const ArgumentGrammar& argument) {
    std::string term;
    for (const std::string& name : argument.names) {
        term += fmt::format("{}\\fB{}\\fR", term.empty() ? "" : ", ", roff(name));
    }
    if (argument.placeholder.empty()) return term;
    return fmt::format("{}{}\\fI{}\\fR{}", term, term.empty() ? "" : " ", roff(argument.placeholder),
                       argument.names.empty() && argument.repeatable ? "..." : "");
}

std::string synopsisOf(const std::string& program, const CommandGrammar& command) {
    std::string line = fmt::format("\\fB{} {}\\fR", roff(program), roff(command.name));
    if (command.options.size() > 1) line += " [\\fIOPTION\\fR]...";  // Each has --help.
    for (const ArgumentGrammar& argument : command.positionals) {
        line += argument.required ? ' ' + termOf(argument) : " [" + termOf(argument) + ']';
    }
    for (ArgumentGrammar option : command.options) {
        option.names.resize(1);
        if (option.required) line += ' ' + termOf(option);
    }
    return line + '\n';
}

std::string entryOf(const ArgumentGrammar& argument) {
    return fmt::format(".TP\n{}\n{}\n", termOf(argument), roff(argument.help));
}

std::string footerOf(std::string_view footer, bool headingsAreSections) {
    std::string page;
    bool inExample = false;
    bool startsParagraph = true;
    while (!footer.empty() || inExample) {
        std::string_view line = takeField(footer, '\n');
        if (line.starts_with(' ') != inExample) {
            inExample = !inExample;
            page += inExample ? ".EX\n" : ".EE\n";
        }
        if (startsParagraph && headingsAreSections && line.find(':') != std::string_view::npos) {
            std::string heading(takeField(line, ':'));
            std::ranges::transform(heading, heading.begin(), [](unsigned char c) { return std::toupper(c); });
            page += fmt::format(".SH {}\n", roff(heading));
            line = trimmed(line);
        } else if (startsParagraph && !line.empty()) {
            page += ".PP\n";
        }
        startsParagraph = line.empty() && !footer.starts_with(' ');
        if (!line.empty()) page += roff(line) + '\n';
    }
    return page;
}

std::string sectionOf(const CommandGrammar& command) {
    std::string page = fmt::format(".SS {}\n{}.\n", roff(command.name), roff(command.help));
    for (const ArgumentGrammar& argument : command.positionals) page += entryOf(argument);
    std::string group = "options";  // The usual heading says nothing.
    for (const ArgumentGrammar& option : command.options) {
        if (option.names.back() == "--help") continue;
        if (lowercase(option.group) != group) page += fmt::format(".PP\n{}:\n", roff(option.group));
        group = lowercase(option.group);
        page += entryOf(option);
    }
    return page + footerOf(command.footer, false);
}

}  // namespace

std::string manualPage(const CommandGrammar& program, std::string_view version) {
    std::string page = fmt::format(".TH WAVEREEL 1 \"\" \"wavereel {}\" \"User Commands\"\n", roff(version));
    // Hyphenation would break options and paths apart. The macros go back to the settings in HY and AD.
    page += ".nr HY 0\n.ds AD l\n.nh\n.ad l\n";
    page += ".SH NAME\nwavereel \\- render JSON scenes and Unity shaders to video and frames\n.SH SYNOPSIS\n.nf\n";
    for (const CommandGrammar& command : program.commands) page += synopsisOf(program.name, command);
    page += fmt::format(".fi\n.SH DESCRIPTION\n{}\n.SH OPTIONS\n", roff(program.help));
    for (const ArgumentGrammar& option : program.options) page += entryOf(option);
    page += ".SH COMMANDS\n";
    for (const CommandGrammar& command : program.commands) page += sectionOf(command);
    return page + footerOf(program.footer, true) + closingSections;
}

}  // namespace wavereel
