#include "scene/stage.hpp"

#include <algorithm>
#include <cmath>
#include <map>

#include <fmt/format.h>

#include "core/embedded.hpp"
#include "scene/reading/scene_tables.hpp"
#include "scene/shader_preview.hpp"

namespace wavereel {

std::span<const EmbeddedFile> builtInScenes();  // built_in/*.json

namespace {

/// Its mistakes are blamed on the file that it shows.
Json parseStage(std::string_view name, const std::filesystem::path& shown, const LoadContext& context) {
    return parseJson(*findEmbedded(builtInScenes(), name), {.name = shown, .hasLines = false}, context.diagnostics);
}

void setValue(Stage& stage, std::string path, std::string_view json) {
    stage.overrides.push_back(makeOverride(std::move(path), json, stage.document.location().file));
}

/// The name does not pass through JSON text, which could not hold every one.
void setFile(Stage& stage, std::string path, const std::filesystem::path& file) {
    stage.overrides.push_back(
        {std::move(path), {.type = Json::Type::String, .text = file, .source = stage.document.source}});
}

std::shared_ptr<const Model> loadStageModel(const std::filesystem::path& file, const LoadContext& context) {
    return context.assets.model(file, context.inputs, context.diagnostics, context.missing);
}

/// Moves a model so that the middle of its base is at its parent's origin.
std::string standingPosition(const Model& model, const Bounds& bounds) {
    const glm::dvec3 base = glm::dvec3(model.origin) + glm::dvec3(bounds.center().x, bounds.low.y, bounds.center().z);
    return fmt::format("[{}, {}, {}]", -base.x, -base.y, -base.z);
}

/// Shapes keep Unity's sizes and are scaled, since a shader's numbers are written for those.
void placeShape(Stage& stage, const std::string& name) {
    const std::map<std::string, const char*> scales{{"plane", "0.4"}, {"quad", "3"}, {"cube", "1.5"}, {"sphere", "2"}};
    stage.overrides.push_back(makeOverride("objects.subject.mesh.shape", jsonString(name), "--mesh " + name));
    setValue(stage, "objects.subject.scale", scales.contains(name) ? scales.at(name) : "1.1");
    if (name == "plane") setValue(stage, "objects.subject.mesh.segments", "128");
    if (name == "quad") setValue(stage, "objects.subject.position", "[0, 1.6, 0]");
}

/// Returns the path of what holds the shader.
std::string placeShader(Stage& stage, const std::filesystem::path& shader, ShaderUse use) {
    if (use != ShaderUse::Surface) {
        setValue(stage, "params.props", "1");
        setValue(stage, "objects.subject.material", R"("yellow")");
    }
    if (use == ShaderUse::ImageEffect) setValue(stage, "camera.effects", "[{}]");
    if (use == ShaderUse::Projector) {
        setValue(stage, "projectors", R"({"projector": {"material": "shader", "position": ["sin(t) / 2", 5, 0],
            "rotation": [90, 0, 0], "ortho_size": 2.4}})");
    }
    std::string holder = use == ShaderUse::ImageEffect ? "camera.effects.0." : "materials.shader.";
    setFile(stage, holder + "shader", shader);
    return holder;
}

void placePatterns(Stage& stage, const std::string& holder, const std::vector<StandIn>& standIns,
                   const LoadContext& context, const LoadOptions& options) {
    for (const StandIn& standIn : standIns) {
        const std::string& name = standIn.property;
        const auto replaces = [&](const Override& change) {
            return change.path == name || change.path == name + ".file";
        };
        if (std::ranges::any_of(options.overrides, replaces)) continue;
        setValue(stage, fmt::format("{}properties.{}.pattern", holder, name), jsonString(standIn.pattern));
        context.diagnostics.note(
            {stage.document.location().file},
            fmt::format("{0} shows a {1} pattern; --set {0}=FILE gives it an image", name, standIn.pattern));
    }
}

void noteScriptedUniforms(const Stage& stage, const shaderlab::Shader& shader, const LoadContext& context,
                          const LoadOptions& options) {
    std::string names;
    for (const std::string& name : scriptedUniforms(shader)) {
        const auto sets = [&](const Override& change) { return change.path.substr(0, change.path.find('.')) == name; };
        if (std::ranges::none_of(options.overrides, sets)) names += (names.empty() ? "" : ", ") + name;
    }
    if (names.empty()) return;
    context.diagnostics.note(
        {stage.document.location().file},
        "in Unity a script would set these, which are zero until --set gives them a value: " + names);
}

void placeModel(Stage& stage, const std::string& file, const LoadContext& context) {
    const std::shared_ptr<const Model> model = loadStageModel(file, context);
    const Bounds& bounds = model->bounds;
    const float largest = std::max({bounds.size().x, bounds.size().y, bounds.size().z});
    setFile(stage, "objects.subject.mesh", file);
    setValue(stage, "objects.subject.position", standingPosition(*model, bounds));
    setValue(stage, "objects.stand.scale", fmt::format("{}", largest > 0 ? 2.6f / largest : 1));
    setValue(stage, "objects.stand.rotation", "[0, 180, 0]");  // Models face +Z.
}

bool startsWithSceneKey(std::string_view path) {
    const std::string_view first = path.substr(0, path.find_first_of(".["));
    return std::ranges::count(sceneKind().schema().tables.front()->fields, first, &Field::key) > 0;
}

}  // namespace

Stage modelStage(const std::filesystem::path& model, const LoadContext& context, const LoadOptions& options) {
    const std::shared_ptr<const Model> loaded = loadStageModel(model, context);
    const std::vector<int> clips = defaultClips(*loaded);
    const Bounds bounds = clipBounds(*loaded, clips);
    const glm::vec3 size = bounds.size();
    const float across = std::max({std::hypot(size.x, size.z), 0.5f * size.y, 1e-6f});

    Stage stage{parseStage("model_stage.json", model, context)};
    setFile(stage, "objects.model.mesh", model);
    setValue(stage, "objects.model.position", standingPosition(*loaded, bounds));
    setValue(stage, "params.across", fmt::format("{}", across));
    if (!clips.empty()) {
        setValue(stage, "objects.model.clip.name", fmt::format("[{}]", fmt::join(clips, ", ")));
        // One turn takes a whole number of plays of the longest, so that the video loops.
        double length = 0;
        for (const int clip : clips) length = std::max(length, loaded->clips[clip].duration);
        const double usual = findAtPath(stage.document, "output.duration")->number;
        if (length > 0) setValue(stage, "output.duration", fmt::format("{}", length * std::ceil(usual / length)));
    }
    stage.overrides.insert(stage.overrides.end(), options.overrides.begin(), options.overrides.end());
    return stage;
}

Stage shaderStage(const std::filesystem::path& shader, const LoadContext& context, const LoadOptions& options) {
    Stage stage{parseStage("shader_stage.json", shader, context)};
    const std::shared_ptr<const shaderlab::Shader> loaded =
        shaderlab::loadShader(shader, context.inputs, context.diagnostics);
    const ShaderUse use = guessUse(*loaded);
    const std::string holder = placeShader(stage, shader, use);
    placePatterns(stage, holder, guessPatterns(*loaded, use), context, options);
    noteScriptedUniforms(stage, *loaded, context, options);
    const std::string mesh = options.mesh.value_or(use == ShaderUse::Surface ? guessShape(*loaded) : "sphere");
    if (mesh.find_first_of("./") == std::string::npos) {
        placeShape(stage, mesh);
    } else {
        placeModel(stage, mesh, context);
    }
    for (Override change : options.overrides) {
        if (change.path == "keywords" || change.path == "queue" || change.path == "passes") {
            change.path.insert(0, holder);
        } else if (!startsWithSceneKey(change.path)) {
            change.path.insert(0, holder + "properties.");
        }
        stage.overrides.push_back(std::move(change));
    }
    return stage;
}

std::string_view starterScene() {
    return *findEmbedded(builtInScenes(), "starter.json");
}

}  // namespace wavereel
