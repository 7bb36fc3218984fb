#pragma once

#include <deque>

#include "shaderlab/graph/declarations.hpp"
#include "shaderlab/graph/formulas.hpp"
#include "shaderlab/graph/sub_graphs.hpp"

namespace wavereel::shaderlab::graph {

/// Writes the statements that one stage's blocks need, with a variable for each output on the way. Sub graphs are
/// written out where they are used, and a node that no block needs is never looked at.
class FunctionWriter {
public:
    FunctionWriter(const Graph& graph, Declarations& declarations, SubGraphs& subGraphs);

    /// What reaches a block, once the statements have run. Throws InputError.
    std::string block(Port port, const DataType& type);

    const std::string& statements() const { return statements_; }

private:
    /// One use of a graph.
    struct Scope {
        const Graph& graph;
        Scope* caller = nullptr;
        size_t callingNode = 0;
        std::map<Port, Value> outputs;
        std::map<size_t, Scope*> callees;  ///< By node.
        std::set<size_t> open;             ///< The nodes being written.
    };

    /// A node in one use of its graph.
    struct Place {
        Scope& scope;
        size_t index = 0;

        const Node& node() const { return scope.graph.nodes[index]; }
        Port portOf(const Slot& slot) const { return {index, static_cast<size_t>(&slot - node().slots.data())}; }
    };

    Value output(Scope& scope, Port port);
    void count(const Place& place);
    Value evaluate(const Place& place, const Slot& slot);
    Value input(const Place& place, const Slot& slot, const DataType& type);
    Value operand(const Place& place, const Slot& slot, int width);
    Value unwired(const Place& place, const Slot& slot, const DataType& type);
    int dynamicWidth(const Place& place);
    Value keep(const Place& place, Value value);

    Value byFormula(const Place& place, const Slot& slot);
    std::string withPorts(const Place& place, const Formula& formula, std::string_view expression, int width);
    std::optional<Value> matrixProduct(const Place& place);

    Value append(const Place& place, const Slot& slot);
    Value asset(const Place& place, const Slot& slot);
    Value customFunction(const Place& place, const Slot& slot);
    Value dropdown(const Place& place, const Slot& slot);
    Value interpolator(const Place& place, const Slot& slot);
    Value keyword(const Place& place, const Slot& slot);
    Value passOn(const Place& place, const Slot& slot);
    Value property(const Place& place, const Slot& slot);
    static bool isConnected(const Place& place, const Slot& slot);
    Value subGraph(const Place& place, const Slot& slot);
    Value swizzle(const Place& place, const Slot& slot);

    Declarations& declarations_;
    SubGraphs& subGraphs_;
    std::deque<Scope> scopes_;  ///< The first is the shader's own graph.
    std::string statements_;
    int depth_ = 0;
    int values_ = 0;
    size_t bytes_ = 0;
};

/// The field of `GraphInput` for a custom interpolator of this name.
std::string interpolatorField(std::string_view name);

}  // namespace wavereel::shaderlab::graph
