#pragma once

#include "scene/description/shader_settings.hpp"
#include "scene/reading/table.hpp"

namespace wavereel {

/// What a `properties` object may hold.
Schema shaderPropertiesSchema();

/// Reads a member of `properties` into `settings`, if its shader has a property of that name.
bool readShaderProperty(Reader& reader, const Json& member, ShaderSettings& settings);

/// Reads one that only the shader's programs declare, as a script would set it.
void readShaderUniform(Reader& reader, const Json& member, const shaderlab::DeclaredUniform& uniform,
                       ShaderSettings& settings);

}  // namespace wavereel
