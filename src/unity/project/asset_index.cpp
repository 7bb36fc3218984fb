#include "unity/project/asset_index.hpp"

#include <algorithm>
#include <chrono>
#include <set>

#include <fmt/format.h>

#include "core/error.hpp"
#include "core/parallel.hpp"
#include "core/text.hpp"
#include "core/text_file.hpp"
#include "unity/project/folders.hpp"

namespace wavereel::unity {
namespace {

namespace fs = std::filesystem;

constexpr int maxProjectFiles = 1'000'000;
constexpr std::string_view metaEnding = ".meta";

/// Empty if it cannot be read: a neighbour's faults are its own.
std::string guidInFile(const fs::path& meta, const ReadScope& scope) {
    try {
        return guidInMetaFile(readFile(meta, maxMetaBytes, scope));
    } catch (const InputError&) {
        return {};
    }
}

fs::file_time_type timeOfChange(const fs::path& folder) {
    std::error_code unknown;  // A missing folder has a fixed time.
    return fs::last_write_time(folder, unknown);
}

}  // namespace

/// Walks the folders. The scope is asked only of each folder and link, since that costs more than reading a small file.
class AssetIndex::Listing {
public:
    Listing(const fs::path& top, const ReadScope& scope, AssetIndex& index) : top_(top), scope_(scope), index_(index) {
        std::error_code unknown;
        linked_.insert(fs::canonical(top, unknown));
        for (unlisted_.push_back(top); !unlisted_.empty();) {
            const fs::path folder = std::move(unlisted_.back());
            unlisted_.pop_back();
            list(folder);
        }
    }

    std::vector<std::string> metaFiles;

private:
    void list(const fs::path& folder) {
        index_.folders_.emplace_back(folder, timeOfChange(folder));
        const bool isAllowed = scope_.allows(folder);
        std::error_code error;
        for (fs::directory_iterator entry(folder, error), end; !error && entry != end; entry.increment(error)) {
            if (++entries_ > maxProjectFiles) {
                throw InputError(fmt::format("\"{}\" has more than {} files, too many to search for a GUID",
                                             top_.string(), maxProjectFiles));
            }
            add(*entry, isAllowed);
        }
    }

    void add(const fs::directory_entry& entry, bool folderIsAllowed) {
        const std::string& path = entry.path().native();
        std::error_code unknown;
        const bool isLink = entry.is_symlink(unknown);
        if (isHiddenName(std::string_view(path).substr(path.rfind('/') + 1)) || (isLink && !scope_.allows(path)))
            return;
        if (entry.is_directory(unknown)) {
            if (!isLink || linked_.insert(fs::canonical(path, unknown)).second) unlisted_.push_back(entry.path());
        } else if (folderIsAllowed) {
            (path.ends_with(metaEnding) ? metaFiles : index_.files_).push_back(path);
        }
    }

    const fs::path& top_;
    const ReadScope& scope_;
    AssetIndex& index_;
    std::vector<fs::path> unlisted_;
    std::set<fs::path> linked_;
    int entries_ = 0;
};

std::string guidInMetaFile(std::string_view text) {
    const std::string lines = withLineFeeds(text);
    for (std::string_view rest = lines; !rest.empty();) {
        std::string_view line = takeField(rest, '\n');
        if (trimmed(takeField(line, ':')) == "guid") return lowercase(trimmed(line));
    }
    return {};
}

AssetIndex::AssetIndex(const fs::path& folder, const ReadScope& scope) {
    std::vector<std::string> metaFiles = Listing(folder, scope, *this).metaFiles;
    std::vector<std::string> guids(metaFiles.size());
    forEachInParallel(guids.size(), [&](size_t i) { guids[i] = guidInFile(metaFiles[i], ReadScope()); });
    assets_.reserve(guids.size());
    for (size_t i = 0; i < guids.size(); ++i) {
        metaFiles[i].resize(metaFiles[i].size() - metaEnding.size());
        if (!guids[i].empty()) assets_.emplace(std::move(guids[i]), std::move(metaFiles[i]));
    }
}

std::vector<fs::path> AssetIndex::withGuid(const std::string& guid) const {
    std::vector<fs::path> found;
    for (auto [asset, end] = assets_.equal_range(lowercase(guid)); asset != end; ++asset)
        found.emplace_back(asset->second);
    return found;
}

std::vector<fs::path> AssetIndex::withFileName(const std::string& name) const {
    const std::string ending = "/" + name;
    std::vector<fs::path> found;
    for (const std::string& file : files_) {
        if (file.ends_with(ending)) found.emplace_back(file);
    }
    return found;
}

bool AssetIndex::isOutdated() const {
    // A folder that had only just changed may have changed again within its clock's tick, or hold a half-written file.
    constexpr auto margin = std::chrono::seconds(2);
    return std::ranges::any_of(folders_, [&](const auto& folder) {
        const auto& [path, changed] = folder;
        return (changed > made_ - margin && changed < made_ + margin) || timeOfChange(path) != changed;
    });
}

}  // namespace wavereel::unity
