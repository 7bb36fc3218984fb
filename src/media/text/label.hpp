#pragma once

#include <string_view>

#include "core/image.hpp"

namespace wavereel {

/// One line of literal white text on a clear ground, in the default font, `lineHeight` pixels high and as wide as it
/// needs. Throws as `layOutText` does.
Image drawLabel(std::string_view text, int lineHeight);

}  // namespace wavereel
