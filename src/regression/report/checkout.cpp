#include "regression/report/checkout.hpp"

#include <algorithm>
#include <cstdlib>
#include <map>
#include <optional>

#include <fmt/format.h>

#include "core/atomic_file.hpp"
#include "core/error.hpp"
#include "core/paths.hpp"
#include "unity/project/folders.hpp"

namespace wavereel {
namespace {

namespace fs = std::filesystem;

std::vector<fs::path> installedFontFolders() {
    std::vector<fs::path> folders{"/usr/share/fonts", "/usr/local/share/fonts"};
    if (const char* home = std::getenv("HOME"); home != nullptr && *home == '/') {
        for (const char* own : {".local/share/fonts", ".fonts"}) folders.push_back(fs::path(home) / own);
    }
    return folders;
}

const fs::path* firstHolding(std::span<const fs::path> folders, const fs::path& path) {
    const auto found = std::ranges::find_if(folders, [&](const fs::path& each) { return startsWith(path, each); });
    return found == folders.end() ? nullptr : &*found;
}

/// What the paths in `folder` start with.
std::string prefixOf(const fs::path& folder) {
    return folder == "." ? "" : (folder / "").string();
}

}  // namespace

fs::path resolvedIfPossible(const fs::path& path) {
    try {
        return resolvedPath(path);
    } catch (const InputError&) {
        return fs::absolute(path);
    }
}

std::optional<fs::path> gitTreeAround(const fs::path& resolved) {
    for (fs::path top = resolved;; top = top.parent_path()) {
        std::error_code unreadable;
        if (fs::exists(top / ".git", unreadable)) return top;
        if (!top.has_relative_path()) return std::nullopt;
    }
}

fs::path checkoutAround(const fs::path& folder) {
    const fs::path resolved = resolvedIfPossible(folder);
    if (std::optional<fs::path> tree = gitTreeAround(resolved)) return std::move(*tree);
    const fs::path project = unity::projectRootOf(resolved / "file");
    return !project.empty() && unity::isProjectRoot(project) ? project : resolved;
}

void removeIfLink(const fs::path& file) {
    std::error_code error;
    if (fs::is_symlink(file, error) && !fs::remove(file, error)) throwWriteError(file, error.value());
}

Checkouts::Checkouts(std::span<const fs::path> named, std::span<const fs::path> allowed)
    : standIns_{fs::current_path()}, allowed_(allowed.begin(), allowed.end()) {
    std::error_code unknown;
    std::map<std::string, std::string> shortenings{{prefixOf(checkoutAround(".")), ""}};
    for (const fs::path& path : named) {
        const fs::path folder = fs::is_directory(path, unknown) ? path : path.parent_path();
        const fs::path reached = approach(folder).reached;
        const fs::path& checkout = named_.emplace_back(checkoutAround(reached));
        if (!gitTreeAround(reached) && firstHolding(standIns_, checkout) == nullptr) standIns_.push_back(checkout);
        shortenings.emplace(prefixOf(checkout), prefixOf(portablePath(checkout / "")));
        if (folder.is_absolute()) shortenings.emplace(prefixOf(folder), prefixOf(portablePath(folder / "")));
    }
    shortenings_.assign(shortenings.rbegin(), shortenings.rend());
}

/// Follows `path` for as long as its links are the user's own.
Checkouts::Approach Checkouts::approach(const fs::path& path) const {
    Approach way{.reached = fs::current_path()};
    for (const fs::path& name : path) {
        std::error_code unknown;
        const bool planted = way.rest.empty() && fs::is_symlink(way.reached / name, unknown) &&
                             (gitTreeAround(way.reached) || firstHolding(standIns_, way.reached) != nullptr);
        if (planted || !way.rest.empty()) {
            way.rest /= name;
        } else {
            way.reached = resolvedIfPossible(way.reached / name);
        }
    }
    return way;
}

std::vector<fs::path> Checkouts::foldersOf(const fs::path& path) const {
    const std::optional<fs::path> tree = gitTreeAround(approach(path).reached);
    std::vector<fs::path> folders = tree ? std::vector{*tree} : standIns_;
    // A submodule in a Unity project needs the project's settings and assets.
    if (const fs::path root = unity::projectRootOf(path); tree && !root.empty()) {
        const fs::path outer = checkoutAround(root);
        if (outer != *tree && startsWith(*tree, outer) && std::ranges::count(named_, outer) > 0)
            folders.push_back(outer);
    }
    folders.insert(folders.end(), allowed_.begin(), allowed_.end());
    return folders;
}

ReadScope Checkouts::scopeOf(const fs::path& path) const {
    std::vector<fs::path> folders = foldersOf(path);
    std::ranges::move(installedFontFolders(), std::back_inserter(folders));
    return ReadScope(folders);
}

InputFiles Checkouts::inputsFor(const fs::path& path) {
    std::shared_ptr<SearchCache>& searches = searches_[foldersOf(path)];
    if (!searches) searches = std::make_shared<SearchCache>();
    return InputFiles(scopeOf(path), searches);
}

void Checkouts::checkOutput(const fs::path& output) const {
    if (const fs::path inside = output / "file";
        !output.empty() && unity::isImported(inside) && unity::isProjectRoot(unity::projectRootOf(inside))) {
        throw InputError(fmt::format(
            R"(cannot write "{}": Unity would import it; name a place outside Assets and Packages)", output.string()));
    }
    const auto [reached, rest] = approach(output);
    if (rest.empty()) return;
    std::error_code unknown;
    if (!ReadScope(foldersOf(output)).allows(output)) {
        throw InputError(fmt::format(R"(cannot write "{}": the link "{}" leads out of the checkout; name another )"
                                     "place, or its folder with --allow",
                                     output.string(), rest.begin()->string()));
    }
    if (fs::is_symlink(output, unknown) && !fs::is_directory(output, unknown)) {
        throw InputError(fmt::format("cannot write \"{}\": it is a link; name the file itself", output.string()));
    }
}

fs::path Checkouts::portablePath(const fs::path& file) const {
    const auto [reached, rest] = approach(file.parent_path());
    const fs::path here = checkoutAround(".");
    const fs::path* standIn = firstHolding(standIns_, reached);
    const fs::path top =
        startsWith(reached, here) ? here : gitTreeAround(reached).value_or(standIn != nullptr ? *standIn : reached);
    const fs::path folder = (reached / rest).lexically_relative(top);
    return (folder / file.filename()).lexically_normal();
}

std::string Checkouts::portableText(std::string text) const {
    for (size_t at = text.find('/'); at != std::string::npos; at = text.find('/', at + 1)) {
        const char before = at == 0 ? ' ' : text[at - 1];
        if (before != ' ' && before != '"') continue;
        const std::string_view path = std::string_view(text).substr(at, text.find('"', at) - at);
        if (path.size() == 1 || path[1] == ' ' || path[1] == '/') continue;
        const auto known =
            std::ranges::find_if(shortenings_, [&](const auto& each) { return path.starts_with(each.first); });
        if (known != shortenings_.end()) {
            text.replace(at, known->first.size(), known->second);
        } else if (before == '"') {
            text.replace(at, path.rfind('/'), "...");
        }
    }
    return text;
}

void checkAllowedFolders(std::span<const fs::path> allowed) {
    for (const fs::path& folder : allowed) {
        if (std::error_code unknown; !fs::is_directory(folder, unknown)) {
            throw InputError(fmt::format("--allow takes a folder, and \"{}\" is none", folder.string()));
        }
    }
}

}  // namespace wavereel
