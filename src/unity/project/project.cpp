#include "unity/project/project.hpp"

#include <algorithm>
#include <map>
#include <utility>

#include "unity/project/asset_index.hpp"
#include "unity/project/asset_search.hpp"
#include "unity/project/folders.hpp"

namespace wavereel::unity {
namespace {

namespace fs = std::filesystem;

const Value& noValue() {
    static const Value empty;
    return empty;
}

}  // namespace

struct Project::State {
    fs::path root;
    InputFiles& inputs;
    std::shared_ptr<AssetSearch> search;  ///< Shared with the lookout for lost GUIDs.
    bool hasLookout = false;
    std::map<std::string, fs::path> assets;  ///< By GUID.
    std::map<fs::path, SerializedFile> files;
    std::map<fs::path, std::string> metaTexts;
    std::map<fs::path, Value> metas;

    /// A file that is not there is still an input, and one outside the scope counts as not there.
    bool has(const fs::path& path) const {
        std::error_code unknown;
        if (inputs.scope().allows(path) && fs::exists(path, unknown)) return true;
        inputs.addMissing(path);
        return false;
    }

    const std::string& metaTextOf(const fs::path& asset) {
        if (!metaTexts.contains(asset)) {
            const fs::path meta = asset.string() + ".meta";
            metaTexts.emplace(asset, has(meta) ? inputs.read(meta, maxMetaBytes) : "");
        }
        return metaTexts.at(asset);
    }
};

Project::Project(const fs::path& file, InputFiles& inputs)
    : state_(std::make_unique<State>(
          State{.root = file.empty() ? file : projectRootOf(file),
                .inputs = inputs,
                .search = std::make_shared<AssetSearch>(file, inputs.scope(), inputs.searches())})) {}

Project::~Project() = default;

const fs::path& Project::root() const {
    return state_->root;
}

fs::path Project::find(const std::string& guid) {
    if (guid.empty()) return {};
    if (!state_->assets.contains(guid)) {
        const fs::path asset = state_->search->byGuid(guid);
        if (!asset.empty()) {
            state_->metaTextOf(asset);  // What was found depends on it.
        } else if (!std::exchange(state_->hasLookout, true)) {
            state_->inputs.addLookout([search = state_->search] { return search->lostAssetThatCame(); });
        }
        state_->assets.emplace(guid, asset);
    }
    return state_->assets.at(guid);
}

fs::path Project::findNamed(const std::string& fileName) {
    return state_->search->byFileName(fileName);
}

const SerializedFile& Project::read(const fs::path& asset) {
    if (!state_->files.contains(asset)) {
        state_->files.emplace(asset, parseSerializedFile(state_->inputs.read(asset, maxSerializedBytes), asset));
    }
    return state_->files.at(asset);
}

std::string Project::guidOf(const fs::path& asset) {
    return guidInMetaFile(state_->metaTextOf(asset));
}

const Value& Project::importSettings(const fs::path& asset) {
    if (!state_->metas.contains(asset)) {
        state_->metas.emplace(asset, parseMetaFile(state_->metaTextOf(asset), asset.string() + ".meta"));
    }
    const std::vector<Value>& members = state_->metas.at(asset).items;
    const auto found =
        std::ranges::find_if(members, [](const Value& value) { return value.key.ends_with("Importer"); });
    return found == members.end() ? noValue() : *found;
}

const Value& Project::settings(const std::string& name) {
    const fs::path file = root() / "ProjectSettings" / (name + ".asset");
    if (root().empty() || !state_->has(file)) return noValue();
    const std::vector<SerializedObject>& objects = read(file).objects;
    return objects.empty() ? noValue() : objects.front().fields;
}

}  // namespace wavereel::unity
