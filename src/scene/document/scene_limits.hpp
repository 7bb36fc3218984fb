#pragma once

#include <cstddef>

#include "core/limits.hpp"

/// The limits that only the scene reader needs.
namespace wavereel::limits {

constexpr size_t jsonValues = 5'000'000;
constexpr int includes = 1000;
constexpr size_t probes = 64;
constexpr size_t textureCameras = 8;
constexpr size_t emitters = 4096;
constexpr size_t bursts = 10'000;  ///< Of one emitter; and those that overlap, if they repeat.
constexpr size_t rampKeys = 64;
constexpr size_t simulations = 8;
constexpr int expressionCost = 10'000;                  ///< Operations, with those of the animated params that it uses.
constexpr int64_t copiesDrawnAlone = 100'000;           ///< Those with a material or a pose of their own.
constexpr int64_t storedTriangles = 2 * meshTriangles;  ///< Of a scene's different meshes, and of its poses.
constexpr size_t importedObjects = 5'000'000;           ///< Of a Unity scene: objects, components and prefabs' changes.
constexpr size_t valuesOfAnObject = 4;                  ///< So many copied fields count as one of those.
constexpr size_t importedKeys = 1'000'000;              ///< That a Unity scene's curves become.
constexpr size_t texBytes = 4000;
constexpr size_t formulaTerms = 100;
constexpr size_t plotCurves = 32;
constexpr size_t curveMarkers = 64;
constexpr int reportedMistakes = 200;

}  // namespace wavereel::limits
