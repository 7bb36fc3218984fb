#pragma once

#include "scene/description/scene.hpp"
#include "scene/reading/table.hpp"

namespace wavereel {

/// The `steps` of a code panel or a material, in the order written.
Kind<std::vector<CodeStep>> codeStepsKind();

/// A `finish` step of the scene's. It leaves each code panel with the steps that it shows, in order of time and each
/// with its file and its lines, and takes from its material what the panel left open.
void linkCodePanels(Reader& reader, const Json& value, Scene& scene);

}  // namespace wavereel
