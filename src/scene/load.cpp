#include "scene/load.hpp"

#include <algorithm>
#include <map>
#include <tuple>

#include "scene/document/scene_limits.hpp"
#include "scene/evaluation/evaluate.hpp"
#include "scene/evaluation/prepare.hpp"
#include "scene/evaluation/riding.hpp"
#include "scene/importing/import.hpp"
#include "scene/importing/named_assets.hpp"
#include "scene/preview/preview.hpp"
#include "scene/reading/describe.hpp"
#include "scene/reading/expressions.hpp"
#include "scene/reading/film_overrides.hpp"
#include "scene/reading/includes.hpp"
#include "scene/reading/link.hpp"
#include "scene/reading/markers.hpp"
#include "scene/reading/meshes.hpp"
#include "scene/reading/scene_tables.hpp"
#include "scene/reading/simulation_table.hpp"
#include "shaderlab/shader.hpp"

namespace wavereel {
namespace {

/// Keys are read in the order of their tables, but people go through a file from the top.
std::vector<Diagnostic> inReadingOrder(std::vector<Diagnostic> diagnostics) {
    std::map<std::string, size_t> fileOrder;
    for (const Diagnostic& each : diagnostics) fileOrder.try_emplace(each.where.file, fileOrder.size());
    std::ranges::stable_sort(diagnostics, {}, [&](const Diagnostic& each) {
        return std::tuple(fileOrder.at(each.where.file), each.where.line, each.where.column);
    });
    return diagnostics;
}

/// Gives `load` a context that has read no shader yet. Whatever it throws leaves as all that the diagnostics hold, with
/// `file` where no place is known.
template <class Load>
std::shared_ptr<Scene> withAllDiagnostics(const LoadContext& context, const std::string& file, Load load) {
    try {
        return load(
            LoadContext{context.assets, context.inputs, context.diagnostics, context.missing, context.playVideo});
    } catch (const InputError& failure) {
        if (failure.diagnostics() != context.diagnostics.all()) context.diagnostics.add(failure, {file});
        throw InputError(inReadingOrder(context.diagnostics.all()));
    }
}

/// The sun is put into the JSON so that `--set lights.sun.intensity=1` finds it.
void addDefaultLights(Json& document, Diagnostics& diagnostics) {
    if (document.find("lights") != nullptr || document.find("shots") != nullptr) return;
    Json defaults = parseJson(R"({"lights": {"sun": {"rotation": [50, -30, 0], "intensity": 0.75}}})",
                              {.name = document.location().file, .hasLines = false}, diagnostics);
    document.items.push_back(std::move(defaults.items.front()));
}

/// Returns the paths of the overrides that it passed over.
std::vector<std::string> assemble(Json& document, const LoadContext& context, const std::vector<Override>& overrides) {
    if (!document.isObject()) throw InputError(document.location(), "a scene must be an object, in { }");
    std::vector<std::string> unmet;
    const auto applyAll = [&](bool thoseOfIncludes) {
        for (const Override& change : overrides) {
            const bool isOfIncludes = change.path.substr(0, change.path.find_first_of(".[")) == "include";
            if (isOfIncludes != thoseOfIncludes) continue;
            if (change.isOptional && lacksNamedEntry(document, change.path)) {
                unmet.push_back(change.path);
            } else {
                applyOverride(document, change, context.diagnostics);
            }
        }
    };
    applyAll(true);
    mergeIncludes(document, context);
    addDefaultLights(document, context.diagnostics);
    importing::expandNamedAssets(document, context);
    applyAll(false);
    if (!overrides.empty()) importing::expandNamedAssets(document, context);  // Those may name more.
    return unmet;
}

/// Finds now most of the expressions that would stop a render midway: every frame is tried, or in a large scene as
/// many as a moment allows.
void tryExpressions(const std::vector<AnimatedNumber>& expressions, const Output& output, Diagnostics& diagnostics) {
    constexpr int64_t operations = 2'000'000;
    int64_t cost = 1;
    for (const AnimatedNumber& expression : expressions) cost += expression.traits().cost;
    const int64_t stride = 1 + output.frames() * cost / operations;
    int mistakes = 0;
    for (const AnimatedNumber& expression : expressions) {
        try {
            for (int64_t frame = 0; frame < output.frames(); frame += stride) {
                expression.exact({frameTime(frame, output.fps)});
            }
        } catch (const InputError& failure) {
            diagnostics.add(failure);
            if (++mistakes == limits::reportedMistakes) return;
        }
    }
}

std::shared_ptr<Scene> build(Json document, const LoadContext& context, const std::vector<Override>& overrides,
                             const MarkerSources& markers = {}) {
    auto scene = std::make_shared<Scene>();
    scene->presentation.unmetPaths = assemble(document, context, overrides);
    Reader reader(document, context, markers);
    sceneKind().read(reader, document, *scene);
    scene->presentation.videoTextures = std::move(reader.videoTextures);
    const std::vector<int> order = linkScene(reader, *scene);
    loadMeshes(reader, *scene);
    linkSimulations(reader, *scene);
    scene->usesFilmMarkers = reader.markers().usesGiven();
    tryExpressions(reader.expressions().animated(), scene->output, context.diagnostics);
    explainOverridesOfFilm(document, overrides, context.diagnostics);
    context.diagnostics.throwIfErrors();

    prepareScene(*scene, order);
    warnOfUnfollowedMotion(*scene, context.diagnostics);
    evaluate(*scene, 0);  // Tries every copy.
    return scene;
}

/// The document that any file stands for.
Preview documentFor(const std::filesystem::path& path, const LoadContext& context, const LoadOptions& options) {
    switch (importing::unityFileKind(path)) {
        case importing::UnityFile::Material: return materialPreview(path, context, options);
        case importing::UnityFile::Prefab:
            return prefabPreview(path, build(prefabAlone(path), context, {})->restBounds, context, options);
        case importing::UnityFile::Scene:
        case importing::UnityFile::None: break;
    }
    if (shaderlab::isShaderFile(path)) return shaderPreview(path, context, options);
    if (isModelFile(path)) return modelPreview(path, context, options);
    return {loadJson(path, context), options.overrides};
}

}  // namespace

std::shared_ptr<Scene> loadScene(const std::filesystem::path& path, const LoadContext& context,
                                 const LoadOptions& options) {
    return withAllDiagnostics(context, path, [&](const LoadContext& own) {
        Preview preview = documentFor(path, own, options);
        return build(std::move(preview.document), own, preview.overrides, options.markers);
    });
}

std::shared_ptr<const Scene> loadSceneText(std::string_view text, const JsonSource& source, const LoadContext& context,
                                           const LoadOptions& options) {
    return withAllDiagnostics(context, source.name, [&](const LoadContext& own) {
        return build(parseJson(text, source, own.diagnostics), own, options.overrides, options.markers);
    });
}

std::shared_ptr<const Scene> loadSceneJson(Json document, const LoadContext& context, const LoadOptions& options) {
    return withAllDiagnostics(context, document.location().file, [&](const LoadContext& own) {
        return build(std::move(document), own, options.overrides, options.markers);
    });
}

double timeAmongMarkers(const Json& time, const Scene& scene, const LoadContext& context) {
    Diagnostics diagnostics;
    Reader reader(time, {context.assets, context.inputs, diagnostics}, {.given = scene.markers});
    const std::optional<double> seconds = readTime(reader, time, between(0, anyTime.high));
    diagnostics.throwIfErrors();
    return seconds.value_or(0);
}

std::string importSceneText(const std::filesystem::path& path, const std::filesystem::path& folder,
                            const LoadContext& context) {
    constexpr size_t width = 110;
    if (importing::unityFileKind(path) != importing::UnityFile::Scene)
        throw InputError({path}, "only a .unity scene is imported; a scene can name a .mat or .prefab file as it is");
    return toText(importing::importScene(path, context, folder.empty() ? "." : folder), width) + '\n';
}

std::string sceneSchema() {
    return jsonSchemaOf(sceneKind(), "wavereel scene");
}

}  // namespace wavereel
