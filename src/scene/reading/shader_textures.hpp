#pragma once

#include "scene/description/shader_settings.hpp"
#include "scene/reading/table.hpp"

namespace wavereel {

/// Of the table `shader_texture`.
Schema shaderTextureSchema();

/// Reads what a member of `properties` gives a texture into `settings`.
void readShaderTexture(Reader& reader, const Json& member, const shaderlab::Property& property,
                       ShaderSettings& settings);

/// Loads a graph's own images, for the textures that `settings` gives none. Faults are reported at `file`.
void addDefaultImages(Reader& reader, const Json& file, ShaderSettings& settings);

}  // namespace wavereel
