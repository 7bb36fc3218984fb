#include "core/file_search.hpp"

#include "core/text.hpp"

namespace wavereel {

namespace fs = std::filesystem;

namespace {

/// `name` as `folder` spells it, or as it is if the folder has no such entry.
fs::path spellingIn(const fs::path& folder, const fs::path& name, const ReadScope& scope) {
    std::error_code error;
    if (fs::exists(fs::symlink_status(folder / name, error)) || !scope.allows(folder)) return name;
    const std::string wanted = lowercase(name.string());
    fs::path best;
    for (fs::directory_iterator entry(folder.empty() ? "." : folder, error), end; entry != end;
         entry.increment(error)) {
        const fs::path found = entry->path().filename();
        if (lowercase(found.string()) == wanted && (best.empty() || found < best)) best = found;
    }
    return best.empty() ? name : best;
}

}  // namespace

fs::path findFileInAnyCase(const fs::path& folder, const fs::path& name, const ReadScope& scope) {
    fs::path path = folder;
    for (const fs::path& step : name) path /= spellingIn(path, step, scope);
    std::error_code missing;
    return fs::is_regular_file(path, missing) && scope.allows(path) ? path : fs::path();
}

}  // namespace wavereel
