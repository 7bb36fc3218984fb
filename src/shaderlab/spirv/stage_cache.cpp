#include "shaderlab/spirv/stage_cache.hpp"

#include <algorithm>
#include <atomic>
#include <cstring>
#include <map>
#include <mutex>

#include <fmt/format.h>

#include "core/atomic_file.hpp"
#include "core/build_id.hpp"
#include "core/files.hpp"
#include "shaderlab/hlsl/entry_points.hpp"
#include "shaderlab/spirv/module.hpp"

namespace wavereel::shaderlab {
namespace {

constexpr int64_t maxModuleBytes = int64_t{64} << 20;
constexpr uint32_t maxUniformBytes = 65536;
constexpr uint64_t maxCacheBytes = uint64_t{32} << 20;
constexpr uint64_t diskBlockBytes = 4096;

/// A cache file starts with this, which a damaged or misplaced one will not match.
std::string sealOf(const Hash& key, std::string_view module) {
    return key.then(module).hex();
}

std::filesystem::path cachePath(const Hash& key) {
    return cacheFolder() / "shaders" / key.hex();
}

std::vector<uint32_t> readCached(const Hash& key) {
    if (cacheFolder().empty()) return {};
    try {
        const std::string bytes = readFile(cachePath(key), maxModuleBytes);
        const std::string_view module = std::string_view(bytes).substr(std::min(key.hex().size(), bytes.size()));
        if (module.empty() || !bytes.starts_with(sealOf(key, module))) return {};
        std::vector<uint32_t> words(module.size() / sizeof(uint32_t));
        std::memcpy(words.data(), module.data(), words.size() * sizeof(uint32_t));
        return words;
    } catch (const InputError&) {
        return {};
    }
}

/// Removes the oldest files past `maxCacheBytes`, such as those of other builds. Other processes may do so too.
void trimCache(const std::filesystem::path& folder) {
    std::error_code ignored;
    std::multimap<std::filesystem::file_time_type, std::filesystem::path, std::greater<>> newestFirst;
    for (std::filesystem::directory_iterator entry(folder, ignored), end; entry != end; entry.increment(ignored)) {
        const std::string name = entry->path().filename();
        if (name.size() == Hash().hex().size() && name.find_first_not_of("0123456789abcdef") == std::string::npos)
            newestFirst.emplace(entry->last_write_time(ignored), entry->path());
    }
    uint64_t total = 0;
    for (const auto& [time, path] : newestFirst) {
        const uint64_t bytes = std::filesystem::file_size(path, ignored);
        if (!ignored) total += std::max(bytes, diskBlockBytes);
        if (total > maxCacheBytes) std::filesystem::remove(path, ignored);
    }
}

void writeCached(const Hash& key, const std::vector<uint32_t>& words) {
    if (cacheFolder().empty()) return;
    const std::string_view module(reinterpret_cast<const char*>(words.data()), words.size() * sizeof(uint32_t));
    try {
        writeFileAtomically(cachePath(key), sealOf(key, module).append(module));
    } catch (const MachineError&) {
        return;  // Farm nodes often have a read-only home.
    }
    // At the first write, and again after each megabyte or so.
    constexpr uint64_t filesBetweenTrims = 64;
    static std::atomic<uint64_t> written = 0;
    if (written++ % filesBetweenTrims == 0) trimCache(cachePath(key).parent_path());
}

std::string withoutOurPrefixes(std::string message) {
    for (const std::string_view prefix : {"wr_own_", "wr_unity_", "wr_"}) {
        for (size_t at = 0; (at = message.find(prefix, at)) != std::string::npos;) message.erase(at, prefix.size());
    }
    return message;
}

Stage makeStage(const StageText& text, StageKind kind, const Hash& key) {
    std::vector<uint32_t> spirv = readCached(key);
    if (spirv.empty()) {
        try {
            spirv = finishModule(compileHlsl(text.code, kind, std::string(entryName)));
        } catch (const CompileError& error) {
            const bool known = error.line >= 1 && static_cast<size_t>(error.line) <= text.lines.size();
            throw InputError(known ? text.lines[error.line - 1] : text.lines.back(), withoutOurPrefixes(error.message));
        }
        writeCached(key, spirv);
    }
    Stage stage = reflectStage(std::move(spirv));
    stage.kind = kind;
    stage.hash = key;
    if (stage.uniformBytes > maxUniformBytes) {
        throw InputError(text.lines.back(),
                         fmt::format("a stage's uniforms may take at most {} bytes", maxUniformBytes));
    }
    return stage;
}

}  // namespace

std::shared_ptr<const Stage> compileStage(const StageText& text, StageKind kind) {
    // The libraries may be shared ones, which change without the build.
    static const Hash version = hashOf(buildId()).then(compilerVersion()).then(finisherVersion());
    static std::mutex mutex;
    static std::map<Hash, std::weak_ptr<const Stage>> stages;

    const Hash key = version.then(nameOf(kind)).then(text.code);
    {
        const std::lock_guard lock(mutex);
        if (std::shared_ptr<const Stage> stage = stages[key].lock()) return stage;
    }
    auto stage = std::make_shared<const Stage>(makeStage(text, kind, key));
    const std::lock_guard lock(mutex);
    stages[key] = stage;
    return stage;
}

}  // namespace wavereel::shaderlab
