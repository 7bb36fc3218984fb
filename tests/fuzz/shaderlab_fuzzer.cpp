// Reads the input as a ShaderLab file, and takes each pass's program as far as the text that the compiler would get.
// It opens no file, whatever the input names.

#include <algorithm>

#include "fuzzer.hpp"
#include "shaderlab/programs/program_source.hpp"

namespace {

using namespace wavereel;

void translatePass(const shaderlab::Pass& pass, const shaderlab::Variant& variant) {
    pass.settings.resolve([](const std::string& property) { return static_cast<float>(property.size()); });
    if (!pass.source) return;
    const shaderlab::Translation translation = pass.source->translation(variant);
    for (const auto& [kind, stage] : translation.stages) {
        require(std::ranges::count(stage.code, '\n') + 1 == std::ssize(stage.lines));  // Or errors name the wrong line.
    }
}

}  // namespace

void fuzz(std::string_view input) {
    Diagnostics diagnostics;
    const auto shader = shaderlab::parseShader(input, "fuzz.shader", diagnostics);
    const shaderlab::Variant variant{.keywords = input.size() % 2 == 0 ? shader->keywords : std::set<std::string>(),
                                     .depthOnly = input.size() % 3 == 0};
    // The ends of a long list of passes, since each costs milliseconds.
    allowRefusal([&] { translatePass(shader->drawn().passes.front(), variant); });
    if (shader->drawn().passes.size() > 1) translatePass(shader->drawn().passes.back(), variant);
}
