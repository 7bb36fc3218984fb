#include <cstdint>
#include <cstdlib>

#include "shaderlab/programs/program_source.hpp"

// Reads the input as a ShaderLab file, and takes each pass's program as far as the text that the compiler would get.
// It opens no file, whatever the input names. examples/shaders/*.shader make good seeds.

namespace {

using namespace wavereel;

void checkLines(const shaderlab::StageText& text) {
    size_t lines = 1;
    for (const char c : text.code) lines += c == '\n' ? 1 : 0;
    if (lines != text.lines.size()) std::abort();  // Errors would point at the wrong line.
}

void translatePass(const shaderlab::Pass& pass, const shaderlab::Variant& variant) {
    try {
        pass.settings.resolve([](const std::string& property) { return static_cast<float>(property.size()); });
        if (!pass.source) return;
        const shaderlab::Translation translation = pass.source->translation(variant);
        for (const auto& [kind, stage] : translation.stages) checkLines(stage);
    } catch (const InputError&) {
        // A refusal is a right answer.
    }
}

}  // namespace

extern "C" int LLVMFuzzerTestOneInput(const uint8_t* data, size_t size) {
    try {
        Diagnostics diagnostics;
        const auto shader =
            shaderlab::parseShader({reinterpret_cast<const char*>(data), size}, "fuzz.shader", diagnostics);
        const shaderlab::Variant variant{.keywords = size % 2 == 0 ? shader->keywords : std::set<std::string>(),
                                         .depthOnly = size % 3 == 0};
        // The ends of a long list of passes, since each costs milliseconds.
        translatePass(shader->drawn().passes.front(), variant);
        if (shader->drawn().passes.size() > 1) translatePass(shader->drawn().passes.back(), variant);
    } catch (const InputError&) {
        // So is this.
    }
    return 0;
}
