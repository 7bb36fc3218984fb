#include "shaderlab/graph/sub_graphs.hpp"

#include <fmt/format.h>

namespace wavereel::shaderlab::graph {

const Graph& SubGraphs::of(const Node& node) {
    const Graph*& graph = found_[&node];
    if (graph != nullptr) return *graph;
    const std::filesystem::path file = fileOf(node);
    if (!graphs_.contains(file)) graphs_.emplace(file, parseGraph(assets_.read(file), file));
    graph = &graphs_.at(file);
    return *graph;
}

/// A file that was copied without its .meta has lost its GUID, and Tuanjie, the Chinese Unity, writes GUIDs in a code.
std::filesystem::path SubGraphs::fileOf(const Node& node) {
    const std::string guid = node.fields["m_SerializedSubGraph"].embedded()["subGraph.guid"].text();
    if (std::filesystem::path file = assets_.find(guid); !file.empty()) return file;

    std::filesystem::path namesake = assets_.findSubGraphNamed(node.fields["m_Name"].text());
    if (namesake.empty()) {
        node.fail(
            fmt::format("needs the sub graph with the GUID \"{}\", which no .meta file in this graph's project has",
                        inOneLine(guid)));
    }
    if (!graphs_.contains(namesake)) {
        diagnostics_.warning(node.fields.where(),
                             fmt::format("no .meta file has the GUID \"{}\", so \"{}\" is taken by its name",
                                         inOneLine(guid), inOneLine(namesake.filename())));
    }
    return namesake;
}

}  // namespace wavereel::shaderlab::graph
