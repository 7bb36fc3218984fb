#pragma once

#include <cstdint>
#include <map>
#include <optional>
#include <string>

#include "core/image.hpp"
#include "core/rational.hpp"

namespace wavereel {

struct ExrHeader {
    bool alpha = true;  ///< Whether the frame's fourth channel is kept.
    std::optional<Rational> fps;
    std::map<std::string, std::string> text;  ///< String attributes, by name.
};

/// A whole OpenEXR file of an `RgbaHalf` or `RgbaFloat` frame, with sRGB's primaries. The frame's `aovs` become the
/// channels Z, normal.X, .Y and .Z, id, and motion.X and .Y, of 32 bits each. Any thread may call this.
std::string encodeExr(const FrameView& frame, const ExrHeader& header);

/// `{"1":"boat","2":"water"}`
std::string objectNamesJson(const std::map<uint32_t, std::string>& names);

}  // namespace wavereel
