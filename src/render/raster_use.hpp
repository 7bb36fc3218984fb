#pragma once

#include <cstdint>
#include <set>
#include <string>

namespace wavereel {

/// Which rasteriser drew how much.
struct RasterUse {
    int64_t hardwareViews = 0;
    int64_t computeViews = 0;
    std::set<std::string> hardwareReasons;  ///< Why views took the hardware's where compute was the first choice.

    RasterUse& operator+=(const RasterUse& other) {
        hardwareViews += other.hardwareViews;
        computeViews += other.computeViews;
        hardwareReasons.insert(other.hardwareReasons.begin(), other.hardwareReasons.end());
        return *this;
    }
};

}  // namespace wavereel
