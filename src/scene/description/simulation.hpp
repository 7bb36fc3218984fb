#pragma once

#include "core/error.hpp"
#include "scene/description/shader_material.hpp"
#include "scene/state/simulation_rules.hpp"

namespace wavereel {

struct TextureSimulation : SimulationRules {
    ShaderMaterial material;
    double rate = 60;
    double start = 0;
    SourceLocation where;

    // What follows from its material.
    int lastCamera = -1;       ///< Of those in `Scene::cameras` whose pictures it reads.
    bool readsOthers = false;  ///< Earlier simulations.
};

}  // namespace wavereel
