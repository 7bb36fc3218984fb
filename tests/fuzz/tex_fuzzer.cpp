// Reads the input as a formula, and lays it out.

#include <cmath>

#include "film/mathematics/math_layout.hpp"
#include "fuzzer.hpp"
#include "scene/tex/tex_parser.hpp"

void fuzz(std::string_view input) {
    using namespace wavereel;
    const MathTree tree = parseTex(input);
    const std::vector<std::u32string> values(tree.values.size(), U"0.00");
    const MathBox box = layOutMath(tree.root, MathStyle::Display, values, {});
    require(std::isfinite(box.width + box.height + box.depth));
    for (const MathMark& mark : box.marks) {
        require(mark.ink.term < std::ssize(tree.terms) && mark.value < std::ssize(tree.values));
    }
}
