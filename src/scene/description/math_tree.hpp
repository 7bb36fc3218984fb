#pragma once

#include <optional>
#include <string>
#include <vector>

#include "core/color.hpp"

// A formula as a tree, before any font has a say.

namespace wavereel {

/// TeX's classes of atom, which decide the space between neighbours.
enum class AtomClass { Ordinary, Operator, Binary, Relation, Open, Close, Punctuation, Inner };

enum class MathStyle { Display, Text, Script, ScriptScript };

/// Whether an atom's scripts stand over and under it, rather than beside it.
enum class MathLimits { Never, InDisplay, Always };

/// What a part of a formula is drawn with.
struct MathInk {
    std::optional<Color> color;  ///< Given inside its term, if it is in one.
    int term = -1;               ///< The innermost, in `MathTree::terms`.

    bool operator==(const MathInk&) const = default;
};

struct MathNode {
    enum class Type {
        Nothing,
        Symbol,     ///< One character in `text`. An operator is a large one.
        Words,      ///< `text`, as it is.
        Value,      ///< The number `index` of `MathTree::values`.
        Space,      ///< `ems` wide.
        Style,      ///< Gives `style` to the rest of its row.
        Row,        ///< Any `parts`.
        Delimiter,  ///< `text`, if any, `ems` high; at 0, as high as its row.
        Scripts,    ///< A base, a subscript and a superscript.
        Fraction,   ///< A numerator and a denominator.
        Stack,      ///< The same without the rule.
        Root,       ///< A radicand and a degree.
        Accent,     ///< `text` over one part.
        Over,       ///< `text`, stretched over one part; without any, a rule.
        Under,      ///< The same, under it.
        Boxed,      ///< One part in a frame.
        Phantom,    ///< The room of one part.
        Table,      ///< Rows of cells in `style`. `text` has `l`, `c` or `r` for each column, and repeats.
    };

    Type type = Type::Nothing;
    AtomClass atom = AtomClass::Ordinary;
    MathLimits limits = MathLimits::Never;
    MathStyle style = MathStyle::Text;
    MathInk ink;
    std::u32string text;
    std::vector<MathNode> parts;
    float ems = 0;
    int index = 0;
};

/// One `\term`.
struct MathTerm {
    std::string name;
    MathInk around;  ///< An enclosing term comes earlier in the list.
};

/// One `\value`.
struct MathValue {
    std::string expression;
    int decimals = 2;
};

struct MathTree {
    MathNode root;
    std::vector<MathTerm> terms;
    std::vector<MathValue> values;
};

}  // namespace wavereel
