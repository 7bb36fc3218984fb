#pragma once

#include <set>
#include <string>

#include "core/hash.hpp"
#include "render/frame_plan.hpp"

namespace wavereel {

/// Each id is from 1 to 2^24 - 1, which a float holds exactly. It follows from its name alone, unless an earlier name
/// has the same hash; it is then the next that no name's hash gives and none has taken.
ObjectIds assignObjectIds(const std::set<std::string>& names);

Hash hashOfIds(const ObjectIds& ids);

}  // namespace wavereel
