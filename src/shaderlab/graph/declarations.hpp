#pragma once

#include <set>

#include "shaderlab/graph/graph_files.hpp"
#include "shaderlab/graph/graph_shader.hpp"
#include "shaderlab/graph/values.hpp"

namespace wavereel::shaderlab::graph {

/// All that a graph's functions need around them: properties, uniforms, keywords and the user's own functions. Asking
/// for something declares it. Calls throw InputError.
class Declarations {
public:
    /// Declares all of the graph's blackboard. Files are included relative to `folder`.
    Declarations(const Graph& graph, std::filesystem::path folder, GraphFiles& assets, Diagnostics& diagnostics);

    Value property(const Input& input, const DataType& type);

    /// The texture that a slot or an asset node holds.
    Value texture(const Fields& holder, Form form);

    /// Gives it `[Normal]`, so that an image from a scene is not decoded.
    void sampleAsNormal(const Value& texture);

    Value sampler(const Fields& settings);

    /// The macros that a keyword may define: one for a Boolean, or one for each entry of an Enum.
    std::vector<std::string> keyword(const Input& input);

    /// The name to call for a Custom Function node.
    std::string function(const Node& node, const std::string& parameters);

    /// One that nothing else has: `stem` and a number.
    std::string freshName(const std::string& stem);

    /// The lines of the Properties block.
    std::string properties() const;

    /// What stands before the graph's functions.
    std::string globals() const { return pragmas_ + (uniforms_.empty() ? "" : "\n") + uniforms_ + functions_; }

    const std::map<std::string, PropertyExtras>& extras() const { return extras_; }

private:
    void declareNumbers(const Input& input, const DataType& type);
    void declareTexture(const std::string& name, const std::string& label, const Fields& holder, Form form);
    void declareKeyword(const Input& input);
    void addProperty(const std::string& attributes, const std::string& name, const std::string& label,
                     const std::string& type, const std::string& value);
    void addUniform(const std::string& type, const std::string& name);
    std::string includeFunction(const Node& node, const std::string& name);

    std::filesystem::path folder_;
    GraphFiles& assets_;
    Diagnostics& diagnostics_;
    std::vector<std::pair<std::string, std::string>> properties_;  ///< Names, and their lines.
    std::map<std::string, PropertyExtras> extras_;
    std::set<std::string> normalMaps_;
    std::map<std::string, std::string> uniformTypes_;
    std::map<std::string, int> counts_;        ///< Of the names made from each stem.
    std::map<std::string, std::string> made_;  ///< The name for a slot's texture or a function's text.
    std::map<std::string, std::set<std::string>> functionNames_;  ///< Of each included file, by its GUID.
    std::set<std::string> keywords_;
    std::string pragmas_;
    std::string uniforms_;
    std::string functions_;
};

}  // namespace wavereel::shaderlab::graph
