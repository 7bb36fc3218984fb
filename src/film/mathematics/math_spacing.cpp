#include "film/mathematics/math_spacing.hpp"

#include <algorithm>

namespace wavereel {
namespace {

MathGap gapBetween(AtomClass left, AtomClass right) {
    // In eighteenths of an em, by the classes' order. Scripts keep only the thin spaces around operators.
    constexpr int widths[8][8] = {{0, 3, 4, 5, 0, 0, 0, 3}, {3, 3, 0, 5, 0, 0, 0, 3}, {4, 4, 0, 0, 4, 0, 0, 4},
                                  {5, 5, 0, 0, 5, 0, 0, 5}, {0, 0, 0, 0, 0, 0, 0, 0}, {0, 3, 4, 5, 0, 0, 0, 3},
                                  {3, 3, 0, 3, 3, 3, 3, 3}, {3, 3, 4, 5, 3, 0, 3, 3}};
    const int width = widths[static_cast<int>(left)][static_cast<int>(right)];
    const bool atOperator = right == AtomClass::Operator ? left != AtomClass::Punctuation
                                                         : left == AtomClass::Operator && right == AtomClass::Ordinary;
    return {static_cast<float>(width) / 18, width == 3 && atOperator};
}

}  // namespace

std::vector<MathGap> gapsInRow(std::span<const MathNode> nodes, std::optional<AtomClass> before) {
    using enum AtomClass;
    const auto isAtom = [](const MathNode& node) {
        return node.type != MathNode::Type::Space && node.type != MathNode::Type::Style;
    };
    const auto isOneOf = [](AtomClass atom, std::initializer_list<AtomClass> classes) {
        return std::ranges::find(classes, atom) != classes.end();
    };
    std::vector<MathGap> gaps(nodes.size());
    for (auto node = nodes.begin(); node != nodes.end(); ++node) {
        if (!isAtom(*node)) continue;
        AtomClass atom = node->atom;
        if (atom == Binary) {  // Without an operand on each side, it is a sign.
            const auto next = std::find_if(node + 1, nodes.end(), isAtom);
            const bool hasLeft = before && isOneOf(*before, {Ordinary, Close, Inner});
            const bool hasRight = next != nodes.end() && !isOneOf(next->atom, {Relation, Close, Punctuation});
            if (!hasLeft || !hasRight) atom = Ordinary;
        }
        if (before) gaps[node - nodes.begin()] = gapBetween(*before, atom);
        before = atom;
    }
    return gaps;
}

}  // namespace wavereel
