#include "regression/commands/scene_choice.hpp"

#include <algorithm>

#include <fmt/format.h>

#include "core/text.hpp"

namespace wavereel {
namespace {

namespace fs = std::filesystem;

bool matchesFilter(const fs::path& scene, const std::string& filter) {
    const std::string path = lowercase(scene.native());
    size_t from = 0;
    for (std::string_view rest = filter; !rest.empty();) {
        const std::string piece = lowercase(takeField(rest, '*'));
        const size_t at = path.find(piece, from);
        if (at == std::string::npos) return false;
        from = at + piece.size();
    }
    return true;
}

void requireMatch(const std::string& filter, std::span<const fs::path> scenes) {
    if (std::ranges::any_of(scenes, [&](const fs::path& scene) { return matchesFilter(scene, filter); })) return;
    std::vector<std::string> known;
    for (const fs::path& scene : scenes) {
        known.push_back((filter.find('/') != std::string::npos ? scene : scene.stem()).string());
    }
    throw InputError(fmt::format("--filter \"{}\" matches no scene{}", filter, closestHint(filter, known)));
}

}  // namespace

bool SceneChoice::matches(const fs::path& scene) const {
    return filters.empty() ||
           std::ranges::any_of(filters, [&](const std::string& filter) { return matchesFilter(scene, filter); });
}

ChosenScenes SceneChoice::among(std::span<const fs::path> scenes) const {
    for (const std::string& filter : filters) requireMatch(filter, scenes);
    std::vector<size_t> order;
    std::vector<fs::path> matching;
    for (size_t i = 0; i < scenes.size(); ++i) {
        if (!matches(scenes[i])) continue;
        order.push_back(i);
        matching.push_back(scenes[i]);
    }
    // Neighbours tend to cost alike, so dealing them in turn evens out the time too.
    std::ranges::stable_sort(order, [&](size_t a, size_t b) { return scenes[a] < scenes[b]; });

    ChosenScenes chosen;
    const auto [number, count] = shard.value_or(Shard());
    for (size_t turn = number - 1; turn < order.size(); turn += count) chosen.indices.insert(order[turn]);
    if (shard) chosen.shard = SuiteShard{.shard = *shard, .suite = suiteHash(std::move(matching))};
    return chosen;
}

}  // namespace wavereel
