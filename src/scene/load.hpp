#pragma once

#include <filesystem>
#include <memory>
#include <string>
#include <string_view>

#include "scene/reading/reader.hpp"

namespace wavereel {

struct Scene;

/// Loads a scene file or a Unity scene with its assets, or puts a model, a shader, a prefab or a material on the
/// built-in stage. If anything is wrong, throws an InputError with all that `context.diagnostics` then holds.
std::shared_ptr<Scene> loadScene(const std::filesystem::path& path, const LoadContext& context,
                                 const LoadOptions& options = {});

/// The same from JSON text, or from JSON that is already parsed.
std::shared_ptr<const Scene> loadSceneText(std::string_view text, const JsonSource& source, const LoadContext& context,
                                           const LoadOptions& options = {});
std::shared_ptr<const Scene> loadSceneJson(Json document, const LoadContext& context, const LoadOptions& options = {});

/// The seconds, from 0 up, of a time such as "steep + 0.5" that is written outside its scene. Throws InputError.
double timeAmongMarkers(const Json& time, const Scene& scene, const LoadContext& context);

/// A Unity scene as the text of a scene file that will lie in `folder`. Throws InputError.
std::string importSceneText(const std::filesystem::path& path, const std::filesystem::path& folder,
                            const LoadContext& context);

/// The JSON Schema of scene files.
std::string sceneSchema();

/// What `wavereel new` writes: a scene that needs no other file.
std::string_view starterScene();

/// For each model file that the scene uses, a few lines that give its triangles, bounds, materials and clips.
std::string describeModels(const Scene& scene);

}  // namespace wavereel
