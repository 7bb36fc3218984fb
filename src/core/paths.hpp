#pragma once

#include <filesystem>

namespace wavereel {

/// Absolute, with every link followed and every ".." taken as the kernel would. The path need not exist.
/// Throws InputError if its links form a loop.
std::filesystem::path resolvedPath(const std::filesystem::path& path);

/// Like `resolvedPath`, but a file that is a link keeps its own name: a scene's goldens lie beside that name.
std::filesystem::path resolvedName(const std::filesystem::path& file);

/// Whether `start` is `path` or one of its folders, going by their names alone.
bool startsWith(const std::filesystem::path& path, const std::filesystem::path& start);

/// Whether `path` is `place` or lies under it, once all links are followed.
bool liesWithin(const std::filesystem::path& path, const std::filesystem::path& place);

/// `$XDG_CACHE_HOME/wavereel`, or `~/.cache/wavereel`; empty without a home. It may not exist or be writable.
std::filesystem::path cacheFolder();

}  // namespace wavereel
