#include "shaderlab/spirv/stage_cache.hpp"

#include <cstring>
#include <map>
#include <mutex>

#include <fmt/format.h>

#include "core/build_id.hpp"
#include "core/disk_cache.hpp"
#include "shaderlab/hlsl/entry_points.hpp"
#include "shaderlab/spirv/module.hpp"

namespace wavereel::shaderlab {
namespace {

constexpr uint32_t maxUniformBytes = 65536;
constexpr uint64_t maxCacheBytes = uint64_t{32} << 20;

DiskCache& cachedStages() {
    constexpr uint64_t filesBetweenTrims = 64;  // A megabyte or so.
    static DiskCache cache("shaders", maxCacheBytes, filesBetweenTrims);
    return cache;
}

std::vector<uint32_t> readCached(const Hash& key) {
    const std::string module = cachedStages().read(key);
    std::vector<uint32_t> words(module.size() / sizeof(uint32_t));
    if (!words.empty()) std::memcpy(words.data(), module.data(), words.size() * sizeof(uint32_t));
    return words;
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
        cachedStages().write(key, bytesOf(spirv.data(), spirv.size()));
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
