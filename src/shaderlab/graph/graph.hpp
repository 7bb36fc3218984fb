#pragma once

#include <map>
#include <optional>

#include "shaderlab/graph/fields.hpp"

// A .shadergraph or .shadersubgraph file, in the same terms whichever of Unity's two formats it has. Every type here is
// the name of one of Unity's classes, without its namespace or an ending such as "Node", and is a name that HLSL takes.

namespace wavereel::shaderlab::graph {

/// The places of a node in its graph, and of a slot in that node.
struct Port {
    size_t node = 0;
    size_t slot = 0;

    auto operator<=>(const Port&) const = default;
};

struct Slot {
    std::string type;
    int id = 0;
    std::string name;
    bool isOutput = false;
    std::optional<Port> source;  ///< What is wired to an input.
    Fields fields;
};

struct Node {
    std::string type;
    std::vector<Slot> slots;
    std::optional<size_t> input;  ///< The property, keyword or dropdown that it stands for.
    Fields fields;
    size_t length = 0;  ///< In the file, with its slots and its `input`.

    [[noreturn]] void fail(std::string_view complaint) const;
};

/// An entry of the blackboard: a property, a "Keyword" or a "Dropdown".
struct Input {
    std::string type;
    std::string reference;  ///< A name that HLSL takes.
    std::string label;
    std::string guid;
    Fields fields;
};

/// A target with its sub target, or an old graph's master node.
struct Target {
    std::string pipeline;  ///< Such as "Universal".
    std::string material;  ///< Such as "SpriteLit".
    std::vector<Fields> parts;

    /// From the first part that has it.
    Fields operator[](std::string_view key) const;
};

struct Graph {
    std::vector<Node> nodes;
    std::vector<Input> inputs;
    std::vector<Target> targets;
    /// By a block's name, such as "SurfaceDescription.Alpha"; in a sub graph, by the id of the output's slot.
    std::map<std::string, Port> outputs;

    const Slot& slotAt(Port port) const { return nodes[port.node].slots[port.slot]; }
};

/// Throws InputError.
Graph parseGraph(std::string_view text, const std::string& fileName);

/// With "_" for each character that a name cannot have in HLSL, and after a word that would end the HLSL.
std::string identifierOf(std::string_view name);

/// Text that can stand between quotes.
std::string inOneLine(std::string text);

}  // namespace wavereel::shaderlab::graph
