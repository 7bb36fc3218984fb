#include "unity/project/asset_search.hpp"

#include <algorithm>
#include <tuple>
#include <utility>

#include "core/error.hpp"
#include "unity/project/asset_index.hpp"
#include "unity/project/folders.hpp"

namespace wavereel::unity {

namespace fs = std::filesystem;

AssetSearch::AssetSearch(const fs::path& file, ReadScope scope, std::shared_ptr<SearchCache> indexes)
    : file_(file.empty() ? file : fs::absolute(file).lexically_normal()),
      scope_(std::move(scope)),
      indexes_(std::move(indexes)) {}

fs::path AssetSearch::byGuid(const std::string& guid) {
    fs::path asset = search(&AssetIndex::withGuid, guid);
    if (asset.empty()) lost_.push_back(guid);
    return asset;
}

fs::path AssetSearch::byFileName(const std::string& name) {
    return search(&AssetIndex::withFileName, name);
}

fs::path AssetSearch::lostAssetThatCame() {
    try {
        bool isChanging = false;
        for (const std::vector<fs::path>& group : groups_) {
            for (const fs::path& folder : group) isChanging = isChanging || indexOf(folder).isOutdated();
        }
        if (!isChanging) return {};
        indexes_ = std::make_shared<SearchCache>();
        for (const std::string& guid : lost_) {
            if (fs::path asset = search(&AssetIndex::withGuid, guid); !asset.empty()) return asset;
        }
    } catch (const InputError&) {
        // It has grown too large, which the next load will say.
    }
    return {};
}

const AssetIndex& AssetSearch::indexOf(const fs::path& folder) {
    return std::any_cast<const AssetIndex&>(indexes_->get(folder, [&] { return AssetIndex(folder, scope_); }));
}

fs::path AssetSearch::search(Query query, const std::string& key) {
    if (groups_.empty() && !file_.empty()) groups_ = searchedFoldersFor(file_, scope_);
    for (const std::vector<fs::path>& group : groups_) {
        std::vector<fs::path> found;
        for (const fs::path& folder : group)
            std::ranges::move((indexOf(folder).*query)(key), std::back_inserter(found));
        if (found.empty()) continue;
        return std::ranges::max(found, {}, [&](const fs::path& path) {
            std::error_code unknown;
            const auto shared = std::ranges::mismatch(file_.native(), path.native()).in1 - file_.native().begin();
            return std::tuple(fs::exists(path, unknown), shared, path);
        });
    }
    return {};
}

}  // namespace wavereel::unity
