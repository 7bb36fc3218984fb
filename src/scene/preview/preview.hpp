#pragma once

#include <filesystem>

#include "scene/reading/reader.hpp"

// The scenes that a model or a shader is shown in when it is given alone.

namespace wavereel {

/// A scene's JSON, with the overrides that are still to be made in it.
struct Preview {
    Json document;
    std::vector<Override> overrides;
};

/// A lit turntable that plays the model's `defaultClips`. Throws InputError.
Preview modelPreview(const std::filesystem::path& model, const LoadContext& context, const LoadOptions& options);

/// A mesh over a floor, with the settings that Unity tutorials assume. An override whose path is no key of a scene
/// sets a property of the shader. Throws InputError.
Preview shaderPreview(const std::filesystem::path& shader, const LoadContext& context, LoadOptions options);

/// The same for a Unity material, in its project's colour space.
Preview materialPreview(const std::filesystem::path& material, const LoadContext& context, LoadOptions options);

/// A scene of nothing but a prefab, by which its bounds are found.
Json prefabAlone(const std::filesystem::path& prefab);

/// A prefab with these bounds on the turntable. Throws InputError.
Preview prefabPreview(const std::filesystem::path& prefab, const Bounds& bounds, const LoadContext& context,
                      const LoadOptions& options);

}  // namespace wavereel
