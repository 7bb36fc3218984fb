#pragma once

#include "shaderlab/graph/graph.hpp"
#include "shaderlab/graph/graph_files.hpp"

namespace wavereel::shaderlab::graph {

/// The sub graphs of one shader, each read once.
class SubGraphs {
public:
    SubGraphs(GraphFiles& assets, Diagnostics& diagnostics) : assets_(assets), diagnostics_(diagnostics) {}

    /// What a Sub Graph node stands for: by its GUID, or with a warning by its title. Throws InputError.
    const Graph& of(const Node& node);

private:
    std::filesystem::path fileOf(const Node& node);

    GraphFiles& assets_;
    Diagnostics& diagnostics_;
    std::map<const Node*, const Graph*> found_;
    std::map<std::filesystem::path, Graph> graphs_;
};

}  // namespace wavereel::shaderlab::graph
