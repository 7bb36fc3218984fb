#pragma once

namespace wavereel {

constexpr float largestHalf = 65504;

}  // namespace wavereel
