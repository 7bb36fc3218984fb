// Reads the input as a Shader Graph, and takes the ShaderLab that it becomes as far as the text that the compiler would
// get. It opens no file, whatever the input names.

#include "fuzzer.hpp"
#include "shaderlab/graph/graph_shader.hpp"
#include "shaderlab/programs/program_source.hpp"

void fuzz(std::string_view input) {
    using namespace wavereel;
    Diagnostics diagnostics;
    const shaderlab::graph::GraphShader made =
        shaderlab::graph::translateGraphText(input, "fuzz.shadergraph", diagnostics);
    const auto shader = shaderlab::parseShader(made.text, "fuzz.shader", diagnostics);

    // Or a label has become more than text.
    for (const shaderlab::Property& property : shader->properties) require(made.extras.contains(property.name));
    const shaderlab::Pass& pass = shader->drawn().passes.front();
    if (pass.source)
        pass.source->translation({.keywords = input.size() % 2 == 0 ? shader->keywords : std::set<std::string>()});
}
