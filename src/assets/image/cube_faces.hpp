#pragma once

#include "assets/image/texture.hpp"

namespace wavereel {

/// `ByShape` wherever that gives the same faces, and never `Auto`. Throws InputError if the mapping takes no such
/// shape.
CubeMapping cubeMappingFor(Size size, CubeMapping mapping);

/// The side of the faces that `cubeFaces` makes. Throws as `cubeMappingFor` does.
int cubeFaceSide(Size size, CubeMapping mapping);

/// The faces of a cube from one image, as Unity's importer takes them. Throws as `cubeMappingFor` does.
ImageStack cubeFaces(const std::shared_ptr<const Texture>& texture, CubeMapping mapping = CubeMapping::ByShape);

}  // namespace wavereel
