#include "shaderlab/shader.hpp"

#include <algorithm>

#include "shaderlab/programs/program_source.hpp"
#include "shaderlab/programs/surface.hpp"

namespace wavereel::shaderlab {

const Program& Pass::program(const Variant& variant) const {
    return source->program(variant);
}

bool Pass::mentions(std::string_view word) const {
    return source && source->mentions(word);
}

bool Pass::addsTriangles() const {
    if (!source) return false;
    const Pragmas& pragmas = source->pragmas();
    return (pragmas.surface ? surfaceFunctions(*pragmas.surface) : pragmas.functions).size() > 2;
}

std::string SubShader::tag(const std::string& name) const {
    const auto found = tags.find(name);
    return found == tags.end() ? "" : found->second;
}

const Property* Shader::findProperty(std::string_view propertyName) const {
    for (const std::vector<Property>* list : {&properties, &borrowedProperties}) {
        const auto found = std::ranges::find(*list, propertyName, &Property::name);
        if (found != list->end()) return &*found;
    }
    return nullptr;
}

const Property* Shader::findPropertyOrLabel(std::string_view text) const {
    if (const Property* named = findProperty(text)) return named;
    const auto found = std::ranges::find(properties, text, &Property::label);
    return text.empty() || found == properties.end() ? nullptr : &*found;
}

bool isShaderFile(const std::filesystem::path& path) {
    return lowercase(path.extension().string()) == ".shader" || isGraphFile(path);
}

bool isGraphFile(const std::filesystem::path& path) {
    return isAmong(lowercase(path.extension().string()), ".shadergraph .shadersubgraph");
}

std::vector<DeclaredUniform> checkPasses(const SubShader& subShader, const Variant& variant, Diagnostics& diagnostics) {
    std::vector<DeclaredUniform> declared;
    for (const Pass& pass : subShader.passes) {
        const LightMode& mode = *pass.mode;
        if (mode.role == PassRole::Grab) continue;
        const bool isMain = mode.lights == PassLights::Main;
        Variant lit = variant;
        lit.depthOnly = mode.role == PassRole::ShadowCaster;
        lit.keywords.merge(mode.keywordsUnder({isMain ? LightKind::Directional : LightKind::Point, isMain}));
        try {
            const Program& program = pass.program(lit);
            declared.insert(declared.end(), program.declared.begin(), program.declared.end());
            for (const Diagnostic& warning : program.warnings) diagnostics.add(warning);
        } catch (const InputError& failure) {
            diagnostics.add(failure, pass.where);
        }
    }
    return declared;
}

std::string keywordOf(const Property& property, float value) {
    if (property.keywords.empty()) return {};
    const auto last = static_cast<float>(property.keywords.size() - 1);
    return property.keywords[value > 0 ? static_cast<size_t>(std::min(value, last)) : 0];
}

}  // namespace wavereel::shaderlab
