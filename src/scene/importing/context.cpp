#include "scene/importing/context.hpp"

#include "core/paths.hpp"
#include "scene/importing/json_values.hpp"

namespace wavereel::importing {

Json Context::pathTo(const std::filesystem::path& file) const {
    if (folder.empty()) return textJson(file);
    return textJson(resolvedName(file).lexically_relative(resolvedPath(folder)));
}

}  // namespace wavereel::importing
