#include "regression/commands/discovery.hpp"

#include <fnmatch.h>

#include <algorithm>
#include <set>

#include <fmt/format.h>

#include "assets/asset_cache.hpp"
#include "core/files.hpp"
#include "core/limits.hpp"
#include "core/paths.hpp"
#include "core/text.hpp"
#include "regression/commands/folder_walk.hpp"
#include "regression/report/report_json.hpp"
#include "scene/document/json.hpp"
#include "scene/importing/import.hpp"
#include "scene/load.hpp"
#include "shaderlab/shader.hpp"

namespace wavereel {
namespace {

namespace fs = std::filesystem;

enum class JsonKind { Scene, SceneOrPart, Report, GameData, Other };

std::vector<std::string> topLevelSceneKeys() {
    Diagnostics none;
    const Json schema = parseJson(sceneSchema(), {.name = "the schema"}, none);
    std::vector<std::string> keys;
    for (const Json& property : schema.find("properties")->items) keys.push_back(property.key);
    return keys;
}

/// Whether one wrong, missing, extra or swapped letter explains `typed`, in any letter case.
bool isSlipFor(std::string_view typed, std::string_view key) {
    return typed.size() <= key.size() + 1 && editDistance(lowercase(typed), key) <= 1;
}

/// An object is some other tool's if it has keys that no scene has, and none that only a scene would have.
bool looksLikeScene(const Json& object) {
    static const std::vector<std::string> sceneKeys = topLevelSceneKeys();
    bool foreignKey = false;
    for (const Json& member : object.items) {
        if (member.key == "version" || member.key == "$schema" || member.key == "include") continue;
        if (std::ranges::any_of(sceneKeys, [&](const std::string& key) { return isSlipFor(member.key, key); })) {
            return true;
        }
        foreignKey = true;
    }
    return !foreignKey;
}

/// Those that are there.
std::vector<fs::path> goldenFoldersOf(const fs::path& file, const ReadScope& scope) {
    std::vector<fs::path> folders = goldenFolders(file);
    std::erase_if(folders, [&](const fs::path& folder) { return !mayExist(folder, scope); });
    return folders;
}

bool isTestedUnasked(const fs::path& file) {
    const importing::UnityFile kind = importing::unityFileKind(file);
    return (kind == importing::UnityFile::Scene || kind == importing::UnityFile::Material) && isUnityAsset(file);
}

JsonKind kindOf(const fs::path& file, const ReadScope& scope) {
    if (!goldenFoldersOf(file, scope).empty()) return JsonKind::Scene;
    const bool isAsset = isUnityAsset(file);
    try {
        Diagnostics laterWhenLoaded;
        const std::string text = readFile(file, limits::textFileBytes, scope);
        const Json json = parseJson(text, {.name = file.string()}, laterWhenLoaded);
        if (const Json* format = json.find("format"); format != nullptr && format->text == reportFormat) {
            return JsonKind::Report;
        }
        if (isAsset && (json.find("test") == nullptr || !looksLikeScene(json))) return JsonKind::GameData;
        if (!json.isObject() || !looksLikeScene(json)) return JsonKind::Other;
        return json.find("test") != nullptr ? JsonKind::Scene : JsonKind::SceneOrPart;
    } catch (const InputError&) {
        return isAsset ? JsonKind::GameData : JsonKind::Scene;
    }
}

class SceneSearch {
public:
    explicit SceneSearch(std::span<const std::string> exclusions) {
        for (const std::string& exclusion : exclusions) {
            if (exclusion.empty()) throw InputError("--exclude takes a file or a folder");
            const fs::path path = fs::path(exclusion).lexically_normal();
            exclusions_.push_back(path.has_filename() ? path : path.parent_path());
        }
    }

    void addFile(const fs::path& file, const ReadScope& scope) {
        if (isNew(file)) addScene(file);
        for (const fs::path& folder : goldenFolders(file)) addGoldensIn(folder, scope);
    }

    void addFolder(const fs::path& folder, const ReadScope& scope) {
        bool anyScene = false;
        std::vector<fs::path> staged;
        for (const fs::path& file : filesBelow(folder, scope)) {
            addIfGolden(file);
            const std::string extension = lowercase(file.extension().string());
            if (extension == ".json" || extension == ".jsonc") {
                anyScene = addJson(file, scope) || anyScene;
            } else if (shaderlab::isShaderFile(file) || isModelFile(file) || importing::isUnityFile(file)) {
                if (isTestedUnasked(file) || !goldenFoldersOf(file, scope).empty()) staged.push_back(file);
            } else if (std::error_code unknown; fs::is_symlink(file, unknown) && !scope.allows(file)) {
                anyScene = addLinkOut(file) || anyScene;
            }
        }
        anyScene = anyScene || !staged.empty();
        // The goldens of "water.json" are not those of the "water.shader" beside it.
        std::erase_if(staged, [&](const fs::path& file) {
            const auto isClaimed = [&](const fs::path& goldens) { return claimed_.contains(resolvedName(goldens)); };
            return !isTestedUnasked(file) && std::ranges::all_of(goldenFoldersOf(file, scope), isClaimed);
        });
        for (const fs::path& file : staged) {
            if (isNew(file) && !exclude(file)) addScene(file);
        }
        if (const fs::path asset = folder / "any.mat"; isUnityAsset(asset))
            addGoldensIn(goldenFolders(asset).front().parent_path(), scope);
        if (!anyScene) throw InputError(fmt::format("found no scene in \"{}\"", folder.string()));
    }

    const Discovery& found() const { return found_; }

private:
    bool isNew(const fs::path& file) { return seen_.insert(resolvedName(file)).second; }

    void addScene(const fs::path& file) {
        found_.scenes.push_back(file);
        claimGoldensOf(file);
    }

    void claimGoldensOf(const fs::path& scene) {
        for (const fs::path& folder : goldenFolders(scene)) claimed_.insert(resolvedName(folder));
    }

    /// Returns whether the file is one to leave out, and if so notes it.
    bool exclude(const fs::path& file) {
        const auto matches = [&](const fs::path& pattern) {
            const fs::path whole = fs::absolute(file).lexically_normal();
            const fs::path path = pattern.is_absolute() ? whole : whole.lexically_proximate(fs::current_path());
            return startsWith(path, pattern) || fnmatch(pattern.c_str(), path.c_str(), FNM_LEADING_DIR) == 0;
        };
        if (std::ranges::none_of(exclusions_, matches)) return false;
        found_.excluded.push_back(file);
        claimGoldensOf(file);
        return true;
    }

    /// Returns whether it may be a scene.
    bool addJson(const fs::path& file, const ReadScope& scope) {
        const JsonKind kind = kindOf(file, scope);
        const bool mayBeScene = kind == JsonKind::Scene || kind == JsonKind::SceneOrPart;
        if (isNew(file) && !(mayBeScene && exclude(file))) {
            if (kind == JsonKind::Scene) addScene(file);
            if (kind == JsonKind::SceneOrPart) found_.scenesOrParts.push_back(file);
            if (kind == JsonKind::Other) found_.skipped.push_back({file, "it has none of a scene's keys"});
        }
        return mayBeScene;
    }

    /// What the link leads to is not ours to ask, so its name must tell. Returns whether it may be a folder of scenes,
    /// which then fails as one that cannot be read.
    bool addLinkOut(const fs::path& link) {
        if (isNew(link) && !exclude(link)) {
            if (link.has_extension()) found_.skipped.push_back({link, "it leads out of the checkout"});
            if (!link.has_extension()) found_.scenes.push_back(link);
        }
        return !link.has_extension();
    }

    void addIfGolden(const fs::path& file) {
        if (looksLikeGolden(file) && isNew(file)) found_.goldens.push_back(file);
    }

    void addGoldensIn(const fs::path& folder, const ReadScope& scope) {
        std::error_code unknown;
        if (!scope.allows(folder) || !fs::is_directory(folder, unknown)) return;
        for (const fs::path& golden : filesBelow(folder, scope)) addIfGolden(golden);
    }

    std::vector<fs::path> exclusions_;
    Discovery found_;
    std::set<fs::path> seen_;
    std::set<fs::path> claimed_;  ///< Folders of goldens.
};

}  // namespace

Discovery discoverScenes(std::span<const fs::path> paths, std::span<const std::string> exclusions,
                         const Checkouts& checkouts) {
    if (paths.empty()) throw InputError("name a scene or a folder to test");
    SceneSearch search(exclusions);
    std::vector<fs::path> folders;
    for (const fs::path& path : paths) {
        const ReadScope scope = checkouts.scopeOf(path);
        std::error_code error;
        if (scope.allows(path) && fs::is_directory(path, error)) {
            folders.push_back(path);  // Last, so that a file is tested if it is both named and found.
        } else if (error) {
            throw InputError(fmt::format("cannot read \"{}\": {}", path.string(), error.message()));
        } else {
            search.addFile(path, scope);
        }
    }
    for (const fs::path& folder : folders) search.addFolder(folder, checkouts.scopeOf(folder));
    if (search.found().scenes.empty() && search.found().scenesOrParts.empty())
        throw InputError("--exclude leaves nothing to test");
    return search.found();
}

}  // namespace wavereel
