#pragma once

#include "scene/document/json.hpp"
#include "scene/document/load_context.hpp"

namespace wavereel::importing {

/// Replaces each .mat file that a scene names by its keys, under those that stand beside it, and each .prefab `mesh` by
/// its objects, as children of the object that names it. Throws InputError with every fault in those files.
void expandNamedAssets(Json& document, const LoadContext& context);

}  // namespace wavereel::importing
