#pragma once

#include <filesystem>
#include <string_view>
#include <vector>

#include "core/files.hpp"

// How Unity lays out a project.

namespace wavereel::unity {

/// The absolute folder that holds "Assets", for a file in that or in one of the project's packages; else empty.
std::filesystem::path projectRootOf(const std::filesystem::path& file);

/// The absolute folder of the package that holds a file, which "package.json.meta" marks; else empty.
std::filesystem::path packageOf(const std::filesystem::path& file);

/// Whether a folder has both "Assets" and "ProjectSettings".
bool isProjectRoot(const std::filesystem::path& folder);

/// Unity passes over a file or folder whose name starts with "." or ends with "~".
bool isHiddenName(std::string_view name);

/// Whether this is one of the folders beside "Assets" that hold what Unity has made, such as "Library".
bool isWorkFolder(const std::filesystem::path& folder);

/// A file's path from the root of its project or package, though a link may have led to it from outside.
std::filesystem::path pathWithin(const std::filesystem::path& top, const std::filesystem::path& file);

/// Whether Unity would import this file, as part of a project or a package. It need not exist.
bool isImported(const std::filesystem::path& file);

/// "Assets", "Packages", and the packages that the manifest names by a `file:` path elsewhere.
std::vector<std::filesystem::path> assetFoldersOf(const std::filesystem::path& root, const ReadScope& scope);

/// Where the assets that a file names may lie. Each group is searched only if those before it lack one.
std::vector<std::vector<std::filesystem::path>> searchedFoldersFor(const std::filesystem::path& file,
                                                                   const ReadScope& scope);

}  // namespace wavereel::unity
