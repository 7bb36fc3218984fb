#pragma once

#include <filesystem>
#include <map>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include <glm/vec2.hpp>
#include <glm/vec4.hpp>

#include "core/error.hpp"
#include "core/files.hpp"
#include "shaderlab/program.hpp"
#include "shaderlab/render_pipeline.hpp"
#include "shaderlab/render_state.hpp"

// A Unity ShaderLab file as properties and passes. Nothing here needs a device.

namespace wavereel::shaderlab {

enum class PropertyType { Number, Color, Vector, Texture };

/// The image that a graph gives a texture, with its import settings.
struct DefaultImage {
    std::filesystem::path file;  ///< Empty where the graph means its plain default.
    TextureSettings settings;
};

struct Property {
    std::string name;
    std::string label;  ///< A graph's display name, by which a scene may also set it.
    PropertyType type = PropertyType::Number;
    glm::vec4 value{0};  ///< The default; a number is in x.
    TextureKind kind = TextureKind::Flat;
    std::string defaultTexture;  ///< "white", "black", "red", "bump" and so on, in lower case; anything else is grey.
    bool srgb = false;           ///< Decoded when the colour space is linear.
    bool isData = false;         ///< A texture that is not decoded, and yet is no normal map.
    /// What `[Toggle]` and `[KeywordEnum]` turn on: entry n while the value is n. An entry may be empty.
    std::vector<std::string> keywords;
    /// In a stock shader, the keywords of which it needs one to have an effect. A scene turns the first on by giving it
    /// a value, so it must be left out for a material that Unity saved with none of them.
    std::vector<std::string> enables;
    std::optional<DefaultImage> image;
    std::string texGen;  ///< Where a fixed-function pass takes its coordinates from, in lower case.
};

class ProgramSource;

struct Pass {
    const LightMode* mode = nullptr;
    std::string name;         ///< In lower case.
    std::string grabTexture;  ///< A GrabPass's own name for its texture, if it gives one.
    StateSettings settings;
    SourceLocation where;
    std::shared_ptr<const ProgramSource> source;  ///< Null for a GrabPass.
    bool isFullScreen = false;  ///< Its vertex function covers the target by itself, as URP's Blit.hlsl does.

    /// Compiles a variant the first time that it is asked for; the result lives as long as the pass.
    /// Any thread may call this. Throws InputError.
    const Program& program(const Variant& variant) const;

    /// Whether its program, without what that includes, has this word.
    bool mentions(std::string_view word) const;

    /// Whether it has a geometry stage or tessellates.
    bool addsTriangles() const;
};

struct SubShader {
    std::map<std::string, std::string> tags;  ///< Names and values in lower case.
    const RenderPipeline* pipeline = nullptr;
    int queue = 2000;
    std::vector<Pass> passes;
    std::set<std::string> idlePasses;  ///< The names of those that its pipeline does not draw.
    std::vector<Diagnostic> notices;   ///< What it uses that we lack: errors, and notes of passes that are not drawn.

    std::string tag(const std::string& name) const;
};

/// What Unity's inspector does to a stock shader's material once its properties have certain values.
struct Preset {
    std::map<std::string, float> conditions;
    std::map<std::string, float> values;
    std::set<std::string> keywords;
    std::optional<int> queue;
};

struct Shader {
    std::string name;
    std::vector<Property> properties;
    /// Those of other shaders whose passes this one borrows, for their defaults.
    std::vector<Property> borrowedProperties;
    /// In order, but the built-in pipeline's before URP's; never empty. The first is the one drawn, and has no errors;
    /// the others serve a replacement shader.
    std::vector<SubShader> subShaders;
    std::optional<Pass> shadowCaster;  ///< The first SubShader's own, or one from its FallBack.
    std::set<std::string> keywords;    ///< All that a material may turn on.
    std::vector<Preset> presets;       ///< Each that fits applies, in order.

    const SubShader& drawn() const { return subShaders.front(); }
    const Property* findProperty(std::string_view propertyName) const;

    /// By its name, or else by its label.
    const Property* findPropertyOrLabel(std::string_view text) const;
};

/// By their extensions, in any letter case. A graph is a shader too.
bool isShaderFile(const std::filesystem::path& path);
bool isGraphFile(const std::filesystem::path& path);

/// Reads a shader or a graph with all that it includes or borrows, without compiling it. Warnings go to `diagnostics`.
/// Throws InputError.
std::shared_ptr<const Shader> loadShader(const std::filesystem::path& path, InputFiles& inputs,
                                         Diagnostics& diagnostics);

/// The same for text that names no file but the built-in ones.
std::shared_ptr<const Shader> parseShader(std::string_view text, const std::string& fileName, Diagnostics& diagnostics);

/// Our version of one of Unity's stock shaders, such as "Standard"; null if there is none. It lives for good.
std::shared_ptr<const Shader> builtInShader(std::string_view name);
std::vector<std::string> builtInShaderNames();

/// Compiles the variant of each pass that `keywords` choose under one sun, so that mistakes show before any drawing.
/// Returns the uniforms that those programs declare.
std::vector<DeclaredUniform> checkPasses(const SubShader& subShader, const Variant& variant, Diagnostics& diagnostics);

/// The keywords that a property's attribute turns on at this value; empty if none.
std::string keywordOf(const Property& property, float value);

}  // namespace wavereel::shaderlab
