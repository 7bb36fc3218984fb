#pragma once

#include "scene/description/scene.hpp"
#include "scene/reading/kinds.hpp"

namespace wavereel {

/// Read it before anything that may name a simulation.
Kind<std::vector<TextureSimulation>> simulationsKind();

/// Once all of a scene's files are loaded: completes the simulations' identities, and checks their lengths.
void linkSimulations(Reader& reader, Scene& scene);

Schema passReferenceSchema();

/// Describes the keys that `readSimulationOutput` reads.
template <class Owner>
void addSimulationKeys(Table<Owner>& table) {
    table.add("simulation", kinds::readLater<Owner>(kinds::reference("simulations", "simulation").schema()),
              "In place of `file`: the state of this one of `simulations`, whose `wrap` is then the default.");
    table.add("pass", kinds::readLater<Owner>(passReferenceSchema()),
              "With `simulation`: what this pass of its shader draws from the state, such as a normal map.");
}

/// The stand-in for what a texture's `simulation` and `pass` name. A mistake is reported, and gives null.
std::shared_ptr<const Texture> readSimulationOutput(Reader& reader, const Json& texture);

}  // namespace wavereel
