#pragma once

#include "scene/state/shader_state.hpp"

namespace wavereel {

/// The image as Unity's importer would leave it: with its alpha replaced, one channel kept, or as the normal map of its
/// heights. Where the settings ask for none of those, it is `texture` itself.
std::shared_ptr<const Texture> imported(std::shared_ptr<const Texture> texture,
                                        const shaderlab::DefaultImage& settings);

}  // namespace wavereel
