#pragma once

#include "scene/document/json.hpp"
#include "scene/document/load_context.hpp"
#include "shaderlab/shader.hpp"

// Unity's scenes, prefabs and materials as a scene's JSON.

namespace wavereel::importing {

enum class UnityFile { None, Scene, Prefab, Material };

/// By its extension, in any letter case.
UnityFile unityFileKind(const std::filesystem::path& path);

inline bool isUnityFile(const std::filesystem::path& path) {
    return unityFileKind(path) != UnityFile::None;
}

/// A whole scene, whose paths are relative to `folder` if one is given. A note lists what it leaves out. Throws
/// InputError with every fault that it finds.
Json importScene(const std::filesystem::path& file, const LoadContext& load, const std::filesystem::path& folder = {});

struct LoneMaterial {
    Json keys;  ///< Of an entry of `materials`.
    std::shared_ptr<const shaderlab::Shader> shader;
};

/// Throws InputError.
LoneMaterial importMaterial(const std::filesystem::path& file, const LoadContext& load);

/// The colour space of the project that holds a file.
bool isInLinearProject(const std::filesystem::path& file, const LoadContext& load);

}  // namespace wavereel::importing
