#pragma once

#include <functional>
#include <span>
#include <string>
#include <vector>

// Which items of one sequence become which of another, with none passing another.

namespace wavereel {

/// For each item of the later sequence, its index in the earlier one, or -1. The indices rise.
using Alignment = std::vector<int>;

/// The alignment whose pairs have the greatest sum of `worth(earlier, later)`, which is 0 for items that cannot pair.
/// Of equally good ones, it pairs items as early as it can. It takes the product of the counts in time and memory.
Alignment bestAlignment(int earlierCount, int laterCount, const std::function<int(int, int)>& worth);

/// Pairs equal lines, and long ones before short ones. Files that are too long for `bestAlignment` are first cut at the
/// lines that each has only once, and what is still too long after that stays unpaired: the cost is about linear.
Alignment alignLines(std::span<const std::string> earlier, std::span<const std::string> later);

}  // namespace wavereel
