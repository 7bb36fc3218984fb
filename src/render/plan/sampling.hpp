#pragma once

#include <vector>

#include <glm/mat4x4.hpp>

#include "core/image.hpp"
#include "shaders/interface.h"

namespace wavereel {

/// One drawing of a view. A panel's picture is the mean of its passes.
struct SamplePass {
    int index = 0;  ///< Among the `count` passes of its panel.
    int count = 1;
    int instant = 0;
    int samples = 1;            ///< 1 or 4: the counts that every device has, in the same places.
    glm::vec2 jitter{0};        ///< How far its samples move, in pixels.
    glm::vec2 shadingShift{0};  ///< How much further its shading points move.

    /// Whether any pass of the panel has such a shift.
    bool shifted() const { return samples > 1 && count > 1; }
};

/// Passes that give a pixel at least `samples` and every instant the same weight, in the order of their instants.
std::vector<SamplePass> planPasses(int samples, int instants);

/// What programs are told of a pass.
shader::PassBlock passBlockOf(const glm::mat4& clipFromWorld, const SamplePass& pass, Size size);

/// Likewise of a map, whose first texel is at `origin` in the atlas.
shader::PassBlock passBlockOfMap(const glm::mat4& clipFromWorld, int resolution, glm::ivec2 origin);

}  // namespace wavereel
