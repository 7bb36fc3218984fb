#pragma once

#include "scene/description/shader_material.hpp"
#include "scene/reading/table.hpp"

namespace wavereel {

struct Material;

/// For splicing: `shader`, `properties` and `keywords`.
Table<ShaderMaterial> shaderTable();

Kind<std::vector<Effect>> effectsKind();
Kind<std::vector<TextureCamera>> textureCamerasKind();

/// `finish` steps: the first for a material, after `shaderTable`'s own; the second for the scene.
void finishShaderMaterial(Reader& reader, const Json& value, Material& material);
void checkProjectorMaterials(Reader& reader, const Json& value, const Scene& scene);

}  // namespace wavereel
