#include "unity/project/folders.hpp"

#include <algorithm>

#include <nlohmann/json.hpp>

#include "core/error.hpp"
#include "core/paths.hpp"
#include "core/text.hpp"

namespace wavereel::unity {
namespace {

namespace fs = std::filesystem;

constexpr int64_t maxManifestBytes = int64_t{1} << 20;

bool isThere(const fs::path& path) {
    std::error_code unknown;
    return fs::exists(path, unknown);
}

/// The nearest folder above `path` that passes the test; empty if none does.
template <class Test>
fs::path folderAbove(const fs::path& path, const Test& test) {
    for (fs::path folder = path.parent_path(); folder.has_relative_path(); folder = folder.parent_path()) {
        if (test(folder)) return folder;
    }
    return {};
}

fs::path rootByName(const fs::path& file) {
    const auto isAssets = [](const fs::path& folder) { return folder.filename() == "Assets"; };
    fs::path assets = folderAbove(file, isAssets);
    // A folder "Assets" that has a .meta file lies inside another, or in a package.
    while (!assets.empty() && isThere(assets.string() + ".meta")) {
        fs::path outer = folderAbove(assets, isAssets);
        if (outer.empty() && packageOf(assets).empty()) break;
        assets = std::move(outer);
    }
    if (!assets.empty()) return assets.parent_path();

    const fs::path packages = folderAbove(file, [](const fs::path& folder) {
        return folder.filename() == "Packages" && isProjectRoot(folder.parent_path());
    });
    if (!packages.empty()) return packages.parent_path();
    const fs::path package = packageOf(file);
    if (package.parent_path().filename() == "Packages") return package.parent_path().parent_path();
    return folderAbove(package, isProjectRoot);
}

/// Null if it cannot be read: the project's own assets do without it.
nlohmann::json manifestIn(const fs::path& packages, const ReadScope& scope) {
    try {
        return nlohmann::json::parse(readFile(packages / "manifest.json", maxManifestBytes, scope), nullptr, false);
    } catch (const InputError&) {
        return {};
    }
}

}  // namespace

fs::path projectRootOf(const fs::path& file) {
    const fs::path root = rootByName(fs::absolute(file).lexically_normal());
    std::error_code unknown;
    return root.empty() ? rootByName(fs::weakly_canonical(fs::absolute(file), unknown)) : root;
}

fs::path packageOf(const fs::path& file) {
    return folderAbove(fs::absolute(file).lexically_normal(),
                       [](const fs::path& folder) { return isThere(folder / "package.json.meta"); });
}

bool isProjectRoot(const fs::path& folder) {
    return isThere(folder / "ProjectSettings") && isThere(folder / "Assets");
}

bool isHiddenName(std::string_view name) {
    return name.starts_with('.') || name.ends_with('~');
}

bool isWorkFolder(const fs::path& folder) {
    constexpr std::string_view names = "library temp logs obj build builds usersettings projectsettings memorycaptures";
    return isAmong(lowercase(folder.filename().string()), names) && isProjectRoot(folder.parent_path());
}

fs::path pathWithin(const fs::path& top, const fs::path& file) {
    const fs::path named = fs::absolute(file).lexically_normal();
    std::error_code unknown;
    return (startsWith(named, top) ? named : fs::weakly_canonical(named, unknown)).lexically_relative(top);
}

bool isImported(const fs::path& file) {
    const fs::path root = projectRootOf(file);
    const fs::path top = root.empty() ? packageOf(file) : root;
    if (top.empty()) return false;
    const fs::path within = pathWithin(top, file);
    return !within.empty() && !isWorkFolder(top / *within.begin()) &&
           std::ranges::none_of(within, [](const fs::path& name) { return isHiddenName(name.native()); });
}

std::vector<fs::path> assetFoldersOf(const fs::path& root, const ReadScope& scope) {
    constexpr std::string_view local = "file:";
    const fs::path packages = root / "Packages";
    std::vector<fs::path> folders{root / "Assets", packages};
    const nlohmann::json manifest = manifestIn(packages, scope);
    if (!manifest.contains("dependencies")) return folders;
    for (const nlohmann::json& source : manifest["dependencies"]) {
        if (!source.is_string() || !source.get<std::string>().starts_with(local)) continue;
        const fs::path folder =
            (packages / source.get<std::string>().substr(local.size()) / "").lexically_normal().parent_path();
        const bool isPackage = scope.allows(folder) && isThere(folder / "package.json");
        if (isPackage && !startsWith(folder, packages)) folders.push_back(folder);
    }
    return folders;
}

std::vector<std::vector<fs::path>> searchedFoldersFor(const fs::path& file, const ReadScope& scope) {
    const fs::path own = fs::absolute(file).lexically_normal();
    const fs::path root = projectRootOf(file);
    const fs::path package = packageOf(own);
    if (root.empty() && package.empty()) return {{own.parent_path()}};

    std::vector<std::vector<fs::path>> groups{root.empty() ? std::vector{package} : assetFoldersOf(root, scope)};
    // A package's samples lie in a hidden folder, and refer to one another.
    const fs::path hidden = folderAbove(own, [](const fs::path& folder) { return folder.string().ends_with('~'); });
    if (startsWith(hidden, root.empty() ? package : root)) groups.push_back({hidden});
    if (!root.empty() && !package.empty()) groups.push_back({package});  // The manifest may not name it.
    if (!root.empty()) groups.push_back({root / "Library" / "PackageCache"});
    return groups;
}

}  // namespace wavereel::unity
