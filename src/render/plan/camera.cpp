#include "render/plan/camera.hpp"

#include <algorithm>

#include <glm/matrix.hpp>

namespace wavereel {
namespace {

/// Every plane cuts the whole line, so that the top and bottom of a flat box agree on where it passes through.
bool clipToPlanes(const std::array<glm::vec4, 6>& planes, glm::dvec3& from, glm::dvec3& to) {
    double enters = 0;
    double leaves = 1;
    for (const glm::dvec4 plane : planes) {
        const double atFrom = glm::dot(plane, glm::dvec4(from, 1));
        const double atTo = glm::dot(plane, glm::dvec4(to, 1));
        if (atFrom < 0 && atTo < 0) return false;
        if (atFrom < 0) enters = std::max(enters, atFrom / (atFrom - atTo));
        if (atTo < 0) leaves = std::min(leaves, atFrom / (atFrom - atTo));
    }
    const glm::dvec3 along = to - from;
    to = from + leaves * along;
    from += enters * along;
    return enters <= leaves;
}

std::array<glm::vec4, 6> planesOf(const Bounds& box) {
    return {{{1, 0, 0, -box.low.x},
             {-1, 0, 0, box.high.x},
             {0, 1, 0, -box.low.y},
             {0, -1, 0, box.high.y},
             {0, 0, 1, -box.low.z},
             {0, 0, -1, box.high.z}}};
}

/// Lays the near plane on the mirror, and the far one through the farthest corner of the view (Lengyel, "Oblique View
/// Frustum Depth Projection and Clipping", 2005).
glm::mat4 clippedAtMirror(const ViewCamera& camera) {
    glm::vec4 plane = *camera.lens.mirror;
    // A little in front, to leave out what lies in the plane; and never through the eye, where depth would be lost.
    const float behind = -glm::dot(plane, glm::vec4(camera.position(), 1));
    plane.w -= 1e-4f * std::abs(behind) + 1e-6f * std::abs(plane.w);
    if (!camera.parallel()) plane.w -= std::max(0.1f * camera.lens.near - behind, 0.0f);

    float steepest = 1e-3f;
    for (int index = 4; index < 8; ++index) {
        const float height = glm::dot(plane, glm::vec4(camera.corner(index), 1));
        steepest = std::max(steepest, height / (camera.parallel() ? 1 : camera.lens.far));
    }
    glm::mat4 rows = glm::transpose(camera.plainProjection());
    rows[2] = rows[3] - plane * camera.lens.worldFromView / steepest;
    return glm::transpose(rows);
}

}  // namespace

glm::mat4 endlessProjection(float halfTangent, float near) {
    return {{1 / halfTangent, 0, 0, 0}, {0, 1 / halfTangent, 0, 0}, {0, 0, 0, 1}, {0, 0, near, 0}};
}

glm::mat4 rigidInverse(const glm::mat4& transform) {
    const glm::mat3 turn = glm::transpose(glm::mat3(transform));
    glm::mat4 inverse(turn);
    inverse[3] = {-(turn * glm::vec3(transform[3])), 1};
    return inverse;
}

Frustum::Frustum(const glm::mat4& clipFromWorld) {
    const glm::mat4 rows = glm::transpose(clipFromWorld);
    planes = {rows[3] + rows[0], rows[3] - rows[0], rows[3] + rows[1], rows[3] - rows[1], rows[3] - rows[2], rows[2]};
}

bool Frustum::touches(const Bounds& box) const {
    return std::ranges::all_of(planes, [&](const glm::vec4& plane) { return box.rangeAlong(plane).y >= 0; });
}

bool Frustum::holds(const Bounds& box) const {
    return std::ranges::all_of(planes, [&](const glm::vec4& plane) { return box.rangeAlong(-plane).y <= 0; });
}

bool Frustum::clip(glm::dvec3& from, glm::dvec3& to) const {
    return clipToPlanes(planes, from, to);
}

ViewCamera::ViewCamera(const LensState& lensState, float aspect)
    : lens(lensState),
      halfExtent(halfExtentOf(lens, aspect)),
      viewFromWorld(rigidInverse(lens.worldFromView)),
      clipFromView(lens.mirror ? clippedAtMirror(*this) : plainProjection()),
      clipFromWorld(clipFromView * viewFromWorld) {}

glm::mat4 ViewCamera::plainProjection() const {
    return projectionOf(lens, halfExtent);
}

glm::vec4 ViewCamera::plainDepth() const {
    if (!lens.mirror) return {0, 0, 1, 0};
    return glm::transpose(glm::dmat4(plainProjection()) * glm::inverse(glm::dmat4(clipFromView)))[2];
}

glm::vec3 ViewCamera::corner(int index) const {
    const glm::vec3 unit = Bounds{{-halfExtent, lens.near}, {halfExtent, lens.far}}.corner(index);
    return lens.worldFromView * glm::vec4(glm::vec2(unit) * (parallel() ? 1 : unit.z), unit.z, 1);
}

std::vector<glm::vec3> ViewCamera::visiblePart(const Bounds& box) const {
    // Every corner of the overlap of two convex solids lies on an edge of one of them.
    const Frustum frustum(plainProjection() * viewFromWorld);
    const std::array<glm::vec4, 6> boxPlanes = planesOf(box);
    std::vector<glm::vec3> points;
    if (frustum.holds(box)) {
        for (int index = 0; index < 8; ++index) points.push_back(box.corner(index));
        return points;
    }
    for (const auto [first, second] : boxEdges) {
        glm::dvec3 from = box.corner(first);
        glm::dvec3 to = box.corner(second);
        if (frustum.clip(from, to)) points.insert(points.end(), {from, to});
        from = corner(first);
        to = corner(second);
        if (clipToPlanes(boxPlanes, from, to)) points.insert(points.end(), {from, to});
    }
    return points;
}

}  // namespace wavereel
