#include <algorithm>
#include <utility>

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

/// What the versions of one shader have between them. A name that the scene gives must be in one of them.
struct ShaderNames {
    std::set<std::string> properties;  ///< With their labels, and the uniforms that programs declare.
    std::set<std::string> keywords;
};

std::span<const Json> keywordsIn(const Json& owner) {
    const Json* value = owner.find("keywords");
    if (value == nullptr) return {};
    return value->isArray() ? std::span(value->items) : std::span(value, 1);
}

void checkShaderNames(Reader& reader, const Json& owner, const ShaderNames& names, std::string_view shaderName) {
    const std::vector<std::string> keywords(names.keywords.begin(), names.keywords.end());
    for (const Json& word : keywordsIn(owner)) {
        if (!word.isString() || names.keywords.contains(word.text)) continue;
        reader.error(word, fmt::format("the shader has no keyword {}{}", jsonString(word.text),
                                       reader.hint(word.text, keywords)));
    }
    const Json* properties = owner.find("properties");
    if (properties == nullptr) return;
    const Json* spare = owner.find("spare_properties");
    const bool maySpare = spare != nullptr && spare->boolean;
    // A spare name is taken for a slip only beside one that the scene leaves unset.
    std::vector<std::string> known(names.properties.begin(), names.properties.end());
    if (maySpare) std::erase_if(known, [&](const std::string& name) { return properties->find(name) != nullptr; });
    for (const Json& member : properties->items) {
        if (names.properties.contains(member.key)) continue;
        const std::string hint = reader.hint(member.key, known);
        const std::string message = fmt::format("no property {} in {}{}", jsonString(member.key), shaderName, hint);
        if (!maySpare) {
            reader.keyError(member, message);
        } else if (hint.starts_with("; closest")) {
            reader.warning(member, message + ", which is not set");
        }
    }
}

std::string shaderNameIn(const Json& file) {
    const std::filesystem::path path(file.text);
    return path.has_extension() ? path.filename().string() : file.text;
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

/// A shader with those of its owner's `properties` and `keywords` that it has; null after a mistake.
ShaderMaterial readShaderVersion(Reader& reader, const Json& value, const Json& file, ShaderNames& names) {
    const std::optional<std::filesystem::path> path = reader.path(file);
    shaderlab::LoadedShader loaded;
    if (!path || !reader.attempt(file, [&] { loaded = loadNamedShader(reader, file.text, *path); })) return nullptr;
    auto settings = std::make_shared<ShaderSettings>(ShaderSettings{loaded.shader});
    Diagnostics& found = loaded.warnings;

    names.keywords.insert(loaded.shader->keywords.begin(), loaded.shader->keywords.end());
    for (const Json& word : keywordsIn(value)) {
        if (loaded.shader->keywords.contains(word.text)) settings->keywords.insert(word.text);
    }
    for (const shaderlab::Property& property : loaded.shader->properties) {
        names.properties.insert(property.name);
        if (!property.label.empty()) names.properties.insert(property.label);
    }
    std::vector<const Json*> uniforms;
    if (const Json* properties = value.find("properties")) {
        if (!properties->isObject()) {
            reader.expected(*properties, "a map of names to values");
            return nullptr;
        }
        for (const Json& member : properties->items) {
            if (!readShaderProperty(reader, member, *settings)) uniforms.push_back(&member);
        }
    }
    addDefaultImages(reader, file, *settings);
    applyInspector(*settings);

    // Only a replacement shader, which has a tag, draws with more than its first SubShader.
    const shaderlab::Variant variant = likelyVariant(reader.document(), value, *settings);
    const std::span<const shaderlab::SubShader> subShaders = settings->shader->subShaders;
    std::vector<shaderlab::DeclaredUniform> declared;
    for (const shaderlab::SubShader& subShader : value.find("tag") != nullptr ? subShaders : subShaders.first(1)) {
        for (const Diagnostic& notice : subShader.notices) found.add(notice);
        std::ranges::copy(checkPasses(subShader, variant, found), std::back_inserter(declared));
    }
    if (!reportShader(reader, file, found)) return nullptr;

    // Whether a program declares a name shows only once it is compiled, and what is compiled depends on the properties.
    for (const shaderlab::DeclaredUniform& uniform : declared) names.properties.insert(uniform.name);
    for (const Json* member : uniforms) {
        const auto uniform = std::ranges::find(declared, member->key, &shaderlab::DeclaredUniform::name);
        if (uniform != declared.end()) readShaderUniform(reader, *member, *uniform, *settings);
    }
    reader.attempt(file, [&] { checkRenderStates(*settings); });
    return settings;
}

/// Whether a material's `steps` count, and not its `shader`.
bool hasShaderSteps(Reader& reader, const Json& value) {
    const Json* steps = value.find("steps");
    return steps != nullptr && chooseAmong(reader, value, {"shader", "steps"}) == steps;
}

void readShaderKeys(Reader& reader, const Json& value, ShaderMaterial& material) {
    if (hasShaderSteps(reader, value)) return;
    // A background's bare file name is an image's.
    const Json* file = value.key == "background" ? value.find("shader") : findWithShorthand(value, "shader");
    if (file == nullptr)
        return refuseKeys(reader, value, {"properties", "keywords", "spare_properties"}, R"(needs a "shader")");
    ShaderNames names;
    material = readShaderVersion(reader, value, *file, names);
    if (material) checkShaderNames(reader, value, names, shaderNameIn(*file));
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
        table.add("keywords", kinds::checkOnly<ShaderMaterial>(kinds::oneOrList(kinds::text())),
                  "They choose among its `multi_compile` and `shader_feature` variants.");
        table
            .add("spare_properties", kinds::checkOnly<ShaderMaterial>(kinds::boolean()),
                 "`properties` may name what the shader lacks. A name that looks like a slip for an unset one gets a "
                 "warning.")
            .byDefault("`false`");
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

void readShaderSteps(Reader& reader, const Json& value, Material& material) {
    std::vector<CodeStep>& steps = material.steps;
    if (!hasShaderSteps(reader, value)) {
        steps.clear();
        if (!material.shader) return;
        const Json& file = *findWithShorthand(value, "shader");
        steps.push_back({.file = *reader.path(file), .shader = material.shader, .where = file.location()});
        return;
    }
    const Json& list = *value.find("steps");
    if (list.isArray() && list.items.empty()) reader.error(list, "needs a step");
    ShaderNames names;
    for (size_t index = 0; index < steps.size(); ++index) {
        const Json* file = list.items[index].find("file");
        if (file == nullptr) reader.error(list.items[index], R"(a material's step needs a "file")");
        if (file != nullptr) steps[index].shader = readShaderVersion(reader, value, *file, names);
    }
    if (!std::ranges::all_of(steps, [](const CodeStep& step) { return step.shader != nullptr; })) steps.clear();
    if (steps.empty()) return;
    checkShaderNames(reader, value, names, "any of the steps");
    std::ranges::stable_sort(steps, {}, &CodeStep::at);
    material.shader = steps.front().shader;
}

void finishShaderMaterial(Reader& reader, const Json& value, Material& material) {
    if (!material.shader) return;
    const auto isFullScreen = [](const CodeStep& step) { return step.shader->shader->drawn().passes[0].isFullScreen; };
    if (std::ranges::any_of(material.steps, isFullScreen))
        reader.warning(*(hasShaderSteps(reader, value) ? value.find("steps") : findWithShorthand(value, "shader")),
                       R"(this is a full-screen pass, which belongs among the camera's "effects")");
    warnOfIdleKeys(reader, value,
                   {"type", "color", "intensity", "textures", "splat", "waves", "height_ramp", "blend", "cutoff",
                    "cull", "transmission", "transmission_map", "ior", "foam"},
                   R"(with a "shader")");
    Material given = std::exchange(material, Material());
    material.name = std::move(given.name);
    material.lightmap = std::move(given.lightmap);
    material.reflection = given.reflection;
    material.reflectionScale = given.reflectionScale;
    material.queue = given.queue;
    material.shader = std::move(given.shader);
    material.steps = std::move(given.steps);
}

void checkProjectorMaterials(Reader& reader, const Json& value, const Scene& scene) {
    const Json* materials = value.find("materials");
    for (const Projector& projector : scene.projectors) {
        if (projector.material < 0) continue;
        const Json& material = materials->items[projector.material];
        if (material.find("shader") != nullptr || material.find("steps") != nullptr) continue;
        reader.error(*value.find("projectors")->find(projector.name)->find("material"),
                     R"(a projector's material needs a "shader"; give it a "cookie" instead)");
    }
}

}  // namespace wavereel
