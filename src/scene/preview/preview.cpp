#include "scene/preview/preview.hpp"

#include <algorithm>
#include <cmath>
#include <map>

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "core/embedded.hpp"
#include "scene/importing/import.hpp"
#include "scene/importing/json_values.hpp"
#include "scene/preview/shader_guesses.hpp"
#include "scene/reading/scene_tables.hpp"

namespace wavereel {

std::span<const EmbeddedFile> builtInScenes();  // built_in/*.json

namespace {

/// Its mistakes are blamed on the file that it shows.
Json parsePreview(std::string_view name, const std::filesystem::path& shown, const LoadContext& context) {
    return parseJson(*findEmbedded(builtInScenes(), name), {.name = shown, .hasLines = false}, context.diagnostics);
}

void setValue(Preview& preview, std::string path, std::string_view json) {
    preview.overrides.push_back(makeOverride(std::move(path), json, preview.document.location().file));
}

/// The name does not pass through JSON text, which could not hold every one.
void setFile(Preview& preview, std::string path, const std::filesystem::path& file) {
    preview.overrides.push_back(
        {std::move(path), {.type = Json::Type::String, .text = file, .source = preview.document.source}});
}

std::shared_ptr<const Model> loadShownModel(const std::filesystem::path& file, const LoadContext& context) {
    return context.assets.model(file, context.inputs, context.diagnostics, context.missing);
}

/// Moves a model so that the middle of its base is at its parent's origin.
std::string standingPosition(const glm::vec3& origin, const Bounds& bounds) {
    const glm::dvec3 base = glm::dvec3(origin) + glm::dvec3(bounds.center().x, bounds.low.y, bounds.center().z);
    return fmt::format("[{}, {}, {}]", -base.x, -base.y, -base.z);
}

/// Shapes keep Unity's sizes and are scaled, since a shader's numbers are written for those.
void placeShape(Preview& preview, const std::string& name, bool addsTriangles) {
    const std::map<std::string, const char*> scales{{"plane", "0.4"}, {"quad", "3"}, {"cube", "1.5"}, {"sphere", "2"}};
    preview.overrides.push_back(makeOverride("objects.subject.mesh.shape", jsonString(name), "--mesh " + name));
    setValue(preview, "objects.subject.scale", scales.contains(name) ? scales.at(name) : "1.1");
    // Such a shader's work is for each triangle, so it gets about as many as in Unity.
    if (addsTriangles)
        setValue(preview, "objects.subject.mesh.segments",
                 name == "plane" ? "10" : (name == "quad" || name == "cube" ? "1" : "[24, 16]"));
    if (!addsTriangles && name == "plane") setValue(preview, "objects.subject.mesh.segments", "128");
    if (name == "quad") setValue(preview, "objects.subject.position", "[0, 1.6, 0]");
}

/// Returns the path of what holds the shader.
std::string placeShader(Preview& preview, ShaderUse use) {
    if (use == ShaderUse::Sky) {
        setValue(preview, "background", "{}");
        setValue(preview, "camera", R"({"position": [0, 0.4, -5], "look_at": [0, 1.6, 0], "fov": 65})");
        setValue(preview, "lights.sun.rotation", "[22, 150, 0]");
        for (const char* gone : {"fog", "objects.floor", "objects.tiles"}) setValue(preview, gone, "null");
        setValue(preview, "objects.subject.material", R"("mirror")");
        return "background.";
    }
    if (use != ShaderUse::Surface) {
        setValue(preview, "params.props", "1");
        setValue(preview, "objects.subject.material", R"("yellow")");
    }
    if (use == ShaderUse::ImageEffect) setValue(preview, "camera.effects", "[{}]");
    if (use == ShaderUse::Projector) {
        setValue(preview, "projectors", R"({"projector": {"material": "shader", "position": ["sin(t) / 2", 5, 0],
            "rotation": [90, 0, 0], "ortho_size": 2.4}})");
    }
    return use == ShaderUse::ImageEffect ? "camera.effects.0." : "materials.shader.";
}

bool givesImage(const LoadOptions& options, const std::string& texture) {
    return std::ranges::any_of(options.overrides, [&](const Override& change) {
        return change.path == texture || change.path == texture + ".file";
    });
}

/// The textures of a graph whose own images cannot be read. Where that is an error, reading the scene reports it.
std::set<std::string> lostImages(const shaderlab::Shader& shader, const Preview& preview, const LoadContext& context,
                                 const LoadOptions& options) {
    std::set<std::string> lost;
    for (const shaderlab::Property& property : shader.properties) {
        if (!property.image || property.image->file.empty() || givesImage(options, property.name) ||
            context.missing == MissingFiles::Fail)
            continue;
        try {
            context.assets.texture(property.image->file, context.inputs);
        } catch (const InputError& failure) {
            context.diagnostics.warning(
                {preview.document.location().file},
                fmt::format("{} lacks its image: {}", property.name, failure.diagnostics().front().message));
            lost.insert(property.name);
        }
    }
    return lost;
}

void placePatterns(Preview& preview, const std::string& holder, const std::vector<StandIn>& standIns,
                   const LoadContext& context, const LoadOptions& options) {
    for (const StandIn& standIn : standIns) {
        const std::string& name = standIn.property;
        if (givesImage(options, name)) continue;
        setValue(preview, fmt::format("{}properties.{}.pattern", holder, name), jsonString(standIn.pattern));
        context.diagnostics.note(
            {preview.document.location().file},
            fmt::format("{0} shows a {1} pattern; --set {0}=FILE gives it an image", name, standIn.pattern));
    }
}

void noteScriptedUniforms(const Preview& preview, const shaderlab::Shader& shader, const LoadContext& context,
                          const LoadOptions& options) {
    std::string names;
    for (const std::string& name : scriptedUniforms(shader)) {
        const auto sets = [&](const Override& change) { return change.path.substr(0, change.path.find('.')) == name; };
        if (std::ranges::none_of(options.overrides, sets)) names += (names.empty() ? "" : ", ") + name;
    }
    if (names.empty()) return;
    context.diagnostics.note(
        {preview.document.location().file},
        "in Unity a script would set these, which are zero until --set gives them a value: " + names);
}

void placeModel(Preview& preview, const std::string& file, const LoadContext& context) {
    if (importing::isUnityFile(file))
        throw InputError(R"(--mesh takes a shape or a model; a scene's object can have a prefab and a "material")");
    const std::shared_ptr<const Model> model = loadShownModel(file, context);
    const Bounds& bounds = model->bounds;
    const float largest = std::max({bounds.size().x, bounds.size().y, bounds.size().z});
    setFile(preview, "objects.subject.mesh", file);
    setValue(preview, "objects.subject.position", standingPosition(model->origin, bounds));
    setValue(preview, "objects.stand.scale", fmt::format("{}", largest > 0 ? 2.6f / largest : 1));
    setValue(preview, "objects.stand.rotation", "[0, 180, 0]");  // Models face +Z.
}

/// Its use and its mesh. A note says what was guessed.
std::pair<ShaderUse, std::string> chooseShowing(const shaderlab::Shader& shader, const std::filesystem::path& file,
                                                const LoadContext& context, const LoadOptions& options) {
    const bool isTold = options.use.has_value();
    const Guess<ShaderUse> use = isTold ? Guess<ShaderUse>{*options.use} : guessUse(shader);
    if (use.choice != ShaderUse::Surface && !isTold) {
        constexpr std::string_view shown[] = {"", "an image effect", "a projector", "the sky"};
        context.diagnostics.note({file}, fmt::format("it is shown as {}, since {}; --as chooses another use",
                                                     shown[static_cast<int>(use.choice)], use.reason));
    }
    if (options.mesh || use.choice != ShaderUse::Surface) return {use.choice, options.mesh.value_or("sphere")};
    const Guess<std::string> shape = guessShape(shader);
    context.diagnostics.note({file}, fmt::format("it is shown on a {}, since {}; --mesh and --as choose otherwise",
                                                 shape.choice, shape.reason));
    return {use.choice, shape.choice};
}

bool startsWithSceneKey(std::string_view path) {
    const std::string_view first = path.substr(0, path.find_first_of(".["));
    return std::ranges::count(sceneKind().schema().tables.front()->fields, first, &Field::key) > 0;
}

/// Puts a property's name in the place of its label, which may hold dots.
void replaceLabel(const shaderlab::Shader& shader, std::string& path) {
    if (startsWithSceneKey(path)) return;
    for (const size_t end : {path.size(), path.rfind('.'), path.find('.')}) {
        const shaderlab::Property* property = shader.findPropertyOrLabel(std::string_view(path).substr(0, end));
        if (property == nullptr) continue;
        // Reading the scene refuses a label that several have.
        if (std::ranges::count(shader.properties, property->label, &shaderlab::Property::label) == 1)
            path.replace(0, end, property->name);
        return;
    }
}

Preview turntable(const std::filesystem::path& file, const glm::vec3& origin, const Bounds& bounds,
                  const LoadContext& context) {
    const glm::vec3 size = bounds.size();
    Preview preview{parsePreview("model_stage.json", file, context)};
    setValue(preview, "objects.model.position", standingPosition(origin, bounds));
    setValue(preview, "params.across", fmt::format("{}", std::max({std::hypot(size.x, size.z), 0.5f * size.y, 1e-6f})));
    return preview;
}

/// `fill` gives the shader's keys to their holder, whose path it is told.
Preview shaderStage(const std::filesystem::path& file, const shaderlab::Shader& shader, bool isLinear,
                    const LoadContext& context, LoadOptions& options,
                    const std::function<void(Preview&, const std::string&, ShaderUse)>& fill) {
    Preview preview{parsePreview("shader_stage.json", file, context)};
    for (Override& change : options.overrides) replaceLabel(shader, change.path);
    if (isLinear) setValue(preview, "output.color_space", R"("linear")");
    const auto [use, mesh] = chooseShowing(shader, file, context, options);
    const std::string holder = placeShader(preview, use);
    fill(preview, holder, use);
    noteScriptedUniforms(preview, shader, context, options);
    if (mesh.find_first_of("./") == std::string::npos) {
        placeShape(preview, mesh, use == ShaderUse::Surface && addsTriangles(shader));
    } else {
        placeModel(preview, mesh, context);
    }
    for (Override change : options.overrides) {
        if (change.path == "keywords" || change.path == "queue" || change.path == "passes") {
            change.path.insert(0, holder);
        } else if (!startsWithSceneKey(change.path)) {
            change.path.insert(0, holder + "properties.");
        }
        preview.overrides.push_back(std::move(change));
    }
    return preview;
}

}  // namespace

Preview modelPreview(const std::filesystem::path& model, const LoadContext& context, const LoadOptions& options) {
    const std::shared_ptr<const Model> loaded = loadShownModel(model, context);
    const std::vector<int> clips = defaultClips(*loaded);
    Preview preview = turntable(model, loaded->origin, clipBounds(*loaded, clips), context);
    setFile(preview, "objects.model.mesh", model);
    if (!clips.empty()) {
        setValue(preview, "objects.model.clip.name", fmt::format("[{}]", fmt::join(clips, ", ")));
        // One turn takes a whole number of plays of the longest, so that the video loops.
        double length = 0;
        for (const int clip : clips) length = std::max(length, loaded->clips[clip].duration);
        const double usual = findAtPath(preview.document, "output.duration")->number;
        if (length > 0) setValue(preview, "output.duration", fmt::format("{}", length * std::ceil(usual / length)));
    }
    preview.overrides.insert(preview.overrides.end(), options.overrides.begin(), options.overrides.end());
    return preview;
}

Json prefabAlone(const std::filesystem::path& prefab) {
    using importing::objectJson;
    using importing::put;
    Json document = objectJson();
    put(put(put(document, "objects", objectJson()), "model", objectJson()), "mesh", importing::textJson(prefab));
    importing::blame(document, {prefab});
    return document;
}

Preview prefabPreview(const std::filesystem::path& prefab, const Bounds& bounds, const LoadContext& context,
                      const LoadOptions& options) {
    Preview preview = turntable(prefab, glm::vec3(0), bounds, context);
    // It is named before any override, so that those reach its materials and parts.
    importing::put(*preview.document.find("objects")->find("model"), "mesh",
                   *findAtPath(prefabAlone(prefab), "objects.model.mesh"));
    if (!importing::isInLinearProject(prefab, context)) setValue(preview, "output.color_space", R"("gamma")");
    preview.overrides.insert(preview.overrides.end(), options.overrides.begin(), options.overrides.end());
    return preview;
}

Preview shaderPreview(const std::filesystem::path& shader, const LoadContext& context, LoadOptions options) {
    const std::shared_ptr<const shaderlab::Shader> loaded = context.shaders->load(shader, context.inputs).shader;
    const auto fill = [&](Preview& preview, const std::string& holder, ShaderUse use) {
        setFile(preview, holder + "shader", shader);
        placePatterns(preview, holder, guessPatterns(*loaded, use, lostImages(*loaded, preview, context, options)),
                      context, options);
        if (use != ShaderUse::Surface || !needsLateQueue(*loaded)) return;
        setValue(preview, holder + "queue", "3000");
        context.diagnostics.note({shader},
                                 "it reads the opaque texture, so it is drawn in queue 3000, when there is one");
    };
    return shaderStage(shader, *loaded, loaded->drawn().pipeline->isLinear, context, options, fill);
}

Preview materialPreview(const std::filesystem::path& material, const LoadContext& context, LoadOptions options) {
    const importing::LoneMaterial loaded = importing::importMaterial(material, context);
    const auto fill = [&](Preview& preview, const std::string& holder, ShaderUse use) {
        for (const Json& member : loaded.keys.items) {
            if (member.key != "queue" || use == ShaderUse::Surface)
                preview.overrides.push_back({holder + member.key, member});
        }
    };
    return shaderStage(material, *loaded.shader, importing::isInLinearProject(material, context), context, options,
                       fill);
}

std::string_view starterScene() {
    return *findEmbedded(builtInScenes(), "starter.json");
}

}  // namespace wavereel
