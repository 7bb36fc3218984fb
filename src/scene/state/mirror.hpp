#pragma once

#include "scene/state/state.hpp"

// The geometry of a mirror. A plane is a unit normal and an offset, so that its dot product with a point is a height.

namespace wavereel {

/// The flat surface that stands for a mesh at rest.
class MeshPlane {
public:
    explicit MeshPlane(const Mesh& mesh);

    /// Found once for each mesh, for as long as that lives.
    static MeshPlane of(const std::shared_ptr<const Mesh>& mesh);

    /// Whether its triangles mostly face one way, as a pond's do and a box's do not.
    bool isSheet() const { return isSheet_; }

    /// A sheet's mean plane, facing its front; for any other mesh, the broad side of its box that `viewer` sees.
    glm::vec4 placed(const glm::mat4& worldFromObject, const LensState& viewer) const;

private:
    Bounds box_;
    glm::vec3 normal_{0, 1, 0};
    glm::vec3 center_{0};
    bool isSheet_ = false;
};

/// The plane, turned if need be to face the lens.
glm::vec4 facing(const glm::vec4& plane, const LensState& lens);

/// Whether one picture can serve both.
bool areOnePlane(const glm::vec4& a, const glm::vec4& b);

/// What `lens` sees in a mirror, with left and right swapped so that no triangle turns over.
LensState mirroredLens(LensState lens, const glm::vec4& plane);

}  // namespace wavereel
