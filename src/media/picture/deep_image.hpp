#pragma once

#include <vector>

#include "core/image.hpp"

struct AVFrame;

namespace wavereel {

/// A picture of more than 8 bits a channel, laid out like an `Image`, with 1 for its 255. Nothing is clipped or
/// filtered, so two pictures that are stored alike are equal here only if all of their bits are.
struct DeepImage {
    Size size;
    std::vector<float> rgba;
};

/// Empty for a picture of 8 bits or fewer.
DeepImage deepImageOf(const AVFrame& picture);

}  // namespace wavereel
