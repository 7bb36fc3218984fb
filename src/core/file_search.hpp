#pragma once

#include <filesystem>

#include "core/files.hpp"

namespace wavereel {

/// The regular file that `name` means in `folder` on Windows and macOS, which ignore letter case; empty if there is
/// none. Each step takes the exact spelling, or else the first other in byte order. What lies outside `scope` is
/// neither listed nor found, so the result tells nothing of it.
std::filesystem::path findFileInAnyCase(const std::filesystem::path& folder, const std::filesystem::path& name,
                                        const ReadScope& scope);

}  // namespace wavereel
