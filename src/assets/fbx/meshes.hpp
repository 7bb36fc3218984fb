#pragma once

#include <memory>
#include <string_view>
#include <vector>

#include "assets/fbx/deformers.hpp"
#include "assets/rig/rig.hpp"

namespace wavereel {

/// The faces that use one of a node's materials, whichever that is.
struct FbxSubmesh {
    size_t materialSlot = 0;
    std::shared_ptr<const RigGeometry> geometry;
};

/// A geometry object, which several nodes may share.
struct FbxMesh {
    glm::dvec3 origin{0};  ///< What its positions are measured from, as in `Model`.
    std::vector<FbxSubmesh> submeshes;
    std::vector<std::string_view> uvSetNames;
    std::vector<const FbxObject*> clusters;  ///< One for each joint.
    std::vector<FbxBlendChannel> blendChannels;
};

/// Throws InputError, also past the limit.
int64_t countTrianglesOfFbxMesh(const FbxObject& geometry);

/// Its triangles, with equal corners joined. They must have been counted. Throws InputError.
FbxMesh readFbxMesh(const FbxObject& geometry);

}  // namespace wavereel
