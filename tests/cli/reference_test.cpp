// The manual page and the completions, in the programs that read them.

#include <algorithm>

#include <fmt/format.h>

#include "commands.hpp"
#include "core/text.hpp"
#include "program_test.hpp"
#include "reference/writers.hpp"
#include "scene/state/view.hpp"

namespace wavereel::test {
namespace {

/// Holds what is special to roff and to each shell.
constexpr std::string_view awkwardText = R"(.it's "a" [b]: \fB c\ $(touch hit) `touch hit` (touch hit) -x ~^ 100% {d})";

CommandGrammar awkwardGrammar() {
    const std::string text(awkwardText);
    const ArgumentGrammar option{
        .names = {"--pick"}, .placeholder = "A:B", .help = text, .group = "Options", .choices = {{"x" + text}}};
    const ArgumentGrammar other{.names = {"--plain"}, .help = "Two\nlines", .group = "Options"};
    return {.name = "wavereel",
            .help = text,
            .commands = {{.name = "go", .help = text, .footer = text + "\n  " + text, .options = {option, other}},
                         {.name = "get", .help = "Another"}}};
}

/// What a reader sees, on lines too long to wrap.
std::string typeset(const CommandGrammar& program) {
    const TempFolder folder;
    folder.write("page.1", manualPage(program, "1.2.3"));
    const Outcome groff =
        Process({"groff", "-man", "-ww", "-Tutf8", "-P-cbou", "-rLL=300n", "page.1"}, folder.path()).wait();
    EXPECT_EQ(groff.status, 0);
    EXPECT_EQ(groff.err, "");
    return groff.out;
}

TEST(ManualPage, HoldsEveryCommandAndOption) {
    const CommandGrammar program = programGrammar();
    const std::string page = typeset(program);
    for (const char* text :
         {"wavereel render [OPTION]... FILE... -o OUT\n", "wavereel approve [OPTION]... DIR [SCENE...]\n",
          "wavereel devices\n", "-o, --output OUT\n", "wavereel render river.json -o - | ffplay -\n", "\nEXAMPLES\n",
          "\nEXIT STATUS\n       0 done, 1 pictures differ", "wavereel 1.2.3"}) {
        EXPECT_THAT(page, testing::HasSubstr(text));
    }
    for (const CommandGrammar& command : program.commands) {
        EXPECT_THAT(page, testing::HasSubstr(command.help));
        for (const ArgumentGrammar& option : command.options)
            EXPECT_THAT(page, testing::HasSubstr(option.names.back()));
    }
}

TEST(ManualPage, PrintsHelpAsItIs) {
    const std::string page = typeset(awkwardGrammar());
    int count = 0;
    for (size_t at = 0; (at = page.find(awkwardText, at)) != std::string::npos; ++at) ++count;
    EXPECT_EQ(count, 5);
}

class Completion : public testing::TestWithParam<std::string> {
protected:
    Completion() {
        folder.write("my scene.json", "");
        folder.write("results/a.png", "");
        folder.write("results.txt", "");
    }

    /// Types each line, with a tab where it ends, and gives what each one's last argument has become.
    Words complete(const CommandGrammar& program, const Words& lines) {
        const std::string& shell = GetParam();
        const Words environment{"HOME=" + home.path().string(), "TERM=dumb", "SHELL=/bin/sh"};
        if (shell == "fish") {
            home.write("wavereel.fish", fishCompletion(program));
            Words command{"fish", "--no-config", "-c", R"(
                source ~/wavereel.fish
                for line in $argv
                    set words (complete -C "wavereel $line" | cut -f 1 | string replace -r '^--\w+=' '')
                    printf '%s\n' "$words"
                end >~/completed)",
                          "--"};
            command.insert(command.end(), lines.begin(), lines.end());
            EXPECT_EQ(Process(command, folder.path(), environment).wait().err, "");
        } else {
            home.write("_wavereel", shell == "zsh" ? zshCompletion(program) : bashCompletion(program));
            std::string keys =
                shell == "zsh" ? "fpath+=~; autoload compinit; compinit -u -D\n" : "source ~/_wavereel\n";
            keys += R"(wavereel() { for last; do :; done; printf '%s\n' "${last#--*=}" >>~/completed; })"
                    "\n";
            for (const std::string& line : lines) keys += "wavereel " + line + "\t\n";
            home.write("keys", keys + "exit\n");
            const std::string start = shell == "zsh" ? "zsh -f" : "bash --norc";
            Process({"sh", "-c", fmt::format("script -qc '{}' ~/shown <~/keys", start)}, folder.path(), environment)
                .wait();
        }
        Words completed;
        const std::string text = home.read("completed");
        for (std::string_view rest = text; !rest.empty();) {
            std::string_view word = takeField(rest, '\n');
            if (word.ends_with('/')) word.remove_suffix(1);  // The shells differ on this.
            completed.emplace_back(word);
        }
        return completed;
    }

    const TempFolder home;
    const TempFolder folder;
};

TEST_P(Completion, KnowsCommandsOptionsValuesAndFiles) {
    const std::vector<std::pair<std::string, std::string>> cases{
        {"rend", "render"},
        {"--vers", "--version"},
        {"render --shar", "--shard"},
        {"diff --tol", "--tolerance"},
        {"render test --enc", "--encoder-threads"},
        {"render --codec hev", "hevc"},
        {"render --preset=plac", "placebo"},
        {"render a.json --view wir", "wireframe"},
        {"test --raster com", "compute"},
        {"check --mesh caps", "capsule"},
        {"check --mesh my", "my scene.json"},
        {"render my", "my scene.json"},
        {"render --fresh a.json my", "my scene.json"},
        {"render 'a - b.json' my", "my scene.json"},
        {"render -o results/a", "results/a.png"},
        {"render --output=my", "my scene.json"},
        {"test --report resu", "results"},
        {"test --report=resu", "results"},
    };
    Words lines;
    Words wanted;
    for (const auto& [line, word] : cases) {
        lines.push_back(line);
        wanted.push_back(word);
    }
    EXPECT_EQ(complete(programGrammar(), lines), wanted);
}

TEST_P(Completion, AWordDoesNotHideAFileThatBeginsAlike) {
    folder.write("cupboard.glb", "");
    EXPECT_THAT(complete(programGrammar(), {"check --mesh cu"}),
                testing::ElementsAre(testing::AnyOf("cu", "cube cupboard.glb")));
}

TEST_P(Completion, OffersNothingThatDoesNotFit) {
    const Words lines{"my", "devices my", "render --fps my", "render --codec my", "check --shar"};
    const Words unchanged{"my", "my", "my", "my", "--shar"};
    EXPECT_EQ(complete(programGrammar(), lines), GetParam() == "fish" ? Words(lines.size()) : unchanged);
}

TEST_P(Completion, KeepsTextAsText) {
    const Words completed = complete(awkwardGrammar(), {"go --pick x", "go --pla", "g", "go --p"});
    ASSERT_EQ(completed.size(), 4);
    EXPECT_EQ(completed[0], "x" + std::string(awkwardText));
    EXPECT_EQ(completed[1], "--plain");
    EXPECT_FALSE(exists(folder / "hit"));
}

INSTANTIATE_TEST_SUITE_P(Shells, Completion, testing::Values("bash", "zsh", "fish"),
                         [](const auto& each) { return each.param; });

TEST_F(ProgramTest, TakesEveryWordThatShellsOffer) {
    folder.write("plain.shader", R"(Shader "Plain" { SubShader { Pass { CGPROGRAM
        #pragma vertex vert
        #pragma fragment frag
        float4 vert(float4 p : POSITION) : SV_POSITION { return p; }
        float4 frag() : SV_Target { return 1; }
        ENDCG } } })");
    const auto wordsOf = [render = programGrammar().commands.front()](const std::string& name) {
        return std::ranges::find(render.options, Words{name}, &ArgumentGrammar::names)->choices.words;
    };
    for (const std::string& word : wordsOf("--mesh")) EXPECT_EQ(run("check plain.shader --mesh " + word).status, 0);
    for (const std::string& word : wordsOf("--view")) EXPECT_NO_THROW(parseView(word));
    for (const std::string& word : wordsOf("--raster")) EXPECT_NO_THROW(parseRaster(word));
}

}  // namespace
}  // namespace wavereel::test
