#pragma once

#include <filesystem>
#include <vector>

namespace wavereel {

/// Everything but folders in and below `folder`, sorted, each path starting with `folder`. Hidden names and
/// `node_modules` are left out. Links to folders are followed, and no folder is listed twice. A folder that cannot be
/// read throws InputError, since it might hold anything.
std::vector<std::filesystem::path> filesBelow(const std::filesystem::path& folder);

}  // namespace wavereel
