#pragma once

#include <optional>

#include "scene/importing/context.hpp"
#include "shaderlab/shader.hpp"

namespace wavereel::importing {

/// What gives `property` an image with its import settings, or one of Unity's own textures: an object in the form of
/// the `shader_texture` table, with defaults left out. Nothing for a null reference, and for a texture that is missing
/// or that the property cannot take, which is reported at `user` as `context.missing` says.
std::optional<Json> textureOf(const unity::Reference& texture, const shaderlab::Property& property,
                              const SourceLocation& user, Context& context);

}  // namespace wavereel::importing
