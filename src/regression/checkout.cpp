#include "regression/checkout.hpp"

#include <algorithm>
#include <optional>

#include <fmt/core.h>

#include "core/error.hpp"

namespace wavereel {
namespace {

namespace fs = std::filesystem;

bool startsWith(const fs::path& path, const fs::path& start) {
    return std::ranges::mismatch(path, start).in2 == start.end();
}

std::optional<fs::path> gitTreeAround(const fs::path& folder) {
    for (fs::path top = resolvedPath(folder);; top = top.parent_path()) {
        std::error_code unreadable;
        if (fs::exists(top / ".git", unreadable)) return top;
        if (!top.has_relative_path()) return std::nullopt;
    }
}

/// Walks `path` from `at` as the kernel would. `fs::weakly_canonical` does not: it takes a link that leads nowhere
/// for a plain name, and stops following links after the first name that is missing.
fs::path follow(fs::path at, const fs::path& path, int& linksLeft) {
    for (const fs::path& name : path) {
        if (name.empty() || name == ".") continue;
        const fs::path next = name == ".." ? at.parent_path() : at / name;
        std::error_code notALink;
        const fs::path target = fs::read_symlink(next, notALink);
        if (!notALink && --linksLeft < 0) {
            throw InputError(fmt::format("cannot follow \"{}\": its links form a loop", next.string()));
        }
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

bool liesWithin(const fs::path& path, const fs::path& place) {
    return startsWith(resolvedPath(path), resolvedPath(place));
}

fs::path checkoutAround(const fs::path& folder) {
    return gitTreeAround(folder).value_or(resolvedPath(folder));
}

fs::path portablePath(const fs::path& file) {
    fs::path whole = resolvedName(file);
    if (const fs::path here = checkoutAround("."); startsWith(whole, here)) return whole.lexically_relative(here);
    if (const auto tree = gitTreeAround(whole.parent_path())) return whole.lexically_relative(*tree);
    return whole;
}

}  // namespace wavereel
