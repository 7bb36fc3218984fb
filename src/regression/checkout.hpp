#pragma once

#include <filesystem>

namespace wavereel {

/// The absolute path that `path` leads to once links and `..` are followed. It need not exist.
/// Throws InputError if the links never end.
std::filesystem::path resolvedPath(const std::filesystem::path& path);

/// Like `resolvedPath`, but a file that is a link keeps its own name: a scene's goldens lie beside that name.
std::filesystem::path resolvedName(const std::filesystem::path& file);

/// Whether `path` leads to `place` or to something below it.
bool liesWithin(const std::filesystem::path& path, const std::filesystem::path& place);

/// The top of the Git working tree that holds `folder`, or outside of one, `folder` itself; resolved.
std::filesystem::path checkoutAround(const std::filesystem::path& folder);

/// A name for `file` that holds in another copy of its checkout: the path from the top of that checkout. A file that
/// is in none, and not below the working folder either, keeps its absolute path.
std::filesystem::path portablePath(const std::filesystem::path& file);

}  // namespace wavereel
