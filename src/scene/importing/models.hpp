#pragma once

#include <cstdint>
#include <filesystem>
#include <optional>

#include "scene/importing/context.hpp"

// Model files as Unity's importer sees them, and the meshes that a renderer may name.

namespace wavereel::importing {

/// The objects that Unity makes of a model file and its .meta file, with their ids and field names, to be instanced as
/// a prefab's are: GameObject, Transform, MeshFilter, the renderers, Material, Animator and Animation. A reference to
/// one of them, or to one of the model's meshes, has no GUID. An AnimationClip has no curves: its `takeName` names one
/// of the model's clips, and its settings the part to play. Throws InputError, which names the model.
unity::SerializedFile modelAsPrefab(const std::filesystem::path& model, Context& context);

/// An object's `mesh`, for the Mesh with this id in a model or in one of Unity's own files. It is in the space of the
/// object that draws it; a skinned one has the model's default pose. It is null for the second and later parts of a
/// mesh that an old Unity cut up, since the first part gives it whole. Throws InputError, which names the file.
Json meshInModel(const std::filesystem::path& model, int64_t id, Context& context);

/// An object's `mesh`, if the reference is to one of Unity's built-in meshes.
std::optional<Json> primitiveMesh(const unity::Reference& mesh);

}  // namespace wavereel::importing
