#pragma once

#include <span>

#include "shaderlab/graph/graph.hpp"

namespace wavereel::shaderlab::graph {

/// A node of Unity's library as HLSL, which may call what shaders/unity/graph declares.
///
/// A formula is one expression, for the node's output, or a list of "NAME = expression" with ";" between them. NAME is
/// an output, a port that older versions of the node lack, or a step on the way, which is pasted in as it stands.
/// In an expression:
///
///     $NAME          a port, whatever its letter case and spaces; or one of those definitions
///     #KEY           the number or vector that the node stores under this key
///     @KEY(a|b|c)    a, b or c, as it stores 0, 1 or 2. An empty one is not supported
///     @KEY=1(a|b|c)  the same, with 1 where it stores nothing
///     @width(a|b)    by the width of its dynamic ports, from 1. The last serves for the rest, as with m_SGVersion
struct NodeRow {
    std::string_view type;
    std::string_view formula;
};

std::span<const NodeRow> nodeLibrary();

/// A node's formula, with its settings filled in.
class Formula {
public:
    /// Throws InputError for a node that is not in the library, or a setting that is not.
    Formula(const Node& node, int width);

    /// Empty if it defines no such name.
    std::string_view definitionOf(std::string_view name) const;

    /// Throws InputError if there is none.
    std::string_view expressionOf(const Slot& output) const;

private:
    const Node& node_;
    std::string text_;
};

/// Whether they are the same but for letter case, spaces and punctuation.
bool isSameName(std::string_view a, std::string_view b);

}  // namespace wavereel::shaderlab::graph
