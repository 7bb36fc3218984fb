#include "shaderlab/graph/graph_files.hpp"

#include "unity/project/texture_settings.hpp"

namespace wavereel::shaderlab::graph {
namespace {

namespace fs = std::filesystem;

constexpr int64_t maxGraphBytes = int64_t{32} << 20;

}  // namespace

std::optional<DefaultImage> GraphFiles::findImage(const std::string& guid) {
    const fs::path file = find(guid);
    if (file.empty()) return std::nullopt;
    return DefaultImage{file, unity::textureSettingsOf(project_.importSettings(file))};
}

std::string GraphFiles::read(const fs::path& path) {
    return inputs_.read(path, maxGraphBytes);
}

}  // namespace wavereel::shaderlab::graph
