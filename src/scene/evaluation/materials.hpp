#pragma once

#include <set>

#include "scene/description/scene.hpp"
#include "scene/evaluation/tracks.hpp"

// Materials, image effects and texture cameras at an instant.

namespace wavereel {

/// The waves alone, which is all that bounds need. They are for positions that are measured from `origin` in model
/// space.
std::vector<WaveState> evaluateWaves(const Material& material, Instant instant, const glm::dvec3& origin);

/// All but a ShaderLab material's `shader`. `origin` is as above.
MaterialState evaluateMaterial(const Material& material, Instant instant, const glm::dvec3& origin);

MaterialState materialOf(const ModelMaterial& material);

ShaderMaterialState evaluateShaderMaterial(const ShaderSettings& settings, const Scene& scene, const Tracks& tracks,
                                           Instant instant);

/// The same without its cameras' matrices, so that nothing need be placed.
ShaderMaterialState evaluateShaderSettings(const ShaderSettings& settings, const Scene& scene, Instant instant);

/// Null for a scene without effects, texture cameras or simulations.
std::shared_ptr<const ShaderSceneState> evaluateShaderScene(const Scene& scene, const Tracks& tracks, Instant instant);

/// Its own keywords, and those that `[Toggle]` and `[KeywordEnum]` properties turn on.
std::set<std::string> keywordsAt(const ShaderSettings& settings, Instant instant);

}  // namespace wavereel
