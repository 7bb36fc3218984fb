#pragma once

#include <algorithm>
#include <cmath>
#include <span>

#include <fmt/format.h>
#include <glm/geometric.hpp>

#include "assets/mesh/triangulate.hpp"
#include "core/bounds.hpp"
#include "core/error.hpp"
#include "core/limits.hpp"

// Small things that everything which makes a mesh needs.

namespace wavereel {

/// `vector` at unit length, or `fallback` if it has no direction. Doubles, because a float's square may not fit one.
inline glm::vec3 unitOr(const glm::dvec3& vector, const glm::vec3& fallback) {
    const double length = glm::length(vector);
    return length > 0 && std::isfinite(length) ? glm::vec3(vector * (1 / length)) : fallback;
}

/// The unit vector at right angles to `normal` that is nearest to `direction`; any such one if they are parallel.
inline glm::vec3 unitAcross(const glm::vec3& normal, const glm::vec3& direction) {
    const glm::vec3 unit = unitOr(direction, normal);
    const glm::vec3 across = unit - normal * glm::dot(normal, unit);
    if (glm::dot(across, across) > 1e-6f) return glm::normalize(across);
    return glm::normalize(glm::cross(normal, std::abs(normal.z) < 0.9f ? glm::vec3(0, 0, 1) : glm::vec3(0, -1, 0)));
}

/// In radians, between the edges from `corner` to its two neighbours; 0 if either has no length.
inline float cornerAngle(const glm::dvec3& corner, const glm::dvec3& first, const glm::dvec3& second) {
    const glm::dvec3 a = first - corner;
    const glm::dvec3 b = second - corner;
    const double lengths = std::sqrt(glm::dot(a, a) * glm::dot(b, b));
    return lengths > 0 ? std::acos(std::clamp(static_cast<float>(glm::dot(a, b) / lengths), -1.0f, 1.0f)) : 0;
}

inline bool allFinite(const glm::vec3& vector) {
    return std::isfinite(vector.x) && std::isfinite(vector.y) && std::isfinite(vector.z);
}

inline Bounds boundsOf(std::span<const glm::vec3> points) {
    Bounds bounds;
    for (const glm::vec3& point : points) bounds.add(point);
    return bounds;
}

/// Throws InputError past `limits::meshTriangles`. A double, so that a product of counts cannot wrap round.
inline void checkTriangleCount(double triangles, const SourceLocation& where = {}) {
    if (triangles <= limits::meshTriangles) return;
    throw InputError(
        where, fmt::format("the mesh has {:.0f} triangles, and the limit is {}", triangles, limits::meshTriangles));
}

/// Throws InputError past `mostFaceCorners`.
inline void checkCornerCount(size_t corners) {
    if (corners <= mostFaceCorners) return;
    throw InputError(fmt::format("a face has {} corners, and the limit is {}", corners, mostFaceCorners));
}

}  // namespace wavereel
