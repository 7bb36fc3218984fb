#pragma once

#include <cstdint>
#include <filesystem>
#include <string>
#include <string_view>

#include "core/image.hpp"

namespace wavereel {

/// What drew a picture. A golden from another tool has neither name.
struct Origin {
    std::string device;
    std::string driver;

    bool known() const { return !device.empty(); }
    bool operator==(const Origin&) const = default;
};

/// `golden/<scene name>`, beside the scene.
std::filesystem::path goldenFolder(const std::filesystem::path& scene);

/// `golden/<scene name>/<frame, 4 digits>.png`, beside the scene.
std::filesystem::path goldenPath(const std::filesystem::path& scene, int64_t frame);

/// Whether `goldenPath` gives such a path for some scene and frame.
bool looksLikeGolden(const std::filesystem::path& path);

/// A PNG file that records its origin in text chunks. An opaque picture is stored without alpha.
std::string encodeGolden(const Image& image, const Origin& origin);

Origin originOf(std::string_view png);

}  // namespace wavereel
