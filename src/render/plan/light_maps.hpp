#pragma once

#include "render/plan/map_plan.hpp"

namespace wavereel {

/// Appends the shadow maps of `state.lights[index]`, which must cast shadows, to `tiles`. Unless they are wanted
/// `whole`, their windows may be narrower.
LightMaps addLightMaps(std::vector<Tile>& tiles, const SceneState& state, int index, const ViewCamera& camera,
                       const DrawList& draws, const std::vector<uint32_t>& visible, bool whole);

}  // namespace wavereel
