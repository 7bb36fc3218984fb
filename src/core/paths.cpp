#include "core/paths.hpp"

#include <algorithm>
#include <climits>
#include <cstdlib>

#include <fmt/format.h>

#include "core/error.hpp"

namespace wavereel {

namespace fs = std::filesystem;

namespace {

[[noreturn]] void failToFollow(const fs::path& path, std::string_view why) {
    throw InputError(fmt::format("cannot follow \"{}\": {}", path.string(), why));
}

/// Walks `path` from `at` as the kernel would. `fs::weakly_canonical` does not: it takes a link that leads nowhere
/// for a plain name, and stops following links after the first name that is missing.
fs::path follow(fs::path at, const fs::path& path, int& linksLeft) {
    for (const fs::path& name : path) {
        if (name.empty() || name == ".") continue;
        const fs::path next = name == ".." ? at.parent_path() : at / name;
        // Links can lead deeper than a path may be long. There we could not see the next link, but the kernel would.
        if (next.native().size() >= PATH_MAX) failToFollow(path, "it is too long");
        std::error_code notALink;
        const fs::path target = fs::read_symlink(next, notALink);
        if (!notALink && --linksLeft < 0) failToFollow(next, "its links form a loop");
        at = notALink ? next : follow(next.parent_path(), target, linksLeft);
    }
    return at;
}

}  // namespace

fs::path resolvedPath(const fs::path& path) {
    int linksLeft = 40;  // Linux's own limit.
    return follow(fs::current_path(), path, linksLeft);
}

fs::path resolvedName(const fs::path& file) {
    return resolvedPath(file.parent_path()) / file.filename();
}

bool startsWith(const fs::path& path, const fs::path& start) {
    return std::ranges::mismatch(path, start).in2 == start.end();
}

bool liesWithin(const fs::path& path, const fs::path& place) {
    return startsWith(resolvedPath(path), resolvedPath(place));
}

fs::path cacheFolder() {
    if (const char* cache = std::getenv("XDG_CACHE_HOME"); cache != nullptr && *cache == '/') {
        return fs::path(cache) / "wavereel";
    }
    const char* home = std::getenv("HOME");
    return home != nullptr && *home == '/' ? fs::path(home) / ".cache/wavereel" : fs::path();
}

}  // namespace wavereel
