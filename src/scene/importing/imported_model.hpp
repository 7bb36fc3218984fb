#pragma once

#include "assets/rig/model_tree.hpp"
#include "scene/importing/context.hpp"
#include "scene/importing/model_ids.hpp"

namespace wavereel::importing {

/// A model file with its .meta file.
struct ImportedModel {
    std::shared_ptr<const ModelTree> tree;
    ModelChoice choice;  ///< With no node.
    ModelIds ids;        ///< The meshes have taken theirs.
    std::vector<int64_t> meshOfNode;
    std::map<int64_t, int> nodeOfMesh;
    bool isCollapsed = false;  ///< Its only node at the top is the root of the prefab, and not a child of that.
};

/// Reads each file once. Throws InputError, which names it.
const ImportedModel& importedModel(const std::filesystem::path& file, Context& context);

}  // namespace wavereel::importing
