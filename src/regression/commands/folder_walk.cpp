#include "regression/commands/folder_walk.hpp"

#include <algorithm>
#include <deque>
#include <set>

#include <fmt/format.h>

#include "core/error.hpp"
#include "unity/project/folders.hpp"

namespace wavereel {

namespace fs = std::filesystem;

std::vector<fs::path> filesBelow(const fs::path& folder, const ReadScope& scope) {
    std::vector<fs::path> files;
    std::set<fs::path> visited;
    std::deque<fs::path> waiting{folder};
    try {
        while (!waiting.empty()) {
            const fs::path current = std::move(waiting.front());
            waiting.pop_front();
            if (!visited.insert(fs::canonical(current)).second) continue;
            for (const fs::directory_entry& entry : fs::directory_iterator(current)) {
                const std::string name = entry.path().filename().string();
                if (name.starts_with('.') || name == "node_modules" || unity::isWorkFolder(entry.path())) continue;
                std::error_code brokenLink;
                if (!entry.is_directory(brokenLink) || (entry.is_symlink() && !scope.allows(entry.path()))) {
                    files.push_back(entry.path());
                } else if (entry.is_symlink()) {
                    waiting.push_back(entry.path());  // Last, so that a folder goes by its own name if it can.
                } else {
                    waiting.push_front(entry.path());
                }
            }
        }
    } catch (const fs::filesystem_error& failure) {
        throw InputError(fmt::format("cannot read \"{}\": {}", failure.path1().string(), failure.code().message()));
    }
    std::ranges::sort(files);
    return files;
}

}  // namespace wavereel
