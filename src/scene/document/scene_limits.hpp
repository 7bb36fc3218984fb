#pragma once

#include <cstddef>

#include "core/limits.hpp"

/// The limits that only the scene reader needs.
namespace wavereel::limits {

constexpr size_t jsonValues = 5'000'000;
constexpr int includes = 1000;
constexpr int expressionCost = 10'000;                  ///< Operations, with those of the animated params that it uses.
constexpr int64_t copiesDrawnAlone = 100'000;           ///< Those with a material or a pose of their own.
constexpr int64_t storedTriangles = 2 * meshTriangles;  ///< Of a scene's different meshes, and of its poses.
constexpr int reportedMistakes = 200;

}  // namespace wavereel::limits
