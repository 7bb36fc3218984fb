#pragma once

#include "shaderlab/shader.hpp"

namespace wavereel::shaderlab::graph {

/// What a graph says of a property, and ShaderLab cannot.
struct PropertyExtras {
    std::string label;
    std::optional<DefaultImage> image;
};

struct GraphShader {
    std::string text;  ///< ShaderLab, whose includes are relative to the graph's folder.
    std::map<std::string, PropertyExtras> extras;
};

/// Reads a Shader Graph with all that it uses, and writes it as ShaderLab. Throws InputError.
GraphShader translateGraph(const std::filesystem::path& path, InputFiles& inputs, Diagnostics& diagnostics);

/// The same for text, which can use no other file.
GraphShader translateGraphText(std::string_view text, const std::string& fileName, Diagnostics& diagnostics);

}  // namespace wavereel::shaderlab::graph
