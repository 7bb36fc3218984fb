#pragma once

#include <filesystem>
#include <memory>
#include <string>
#include <vector>

#include "core/files.hpp"

namespace wavereel::unity {

class AssetIndex;

/// Finds the assets that one file names, and indexes each folder only once it is needed. Of several that fit, it takes
/// one that is there, and then the nearest. With no file, it finds nothing.
class AssetSearch {
public:
    AssetSearch(const std::filesystem::path& file, ReadScope scope, std::shared_ptr<SearchCache> indexes);

    /// Empty if there is none. Throw InputError for a folder that is too large to search.
    std::filesystem::path byGuid(const std::string& guid);
    std::filesystem::path byFileName(const std::string& name);

    /// An asset that `byGuid` did not find and that is there by now, or empty. Cheap while no folder changes.
    std::filesystem::path lostAssetThatCame();

private:
    using Query = std::vector<std::filesystem::path> (AssetIndex::*)(const std::string&) const;

    const AssetIndex& indexOf(const std::filesystem::path& folder);
    std::filesystem::path search(Query query, const std::string& key);

    std::filesystem::path file_;
    ReadScope scope_;
    std::shared_ptr<SearchCache> indexes_;
    std::vector<std::vector<std::filesystem::path>> groups_;
    std::vector<std::string> lost_;
};

}  // namespace wavereel::unity
