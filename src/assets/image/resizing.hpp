#pragma once

#include <memory>

#include "assets/image/texture.hpp"

namespace wavereel {

/// Filters the values as they are stored, with the cubic of Mitchell and Netravali (1988).
std::shared_ptr<const Texture> resized(const Texture& texture, Size size);

}  // namespace wavereel
