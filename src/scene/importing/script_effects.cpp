#include "scene/importing/script_effects.hpp"

#include <algorithm>

#include "core/limits.hpp"
#include "core/text.hpp"
#include "scene/importing/colors.hpp"
#include "scene/importing/import.hpp"
#include "scene/importing/json_values.hpp"

namespace wavereel::importing {
namespace {

using shaderlab::DeclaredUniform;
using shaderlab::Program;
using unity::Value;

/// "_BlurSize", "m_BlurSize" and "blurSize" are one name.
std::string bareName(std::string_view name) {
    std::string bare = lowercase(name.starts_with("m_") ? name.substr(2) : name);
    std::erase(bare, '_');
    return bare;
}

/// The script's field of that name, or else one whose name is nearly it; empty if it has none.
const Value& fieldFor(const Part& script, std::string_view name) {
    constexpr size_t shortest = 5;
    constexpr size_t longest = 64;
    const std::string wanted = bareName(name);
    const Value* nearest = &script[""];
    for (const Value& field : script.fields().items) {
        const std::string own = bareName(field.key);
        if (own == wanted && !isAmong(field.key, "m_Enabled m_Name m_Script")) return field;
        if (std::min(own.size(), wanted.size()) < shortest || std::max(own.size(), wanted.size()) > longest) continue;
        if (own.starts_with(wanted) || editDistance(own, wanted) == 1) nearest = &field;
    }
    return *nearest;
}

bool isShaderOrMaterial(const std::filesystem::path& file) {
    return shaderlab::isShaderFile(file) || unityFileKind(file) == UnityFile::Material;
}

/// Its passes that draw, by their numbers.
std::map<int, const Program*> programsOf(const ImportedMaterial& material, bool isLinear) {
    shaderlab::Variant variant{.gamma = !isLinear};
    if (const Json* keywords = material.keys.find("keywords")) {
        for (const Json& keyword : keywords->items) variant.keywords.insert(keyword.text);
    }
    std::map<int, const Program*> programs;
    const std::vector<shaderlab::Pass>& passes = material.shader->drawn().passes;
    for (int index = 0; index < std::ssize(passes); ++index) {
        if (passes[index].mode->drawsSurface()) programs[index] = &passes[index].program(variant);
    }
    return programs;
}

bool samplesTexture(const Program& program, const std::string& name) {
    return std::ranges::count(program.textures, name, &shaderlab::TextureSlot::name) > 0;
}

/// Where the script's source is at hand, the calls in it tell more than its shader does.
bool isImageEffect(Conversion& conversion, const Part& script, const ImportedMaterial& material) {
    const Asset file = conversion.assetAt(script, script["m_Script"]);
    const std::string source = file.isPresent() && file.file.extension() == ".cs"
                                   ? conversion.files.context().inputs.read(file.file, limits::textFileBytes)
                                   : "";
    const auto calls = [&](const char* name) { return source.find(name) != std::string::npos; };
    if (calls("OnRenderImage")) return true;
    const shaderlab::Pass& pass = material.shader->drawn().passes.front();
    return !calls("ReplacementShader") && !calls("RenderWithShader") && (source.empty() || !calls(": MonoBehaviour")) &&
           (pass.mode->is("always") || pass.mode->is("untagged")) && pass.mentions("_MainTex");
}

/// The camera's matrix that a uniform's name speaks of.
std::optional<Json> cameraMatrixFor(const std::string& uniform) {
    const std::string name = bareName(uniform);
    const auto has = [&](const char* word) { return name.find(word) != std::string::npos; };
    const bool toWorld = has("toworld");
    Json matrix = objectJson();
    if (has("frustum") || has("corner")) {
        put(matrix, "matrix", textJson("frustum_corners"));
        return matrix;
    }
    if (!has("view") && !has("proj") && !has("vp") && !toWorld) return std::nullopt;
    const bool views = has("view") || has("vp") || toWorld;
    const bool projects = has("proj") || has("vp") || has("clip");
    put(matrix, "matrix", textJson(views && projects ? "view_projection" : (views ? "view" : "projection")));
    put(matrix, "opengl", flagJson(true));
    if (has("inv") || toWorld) put(matrix, "inverse", flagJson(true));
    if (has("prev") || has("last")) put(matrix, "delay", numberJson(1.0 / 30));
    return matrix;
}

std::optional<Json> valueFor(Conversion& conversion, const Part& script, const DeclaredUniform& uniform,
                             ImportedMaterial& material) {
    using Shape = DeclaredUniform::Shape;
    if (uniform.array || uniform.name == "_MainTex") return std::nullopt;
    if (uniform.shape == Shape::Matrix) return cameraMatrixFor(uniform.name);
    const Value& field = fieldFor(script, uniform.name);
    const shaderlab::Property* property = material.shader->findProperty(uniform.name);
    if (uniform.shape == Shape::Texture) {
        const Asset image = conversion.assetAt(script, field);
        // A field such as "bloomShader" has nearly the name of the texture "_Bloom".
        if (!image.isPresent() || image.reference.guid.empty() || isShaderOrMaterial(image.file)) return std::nullopt;
        const shaderlab::Property plain{
            .name = uniform.name, .type = shaderlab::PropertyType::Texture, .kind = uniform.kind, .srgb = true};
        return conversion.materials.texture(image, property != nullptr ? *property : plain, material);
    }
    const bool isNumber =
        property != nullptr ? property->type == shaderlab::PropertyType::Number : uniform.shape == Shape::Number;
    if (isNumber) return numberFrom<double>(field.text) ? std::optional(numberJson(field.number())) : std::nullopt;
    if (!field["x"].isEmpty()) return vectorJson(field.vector(), 4);
    return field["r"].orElse(field["rgba"]).isEmpty() ? std::nullopt : std::optional(colorJson(field.vector()));
}

/// A texture that only the last pass reads, and that nothing gives, is what the passes before it drew.
std::string betweenPasses(const std::map<int, const Program*>& programs, const Json& keys) {
    const Program& last = *programs.rbegin()->second;
    const Json* given = keys.find("properties");
    for (const shaderlab::TextureSlot& slot : last.textures) {
        const auto readers =
            std::ranges::count_if(programs, [&](const auto& pass) { return samplesTexture(*pass.second, slot.name); });
        if (programs.size() > 1 && readers == 1 && slot.name != "_MainTex" && !slot.name.starts_with("_Camera") &&
            !slot.samplerOnly && (given == nullptr || given->find(slot.name) == nullptr))
            return slot.name;
    }
    return {};
}

/// Scripts repeat a blur's last two passes, often on a smaller picture.
std::vector<Json> chainOf(const Part& script, const std::map<int, const Program*>& programs, Json keys) {
    const auto count = [&](const char* name, int64_t most) {
        return std::clamp<int64_t>(fieldFor(script, name).integer(1), 1, most);
    };
    const std::string into = betweenPasses(programs, keys);
    std::vector<Json> passes;
    passes.reserve(programs.size());
    for (const auto& [number, program] : programs) passes.push_back(numberJson(number));
    std::vector<Json> chain{keys};
    if (!into.empty()) {
        put(chain[0], "into", textJson(into));
        put(chain.emplace_back(std::move(keys)), "passes", passes.back());
        passes.pop_back();
    }
    const std::vector<Json> repeated(passes.end() - std::min<std::ptrdiff_t>(2, std::ssize(passes)), passes.end());
    for (int64_t round = count("iterations", 16); round > 1 && programs.size() > 1; --round)
        passes.insert(passes.end(), repeated.begin(), repeated.end());
    if (passes.size() != programs.size() || !into.empty()) put(chain[0], "passes", listJson(std::move(passes)));
    putUnless(chain[0], "downsample", static_cast<double>(count("downsample", 64)), 1);
    return chain;
}

std::vector<Json> effectsOfField(Conversion& conversion, const Part& script, const Asset& asset, bool isLinear) {
    if (!asset.isPresent() || !isShaderOrMaterial(asset.file)) return {};
    const bool isMaterial = !shaderlab::isShaderFile(asset.file);
    ImportedMaterial material = isMaterial ? conversion.materials.read(asset) : conversion.materials.ofShader(asset);
    if (!isImageEffect(conversion, script, material)) return {};
    const std::map<int, const Program*> programs = programsOf(material, isLinear);
    if (programs.empty()) return {};
    material.where = conversion.hierarchy.parts().whereIs(script);
    for (const auto& [number, program] : programs) {
        for (const DeclaredUniform& uniform : program->declared) {
            if (std::optional<Json> value = valueFor(conversion, script, uniform, material))
                setProperty(material.keys, uniform.name, std::move(*value));
        }
    }
    conversion.showTexturesOf(material);
    return chainOf(script, programs, shaderKeysOf(std::move(material)));
}

}  // namespace

std::vector<Json> guessEffects(Conversion& conversion, const Part& script, bool isLinear) {
    for (const Value& field : script.fields().items) {
        if (field.key == "m_Script" || field.reference().guid.empty()) continue;
        try {
            std::vector<Json> effects = effectsOfField(conversion, script, conversion.assetAt(script, field), isLinear);
            if (!effects.empty()) return effects;
        } catch (const InputError& failure) {  // A guess must not stop the rest of the scene.
            conversion.report(
                Severity::Warning, script,
                "the effect that its script may be is left out: " + toString(failure.diagnostics().front()));
        }
    }
    return {};
}

}  // namespace wavereel::importing
