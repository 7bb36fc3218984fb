#pragma once

#include "scene/description/scene.hpp"

namespace wavereel {

/// Around every object at time 0, with its waves and its clip.
Bounds measureRestBounds(const Scene& scene);

/// Fills in what `Camera::framing` lists, so that the framed objects stay in view for the whole duration. Bodies count
/// where they start. A camera that follows an object frames that one, with some room around it.
void frameCamera(Scene& scene);

}  // namespace wavereel
