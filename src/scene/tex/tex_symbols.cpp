#include "scene/tex/tex_symbols.hpp"

#include <algorithm>
#include <map>

#include "core/text.hpp"

namespace wavereel {
namespace {

/// Names, parted by spaces, and a character for each.
struct TexSymbolRow {
    std::string_view names;
    std::u32string_view characters;
    AtomClass atom = AtomClass::Ordinary;
    MathLimits limits = MathLimits::Never;
};

constexpr TexSymbolRow texSymbolRows[] = {
    {"alpha beta gamma delta epsilon zeta eta theta iota kappa lambda mu nu xi omicron", U"αβγδϵζηθικλμνξο"},
    {"pi rho sigma tau upsilon phi chi psi omega", U"πρστυϕχψω"},
    {"varepsilon vartheta varpi varrho varsigma varphi", U"εϑϖϱςφ"},
    {"Gamma Delta Theta Lambda Xi Pi Sigma Upsilon Phi Psi Omega", U"ΓΔΘΛΞΠΣΥΦΨΩ"},
    {"infty partial nabla ell hbar imath jmath Re Im aleph emptyset varnothing", U"∞∂∇ℓℏ𝚤𝚥ℜℑℵ∅∅"},
    {"forall exists neg lnot angle triangle square top bot prime degree checkmark", U"∀∃¬¬∠△□⊤⊥′°✓"},
    {"vert Vert | backslash vdots % $ # & _", U"|‖‖\\⋮%$#&_"},
    {"pm mp times div cdot ast star circ bullet oplus ominus otimes odot", U"±∓×÷⋅∗⋆∘∙⊕⊖⊗⊙", AtomClass::Binary},
    {"cap cup wedge land vee lor setminus dagger", U"∩∪∧∧∨∨∖†", AtomClass::Binary},
    {"le leq ge geq ne neq ll gg leqslant geqslant lt gt", U"≤≤≥≥≠≠≪≫⩽⩾<>", AtomClass::Relation},
    {"approx sim simeq cong equiv propto coloneqq triangleq perp parallel mid", U"≈∼≃≅≡∝≔≜⟂∥∣", AtomClass::Relation},
    {"in notin ni subset supset subseteq supseteq therefore because", U"∈∉∋⊂⊃⊆⊇∴∵", AtomClass::Relation},
    {"to rightarrow gets leftarrow leftrightarrow uparrow downarrow mapsto", U"→→←←↔↑↓↦", AtomClass::Relation},
    {"Rightarrow Leftarrow Leftrightarrow longrightarrow longleftarrow", U"⇒⇐⇔⟶⟵", AtomClass::Relation},
    {"Longrightarrow implies Longleftrightarrow iff", U"⟹⟹⟺⟺", AtomClass::Relation},
    {"{ lbrace lbrack langle lfloor lceil lvert lVert", U"{{[⟨⌊⌈|‖", AtomClass::Open},
    {"} rbrace rbrack rangle rfloor rceil rvert rVert", U"}}]⟩⌋⌉|‖", AtomClass::Close},
    {"colon", U":", AtomClass::Punctuation},
    {"dots ldots cdots ddots", U"……⋯⋱", AtomClass::Inner},
    {"int iint iiint oint", U"∫∬∭∮", AtomClass::Operator},
    {"sum prod coprod bigcup bigcap bigoplus bigotimes", U"∑∏∐⋃⋂⨁⨂", AtomClass::Operator, MathLimits::InDisplay},
};

constexpr std::string_view texFunctions =
    "sin cos tan cot sec csc arcsin arccos arctan sinh cosh tanh coth exp log ln lg arg deg dim ker";
constexpr std::string_view texFunctionsWithLimits = "lim max min sup inf det gcd Pr";

/// In eighteenths of an em.
constexpr std::pair<std::string_view, float> texSpaces[] = {
    {",", 3}, {":", 4}, {">", 4}, {";", 5}, {"!", -3}, {" ", 6}, {"enspace", 9}, {"quad", 18}, {"qquad", 36}};

const std::map<std::string_view, MathNode>& texSymbols() {
    static const auto all = [] {
        using enum MathNode::Type;
        std::map<std::string_view, MathNode> symbols;
        for (TexSymbolRow row : texSymbolRows) {
            for (const char32_t character : row.characters) {
                symbols[takeField(row.names, ' ')] = {
                    .type = Symbol, .atom = row.atom, .limits = row.limits, .text = {character}};
            }
        }
        for (auto [names, limits] :
             {std::pair(texFunctions, MathLimits::Never), {texFunctionsWithLimits, MathLimits::InDisplay}}) {
            while (!names.empty()) {
                const std::string_view name = takeField(names, ' ');
                symbols[name] = {
                    .type = Words, .atom = AtomClass::Operator, .limits = limits, .text = {name.begin(), name.end()}};
            }
        }
        for (const auto& [name, width] : texSpaces) symbols[name] = {.type = Space, .ems = width / 18};
        symbols["bmod"] = symbols["mod"] = {.type = Words, .atom = AtomClass::Binary, .text = U"mod"};
        symbols["displaystyle"] = {.type = Style, .style = MathStyle::Display};
        symbols["textstyle"] = {.type = Style, .style = MathStyle::Text};
        symbols["scriptstyle"] = {.type = Style, .style = MathStyle::Script};
        symbols["scriptscriptstyle"] = {.type = Style, .style = MathStyle::ScriptScript};
        return symbols;
    }();
    return all;
}

/// Where an alphabet's runs start among the Mathematical Alphanumeric Symbols; 0 for one that it lacks.
struct AlphabetStarts {
    char32_t latin = 0;
    char32_t greek = 0;
    char32_t digits = 0;
    /// The letters that Unicode had before, and left holes for: each followed by its form.
    std::u32string_view holes;
};

AlphabetStarts startsOf(MathAlphabet alphabet) {
    switch (alphabet) {
        case MathAlphabet::Usual:
        case MathAlphabet::Italic: return {0x1D434, 0x1D6E2, 0, U"hℎ"};
        case MathAlphabet::Bold: return {0x1D400, 0x1D6A8, 0x1D7CE};
        case MathAlphabet::BoldItalic: return {0x1D468, 0x1D71C, 0x1D7CE};
        case MathAlphabet::Sans: return {0x1D5A0, 0, 0x1D7E2};
        case MathAlphabet::Mono: return {0x1D670, 0, 0x1D7F6};
        case MathAlphabet::Blackboard: return {0x1D538, 0, 0x1D7D8, U"CℂHℍNℕPℙQℚRℝZℤ"};
        case MathAlphabet::Script: return {0x1D49C, 0, 0, U"BℬEℰFℱHℋIℐLℒMℳRℛeℯgℊoℴ"};
        case MathAlphabet::Fraktur: return {0x1D504, 0, 0, U"CℭHℌIℑRℜZℨ"};
        case MathAlphabet::Upright: break;
    }
    return {};
}

}  // namespace

char32_t inAlphabet(char32_t character, MathAlphabet alphabet) {
    // Each run of Greek has 25 capitals and then these.
    constexpr std::u32string_view afterCapitals = U"∇αβγδεζηθικλμνξοπρςστυφχψω∂ϵϑϰϕϱϖ";
    const AlphabetStarts starts = startsOf(alphabet);
    const auto from = [&](char32_t start, size_t index) {
        return start == 0 ? character : static_cast<char32_t>(start + index);
    };
    for (size_t hole = 0; hole < starts.holes.size(); hole += 2) {
        if (starts.holes[hole] == character) return starts.holes[hole + 1];
    }
    if (character >= U'A' && character <= U'Z') return from(starts.latin, character - U'A');
    if (character >= U'a' && character <= U'z') return from(starts.latin, 26 + character - U'a');
    if (character >= U'0' && character <= U'9') return from(starts.digits, character - U'0');
    const bool isCapital = character >= U'Α' && character <= U'Ω';
    if (alphabet == MathAlphabet::Usual && (isCapital || character == U'∇')) return character;
    if (isCapital) return from(starts.greek, character - U'Α');
    const size_t index = afterCapitals.find(character);
    return index == std::u32string_view::npos ? character : from(starts.greek, 25 + index);
}

std::optional<MathNode> texSymbolNamed(std::string_view name) {
    const auto found = texSymbols().find(name);
    return found == texSymbols().end() ? std::nullopt : std::optional(found->second);
}

MathNode texSymbolOf(char32_t character) {
    constexpr std::pair<std::u32string_view, AtomClass> typed[] = {{U"+−∗·", AtomClass::Binary},
                                                                   {U"=:", AtomClass::Relation},
                                                                   {U"(", AtomClass::Open},
                                                                   {U")!?", AtomClass::Close},
                                                                   {U",;", AtomClass::Punctuation}};
    if (character == U'~') return *texSymbolNamed(" ");
    if (character == U'-') character = U'−';
    if (character == U'*') character = U'∗';
    MathNode symbol{.type = MathNode::Type::Symbol, .text = {character}};
    for (const auto& [characters, atom] : typed) {
        if (characters.find(character) == std::u32string_view::npos) continue;
        symbol.atom = atom;
        return symbol;
    }
    for (const TexSymbolRow& row : texSymbolRows) {
        if (row.characters.find(character) == std::u32string_view::npos) continue;
        symbol.atom = row.atom;
        symbol.limits = row.limits;
        break;
    }
    return symbol;
}

std::vector<std::string> texSymbolNames() {
    std::vector<std::string> names;
    for (const auto& [name, symbol] : texSymbols()) names.emplace_back(name);
    return names;
}

bool isTexDelimiter(const MathNode& symbol) {
    constexpr std::u32string_view delimiters = U"()[]{}⟨⟩⌊⌋⌈⌉|‖/\\↑↓";
    return symbol.type == MathNode::Type::Symbol && delimiters.find(symbol.text) != std::u32string_view::npos;
}

}  // namespace wavereel
