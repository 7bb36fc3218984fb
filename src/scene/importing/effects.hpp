#pragma once

#include "scene/importing/conversion.hpp"

namespace wavereel::importing {

/// A camera's list of `effects`: the full-screen passes of its URP renderer, and what its scripts probably draw.
Json effectsOf(Conversion& conversion, const ProjectSettings& settings, const Node& camera);

}  // namespace wavereel::importing
