#pragma once

#include <array>
#include <vector>

#include "core/bounds.hpp"
#include "scene/state/projection.hpp"

namespace wavereel {

/// With no far plane.
glm::mat4 endlessProjection(float halfTangent, float near);

/// The inverse of a rotation and a translation.
glm::mat4 rigidInverse(const glm::mat4& transform);

/// Unity's view space is ours with z negated.
inline glm::mat4 flippedZ() {
    return {{1, 0, 0, 0}, {0, 1, 0, 0}, {0, 0, -1, 0}, {0, 0, 0, 1}};
}

/// The six planes of a clip volume.
class Frustum {
public:
    explicit Frustum(const glm::mat4& clipFromWorld);

    /// May say yes for a box just outside a corner.
    bool touches(const Bounds& box) const;
    bool holds(const Bounds& box) const;

    /// Cuts a segment to the part inside; false if there is none.
    bool clip(glm::dvec3& from, glm::dvec3& to) const;

    std::array<glm::vec4, 6> planes;  ///< Left, right, bottom, top, near and far, facing inwards.
};

/// The pairs of `Bounds::corner` indices that edges join.
constexpr std::array<std::array<int, 2>, 12> boxEdges{
    {{0, 1}, {2, 3}, {4, 5}, {6, 7}, {0, 2}, {1, 3}, {4, 6}, {5, 7}, {0, 4}, {1, 5}, {2, 6}, {3, 7}}};

/// A lens with the shape of its picture.
struct ViewCamera {
    ViewCamera(const LensState& lensState, float aspect);

    LensState lens;
    glm::vec2 halfExtent;  ///< Of the picture: in metres if parallel, else at a distance of 1.
    glm::mat4 viewFromWorld;
    glm::mat4 clipFromView;  ///< Behind a mirror, its near plane is the mirror's.
    glm::mat4 clipFromWorld;

    bool parallel() const { return lens.orthoSize > 0; }
    float aspect() const { return halfExtent.x / halfExtent.y; }
    glm::vec3 position() const { return lens.worldFromView[3]; }
    glm::vec3 forward() const { return lens.worldFromView[2]; }

    /// Gives the distance along the view axis.
    glm::vec4 depthPlane() const { return {forward(), -glm::dot(forward(), position())}; }
    float depthOf(const glm::vec3& point) const { return glm::dot(forward(), point - position()); }

    /// Where its rays come from: a position with w = 1, or a direction with w = 0.
    glm::vec4 source() const { return parallel() ? glm::vec4(-forward(), 0) : glm::vec4(position(), 1); }

    /// `clipFromView` as it would be without a mirror.
    glm::mat4 plainProjection() const;

    /// Takes a point in clip space to the z that it would have there.
    glm::vec4 plainDepth() const;

    /// A corner of the view volume, numbered as `Bounds::corner` does.
    glm::vec3 corner(int index) const;

    /// Points whose hull is the part of `box` that is in view.
    std::vector<glm::vec3> visiblePart(const Bounds& box) const;
};

}  // namespace wavereel
