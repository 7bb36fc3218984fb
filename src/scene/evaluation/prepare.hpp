#pragma once

#include <span>

#include "scene/description/scene.hpp"

namespace wavereel {

/// Works out, once, all that follows from a valid scene and does not change with time: what never moves, the batches,
/// the bounds and the automatic camera. `order` has each object after those that it depends on. Throws InputError.
void prepareScene(Scene& scene, std::span<const int> order);

/// Whether the object needs a state of its material for itself, as its mesh is not measured from its model space's
/// zero.
bool shiftsMaterial(const Scene& scene, const Object& object);

/// Whether its copies need materials of their own.
bool materialsUseCopy(const Scene& scene, const Object& object);

}  // namespace wavereel
