#pragma once

#include <span>

#include "scene/animation/animated.hpp"

namespace wavereel {

struct Scene;

/// Fills in each object's `hider` and `isNeverVisible`, and leaves the latter out of the framing. `order` has parents
/// first.
void prepareVisibility(Scene& scene, std::span<const int> order);

/// Whether the instant's copy of an object shows: its `visible` and those of all that it hangs on are above 0. All the
/// instants of a shutter have their frame's answer. True for the object -1, which is no parent.
bool isVisible(const Scene& scene, int object, Instant instant);

/// Whether that may differ between an object's copies.
bool visibilityUsesCopy(const Scene& scene, int object);

}  // namespace wavereel
