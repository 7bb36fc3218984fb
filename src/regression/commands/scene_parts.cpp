#include "regression/commands/scene_parts.hpp"

#include <algorithm>
#include <map>

#include <fmt/format.h>

namespace wavereel {
namespace {

namespace fs = std::filesystem;

/// For each file that a scene includes or has as a shot, the first scene that did. Showing a file makes it no part.
class FileUsers {
public:
    void add(const fs::path& scene, const InputFiles& inputs) {
        const fs::path itself = resolvedIfPossible(scene);
        for (const auto& [input, content] : inputs.all()) {
            if (!inputs.isUsedAs(input, FileUse::Description)) continue;
            if (const fs::path file = resolvedIfPossible(input); file != itself) users_.emplace(file, scene);
        }
    }

    const fs::path* find(const fs::path& file) const {
        const auto found = users_.find(resolvedIfPossible(file));
        return found == users_.end() ? nullptr : &found->second;
    }

private:
    std::map<fs::path, fs::path> users_;
};

}  // namespace

std::vector<SkippedFile> visitScenes(const Discovery& found, const OpenScene& open, const VisitScene& visit) {
    FileUsers users;
    std::map<fs::path, fs::path> goldenOwners;
    const auto visitFile = [&](const fs::path& file) {
        const auto [owner, isFirst] = goldenOwners.emplace(resolvedIfPossible(goldenFolders(file).front()), file);
        users.add(file, visit({.file = file, .goldenOwner = isFirst ? fs::path() : owner->second}));
    };
    std::ranges::for_each(found.scenes, visitFile);

    // Only a scene that is tested can excuse another file, so two that include each other are not both skipped.
    std::vector<fs::path> files = found.scenesOrParts;
    FileUsers amongThem;
    for (const fs::path& file : files) {
        if (users.find(file) == nullptr && files.size() > 1) amongThem.add(file, open(file));
    }
    std::ranges::stable_partition(files, [&](const fs::path& file) { return amongThem.find(file) == nullptr; });

    std::vector<SkippedFile> parts;
    for (const fs::path& file : files) {
        if (const fs::path* user = users.find(file)) {
            parts.push_back({file, fmt::format("it is part of \"{}\" and has no test key", user->string())});
        } else {
            visitFile(file);
        }
    }
    return parts;
}

}  // namespace wavereel
