#include "render/resources/checkpoints.hpp"

#include <algorithm>
#include <limits>

namespace wavereel {

std::shared_ptr<const Checkpoint> Checkpoints::startFor(int64_t step, size_t worker) {
    constexpr int64_t requestLifetime = 1024;  // Far longer than a round of all the workers. Then that one has ended.
    last_[worker] = {step, ++requests_};
    std::erase_if(last_, [&](const auto& last) { return requests_ - last.second.number > requestLifetime; });

    const auto later = entries_.upper_bound(step);
    if (later == entries_.begin()) return nullptr;
    Entry& entry = std::prev(later)->second;
    entry.lastUse = additions_;
    return entry.state;
}

std::shared_ptr<const Checkpoint> Checkpoints::add(std::shared_ptr<const Checkpoint> state) {
    constexpr int64_t mostOthers = 8;
    const int64_t step = state->step;
    entries_[step] = {std::move(state), ++additions_};

    int64_t others = std::ranges::count_if(entries_, [&](const auto& entry) { return !isAskedFor(entry.first); });
    std::shared_ptr<const Checkpoint> displaced;
    for (; others > mostOthers || entries_.size() > most_; --others) {
        const auto least = leastUseful(others <= 0);
        displaced = std::move(least->second.state);
        entries_.erase(least);
    }
    return displaced;
}

bool Checkpoints::isAskedFor(int64_t step) const {
    return std::ranges::any_of(last_, [&](const auto& last) { return last.second.step == step; });
}

/// An entry is worth the steps that it saves, over the square of its age.
Checkpoints::Entries::iterator Checkpoints::leastUseful(bool amongAskedFor) {
    auto least = entries_.end();
    double leastWorth = std::numeric_limits<double>::infinity();
    for (auto entry = entries_.begin(); entry != entries_.end(); ++entry) {
        const int64_t saved = entry->first - (entry == entries_.begin() ? -1 : std::prev(entry)->first);
        const auto age = static_cast<double>(additions_ - entry->second.lastUse + 1);
        const double worth = static_cast<double>(saved) / (age * age);
        if (worth >= leastWorth || isAskedFor(entry->first) != amongAskedFor) continue;
        least = entry;
        leastWorth = worth;
    }
    return least;
}

}  // namespace wavereel
