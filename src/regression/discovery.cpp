#include "regression/discovery.hpp"

#include <algorithm>
#include <set>

#include <fmt/core.h>

#include "core/files.hpp"
#include "core/limits.hpp"
#include "core/text.hpp"
#include "regression/checkout.hpp"
#include "regression/folder_walk.hpp"
#include "regression/report_json.hpp"
#include "scene/load.hpp"
#include "scene/reading/json.hpp"

namespace wavereel {
namespace {

namespace fs = std::filesystem;

enum class JsonKind { Scene, SceneOrPart, Report, Other };

std::vector<std::string> topLevelSceneKeys() {
    Diagnostics none;
    const Json schema = parseJson(sceneSchema(), {.name = "the schema"}, none);
    std::vector<std::string> keys;
    for (const Json& property : schema.find("properties")->items) keys.push_back(property.key);
    return keys;
}

/// Whether one wrong, missing, extra or swapped letter explains `typed`, in any letter case.
bool isSlipFor(std::string_view typed, std::string_view key) {
    const std::string lower = lowercase(typed);
    std::string_view rest = lower;
    while (!rest.empty() && key.starts_with(rest.front())) {
        rest.remove_prefix(1);
        key.remove_prefix(1);
    }
    while (!rest.empty() && key.ends_with(rest.back())) {
        rest.remove_suffix(1);
        key.remove_suffix(1);
    }
    const bool swapped = rest.size() == 2 && key.size() == 2 && rest[0] == key[1] && rest[1] == key[0];
    return swapped || (rest.size() <= 1 && key.size() <= 1);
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

JsonKind kindOf(const fs::path& file) {
    std::error_code unknown;
    if (fs::exists(goldenFolder(file), unknown)) return JsonKind::Scene;
    try {
        Diagnostics laterWhenLoaded;
        const Json json = parseJson(readFile(file, limits::textFileBytes), {.name = file.string()}, laterWhenLoaded);
        if (const Json* format = json.find("format"); format != nullptr && format->text == reportFormat) {
            return JsonKind::Report;
        }
        if (!json.isObject() || !looksLikeScene(json)) return JsonKind::Other;
        return json.find("test") != nullptr ? JsonKind::Scene : JsonKind::SceneOrPart;
    } catch (const InputError&) {
        return JsonKind::Scene;
    }
}

class SceneSearch {
public:
    void addFile(const fs::path& file) {
        if (isNew(file)) found_.scenes.push_back(file);
        std::error_code unknown;
        if (!fs::is_directory(goldenFolder(file), unknown)) return;
        for (const fs::path& golden : filesBelow(goldenFolder(file))) addIfGolden(golden);
    }

    void addFolder(const fs::path& folder) {
        bool anyScene = false;
        for (const fs::path& file : filesBelow(folder)) {
            addIfGolden(file);
            const std::string extension = lowercase(file.extension().string());
            if (extension != ".json" && extension != ".jsonc") continue;
            const JsonKind kind = kindOf(file);
            anyScene = anyScene || kind == JsonKind::Scene || kind == JsonKind::SceneOrPart;
            if (!isNew(file)) continue;
            if (kind == JsonKind::Scene) found_.scenes.push_back(file);
            if (kind == JsonKind::SceneOrPart) found_.scenesOrParts.push_back(file);
            if (kind == JsonKind::Other) found_.otherJson.push_back({file, "it has none of a scene's keys"});
        }
        if (!anyScene) throw InputError(fmt::format("found no scene in \"{}\"", folder.string()));
    }

    const Discovery& found() const { return found_; }

private:
    bool isNew(const fs::path& file) { return seen_.insert(resolvedName(file)).second; }

    void addIfGolden(const fs::path& file) {
        if (looksLikeGolden(file) && isNew(file)) found_.goldens.push_back(file);
    }

    Discovery found_;
    std::set<fs::path> seen_;
};

}  // namespace

Discovery discoverScenes(std::span<const fs::path> paths) {
    if (paths.empty()) throw InputError("name a scene or a folder to test");
    SceneSearch search;
    std::vector<fs::path> folders;
    for (const fs::path& path : paths) {
        std::error_code error;
        const fs::file_status status = fs::status(path, error);
        if (error) throw InputError(fmt::format("cannot read \"{}\": {}", path.string(), error.message()));
        if (fs::is_directory(status)) {
            folders.push_back(path);  // Last, so that a file is tested if it is both named and found.
        } else {
            search.addFile(path);
        }
    }
    for (const fs::path& folder : folders) search.addFolder(folder);
    return search.found();
}

}  // namespace wavereel
