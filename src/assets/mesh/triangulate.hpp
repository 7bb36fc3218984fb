#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include <glm/vec3.hpp>

namespace wavereel {

/// Readers refuse a face with more corners: the time to split a concave one can grow with their square.
constexpr size_t mostFaceCorners = 65536;

/// The direction that a polygon faces, times twice its area (Newell's method).
glm::dvec3 areaVector(std::span<const glm::vec3> outline);

/// Replaces `triangles` with indices into `outline`, three a triangle, that cover the polygon and keep its winding.
/// The polygon may be concave, not quite flat, or touch itself, as one with a hole does along the bridge to it.
/// One that crosses itself gets some triangles of its corners.
void triangulate(std::span<const glm::vec3> outline, std::vector<uint32_t>& triangles);

}  // namespace wavereel
