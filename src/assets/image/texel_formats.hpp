#pragma once

// Private to src/assets: the layouts in which graphics devices keep texels.

#include <string_view>

#include "core/image.hpp"

namespace wavereel {

struct TexelFormat {
    enum class Storage { Bytes, Shorts, Halves, Floats, Bc1, Bc3, Bc4, Bc5 };

    Storage storage = Storage::Bytes;
    std::string_view channels;  ///< Unless it has blocks: those of a texel in order, such as "argb".

    size_t bytesFor(Size size) const;

    /// `bytes` must hold `bytesFor(size)`. Rows keep their order, and floats are held from 0 to 1. A channel that is
    /// not stored is 0, or 1 if it is alpha.
    Image decode(std::string_view bytes, Size size) const;
};

}  // namespace wavereel
