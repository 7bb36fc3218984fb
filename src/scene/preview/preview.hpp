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

}  // namespace wavereel
