#pragma once

#include <cstddef>
#include <filesystem>
#include <optional>
#include <set>
#include <span>
#include <string>
#include <vector>

#include "regression/report/results.hpp"

namespace wavereel {

struct ChosenScenes {
    std::set<size_t> indices;
    std::optional<SuiteShard> shard;
};

/// Which of a suite's scenes one run tests. It goes by their portable paths alone, so it is the same in any copy of the
/// checkout.
struct SceneChoice {
    /// If there are any, a path must hold one of these texts, in any letter case. `*` stands for any text.
    std::vector<std::string> filters;
    /// The paths that match are sorted, and dealt to the shards in turn.
    std::optional<Shard> shard;

    bool matches(const std::filesystem::path& scene) const;

    /// Throws InputError if a filter matches none of them.
    ChosenScenes among(std::span<const std::filesystem::path> scenes) const;
};

}  // namespace wavereel
