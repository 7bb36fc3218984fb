#pragma once

#include "scene/importing/conversion.hpp"

namespace wavereel::importing {

/// Makes a quad of each SpriteRenderer in the layers whose bits are set. Queues keep their sorting order.
void addSprites(Conversion& conversion, int64_t layerBits);

}  // namespace wavereel::importing
