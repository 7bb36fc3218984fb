#pragma once

#include "assets/image/texture.hpp"

namespace wavereel {

/// The same edits, less those that would not change this image as a texture of that kind. Throws InputError if they
/// cannot make one of it.
ImageEdits neededEdits(const Texture& texture, TextureKind kind, ImageEdits edits);

/// The images of a texture. One image is cut into a cube's faces or into slices; several are those already. What needs
/// no change is passed on itself. Throws InputError if they do not make such a texture.
ImageStack editedStack(const ImageStack& images, TextureKind kind, const ImageEdits& edits);

}  // namespace wavereel
