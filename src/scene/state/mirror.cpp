#include "scene/state/mirror.hpp"

#include <algorithm>
#include <cmath>

#include <glm/matrix.hpp>

#include "core/weak_memo.hpp"

namespace wavereel {
namespace {

/// Carries normals as the inverse transpose does, and exists for a scale of 0 too.
glm::mat3 normalMatrixOf(const glm::mat3& m) {
    const glm::mat3 cofactors(glm::cross(m[1], m[2]), glm::cross(m[2], m[0]), glm::cross(m[0], m[1]));
    return glm::determinant(m) < 0 ? -cofactors : cofactors;
}

glm::vec4 planeThrough(const glm::vec3& point, const glm::vec3& normal) {
    const glm::vec3 unit = glm::dot(normal, normal) > 0 ? glm::normalize(normal) : glm::vec3(0, 1, 0);
    return {unit, -glm::dot(unit, point)};
}

}  // namespace

MeshPlane::MeshPlane(const Mesh& mesh) : box_(mesh.bounds) {
    constexpr size_t mostSamples = 509;  // A prime, which falls in step with no grid.
    constexpr double leastAgreement = 0.7;
    const size_t triangles = mesh.triangleCount();
    const size_t samples = std::min(triangles, mostSamples);
    glm::dvec3 normals(0);
    glm::dvec3 centers(0);
    double areas = 0;
    for (size_t sample = 0; sample < samples; ++sample) {
        const size_t first = 3 * (sample * triangles / samples);
        const auto corner = [&](size_t index) { return glm::dvec3(mesh.positions[mesh.indices[first + index]]); };
        const glm::dvec3 normal = glm::cross(corner(1) - corner(0), corner(2) - corner(0));
        normals += normal;
        centers += glm::length(normal) * (corner(0) + corner(1) + corner(2)) / 3.0;
        areas += glm::length(normal);
    }
    isSheet_ = glm::length(normals) > leastAgreement * areas;
    if (!isSheet_) return;
    normal_ = glm::normalize(normals);
    center_ = centers / areas;
}

MeshPlane MeshPlane::of(const std::shared_ptr<const Mesh>& mesh) {
    static WeakMemo<Mesh, MeshPlane> planes;
    return planes.get(mesh, [](const Mesh& unknown) { return MeshPlane(unknown); });
}

glm::vec4 MeshPlane::placed(const glm::mat4& worldFromObject, const LensState& viewer) const {
    const glm::mat3 axes(worldFromObject);
    const glm::mat3 normals = normalMatrixOf(axes);
    if (isSheet_ || box_.empty()) return planeThrough(worldFromObject * glm::vec4(center_, 1), normals * normal_);

    const auto depthAlong = [&](int axis) { return box_.size()[axis] * glm::length(axes[axis]); };
    const int thinnest = std::ranges::min({1, 2, 0}, {}, depthAlong);
    const glm::vec4 middle = planeThrough(worldFromObject * glm::vec4(box_.center(), 1), normals[thinnest]);
    const float reach = 0.5f * box_.size()[thinnest] * std::abs(glm::dot(glm::vec3(middle), axes[thinnest]));
    return facing(middle, viewer) - glm::vec4(0, 0, 0, reach);
}

glm::vec4 facing(const glm::vec4& plane, const LensState& lens) {
    const glm::vec4 source = lens.orthoSize > 0 ? -lens.worldFromView[2] : lens.worldFromView[3];
    return glm::dot(plane, source) < 0 ? -plane : plane;
}

bool areOnePlane(const glm::vec4& a, const glm::vec4& b) {
    constexpr float rounding = 1e-4f;
    const glm::vec4 apart = glm::dot(glm::vec3(a), glm::vec3(b)) < 0 ? a + b : a - b;
    return glm::length(glm::vec3(apart)) < rounding && std::abs(apart.w) < rounding * (1 + 0.1f * std::abs(a.w));
}

LensState mirroredLens(LensState lens, const glm::vec4& plane) {
    lens.mirror = facing(plane, lens);
    for (int column = 0; column < 4; ++column) {
        glm::vec4& axis = lens.worldFromView[column];
        axis -= 2 * glm::dot(plane, axis) * glm::vec4(glm::vec3(plane), 0);
    }
    lens.worldFromView[0] = -lens.worldFromView[0];
    return lens;
}

}  // namespace wavereel
