#pragma once

#include <filesystem>

#include "core/paths.hpp"

namespace wavereel {

/// The top of the Git working tree that holds `folder`, or outside of one, `folder` itself; resolved.
std::filesystem::path checkoutAround(const std::filesystem::path& folder);

/// A name for `file` that holds in another copy of its checkout: the path from the top of that checkout. A file that
/// is in none, and not below the working folder either, keeps its absolute path.
std::filesystem::path portablePath(const std::filesystem::path& file);

}  // namespace wavereel
