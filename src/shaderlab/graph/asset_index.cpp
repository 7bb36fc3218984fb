#include "shaderlab/graph/asset_index.hpp"

#include <algorithm>
#include <cmath>
#include <set>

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

DefaultImage importSettingsOf(std::string_view meta) {
    using Channels = DefaultImage::Channels;
    constexpr int normalMap = 1;
    constexpr int singleChannel = 10;
    const auto number = [&](std::string_view key, int fallback) {
        return numberFrom<int>(settingOf(meta, key)).value_or(fallback);
    };
    const auto wrap = [&](std::string_view key) {
        return static_cast<DefaultImage::Wrap>(std::clamp(number(key, number("wrapMode", 0)), 0, 2));
    };
    const int type = number("textureType", 0);
    Channels channels =
        type == normalMap && number("convertToNormalMap", 0) != 0 ? Channels::NormalFromHeight : Channels::All;
    if (type == singleChannel) channels = number("singleChannelComponent", 0) == 0 ? Channels::Alpha : Channels::Red;
    return {.wrapU = wrap("wrapU"),
            .wrapV = wrap("wrapV"),
            .nearest = number("filterMode", 1) == 0,
            .mipmaps = number("enableMipMap", 1) != 0,
            .srgb = number("sRGBTexture", 1) != 0 && type != normalMap && type != singleChannel,
            .alpha = static_cast<DefaultImage::AlphaSource>(std::clamp(number("alphaUsage", 1), 0, 2)),
            .channels = channels,
            .bumpiness =
                std::fmax(0.0f, std::fmin(numberFrom<float>(settingOf(meta, "heightScale")).value_or(0.25f), 1.0f)),
            .grid = {std::max(number("flipbookColumns", 1), 1), std::max(number("flipbookRows", 1), 1)}};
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

/// Empty for a file outside a project. A folder "Assets" that has a .meta file lies inside another.
fs::path outermostProject(const fs::path& file) {
    fs::path project = projectOf(file);
    std::error_code unknown;
    while (!project.empty() && fs::exists(project / "Assets.meta", unknown) && !projectOf(project / "Assets").empty())
        project = projectOf(project / "Assets");
    return project;
}

/// Each group is searched only if those before it lack a GUID.
std::vector<std::vector<fs::path>> foldersAround(const fs::path& file) {
    std::error_code unknown;
    fs::path project = outermostProject(file);
    if (project.empty()) project = outermostProject(fs::weakly_canonical(file, unknown));
    const fs::path own = fs::absolute(file).lexically_normal().parent_path();
    for (fs::path folder = own; project.empty() && folder.has_relative_path(); folder = folder.parent_path()) {
        if (!fs::exists(folder / "package.json.meta", unknown)) continue;
        if (folder.parent_path().filename() != "Packages") return {{folder}};
        project = folder.parent_path().parent_path();
    }
    if (project.empty()) return {{own}};
    return {{project / "Assets", project / "Packages"}, {project / "Library" / "PackageCache"}};
}

/// As in Unity, links are followed, and folders that start with "." or end with "~" are not.
std::set<fs::path> filesUnder(const std::vector<fs::path>& folders, const ReadScope& scope) {
    constexpr auto options =
        fs::directory_options::skip_permission_denied | fs::directory_options::follow_directory_symlink;
    std::set<fs::path> files;
    std::set<fs::path> linked;
    int entries = 0;
    for (const fs::path& folder : folders) {
        std::error_code error;
        for (fs::recursive_directory_iterator entry(folder, options, error), end; !error && entry != end;
             entry.increment(error)) {
            if (++entries > maxProjectFiles) {
                throw InputError(fmt::format("\"{}\" has more than {} files, too many to search for a GUID",
                                             folder.string(), maxProjectFiles));
            }
            const fs::path& path = entry->path();
            const std::string name = path.filename();
            std::error_code unknown;
            const bool isIdleLink =
                entry->is_symlink(unknown) && !(entry->is_directory(unknown) && scope.allows(path) &&
                                                linked.insert(fs::canonical(path, unknown)).second);
            if (name.starts_with('.') || name.ends_with('~') || isIdleLink) entry.disable_recursion_pending();
            files.insert(path);
        }
    }
    return files;
}

}  // namespace

bool AssetIndex::listMoreFiles() {
    if (file_.empty()) return false;
    const std::vector<std::vector<fs::path>> groups = foldersAround(file_);
    if (listedGroups_ == groups.size()) return false;
    const std::set<fs::path> files = filesUnder(groups[listedGroups_++], inputs_.scope());
    const std::string own = fs::absolute(file_).lexically_normal();
    std::vector<std::tuple<bool, std::ptrdiff_t, fs::path>> found;
    for (const fs::path& path : files) {
        if (path.extension() != ".meta" && path.extension() != ".shadersubgraph") continue;
        const bool hasAsset = files.contains(fs::path(path).replace_extension());
        found.emplace_back(hasAsset, std::ranges::mismatch(own, path.native()).in1 - own.begin(), path);
    }
    std::ranges::sort(found);
    std::map<std::string, fs::path> subGraphs;
    for (auto& [hasAsset, nearness, path] : found) {
        if (path.extension() == ".meta") {
            unread_.push_back(std::move(path));
        } else if (inputs_.scope().allows(path)) {
            subGraphs[path.stem()] = path;
        }
    }
    subGraphs_.merge(subGraphs);
    return true;
}

fs::path AssetIndex::find(const std::string& guid) {
    if (guid.empty()) return {};
    for (; !metaFiles_.contains(guid); unread_.pop_back()) {
        while (unread_.empty()) {
            if (!listMoreFiles()) return {};
        }
        metaFiles_.emplace(guidIn(unread_.back(), inputs_.scope()), unread_.back());
    }
    fs::path path = metaFiles_[guid];
    if (!inputs_.all().contains(path)) read(path);  // What was found depends on it.
    return path.replace_extension();
}

fs::path AssetIndex::findSubGraphNamed(const std::string& name) {
    if (listedGroups_ == 0) listMoreFiles();
    const auto found = subGraphs_.find(name);
    return found == subGraphs_.end() ? fs::path() : found->second;
}

std::optional<DefaultImage> AssetIndex::findImage(const std::string& guid) {
    const fs::path file = find(guid);
    if (file.empty()) return std::nullopt;
    DefaultImage image = importSettingsOf(read(metaFiles_[guid]));
    image.file = file;
    return image;
}

std::string AssetIndex::read(const fs::path& path) {
    return inputs_.read(path, maxGraphBytes);
}

}  // namespace wavereel::shaderlab::graph
