#pragma once

#include <span>

#include "scene/document/override.hpp"

namespace wavereel {

/// For each `--set` that has failed on a film because it names a part of a scene, adds a note on how to reach a shot.
void explainOverridesOfFilm(const Json& document, std::span<const Override> overrides, Diagnostics& diagnostics);

}  // namespace wavereel
