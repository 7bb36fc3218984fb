#pragma once

#include <cstdint>
#include <string_view>

#include "assets/model.hpp"
#include "assets/reading/model_files.hpp"
#include "assets/rig/model_tree.hpp"

// Private to src/assets: each format's side of `readModel`, `readModelTree` and `countModelTriangles`. All throw
// InputError, which those place in the model's file if it names no other.

namespace wavereel {

/// One part for each material that faces use. The nodes are its groups.
Model loadObj(std::string_view text, ModelFiles& files);
ModelTree loadObjTree(std::string_view text, ModelFiles& files);

/// The default scene of a glTF 2.0 or GLB file. Counting reads no accessor or image.
Model loadGltf(std::string_view bytes, ModelFiles& files);
ModelTree loadGltfTree(std::string_view bytes, ModelFiles& files);
int64_t countGltfTriangles(std::string_view bytes, ModelFiles& files);

/// A binary or text FBX file of version 6 or 7, turned to +Y up and scaled to metres.
Model loadFbx(std::string_view bytes, ModelFiles& files);
ModelTree loadFbxTree(std::string_view bytes, ModelFiles& files);
int64_t countFbxTriangles(std::string_view bytes, ModelFiles& files);

/// STL and PLY hold one mesh, as text or binary. assimp reads them. It trusts every count and misses a missing end,
/// so each file is first checked, and handed over in one plain spelling.
Model loadStl(std::string_view bytes, ModelFiles& files);
int64_t countStlTriangles(std::string_view bytes, ModelFiles& files);
Model loadPly(std::string_view bytes, ModelFiles& files);
int64_t countPlyTriangles(std::string_view bytes, ModelFiles& files);

/// The Mesh objects in one of Unity's own files. Each is a node, named by its id and also found by its name, and each
/// of its sub-meshes has a plain material. As a whole, the file shows its main mesh.
Model loadUnityMesh(std::string_view bytes, ModelFiles& files);
ModelTree loadUnityMeshTree(std::string_view bytes, ModelFiles& files);
int64_t countUnityMeshTriangles(std::string_view bytes, ModelFiles& files);

}  // namespace wavereel
