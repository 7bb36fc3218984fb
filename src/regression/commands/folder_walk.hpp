#pragma once

#include <filesystem>
#include <vector>

#include "core/files.hpp"

namespace wavereel {

/// Everything but folders in and below `folder`, sorted, each path starting with `folder`. Hidden names,
/// `node_modules` and a Unity project's work folders are left out. Links to folders are followed, and no folder is
/// listed twice; a link that leaves `scope` is listed as a file. A folder that cannot be read throws InputError, since
/// it might hold anything.
std::vector<std::filesystem::path> filesBelow(const std::filesystem::path& folder, const ReadScope& scope = {});

}  // namespace wavereel
