#include "shaderlab/graph/asset_index.hpp"

#include <algorithm>

#include <fmt/format.h>

#include "core/text.hpp"
#include "shaderlab/text/sources.hpp"

namespace wavereel::shaderlab::graph {
namespace {

namespace fs = std::filesystem;

constexpr int64_t maxGraphBytes = int64_t{32} << 20;
constexpr int maxProjectFiles = 500'000;

/// What follows the first "KEY:" of a .meta file, which is YAML with one key a line.
std::string_view settingOf(std::string_view meta, std::string_view key) {
    while (!meta.empty()) {
        std::string_view line = takeField(meta, '\n');
        if (trimmed(takeField(line, ':')) == key) return trimmed(line);
    }
    return {};
}

/// Empty if it cannot be read: a neighbour's faults are its own.
std::string guidIn(const fs::path& meta, const ReadScope& scope) {
    try {
        const std::string text = readFile(meta, maxGraphBytes, scope);
        return std::string(settingOf(text, "guid"));
    } catch (const InputError&) {
        return {};
    }
}

std::vector<fs::path> foldersAround(const fs::path& file) {
    if (const fs::path project = projectOf(file); !project.empty()) return {project / "Assets", project / "Packages"};
    const fs::path own = fs::absolute(file).lexically_normal().parent_path();
    std::error_code unknown;
    for (fs::path folder = own; folder.has_relative_path(); folder = folder.parent_path()) {
        if (!fs::exists(folder / "package.json.meta", unknown)) continue;
        const fs::path packages = folder.parent_path();
        if (packages.filename() != "Packages") return {folder};
        return {packages.parent_path() / "Assets", packages};
    }
    return {own};
}

}  // namespace

void AssetIndex::listFiles() {
    std::vector<std::pair<std::ptrdiff_t, fs::path>> found;
    const std::string own = fs::absolute(file_).lexically_normal();
    int entries = 0;
    for (const fs::path& folder : foldersAround(file_)) {
        std::error_code error;
        for (fs::recursive_directory_iterator entry(folder, fs::directory_options::skip_permission_denied, error), end;
             !error && entry != end; entry.increment(error)) {
            if (++entries > maxProjectFiles) {
                throw InputError({file_}, fmt::format("\"{}\" has more than {} files, too many to search for a GUID",
                                                      folder.string(), maxProjectFiles));
            }
            const fs::path& path = entry->path();
            if (path.filename().native().starts_with('.')) entry.disable_recursion_pending();  // As Unity does.
            if (path.extension() == ".meta" || path.extension() == ".shadersubgraph")
                found.emplace_back(std::ranges::mismatch(own, path.native()).in1 - own.begin(), path);
        }
    }
    std::ranges::sort(found);
    unread_.emplace();
    for (auto& [nearness, path] : found) {
        if (path.extension() == ".meta") {
            unread_->push_back(std::move(path));
        } else if (inputs_.scope().allows(path)) {
            subGraphs_[path.stem()] = path;
        }
    }
}

fs::path AssetIndex::find(const std::string& guid) {
    if (file_.empty() || guid.empty()) return {};
    if (!unread_) listFiles();
    for (; !metaFiles_.contains(guid); unread_->pop_back()) {
        if (unread_->empty()) return {};
        metaFiles_.emplace(guidIn(unread_->back(), inputs_.scope()), unread_->back());
    }
    fs::path path = metaFiles_[guid];
    if (!inputs_.all().contains(path)) read(path);  // What was found depends on it.
    return path.replace_extension();
}

fs::path AssetIndex::findSubGraphNamed(const std::string& name) {
    if (!file_.empty() && !unread_) listFiles();
    const auto found = subGraphs_.find(name);
    return found == subGraphs_.end() ? fs::path() : found->second;
}

std::optional<DefaultImage> AssetIndex::findImage(const std::string& guid) {
    const fs::path file = find(guid);
    if (file.empty()) return std::nullopt;
    const std::string meta = read(metaFiles_[guid]);
    const auto number = [&](std::string_view key, int fallback) {
        return numberFrom<int>(settingOf(meta, key)).value_or(fallback);
    };
    const int wrap = number("wrapU", number("wrapMode", 0));
    const bool isNormalMap = number("textureType", 0) == 1;
    return DefaultImage{.file = file,
                        .clamps = wrap == 1,
                        .mirrors = wrap > 1,
                        .nearest = number("filterMode", 1) == 0,
                        .srgb = number("sRGBTexture", 1) != 0 && !isNormalMap,
                        .grid = {std::max(number("flipbookColumns", 1), 1), std::max(number("flipbookRows", 1), 1)}};
}

std::string AssetIndex::read(const fs::path& path) {
    return inputs_.read(path, maxGraphBytes);
}

}  // namespace wavereel::shaderlab::graph
