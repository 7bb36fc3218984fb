// scripts/package lays out the files that are named here.

#include "archive.hpp"

#include <fcntl.h>

#include <cstdlib>
#include <filesystem>

#include <fmt/format.h>

namespace wavereel {
namespace {

bool isSet(const char* variable) {
    const char* value = std::getenv(variable);
    return value != nullptr && *value != '\0';
}

void appendToVariable(const char* variable, char separator, const std::string& item) {
    const std::string list = isSet(variable) ? std::getenv(variable) + (separator + item) : item;
    setenv(variable, list.c_str(), 1);
}

/// Adds our lavapipe to the host's drivers and hides the host's own, so that every machine draws the same frames.
/// Variables are the only way to tell a Vulkan loader as old as 1.3.239.
void useLavapipeIn(const std::filesystem::path& folder) {
    if (isSet("VK_DRIVER_FILES") || isSet("VK_ICD_FILENAMES")) return;  // The user has listed the drivers.
    // The loader splits its list at colons, which the folder's own path may hold. The descriptor stays open.
    const int descriptor = open(folder.c_str(), O_PATH | O_DIRECTORY | O_CLOEXEC);
    if (descriptor < 0) return;
    appendToVariable("VK_ADD_DRIVER_FILES", ':', fmt::format("/proc/self/fd/{}/lavapipe.json", descriptor));
    appendToVariable("VK_LOADER_DRIVERS_DISABLE", ',', "lvp_icd*");
}

}  // namespace

void useArchiveFiles() {
    std::error_code error;
    const std::filesystem::path top = read_symlink(std::filesystem::path("/proc/self/exe"), error).parent_path() / "..";
    if (error || !exists(top / "lib/wavereel/lavapipe.json", error)) return;
    useLavapipeIn(top / "lib/wavereel");
    if (!isSet("WAVEREEL_FONTS")) setenv("WAVEREEL_FONTS", (top / "share/wavereel/fonts").c_str(), 1);
}

}  // namespace wavereel
