#include "scene/importing/asset_files.hpp"

#include <fmt/format.h>

#include "core/text.hpp"
#include "scene/importing/models.hpp"
#include "scene/importing/stock_assets.hpp"

namespace wavereel::importing {

bool Asset::isPresent() const {
    std::error_code unknown;
    return !file.empty() && std::filesystem::exists(file, unknown);
}

Asset AssetFiles::locate(const unity::Reference& reference, const std::filesystem::path& holder) {
    if (reference.isNull() || isUnitysOwn(reference.guid)) return {reference};
    return {reference, reference.guid.empty() ? holder : context_.project.find(reference.guid)};
}

const unity::SerializedFile& AssetFiles::objectsIn(const std::filesystem::path& file) {
    const bool isUnitys = isAmong(lowercase(file.extension().string()), ".unity .prefab .asset");
    if (isUnitys || !(isModelFile(file) || context_.project.importSettings(file).key == "ModelImporter"))
        return context_.project.read(file);
    auto model = models_.find(file);
    if (model == models_.end()) model = models_.emplace(file, modelAsPrefab(file, context_)).first;
    return model->second;
}

const unity::SerializedObject* AssetFiles::find(const Asset& asset) {
    if (asset.isNull() || !asset.isPresent()) return nullptr;
    auto& index = indices_[asset.file];
    if (index.empty()) {
        for (const unity::SerializedObject& object : objectsIn(asset.file).objects) index.emplace(object.id, &object);
    }
    const auto found = index.find(asset.reference.id);
    return found == index.end() ? nullptr : found->second;
}

const unity::Value& AssetFiles::fieldsOf(const Asset& asset) {
    static const unity::Value lost;
    const unity::SerializedObject* object = find(asset);
    return object != nullptr ? object->fields : lost;
}

std::string AssetFiles::whyLost(const Asset& asset, std::string_view kind) {
    const auto& [guid, id] = asset.reference;
    if (isUnitysOwn(guid)) return fmt::format("Unity's built-in {} number {} is not supported", kind, id);
    if (asset.file.empty()) {
        return fmt::format(
            "the {} with the GUID {} is not in the project: it was deleted, or belongs to a package "
            "that only Unity fetches",
            kind, guid);
    }
    if (asset.isPresent()) return fmt::format("\"{}\" no longer holds the {} number {}", asset.file.string(), kind, id);
    context_.inputs.addMissing(asset.file);
    return fmt::format("the {} \"{}\" is missing", kind, asset.file.string());
}

}  // namespace wavereel::importing
