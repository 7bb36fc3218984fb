#include "film/code/alignment.hpp"

#include <algorithm>
#include <cstdint>
#include <string_view>
#include <unordered_map>

namespace wavereel {
namespace {

constexpr int64_t mostAlignedPairs = 2'000'000;  // Tried for two files together.

struct LinePair {
    int earlier = 0;
    int later = 0;
};

/// Of the lines that each file has only once, the most that are in the same order in both: patience sorting.
std::vector<LinePair> uniqueLinesInOrder(std::span<const std::string> earlier, std::span<const std::string> later) {
    struct Uses {
        int inEarlier = 0;
        int inLater = 0;
        int index = 0;
    };
    std::unordered_map<std::string_view, Uses> uses;
    for (int index = 0; index < std::ssize(earlier); ++index) {
        Uses& use = uses[earlier[index]];
        ++use.inEarlier;
        use.index = index;
    }
    for (const std::string& line : later) ++uses[line].inLater;

    std::vector<LinePair> pairs;
    std::vector<int> previous;  // For each pair, the one before it in the longest chain that it ends.
    std::vector<int> ends;      // For each length, the pair that ends such a chain earliest.
    for (int index = 0; index < std::ssize(later); ++index) {
        const Uses& use = uses[later[index]];
        if (use.inEarlier != 1 || use.inLater != 1) continue;
        const auto end = std::ranges::lower_bound(ends, use.index, {}, [&](int pair) { return pairs[pair].earlier; });
        previous.push_back(end == ends.begin() ? -1 : *std::prev(end));
        (end == ends.end() ? ends.emplace_back() : *end) = static_cast<int>(pairs.size());
        pairs.push_back({use.index, index});
    }
    std::vector<LinePair> chain;
    for (int pair = ends.empty() ? -1 : ends.back(); pair >= 0; pair = previous[pair]) chain.push_back(pairs[pair]);
    std::ranges::reverse(chain);
    return chain;
}

}  // namespace

Alignment bestAlignment(int earlierCount, int laterCount, const std::function<int(int, int)>& worth) {
    Alignment alignment(laterCount, -1);
    if (earlierCount == 0 || laterCount == 0) return alignment;
    // The best sum for what is left of both from each place on.
    std::vector<int> sums(static_cast<size_t>(earlierCount + 1) * (laterCount + 1));
    const auto best = [&](int earlier, int later) -> int& { return sums[earlier * (laterCount + 1) + later]; };
    for (int earlier = earlierCount - 1; earlier >= 0; --earlier) {
        for (int later = laterCount - 1; later >= 0; --later) {
            best(earlier, later) = std::max({best(earlier + 1, later), best(earlier, later + 1),
                                             best(earlier + 1, later + 1) + worth(earlier, later)});
        }
    }
    for (int earlier = 0, later = 0; earlier < earlierCount && later < laterCount;) {
        const int gain = worth(earlier, later);
        if (gain > 0 && best(earlier, later) == best(earlier + 1, later + 1) + gain) {
            alignment[later++] = earlier++;
        } else if (best(earlier, later) == best(earlier, later + 1)) {
            ++later;
        } else {
            ++earlier;
        }
    }
    return alignment;
}

Alignment alignLines(std::span<const std::string> earlier, std::span<const std::string> later) {
    Alignment alignment(later.size(), -1);
    int64_t budget = mostAlignedPairs;
    const auto fits = [&](LinePair from, LinePair end) {
        return int64_t{end.earlier - from.earlier} * (end.later - from.later) <= budget;
    };
    const auto alignBetween = [&](LinePair from, LinePair end) {
        const auto isOpen = [&] { return from.earlier < end.earlier && from.later < end.later && !fits(from, end); };
        while (isOpen() && earlier[from.earlier] == later[from.later]) alignment[from.later++] = from.earlier++;
        while (isOpen() && earlier[end.earlier - 1] == later[end.later - 1]) alignment[--end.later] = --end.earlier;
        if (!fits(from, end)) return;
        budget -= int64_t{end.earlier - from.earlier} * (end.later - from.later);
        const Alignment part = bestAlignment(end.earlier - from.earlier, end.later - from.later, [&](int a, int b) {
            const std::string& line = earlier[from.earlier + a];
            if (line != later[from.later + b]) return 0;
            const size_t indent = std::min(line.find_first_not_of(' '), line.size());
            return 1 + static_cast<int>(std::min<size_t>(line.size() - indent, 16));
        });
        for (int index = 0; index < std::ssize(part); ++index) {
            if (part[index] >= 0) alignment[from.later + index] = from.earlier + part[index];
        }
    };

    const LinePair end{static_cast<int>(earlier.size()), static_cast<int>(later.size())};
    LinePair from;
    for (const LinePair& cut : fits(from, end) ? std::vector<LinePair>() : uniqueLinesInOrder(earlier, later)) {
        alignBetween(from, cut);
        alignment[cut.later] = cut.earlier;
        from = {cut.earlier + 1, cut.later + 1};
    }
    alignBetween(from, end);
    return alignment;
}

}  // namespace wavereel
