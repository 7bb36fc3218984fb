#pragma once

#include <memory>

#include "assets/image/texture.hpp"

namespace wavereel {

/// Filters the values as they are stored, with the cubic of Mitchell and Netravali (1988).
std::shared_ptr<const Texture> resized(const Texture& texture, Size size);

/// Each new pixel is the mean of the area that it covers, weighed by alpha, so that hidden colours leave no fringe.
Image shrunkTo(const Image& image, Size size);

}  // namespace wavereel
