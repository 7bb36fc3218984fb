#include <algorithm>

#include <fmt/format.h>

#include "core/text.hpp"
#include "scene/document/override.hpp"
#include "scene/document/scene_limits.hpp"
#include "scene/evaluation/materials.hpp"
#include "scene/reading/inspector.hpp"
#include "scene/reading/kinds.hpp"
#include "scene/reading/scene_tables.hpp"
#include "scene/reading/shader_properties.hpp"
#include "scene/reading/shader_textures.hpp"

namespace wavereel {
namespace {

constexpr size_t mostEffects = 64;
constexpr size_t mostEffectPasses = 64;

/// The variant that this scene will draw, so that a mistake in it shows now and it is compiled only once.
shaderlab::Variant likelyVariant(const Json& document, const Json& owner, const ShaderSettings& settings) {
    const Json* space = findAtPath(document, "output.color_space");
    shaderlab::Variant variant{keywordsAt(settings, {}), space != nullptr && space->text == "gamma"};
    if (owner.find("lightmap") != nullptr) variant.keywords.insert("LIGHTMAP_ON");
    if (const Json* fog = document.find("fog")) {
        const Json* mode = fog->find("mode");
        const std::string name = mode != nullptr ? mode->text : (fog->find("density") != nullptr ? "exp" : "linear");
        if (name != "none")
            variant.keywords.insert(name == "linear" ? "FOG_LINEAR" : (name == "exp" ? "FOG_EXP" : "FOG_EXP2"));
    }
    return variant;
}

/// Passes on what a shader's own file has wrong. Returns whether there was no error.
bool reportShader(Reader& reader, const Json& file, const Diagnostics& found) {
    if (found.hasErrors()) return reader.attempt(file, [&] { found.throwIfErrors(); });
    for (const Diagnostic& diagnostic : found.all()) reader.context().diagnostics.add(diagnostic);
    return true;
}

void readKeywords(Reader& reader, const Json& value, ShaderSettings& settings) {
    std::vector<std::string> words;
    if (!kinds::oneOrList(kinds::text()).read(reader, value, words)) return;
    const std::vector<std::string> known(settings.shader->keywords.begin(), settings.shader->keywords.end());
    for (size_t index = 0; index < words.size(); ++index) {
        if (settings.shader->keywords.contains(words[index])) continue;
        reader.error(
            value.isArray() ? value.items[index] : value,
            fmt::format("the shader has no keyword {}{}", jsonString(words[index]), reader.hint(words[index], known)));
    }
    settings.keywords.insert(words.begin(), words.end());
}

/// Whether a program declares a name shows only once it is compiled, and what is compiled depends on the properties.
void readUniforms(Reader& reader, const std::vector<const Json*>& members, const Json& file,
                  const std::vector<shaderlab::DeclaredUniform>& declared, ShaderSettings& settings) {
    for (const Json* member : members) {
        const auto uniform = std::ranges::find(declared, member->key, &shaderlab::DeclaredUniform::name);
        if (uniform != declared.end()) {
            readShaderUniform(reader, *member, *uniform, settings);
            continue;
        }
        std::vector<std::string> known;
        for (const shaderlab::Property& property : settings.shader->properties) {
            known.push_back(property.name);
            if (!property.label.empty()) known.push_back(property.label);
        }
        for (const shaderlab::DeclaredUniform& other : declared) known.push_back(other.name);
        const std::filesystem::path path(file.text);
        const std::string shaderName = path.has_extension() ? path.filename().string() : file.text;
        reader.keyError(*member, fmt::format("no property {} in {}{}", jsonString(member->key), shaderName,
                                             reader.hint(member->key, known)));
    }
}

void checkRenderStates(const ShaderSettings& settings) {
    ShaderMaterialState state{settings.shader};
    for (const ShaderValue& value : settings.values) {
        if (!value.rows.empty()) state.values[value.name].rows = {value.rows[0].at({})};
    }
    for (const shaderlab::Pass& pass : state.drawn().passes) state.stateOf(pass);
}

/// By a stock shader's name, or else from the file. Throws InputError.
shaderlab::LoadedShader loadNamedShader(Reader& reader, const std::string& name, const std::filesystem::path& path) {
    if (auto stock = shaderlab::builtInShader(name)) return {std::move(stock)};
    try {
        return reader.context().shaders->load(path, reader.context().inputs);
    } catch (const InputError& failure) {
        if (path.has_extension() || !failure.diagnostics().front().where.file.empty()) throw;
        throw InputError(fmt::format("{} is neither a file nor a stock shader{}", jsonString(name),
                                     reader.hint(name, shaderlab::builtInShaderNames())));
    }
}

void readShaderKeys(Reader& reader, const Json& value, ShaderMaterial& material) {
    // A background's bare file name is an image's.
    const Json* file = value.key == "background" ? value.find("shader") : findWithShorthand(value, "shader");
    if (file == nullptr) return refuseKeys(reader, value, {"properties", "keywords"}, R"(needs a "shader")");
    const std::optional<std::filesystem::path> path = reader.path(*file);
    shaderlab::LoadedShader loaded;
    if (!path || !reader.attempt(*file, [&] { loaded = loadNamedShader(reader, file->text, *path); })) return;
    auto settings = std::make_shared<ShaderSettings>(ShaderSettings{loaded.shader});
    Diagnostics& found = loaded.warnings;

    if (const Json* keywords = value.find("keywords")) readKeywords(reader, *keywords, *settings);
    std::vector<const Json*> uniforms;
    if (const Json* properties = value.find("properties")) {
        if (!properties->isObject()) return reader.expected(*properties, "a map of names to values");
        for (const Json& member : properties->items) {
            if (!readShaderProperty(reader, member, *settings)) uniforms.push_back(&member);
        }
    }
    addDefaultImages(reader, *file, *settings);
    applyInspector(*settings);

    // Only a replacement shader, which has a tag, draws with more than its first SubShader.
    const shaderlab::Variant variant = likelyVariant(reader.document(), value, *settings);
    const std::span<const shaderlab::SubShader> subShaders = settings->shader->subShaders;
    std::vector<shaderlab::DeclaredUniform> declared;
    for (const shaderlab::SubShader& subShader : value.find("tag") != nullptr ? subShaders : subShaders.first(1)) {
        for (const Diagnostic& notice : subShader.notices) found.add(notice);
        std::ranges::copy(checkPasses(subShader, variant, found), std::back_inserter(declared));
    }
    if (!reportShader(reader, *file, found)) return;
    readUniforms(reader, uniforms, *file, declared, *settings);
    reader.attempt(*file, [&] { checkRenderStates(*settings); });
    material = std::move(settings);
}

Kind<Effect> effectKind() {
    Table<Effect> table("effect");
    table.splice(&Effect::material, shaderTable());
    table
        .add("passes", kinds::readLater<Effect>(passListSchema()),
             "Each reads, as `_MainTex`, what the one before it drew.")
        .byDefault("all, in order");
    table
        .add("from", &Effect::from, kinds::text(), "What the first pass reads: an earlier `into`, or one of `cameras`.")
        .byDefault("the picture");
    table.add("into", &Effect::into, kinds::text(),
              "Keeps the result, and not as the picture. Later effects find it in the sampler of this name.");
    table.add("downsample", &Effect::downsample, kinds::integer(1, 64), "Divides the size of what the passes draw.");
    table.shorthand("shader");
    table.finish([](Reader& reader, const Json& value, Effect& effect) {
        if (findWithShorthand(value, "shader") == nullptr) reader.error(value, R"(needs a "shader")");
        if (effect.material) effect.passes = readPasses(reader, value.find("passes"), *effect.material);
    });
    return table.kind();
}

Kind<TextureCamera> textureCameraKind() {
    Table<TextureCamera> table("texture_camera");
    table.splice(&TextureCamera::placement, placementTable());
    table.splice(&TextureCamera::lens, lensTable());
    table.add("mirror", &TextureCamera::mirror, kinds::reference("objects", "object"),
              "In place of all those: it shows what the main camera would see mirrored in this object's plane.");
    table.add("size", &TextureCamera::size, kinds::pictureSize(), "Of its texture, in pixels.");
    table.add("layers", &TextureCamera::layers, kinds::oneOrList(layerKind()), "It draws only objects in these.")
        .byDefault("everything");
    table.add("background", &TextureCamera::background, kinds::optional(kinds::animatedColor()), "What it clears to.")
        .byDefault("the scene's");
    table
        .add("format", &TextureCamera::format,
             kinds::choice<CameraFormat>({{"color", CameraFormat::Color},
                                          {"bytes", CameraFormat::Bytes},
                                          {"half", CameraFormat::Half},
                                          {"depth", CameraFormat::Depth}}),
             "`bytes` keeps 8-bit values as they are written, as packed numbers need; `half` keeps 16-bit floats of "
             "any sign and size; "
             "`depth` keeps the depth buffer, in red.")
        .byDefault("`bytes` with a `shader`, else `color`");
    const auto setSamples = [](bool on, TextureCamera& camera) { camera.samples = on ? 4 : 1; };
    table.add("antialias", kinds::converted<TextureCamera>(kinds::boolean(), setSamples), "Takes four samples a pixel.")
        .byDefault("`true` for `color`");
    table.splice(&TextureCamera::replacement, shaderTable());
    table
        .add("tag", &TextureCamera::replacementTag, kinds::text(),
             "Such as `RenderType`. An object is drawn with the SubShader that has its own value of this tag, or not "
             "at all.")
        .byDefault("the first SubShader draws everything");
    table.finish([](Reader& reader, const Json& value, TextureCamera& camera) {
        const bool replaces = value.find("shader") != nullptr;
        if (camera.mirror >= 0) {
            warnOfIdleKeys(reader, value,
                           {"position", "rotation", "look_at", "direction", "parent", "follow", "fov", "ortho_size",
                            "near", "far"},
                           R"(with a "mirror")");
        }
        if (!replaces) warnOfIdleKeys(reader, value, {"tag"}, R"(without a "shader")");
        if (replaces && value.find("format") == nullptr) camera.format = CameraFormat::Bytes;
        if (camera.format == CameraFormat::Color && value.find("antialias") == nullptr) camera.samples = 4;
        if (camera.format == CameraFormat::Depth) {
            warnOfIdleKeys(reader, value, {"antialias", "background"}, "on depth");
            camera.samples = 1;
        }
        camera.replacementTag = lowercase(camera.replacementTag);
    });
    return table.kind();
}

}  // namespace

Table<ShaderMaterial> shaderTable() {
    static const Table<ShaderMaterial> shared = [] {
        Table<ShaderMaterial> table("shader");
        table.add("shader", kinds::readLater<ShaderMaterial>(kinds::file().schema()),
                  "A Unity ShaderLab or Shader Graph file, or the name of a stock shader such as `Standard`. A `.mat` "
                  "file gives its shader and its values.");
        table.add("properties", kinds::readLater<ShaderMaterial>(shaderPropertiesSchema()),
                  "Values for its properties, and for uniforms that a script would set.");
        table.add("keywords", kinds::readLater<ShaderMaterial>(kinds::oneOrList(kinds::text()).schema()),
                  "They choose among its `multi_compile` and `shader_feature` variants.");
        table.finish(readShaderKeys);
        return table;
    }();
    return shared;
}

Schema passListSchema() {
    return {"a pass's number or name, or a list of them", R"({"type": ["integer", "string", "array"]})"};
}

std::vector<int> readPasses(Reader& reader, const Json* chosen, const ShaderSettings& material) {
    const std::vector<shaderlab::Pass>& passes = material.shader->drawn().passes;
    std::vector<int> numbers;
    if (chosen == nullptr) {
        for (int index = 0; index < std::ssize(passes); ++index) {
            if (passes[index].mode->drawsSurface()) numbers.push_back(index);
        }
        return numbers;
    }
    if (chosen->items.size() > mostEffectPasses) {
        reader.error(*chosen, fmt::format("may have at most {} entries", mostEffectPasses));
        return numbers;
    }
    for (const Json& entry : chosen->isArray() ? std::span(chosen->items) : std::span(chosen, 1)) {
        int index = 0;
        if (entry.isString()) {
            index = static_cast<int>(std::ranges::find(passes, lowercase(entry.text), &shaderlab::Pass::name) -
                                     passes.begin());
        } else if (!kinds::integer(0, static_cast<int>(passes.size()) - 1).read(reader, entry, index)) {
            continue;
        }
        if (index == std::ssize(passes)) {
            std::vector<std::string> names;
            for (const shaderlab::Pass& pass : passes) {
                if (!pass.name.empty()) names.push_back(pass.name);
            }
            reader.error(entry, fmt::format("the shader has no pass {}{}", jsonString(entry.text),
                                            reader.hint(entry.text, names)));
        } else if (passes[index].mode->role == shaderlab::PassRole::Grab) {
            reader.error(entry, "a GrabPass cannot be an effect; the picture is in _MainTex");
        } else {
            numbers.push_back(index);
        }
    }
    return numbers;
}

Kind<std::vector<Effect>> effectsKind() {
    const Kind<std::vector<Effect>> list = kinds::oneOrList(effectKind(), mostEffects);
    return {list.schema(), [list](Reader& reader, const Json& value, std::vector<Effect>& effects) {
                if (!list.read(reader, value, effects)) return;
                const std::span<const std::string> cameras = reader.namesIn("cameras");
                std::vector<std::string> known(cameras.begin(), cameras.end());
                for (size_t index = 0; index < effects.size(); ++index) {
                    const std::string& from = effects[index].from;
                    if (!from.empty() && std::ranges::count(known, from) == 0) {
                        reader.error(*(value.isArray() ? value.items[index] : value).find("from"),
                                     fmt::format("no earlier effect or camera draws {}{}", jsonString(from),
                                                 reader.hint(from, known)));
                    }
                    if (!effects[index].into.empty()) known.push_back(effects[index].into);
                }
            }};
}

Kind<std::vector<TextureCamera>> textureCamerasKind() {
    return kinds::named(textureCameraKind(), "camera", limits::textureCameras);
}

void finishShaderMaterial(Reader& reader, const Json& value, Material& material) {
    if (!material.shader) return;
    if (material.shader->shader->drawn().passes.front().isFullScreen)
        reader.warning(*findWithShorthand(value, "shader"),
                       R"(this is a full-screen pass, which belongs among the camera's "effects")");
    warnOfIdleKeys(reader, value,
                   {"type", "color", "intensity", "textures", "splat", "waves", "height_ramp", "blend", "cutoff",
                    "cull", "transmission", "transmission_map", "ior", "foam"},
                   R"(with a "shader")");
    material = {
        .name = material.name,
        .lightmap = material.lightmap,
        .reflection = material.reflection,
        .reflectionScale = material.reflectionScale,
        .queue = material.queue.value_or(material.shader->queue.value_or(material.shader->shader->drawn().queue)),
        .shader = material.shader};
}

void checkProjectorMaterials(Reader& reader, const Json& value, const Scene& scene) {
    const Json* materials = value.find("materials");
    for (const Projector& projector : scene.projectors) {
        if (projector.material < 0 || materials->items[projector.material].find("shader") != nullptr) continue;
        reader.error(*value.find("projectors")->find(projector.name)->find("material"),
                     R"(a projector's material needs a "shader"; give it a "cookie" instead)");
    }
}

}  // namespace wavereel
