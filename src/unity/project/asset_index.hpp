#pragma once

#include <filesystem>
#include <string>
#include <string_view>
#include <unordered_map>
#include <vector>

#include "core/files.hpp"

namespace wavereel::unity {

constexpr int64_t maxMetaBytes = int64_t{32} << 20;

/// In lower case; empty if it has none. The rest of the file is not looked at, so may be damaged.
std::string guidInMetaFile(std::string_view text);

/// The files under a folder at one moment, with the GUID in each one's .meta file. As in Unity, links are followed and
/// hidden names are passed over. What cannot be read within the scope is left out.
class AssetIndex {
public:
    /// Throws InputError for a folder that is too large to search.
    AssetIndex(const std::filesystem::path& folder, const ReadScope& scope);

    /// The assets whose .meta files have this GUID, whether or not they are there themselves.
    std::vector<std::filesystem::path> withGuid(const std::string& guid) const;

    std::vector<std::filesystem::path> withFileName(const std::string& name) const;

    /// Whether a file may have been added to a folder, or taken from one, since it was listed.
    bool isOutdated() const;

private:
    class Listing;

    std::filesystem::file_time_type made_ = std::filesystem::file_time_type::clock::now();
    std::vector<std::pair<std::string, std::filesystem::file_time_type>> folders_;
    std::vector<std::string> files_;                            ///< All but .meta files.
    std::unordered_multimap<std::string, std::string> assets_;  ///< By GUID.
};

}  // namespace wavereel::unity
