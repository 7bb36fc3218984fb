#include "scene/tex/tex_parser.hpp"

#include <algorithm>
#include <functional>
#include <map>
#include <utility>

#include <fmt/format.h>

#include "core/error.hpp"
#include "core/text.hpp"
#include "scene/document/scene_limits.hpp"
#include "scene/tex/tex_scanner.hpp"
#include "scene/tex/tex_symbols.hpp"

namespace wavereel {
namespace {

/// Light enough to read on a dark card, where TeX's pure red and blue are not.
constexpr std::pair<std::string_view, unsigned> texColors[] = {
    {"red", 0xFF6B5E},  {"orange", 0xFF9F43}, {"yellow", 0xFFEB5C}, {"amber", 0xFFCC33},  {"green", 0x7EDC7A},
    {"teal", 0x4FD8B8}, {"cyan", 0x5CE8F2},   {"blue", 0x5CB8FF},   {"purple", 0xBC94FF}, {"magenta", 0xF56BE8},
    {"pink", 0xFF9CC2}, {"white", 0xFFFFFF},  {"gray", 0x9AA3B2},   {"grey", 0x9AA3B2},   {"black", 0x000000}};

struct TexEnvironment {
    std::string_view names;
    std::u32string_view columns;  ///< Empty if an argument gives them.
    MathStyle style = MathStyle::Text;
    std::u32string_view left;
    std::u32string_view right;
};

constexpr TexEnvironment texEnvironments[] = {
    {"matrix", U"c"},
    {"pmatrix", U"c", MathStyle::Text, U"(", U")"},
    {"bmatrix", U"c", MathStyle::Text, U"[", U"]"},
    {"Bmatrix", U"c", MathStyle::Text, U"{", U"}"},
    {"vmatrix", U"c", MathStyle::Text, U"|", U"|"},
    {"Vmatrix", U"c", MathStyle::Text, U"‖", U"‖"},
    {"smallmatrix", U"c", MathStyle::Script},
    {"cases", U"l", MathStyle::Text, U"{"},
    {"dcases", U"l", MathStyle::Display, U"{"},
    {"array", U""},
    {"aligned align align* split", U"rl", MathStyle::Display},
    {"gathered gather gather* equation equation*", U"c", MathStyle::Display},
};

class TexParser {
public:
    explicit TexParser(std::string_view text) : text_(text), scanner_(text) {}

    MathTree parse() && {
        refuseJsonEscapes();
        // Rows need no environment around them.
        MathNode rows = table(U"", MathStyle::Display);
        const bool isOneCell = rows.parts.size() == 1 && rows.parts[0].parts.size() == 1;
        tree_.root = std::move(isOneCell ? rows.parts[0].parts[0] : rows);
        if (const std::string_view rest = scanner_.peek(); !rest.empty()) failAtStray(rest);
        return std::move(tree_);
    }

private:
    using Type = MathNode::Type;
    using Nodes = std::vector<MathNode>;
    /// Reads a command's arguments, and adds what it makes to a row.
    using Command = std::function<void(TexParser& parser, std::string_view token, Nodes& row)>;

    struct Pen {
        MathInk ink;
        MathAlphabet alphabet = MathAlphabet::Usual;
    };

    static const std::map<std::string_view, Command>& commands();

    /// The same for a command that makes one node.
    template <class Make>
    static Command making(Make make) {
        return [make](TexParser& parser, std::string_view token, Nodes& row) {
            row.push_back(std::invoke(make, parser, token));
        };
    }

    static std::vector<std::string> commandNames() {
        std::vector<std::string> names = texSymbolNames();
        for (const auto& [name, command] : commands()) names.emplace_back(name);
        names.insert(names.end(), {"right", "end", "limits", "nolimits"});
        return names;
    }

    /// JSON reads "\frac" as a form feed and "rac", and "\nabla" as a new line and "abla".
    void refuseJsonEscapes() const {
        constexpr std::string_view controls = "\b\f\n\r\t";
        constexpr std::string_view letters = "bfnrt";
        std::vector<std::string> known;
        for (size_t at = text_.find_first_of(controls); at != std::string_view::npos;
             at = text_.find_first_of(controls, at + 1)) {
            if (known.empty()) known = commandNames();
            const size_t escape = controls.find(text_[at]);
            const std::string written = std::string("\\") + letters[escape] + std::string(text_.substr(at + 1, 32));
            const std::string_view command = TexScanner(written).peek();
            if (escape >= 2 && std::ranges::find(known, command.substr(1)) == known.end()) continue;
            scanner_.fail(text_.substr(at), fmt::format(R"(JSON has read the \{} of {} as a control character; )"
                                                        R"(double each backslash: \{})",
                                                        letters[escape], command, command));
        }
    }

    [[noreturn]] void failAtStray(std::string_view token) const {
        scanner_.fail(token, token == "}"         ? "this } closes nothing"
                             : token == "\\right" ? R"(this \right has no \left)"
                             : token == "\\end"   ? R"(this \end has no \begin)"
                                                  : fmt::format("{} cannot stand inside braces or \\left", token));
    }

    /// Takes what closes `opening`.
    void close(std::string_view opening, std::string_view closing) {
        if (scanner_.skip(closing)) return;
        const std::string_view found = scanner_.peek();
        if (found == "&" || found == "\\\\") failAtStray(found);
        scanner_.fail(opening, fmt::format("this {} has no {}", opening, closing));
    }

    static bool endsRow(std::string_view token) { return token.empty() || isAmong(token, R"(} & \\ \right \end)"); }

    MathNode node(Type type, Nodes parts = {}, AtomClass atom = AtomClass::Ordinary) const {
        return {.type = type, .atom = atom, .ink = pen_.ink, .parts = std::move(parts)};
    }

    /// An initialiser list would copy each subtree, at every level.
    template <class... Parts>
    static Nodes listOf(Parts... parts) {
        Nodes nodes;
        (nodes.push_back(std::move(parts)), ...);
        return nodes;
    }

    /// Up to what ends a row, or `stop`. A `\color` lasts as long.
    Nodes row(std::string_view stop = {}) {
        const Pen before = pen_;
        Nodes nodes;
        for (std::string_view token = scanner_.peek(); !endsRow(token) && token != stop; token = scanner_.peek()) {
            if (isAmong(token, R"(^ _ ' \limits \nolimits)")) {
                attachScripts(nodes);
            } else {
                addItem(nodes);
            }
        }
        pen_ = before;
        return nodes;
    }

    /// What stands in braces, or else one character or command.
    Nodes argumentNodes(std::string_view owner) {
        const std::string_view token = scanner_.peek();
        if (endsRow(token) || token == "^" || token == "_") {
            scanner_.fail(owner, fmt::format("{} lacks an argument", owner));
        }
        Nodes nodes;
        addItem(nodes);
        if (token == "{") return std::move(nodes.front().parts);
        return nodes;
    }

    MathNode argument(std::string_view owner) { return node(Type::Row, argumentNodes(owner)); }

    std::string_view rawArgument(std::string_view owner) {
        const std::optional<std::string_view> inside = scanner_.takeBetween('{', '}');
        if (!inside) scanner_.fail(owner, fmt::format("{} lacks an argument in braces", owner));
        return *inside;
    }

    /// All recursion passes through here.
    void addItem(Nodes& nodes) {
        const std::string_view token = scanner_.take();
        if (++depth_ > limits::nesting) {
            scanner_.fail(token, fmt::format("it is nested more than {} deep", limits::nesting));
        }
        if (token == "{") {
            nodes.push_back(node(Type::Row, row()));
            close(token, "}");
        } else if (!token.starts_with('\\')) {
            if (token == "$") scanner_.fail(token, R"(a formula needs no $ around it; \$ is the sign)");
            nodes.push_back(penned(texSymbolOf(scanner_.characterOf(token))));
        } else if (const auto command = commands().find(token.substr(1)); command != commands().end()) {
            command->second(*this, token, nodes);
        } else {
            if (token == "\\ " && controlSpace_.empty()) controlSpace_ = token;
            nodes.push_back(penned(symbol(token)));
        }
        --depth_;
    }

    MathNode symbol(std::string_view token) const {
        if (std::optional<MathNode> known = texSymbolNamed(token.substr(1))) return std::move(*known);
        const std::string closest = token.size() > 2 ? closestName(token.substr(1), commandNames()) : "";
        scanner_.fail(token,
                      fmt::format("unknown command {}{}{}", token, closest.empty() ? "" : "; closest is \\", closest));
    }

    MathNode penned(MathNode symbol) const {
        symbol.ink = pen_.ink;
        if (symbol.type == Type::Symbol) symbol.text[0] = inAlphabet(symbol.text[0], pen_.alphabet);
        return symbol;
    }

    void attachScripts(Nodes& nodes) {
        MathNode base;
        if (!nodes.empty() && nodes.back().type != Type::Space && nodes.back().type != Type::Style) {
            base = std::move(nodes.back());
            nodes.pop_back();
        }
        MathNode below;
        MathNode above;
        Nodes primes;
        while (isAmong(scanner_.peek(), R"(^ _ ' \limits \nolimits)")) {
            const std::string_view token = scanner_.take();
            MathNode& script = token == "_" ? below : above;
            if (token.starts_with('\\')) {
                base.limits = token == "\\limits" ? MathLimits::Always : MathLimits::Never;
            } else if (script.type != Type::Nothing) {
                scanner_.fail(token, "a second script on one side needs braces, as in a^{b^c}");
            } else if (token == "'") {
                primes.push_back(penned(texSymbolOf(U'′')));
            } else {
                script = argument(token);
            }
        }
        if (!primes.empty()) {
            primes.push_back(std::move(above));
            above = node(Type::Row, std::move(primes));
        }
        const AtomClass atom = base.atom;
        nodes.push_back(node(Type::Scripts, listOf(std::move(base), std::move(below), std::move(above)), atom));
    }

    MathNode delimiterNode(std::u32string_view text, AtomClass atom) const {
        MathNode made = node(Type::Delimiter, {}, atom);
        made.text = text;
        return made;
    }

    MathNode delimiter(std::string_view owner, AtomClass atom) {
        const std::string_view token = scanner_.take();
        if (token == ".") return delimiterNode(U"", atom);
        if (token == "<" || token == ">") return delimiterNode(token == "<" ? U"⟨" : U"⟩", atom);
        if (!token.empty()) {
            const MathNode found = token.starts_with('\\') ? texSymbolNamed(token.substr(1)).value_or(MathNode())
                                                           : texSymbolOf(scanner_.characterOf(token));
            if (isTexDelimiter(found)) return delimiterNode(found.text, atom);
        }
        scanner_.fail(owner, fmt::format(R"({} needs a delimiter, such as ( [ \{{ | or a dot for none)", owner));
    }

    MathNode leftToRight(std::string_view token) {
        Nodes nodes = listOf(delimiter(token, AtomClass::Open));
        std::ranges::move(row(), std::back_inserter(nodes));
        const std::string_view right = scanner_.peek();
        close(token, "\\right");
        nodes.push_back(delimiter(right, AtomClass::Close));
        return node(Type::Row, std::move(nodes), AtomClass::Inner);
    }

    MathNode fenced(MathNode inside, std::u32string_view left, std::u32string_view right) const {
        return node(
            Type::Row,
            listOf(delimiterNode(left, AtomClass::Open), std::move(inside), delimiterNode(right, AtomClass::Close)),
            AtomClass::Inner);
    }

    MathNode styled(MathNode inside, MathStyle style) const {
        return node(Type::Row, listOf(MathNode{.type = Type::Style, .style = style}, std::move(inside)));
    }

    MathNode fraction(std::string_view token) {
        MathNode numerator = argument(token);
        const bool isBinomial = token == "\\binom";
        MathNode made = node(isBinomial ? Type::Stack : Type::Fraction, listOf(std::move(numerator), argument(token)));
        if (isBinomial) return fenced(std::move(made), U"(", U")");
        if (token == "\\frac") return made;
        return styled(std::move(made), token == "\\tfrac" ? MathStyle::Text : MathStyle::Display);
    }

    MathNode root(std::string_view token) {
        MathNode degree;
        if (const std::string_view bracket = scanner_.peek(); scanner_.skip("[")) {
            degree = node(Type::Row, row("]"));
            close(bracket, "]");
        }
        return node(Type::Root, listOf(argument(token), std::move(degree)));
    }

    MathNode overOrUnderSet(std::string_view token) {
        MathNode script = argument(token);
        MathNode base = argument(token);
        const AtomClass atom = base.parts.size() == 1 ? base.parts[0].atom : AtomClass::Ordinary;
        base.limits = MathLimits::Always;
        Nodes parts = listOf(std::move(base), MathNode(), MathNode());
        parts[token == "\\underset" ? 1 : 2] = std::move(script);
        return node(Type::Scripts, std::move(parts), token == "\\stackrel" ? AtomClass::Relation : atom);
    }

    /// Literal text, in which only braces and backslashes are special.
    MathNode words(std::string_view owner, MathAlphabet alphabet) {
        const std::string_view brace = scanner_.peek();
        if (!scanner_.skip("{")) scanner_.fail(owner, fmt::format("{} lacks an argument in braces", owner));
        MathNode made = node(Type::Words);
        for (int depth = 1; depth > 0;) {
            const std::string_view token = scanner_.takeWithSpace();
            if (token.empty()) scanner_.fail(brace, "this { has no }");
            if (token == "{" || token == "}") {
                depth += token == "{" ? 1 : -1;
            } else if (trimmed(token).empty() || token == "~") {
                made.text += U' ';
            } else if (!token.starts_with('\\')) {
                made.text += inAlphabet(scanner_.characterOf(token), alphabet);
            } else if (const auto known = texSymbolNamed(token.substr(1)); known && known->type != Type::Style) {
                made.text += known->type == Type::Space ? U" " : known->text;
            } else {
                scanner_.fail(token, fmt::format("{} cannot stand inside {}", token, owner));
            }
        }
        return made;
    }

    MathNode operatorName(std::string_view token) {
        const bool starred = scanner_.skip("*");
        MathNode made = words(token, MathAlphabet::Upright);
        made.atom = AtomClass::Operator;
        made.limits = starred ? MathLimits::InDisplay : MathLimits::Never;
        return made;
    }

    Color color(std::string_view owner) {
        const std::optional<std::string_view> model = scanner_.takeBetween('[', ']');
        if (model && model != "HTML") scanner_.fail(owner, "the only colour model is [HTML]");
        const std::string_view name = rawArgument(owner);
        const std::string_view digits = name.substr(name.starts_with('#') ? 1 : 0);
        if (const auto given = colorFromHex(digits); given && digits.size() == 6) return *given;
        std::vector<std::string> names;
        for (const auto& [known, bits] : texColors) {
            if (known == name) return colorFromBits(bits);
            names.emplace_back(known);
        }
        scanner_.fail(owner, fmt::format("a colour is #rrggbb, {}", alternatives(names)));
    }

    /// The argument joins the row atom by atom, so that colouring a sign leaves the spaces around it.
    void addWithPen(const Pen& pen, std::string_view owner, Nodes& nodes) {
        const Pen before = std::exchange(pen_, pen);
        std::ranges::move(argumentNodes(owner), std::back_inserter(nodes));
        pen_ = before;
    }

    void addTerm(std::string_view token, Nodes& nodes) {
        tree_.terms.push_back({std::string(rawArgument(token)), pen_.ink});
        addWithPen({{.term = static_cast<int>(tree_.terms.size()) - 1}, pen_.alphabet}, token, nodes);
    }

    MathNode value(std::string_view token) {
        MathValue value;
        if (const std::optional<std::string_view> digits = scanner_.takeBetween('[', ']')) {
            if (digits->size() != 1 || !isDigit(digits->front())) scanner_.fail(token, "its decimals are 0 to 9");
            value.decimals = digits->front() - '0';
        }
        value.expression = rawArgument(token);
        MathNode made = node(Type::Value);
        made.index = static_cast<int>(tree_.values.size());
        tree_.values.push_back(std::move(value));
        return made;
    }

    /// Without `columns`, rows are aligned if any has an `&`, and else centred.
    MathNode table(std::u32string_view columns, MathStyle style) {
        MathNode made = node(Type::Table);
        made.style = style;
        bool hasColumns = false;
        do {
            Nodes& cells = made.parts.emplace_back(node(Type::Row)).parts;
            do {
                cells.push_back(node(Type::Row, row()));
            } while (scanner_.skip("&"));
            hasColumns = hasColumns || cells.size() > 1;
        } while (skipRowBreak());
        const Nodes& last = made.parts.back().parts;
        if (made.parts.size() > 1 && last.size() == 1 && last[0].parts.empty()) made.parts.pop_back();
        made.text = !columns.empty() ? columns : hasColumns ? U"rl" : U"c";
        return made;
    }

    bool skipRowBreak() {
        if (!scanner_.skip("\\\\")) return false;
        if (TexScanner ahead = scanner_; ahead.takeWithSpace() == "[") {
            scanner_.fail(scanner_.peek(), R"(\\ takes no length; put a space before a [ that starts a row)");
        }
        return true;
    }

    MathNode environment(std::string_view token) {
        const std::string_view name = rawArgument(token);
        const auto* found =
            std::ranges::find_if(texEnvironments, [&](const auto& each) { return isAmong(name, each.names); });
        if (found == std::end(texEnvironments)) {
            std::vector<std::string> names;
            for (TexEnvironment each : texEnvironments) names.emplace_back(takeField(each.names, ' '));
            scanner_.fail(token, fmt::format("unknown environment \"{}\"{}", name, closestHint(name, names)));
        }
        std::u32string columns(found->columns);
        if (columns.empty()) {
            const std::string_view written = rawArgument(token);
            std::ranges::remove_copy(written, std::back_inserter(columns), ' ');
            if (columns.empty() || columns.find_first_not_of(U"lcr") != std::u32string::npos) {
                scanner_.fail(token, "an array's columns are l, c and r");
            }
        }
        controlSpace_ = {};
        MathNode made = table(columns, found->style);
        if (made.parts.size() == 1 && !controlSpace_.empty()) {
            scanner_.fail(controlSpace_,
                          R"(JSON has read \\ as one backslash; a new row is \\\\ there, and a space is ~)");
        }
        const std::string_view end = scanner_.peek();
        close(token, "\\end");
        if (rawArgument(end) != name) scanner_.fail(end, fmt::format(R"(expected \end{{{}}})", name));
        return found->left.empty() ? std::move(made) : fenced(std::move(made), found->left, found->right);
    }

    std::string_view text_;
    TexScanner scanner_;
    MathTree tree_;
    Pen pen_;
    int depth_ = 0;
    std::string_view controlSpace_;  ///< The first since an environment began.
};

const std::map<std::string_view, TexParser::Command>& TexParser::commands() {
    static const auto all = [] {
        std::map<std::string_view, Command> table;
        const auto add = [&](std::string_view names, const Command& command) {
            while (!names.empty()) table[takeField(names, ' ')] = command;
        };
        add("frac dfrac tfrac cfrac binom", making(&TexParser::fraction));
        add("sqrt", making(&TexParser::root));
        add("left", making(&TexParser::leftToRight));
        add("overset underset stackrel", making(&TexParser::overOrUnderSet));
        add("operatorname", making(&TexParser::operatorName));
        add("begin", making(&TexParser::environment));
        add("value", making(&TexParser::value));
        add("term", &TexParser::addTerm);
        add("middle",
            making([](TexParser& parser, auto token) { return parser.delimiter(token, AtomClass::Ordinary); }));
        add("color", [](TexParser& parser, auto token, Nodes&) { parser.pen_.ink.color = parser.color(token); });
        add("textcolor", [](TexParser& parser, auto token, Nodes& nodes) {
            parser.addWithPen({{parser.color(token), parser.pen_.ink.term}, parser.pen_.alphabet}, token, nodes);
        });

        const auto addAlphabet = [&](std::string_view inMath, std::string_view inText, MathAlphabet alphabet) {
            add(inMath, [alphabet](TexParser& parser, auto token, Nodes& nodes) {
                parser.addWithPen({parser.pen_.ink, alphabet}, token, nodes);
            });
            add(inText, making([alphabet](TexParser& parser, auto token) { return parser.words(token, alphabet); }));
        };
        addAlphabet("mathrm", "text textrm mbox", MathAlphabet::Upright);
        addAlphabet("mathit", "textit", MathAlphabet::Italic);
        addAlphabet("mathbf", "textbf", MathAlphabet::Bold);
        addAlphabet("mathsf", "textsf", MathAlphabet::Sans);
        addAlphabet("mathtt", "texttt", MathAlphabet::Mono);
        addAlphabet("boldsymbol bm", "", MathAlphabet::BoldItalic);
        addAlphabet("mathbb", "", MathAlphabet::Blackboard);
        addAlphabet("mathcal mathscr", "", MathAlphabet::Script);
        addAlphabet("mathfrak", "", MathAlphabet::Fraktur);
        add("rm", [](TexParser& parser, auto, Nodes&) { parser.pen_.alphabet = MathAlphabet::Upright; });
        add("bf", [](TexParser& parser, auto, Nodes&) { parser.pen_.alphabet = MathAlphabet::Bold; });

        // Commands of one argument: a name for each character of `marks`, or else names that share a node without text.
        const auto addAround = [&](std::string_view names, std::u32string_view marks, const MathNode& model) {
            for (size_t index = 0; !names.empty(); ++index) {
                const std::u32string mark(marks.empty() ? marks : marks.substr(index, 1));
                add(takeField(names, ' '), making([model, mark](TexParser& parser, auto token) {
                        MathNode made = model;
                        made.ink = parser.pen_.ink;
                        made.text = mark;
                        made.parts.push_back(parser.argument(token));
                        return made;
                    }));
            }
        };
        addAround("vec hat tilde bar dot ddot check breve acute grave",
                  U"\u20D7\u0302\u0303\u0304\u0307\u0308\u030C\u0306\u0301\u0300", {.type = Type::Accent});
        addAround("widehat widetilde overrightarrow overleftarrow", U"\u0302\u0303\u20D7\u20D6", {.type = Type::Over});
        addAround("overbrace", U"⏞", {.type = Type::Over, .limits = MathLimits::Always});
        addAround("underbrace", U"⏟", {.type = Type::Under, .limits = MathLimits::Always});
        addAround("overline", U"", {.type = Type::Over});
        addAround("underline", U"", {.type = Type::Under});
        addAround("boxed", U"", {.type = Type::Boxed});
        addAround("phantom", U"", {.type = Type::Phantom});
        addAround("mathop", U"", {.type = Type::Row, .atom = AtomClass::Operator, .limits = MathLimits::InDisplay});
        addAround("mathbin", U"", {.type = Type::Row, .atom = AtomClass::Binary});
        addAround("mathrel", U"", {.type = Type::Row, .atom = AtomClass::Relation});

        const auto addSized = [&](std::string_view names, float ems) {
            for (const AtomClass atom : {AtomClass::Ordinary, AtomClass::Open, AtomClass::Close}) {
                add(takeField(names, ' '), making([ems, atom](TexParser& parser, auto token) {
                        MathNode made = parser.delimiter(token, atom);
                        made.ems = ems;
                        return made;
                    }));
            }
        };
        addSized("big bigl bigr", 1.15f);
        addSized("Big Bigl Bigr", 1.75f);
        addSized("bigg biggl biggr", 2.35f);
        addSized("Bigg Biggl Biggr", 2.95f);
        return table;
    }();
    return all;
}

}  // namespace

MathTree parseTex(std::string_view text) {
    if (text.size() > limits::texBytes) {
        throw InputError(fmt::format("the formula has {} bytes; the limit is {}", text.size(), limits::texBytes));
    }
    return TexParser(text).parse();
}

}  // namespace wavereel
