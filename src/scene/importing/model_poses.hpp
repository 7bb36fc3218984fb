#pragma once

#include "scene/importing/hierarchy.hpp"

namespace wavereel::importing {

/// Gives the `mesh` that `meshInModel` made for a SkinnedMeshRenderer on `node` its blend shapes' weights and, if
/// `withBones`, the bones that the scene has moved. Those are found by their names, from the model's root.
void putPose(Json& mesh, const std::filesystem::path& model, const Node& node, const Part& renderer, bool withBones,
             Context& context);

}  // namespace wavereel::importing
