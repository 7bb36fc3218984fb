#pragma once

#include "assets/model.hpp"

namespace wavereel {

/// Completes a material from OBJ or FBX, which have a separate opacity map and no alpha mode. `mask` may be absent.
/// Its alpha, or else its brightness, becomes the colour map's alpha. The material blends if its colour is
/// translucent or much of the mask is, and is otherwise cut out by the mask.
void applyOpacity(ModelMaterial& material, const TextureState& mask);

}  // namespace wavereel
