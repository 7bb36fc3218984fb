#include <gmock/gmock.h>
#include <rapidcheck.h>

#include "core/error.hpp"
#include "scene/document/scene_limits.hpp"
#include "scene/tex/tex_parser.hpp"
#include "support/property.hpp"

namespace wavereel::test {
namespace {

std::string texErrorOf(std::string_view tex) {
    try {
        parseTex(tex);
    } catch (const InputError& failure) {
        return failure.diagnostics().at(0).message;
    }
    return "no error";
}

/// Its symbols, in the order written.
std::u32string symbolsIn(const MathNode& node) {
    std::u32string text = node.type == MathNode::Type::Symbol ? node.text : U"";
    for (const MathNode& part : node.parts) text += symbolsIn(part);
    return text;
}

TEST(Tex, MistakesAreNamedAtTheirPlace) {
    const std::pair<std::string, std::string> cases[] = {
        {R"(θ + \frak{x)", R"(at character 5, `\frak{x`: unknown command \frak; closest is \frac)"},
        {"a + {b", "at character 5, `{b`: this { has no }"},
        {"a}", "closes nothing"},
        {R"(\frac{a})", R"(\frac lacks an argument)"},
        {"a^b^c", "second script"},
        {R"(\left( a)", R"(this \left has no \right)"},
        {R"(\left x \right))", "needs a delimiter"},
        {R"(\begin{pmatrx} a \end{pmatrx})", R"(closest is "pmatrix")"},
        {R"(\begin{matrix} a \end{cases})", R"(expected \end{matrix})"},
        {R"({a & b})", "& cannot stand inside braces"},
        {R"(\color{mauve} a)", "a colour is #rrggbb, red"},
        {R"(\value[12]{t})", "decimals"},
        {"$x$", "needs no $"},
        {"\xC3", "not UTF-8"},
        {std::string(limits::nesting + 1, '{'), "nested more than"},
        {std::string(limits::texBytes + 1, 'x'), "the limit is"},
    };
    for (const auto& [tex, message] : cases) EXPECT_THAT(texErrorOf(tex), testing::HasSubstr(message));
}

TEST(Tex, ABackslashThatJsonAteIsNamed) {
    const std::pair<std::string, std::string> cases[] = {{"\frac{a}{b}", "frac"},
                                                         {"a \times b", "times"},
                                                         {"\beta", "beta"},
                                                         {"\nabla f", "nabla"},
                                                         {"\\left( a \right)", "right"}};
    for (const auto& [tex, name] : cases) {
        EXPECT_THAT(texErrorOf(tex), testing::EndsWith("control character; double each backslash: \\\\" + name));
    }
    EXPECT_THAT(texErrorOf(R"(\begin{matrix} a \ b \end{matrix})"), testing::HasSubstr(R"(a new row is \\\\)"));
    EXPECT_EQ(symbolsIn(parseTex("1 +\n\t2\r\n").root), U"1+2");
}

TEST(Tex, LettersTakeUnicodesMathematicalForms) {
    EXPECT_EQ(symbolsIn(parseTex(R"(a h 1 - \alpha \omega \phi \Omega \partial \nabla)").root), U"𝑎ℎ1−𝛼𝜔𝜙Ω𝜕∇");
    EXPECT_EQ(symbolsIn(parseTex(R"(\mathbf{N2\Gamma} \mathbb{RA} \mathcal{LO} \mathrm{d} x)").root), U"𝐍𝟐𝚪ℝ𝔸ℒ𝒪d𝑥");
    // The last of each row of the table, which would be off if a name or a character were missing before it.
    EXPECT_EQ(symbolsIn(parseTex(R"(\mathrm{\omicron\varphi\varnothing\checkmark\_\odot\dagger\gt\mid\because\mapsto
                                    \longleftarrow\iff\lVert\rVert\ddots\oint\bigotimes})")
                            .root),
              U"οφ∅✓_⊙†>∣∵↦⟵⟺‖‖⋱∮⨂");
}

TEST(Tex, AColourLastsToTheEndOfItsGroup) {
    const std::vector<MathNode> row = parseTex(R"({a \color{#ff0000} b} c \textcolor[HTML]{0000FF}{+} d)").root.parts;
    EXPECT_EQ(row.at(0).parts.at(0).ink.color, std::nullopt);
    EXPECT_EQ(row.at(0).parts.at(1).ink.color, Color(1, 0, 0, 1));
    EXPECT_EQ(row.at(1).ink.color, std::nullopt);
    EXPECT_EQ(row.at(2).ink.color, Color(0, 0, 1, 1));
    EXPECT_EQ(row.at(2).atom, AtomClass::Binary);
    EXPECT_EQ(row.at(3).ink.color, std::nullopt);
}

/// Random TeX. Its digits are added to `digits`.
std::string randomTex(int depth, std::u32string& digits) {
    if (depth == 0) {
        const int digit = *rc::gen::inRange(0, 10);
        digits += static_cast<char32_t>(U'0' + digit);
        return std::to_string(digit);
    }
    const std::string form = *rc::gen::element<std::string>(
        "@ @", "{@}_{@}^{@}", R"(\frac{@}{@})", R"(\sqrt{@})", R"(\left[@\right.)", R"(\vec{@}\,)", R"(\term{a}{@})",
        R"(\textcolor{red}{@})", R"(\begin{cases}@&@\\@\end{cases})", R"(\underbrace{@}_{@})", R"(\sin\limits_{@})");
    std::string tex;
    for (const char each : form)
        tex += each == '@' ? randomTex(*rc::gen::inRange(0, depth), digits) : std::string{each};
    return tex;
}

TEST(Tex, KeepsEverySymbolOfAnyFormulaInOrder) {
    EXPECT_TRUE(holdsForSeededCases(
        [] {
            std::u32string digits;
            const std::string tex = randomTex(5, digits);
            RC_ASSERT(symbolsIn(parseTex(tex).root) == digits);
        },
        500));
}

TEST(Tex, RefusesAFormulaThatLacksABrace) {
    EXPECT_TRUE(holdsForSeededCases(
        [] {
            std::u32string digits;
            std::string tex = "{" + randomTex(4, digits) + "}";
            tex.erase(tex.find_first_of("{}", *rc::gen::inRange<size_t>(0, tex.size())), 1);
            RC_ASSERT_THROWS_AS(parseTex(tex), InputError);
        },
        500));
}

}  // namespace
}  // namespace wavereel::test
