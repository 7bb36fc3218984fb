#pragma once

#include "scene/importing/conversion.hpp"

namespace wavereel::importing {

/// The entries of `effects` that a camera's script probably stands for, going by its fields and by the names in its
/// shader; none if it has no shader or material that could be an image effect.
std::vector<Json> guessEffects(Conversion& conversion, const Part& script, bool isLinear);

}  // namespace wavereel::importing
