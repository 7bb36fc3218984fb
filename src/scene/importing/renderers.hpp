#pragma once

#include "scene/importing/conversion.hpp"

namespace wavereel::importing {

/// An object's `mesh`; null if it has no triangles. Throws InputError.
Json meshJson(const Asset& mesh, AssetFiles& files);

/// Gives a mesh and materials to each object that is drawn, of those in the layers whose bits are set.
void addRenderers(Conversion& conversion, int64_t layerBits = -1);

}  // namespace wavereel::importing
