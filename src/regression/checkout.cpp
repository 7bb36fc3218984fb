#include "regression/checkout.hpp"

#include <optional>

namespace wavereel {
namespace {

namespace fs = std::filesystem;

std::optional<fs::path> gitTreeAround(const fs::path& folder) {
    for (fs::path top = resolvedPath(folder);; top = top.parent_path()) {
        std::error_code unreadable;
        if (fs::exists(top / ".git", unreadable)) return top;
        if (!top.has_relative_path()) return std::nullopt;
    }
}

}  // namespace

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
