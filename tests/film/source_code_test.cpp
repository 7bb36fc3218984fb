#include <algorithm>
#include <numeric>

#include <gmock/gmock.h>

#include "film/code/alignment.hpp"
#include "film/code/code_line.hpp"
#include "film/code/live_value.hpp"
#include "film/code/source_file.hpp"
#include "support/property.hpp"

namespace wavereel::test {
namespace {

using testing::ElementsAre;

std::vector<int> numbersChosen(SourceFile& file, const LineChoice& choice) {
    std::vector<int> all(file.lines().size());
    std::iota(all.begin(), all.end(), 0);
    std::vector<int> chosen = file.choose(choice, all);
    for (int& line : chosen) ++line;
    return chosen;
}

std::vector<std::string> wrappedRows(std::string_view text, int columns) {
    const CodeLine line = fittedTo(lineOfTokens(SyntaxScanner("a.hlsl").scanLine(text)), columns);
    std::vector<std::string> rows;
    for (const WrappedRow& row : wrapLine(line, columns)) {
        std::string& shown = rows.emplace_back(row.indent, ' ');
        for (int word = row.first; word < row.end; ++word)
            shown += std::string(word > row.first ? line.words[word].space : 0, ' ') + line.words[word].text;
    }
    return rows;
}

std::string generatedCode() {
    const std::vector<std::string> pieces{"{",
                                          "}",
                                          "(",
                                          ")",
                                          "[",
                                          "]",
                                          ";",
                                          ",",
                                          " ",
                                          "        ",
                                          "\n",
                                          "\\",
                                          "\"",
                                          "=",
                                          "+",
                                          "/*",
                                          "*/",
                                          "//",
                                          "#",
                                          "f",
                                          "float3",
                                          "struct ",
                                          "Pass",
                                          "Name",
                                          "2.5",
                                          "#region a",
                                          "#endregion",
                                          "\n#if a\n",
                                          "\n#else\n",
                                          "\n#endif\n",
                                          "aVeryLongNameThatNoNarrowRowHolds"};
    std::string text;
    for (const std::string& piece : *rc::gen::container<std::vector<std::string>>(rc::gen::elementOf(pieces)))
        text += piece;
    return text;
}

TEST(SourceCode, IsColouredAcrossLines) {
    SourceFile file("a.shader", "/* one\r\ntwo */ float3 p = sin(_Time.y * 2.5); // end\r\n\treturn \"a\\\"b\";\r\n}");
    using enum SyntaxRole;
    using Token = SyntaxToken;
    EXPECT_THAT(file.tokensOf(1),
                ElementsAre(Token{"two */", Comment}, Token{" "}, Token{"float3", Type}, Token{" p = "},
                            Token{"sin", Function}, Token{"("}, Token{"_Time", Property}, Token{".y * "},
                            Token{"2.5", Number}, Token{"); "}, Token{"// end", Comment}));
    EXPECT_THAT(file.tokensOf(2), ElementsAre(Token{"    "}, Token{"return", Keyword}, Token{" "},
                                              Token{"\"a\\\"b\"", String}, Token{";"}));
}

TEST(SourceCode, BlocksAreFoundByNameWithTheirComments) {
    SourceFile file("a.shader", R"(Shader "A" {
        Properties { _Tex ("}", 2D) = "white" {} }
        SubShader { Pass {
            Name "Caster"
            CGPROGRAM
            #define OPEN(x) \
                {
            float wave(float x);
            struct v2f { float4 p : SV_POSITION; };
            // A wave. }
            [maxvertexcount(3)]
            float4
            wave(float x) : SV_Target
            {
                if (sin(x) > 0) { return 1; }
            }
            ENDCG
        } }
    })");
    std::vector<std::string> found;
    for (const auto& [name, first, last] : file.functions())
        found.push_back(name + " " + std::to_string(first + 1) + "-" + std::to_string(last + 1));
    EXPECT_THAT(found, testing::UnorderedElementsAre("Shader 1-19", "Properties 2-2", "SubShader 3-18", "Pass 3-18",
                                                     "Caster 3-18", "v2f 9-9", "wave 10-16"));
    EXPECT_THAT(numbersChosen(file, {.functions = {{"wave"}}, .lines = {{.text = "float x"}}}), ElementsAre(13));
}

TEST(SourceCode, EachBranchOfAnIfMayOpenTheSameBlock) {
    SourceFile file("a.hlsl", R"(void f() {
        #ifdef A
            if (a) {
        # else
            if (b) {
        #endif
            }
        }
        #if A
        void g() {}
        #elif B
        void h() {}
        #endif)");
    EXPECT_THAT(numbersChosen(file, {.functions = {{"f"}, {"g"}, {"h"}}}), ElementsAre(1, 2, 3, 4, 5, 6, 7, 8, 10, 12));
}

TEST(SourceCode, RegionsNestAndTheirMarksAreNotShown) {
    SourceFile file("a.hlsl",
                    "// #region outer\na\n#pragma region inner\nb\n#pragma endregion\n//#endregion\n"
                    "// region of interest\n#region inner\nc\n#endregion\n");
    EXPECT_THAT(numbersChosen(file, {.regions = {{"outer"}}}), ElementsAre(2, 4));
    EXPECT_THAT(numbersChosen(file, {.regions = {{"inner"}}}), ElementsAre(4, 9));
    EXPECT_THAT(numbersChosen(file, {}), ElementsAre(2, 4, 7, 9));
}

TEST(SourceCode, AnyTextHasAnOutlineWithinItsLines) {
    EXPECT_TRUE(holdsForSeededCases([] {
        SourceFile file("a.hlsl", generatedCode());
        for (const auto* all : {&file.functions(), &file.regions()}) {
            for (const NamedLines& block : *all)
                RC_ASSERT((0 <= block.first && block.first <= block.last && block.last < std::ssize(file.lines())));
        }
    }));
}

TEST(CodeWrapping, BreaksOutsideBracketsWhereItCan) {
    EXPECT_THAT(wrappedRows("  y = a * sin(k * x + t) + b * cos(k * z + t);", 36),
                ElementsAre("  y = a * sin(k * x + t)", "        + b * cos(k * z + t);"));
    EXPECT_THAT(wrappedRows("void add(inout Point p, float heading, float r) {", 40),
                ElementsAre("void add(inout Point p, float heading,", "      float r) {"));
    EXPECT_THAT(wrappedRows("float k = 2 * PI / length; // The wave number.", 40),
                ElementsAre("float k = 2 * PI / length;", "      // The wave number."));
}

TEST(CodeWrapping, KeepsEveryCharacterWithinTheWidth) {
    EXPECT_TRUE(holdsForSeededCases(
        [] {
            std::string text = generatedCode();
            std::erase(text, '\n');
            const int columns = *rc::gen::inRange(fewestCodeColumns, 80);
            std::string shown;
            for (const std::string& row : wrappedRows(text, columns)) {
                RC_ASSERT(std::ssize(row) <= columns);
                shown += row;
            }
            std::erase(shown, ' ');
            std::erase(text, ' ');
            RC_ASSERT(shown == text);
        },
        300));
}

TEST(LineAlignment, ANewFunctionKeepsItsOwnBraces) {
    const std::vector<std::string> earlier{"void a() {", "}", "", "void c() {", "}"};
    const std::vector<std::string> later{"void a() {", "}", "", "void b() {", "}", "", "void c() {", "}"};
    EXPECT_THAT(alignLines(earlier, later), ElementsAre(0, 1, 2, -1, -1, -1, 3, 4));
}

TEST(LineAlignment, PairsAllThatSurviveInLongFiles) {
    std::vector<std::string> earlier;
    std::vector<std::string> later;
    Alignment wanted;
    for (int line = 0; line < 20'000; ++line) {
        earlier.push_back(line % 5 == 0 ? "}" : std::to_string(line));
        if (line % 7 == 1) later.emplace_back("new");
        if (line % 7 == 1) wanted.push_back(-1);
        later.push_back(earlier.back());
        wanted.push_back(line);
    }
    EXPECT_EQ(alignLines(earlier, later), wanted);
}

TEST(LineAlignment, PairsOnlyEqualLinesInOrder) {
    EXPECT_TRUE(holdsForSeededCases(
        [] {
            const auto lines =
                rc::gen::container<std::vector<std::string>>(rc::gen::element<std::string>("a", "bb", "", "}"));
            const std::vector<std::string> earlier = *lines;
            const std::vector<std::string> later = *lines;
            const Alignment alignment = alignLines(earlier, later);
            int last = -1;
            for (size_t index = 0; index < later.size(); ++index) {
                if (alignment[index] < 0) continue;
                RC_ASSERT((alignment[index] > last && earlier[alignment[index]] == later[index]));
                last = alignment[index];
            }
        },
        100));
}

TEST(LiveValues, AreWrittenAtOneWidth) {
    const auto text = [](const UniformReading& reading, double least, double most) {
        const CodeValue value{.readings = {reading}, .least = least, .most = most};
        return LiveValue(value).textAt(0);
    };
    EXPECT_EQ(text({.value = glm::vec4(0.5, 0, 0, 0)}, -12, 1), "  0.50");
    EXPECT_EQ(text({.value = glm::vec4(123.25, 0, 0, 0)}, 0, 1), " 123");
    EXPECT_EQ(text({.value = glm::vec4(1, -2, 0, 0), .components = 3}, -2, 1), " 1.00, −2.00,  0.00");
    EXPECT_EQ(text({.value = glm::vec4(1, 0.2, 0, 1), .components = 4, .isColor = true}, 0, 1), "#ff3300");
    EXPECT_EQ(text({.value = glm::vec4(2, 1, 0, 1), .components = 4, .isColor = true}, 0, 2), "2.00, 1.00, 0.00");
}

}  // namespace
}  // namespace wavereel::test
