#include "assets/reading/model_files.hpp"

#include <algorithm>
#include <array>
#include <tuple>

#include <fmt/format.h>

#include "core/file_search.hpp"
#include "core/limits.hpp"
#include "core/parallel.hpp"

namespace wavereel {

namespace fs = std::filesystem;

namespace {

/// Where exporters and asset shops put a model's images, from its folder.
constexpr auto textureFolders = std::to_array<std::string_view>(
    {"textures", "texture", "tex", "images", "maps", "sourceimages", "../textures", "../sourceimages"});

/// Where to seek a file that is not where `path` says, in order: each a folder and a name in it.
std::vector<std::pair<fs::path, fs::path>> otherPlacesFor(const std::string& path, const fs::path& folder,
                                                          const fs::path& model) {
    std::vector<fs::path> tails;
    for (size_t start = 0; start < path.size(); start = std::min(path.find('/', start), path.size()) + 1) {
        if (path[start] != '/') tails.emplace_back(path.substr(start));
    }
    std::vector<std::pair<fs::path, fs::path>> places;
    for (const fs::path& tail : tails) {
        places.emplace_back(folder, tail);
        if (model.parent_path() != folder) places.emplace_back(model.parent_path(), tail);
    }
    // There, a file may have kept one folder of its own, as in `textures/oak/bark.png`.
    for (size_t i = tails.size() - std::min<size_t>(tails.size(), 2); i < tails.size(); ++i) {
        if (*tails[i].begin() == "..") continue;
        places.emplace_back(model.parent_path(), model.stem().concat(".fbm") / tails[i]);
        for (const std::string_view nearby : textureFolders)
            places.emplace_back(model.parent_path(), nearby / tails[i]);
    }
    return places;
}

}  // namespace

ModelFiles::ModelFiles(fs::path model, InputFiles& inputs, Decoder decoder)
    : model_(std::move(model)), inputs_(inputs), decoder_(std::move(decoder)) {}

std::optional<fs::path> ModelFiles::find(const std::string& name, const SourceLocation& where) {
    const auto [entry, isNew] = record_.searches.try_emplace({name, where.file});
    if (isNew) entry->second = search(name, where);
    return entry->second.empty() ? std::nullopt : std::optional(entry->second);
}

fs::path ModelFiles::search(const std::string& name, const SourceLocation& where) {
    constexpr size_t longestPath = 4096;
    if (name.empty() || name.size() > longestPath || name.find('\0') != std::string::npos) return {};
    const fs::path folder = fs::path(where.file).parent_path();
    std::string path = name;
    std::ranges::replace(path, '\\', '/');
    if (fs::path found = findInAnyCase(folder, path); !found.empty()) return found;

    for (const auto& [base, tail] : otherPlacesFor(path, folder, model_)) {
        fs::path found = findInAnyCase(base, tail);
        if (found.empty()) continue;
        record_.diagnostics.note(where, fmt::format("using \"{}\" for \"{}\"", found.string(), name));
        return found;
    }
    // Reading it says why it is refused, whether or not it exists.
    return inputs_.scope().allows(folder / path) ? fs::path() : folder / path;
}

fs::path ModelFiles::findInAnyCase(const fs::path& folder, const fs::path& name) {
    if (!inputs_.scope().allows(folder / name)) return {};
    std::error_code error;
    if (!fs::exists(folder / name, error)) inputs_.addMissing(folder / name);
    return findFileInAnyCase(folder, name, inputs_.scope());
}

std::string ModelFiles::read(const fs::path& path) {
    record_.contents[path] = {};
    std::string bytes = inputs_.read(path, limits::assetFileBytes);
    record_.contents[path] = inputs_.all().at(fs::absolute(path));
    return bytes;
}

void ModelFiles::loadTextures(std::span<const ImageSource> sources) {
    namesImages_ = namesImages_ || !sources.empty();
    if (!decoder_) return;
    struct Job {
        ImageSource source;
        std::string bytes;
        std::string failure;
        std::shared_ptr<const Texture> texture;
    };
    std::vector<Job> jobs;
    std::map<std::tuple<std::string_view, std::string_view, const void*, size_t>, size_t> jobOf;
    const auto keyOf = [](const ImageSource& source) -> decltype(jobOf)::key_type {
        const std::string_view embedded = source.embedded.value_or(std::string_view());
        return {source.name, source.where.file, embedded.data(), embedded.size()};
    };
    for (const ImageSource& source : sources) {
        if (!jobOf.try_emplace(keyOf(source), jobs.size()).second) continue;
        Job& job = jobs.emplace_back(Job{source});
        if (source.embedded) continue;
        try {
            const std::optional<fs::path> path = find(source.name, source.where);
            if (!path) throw InputError(fmt::format("cannot find the texture \"{}\"", source.name));
            job.source.name = path->string();
            job.bytes = read(*path);
        } catch (const InputError& error) {
            job.failure = error.diagnostics().front().message;
        }
    }

    forEachInParallel(jobs.size(), [&](size_t i) {
        Job& job = jobs[i];
        try {
            if (job.failure.empty()) job.texture = decoder_(job.source.embedded.value_or(job.bytes), job.source.name);
        } catch (const InputError& error) {
            job.failure = error.diagnostics().front().message;
        }
    });
    for (const Job& job : jobs) {
        if (!job.texture) record_.missing.warning(job.source.where, job.failure);
    }
    for (const ImageSource& source : sources) *source.target = jobs[jobOf.at(keyOf(source))].texture;
}

bool ModelFiles::confirms(const ModelRecord& earlier) {
    for (const auto& [query, result] : earlier.searches) {
        if (find(query.first, {query.second}).value_or(fs::path()) != result) return false;
    }
    for (const auto& [path, content] : earlier.contents) {
        try {
            read(path);
        } catch (const InputError&) {
            return false;  // Loading again reports why.
        }
        if (record_.contents[path] != content) return false;
    }
    return true;
}

}  // namespace wavereel
