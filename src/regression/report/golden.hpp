#pragma once

#include <cstdint>
#include <filesystem>
#include <string>
#include <string_view>
#include <vector>

#include "core/files.hpp"
#include "core/image.hpp"
#include "media/picture/picture_format.hpp"

namespace wavereel {

/// What drew a picture. A golden from another tool has neither name.
struct Origin {
    std::string device;
    std::string driver;

    bool known() const { return !device.empty(); }
    bool operator==(const Origin&) const = default;
};

/// Whether the scene lies where Unity would import any picture beside it.
bool isUnityAsset(const std::filesystem::path& scene);

/// The folders that a scene's goldens may be in. New ones go in the first: `golden/<scene name>` beside the scene, or
/// for one of Unity's assets `golden/<its path>` in the project's root. Such an asset may have older ones beside it.
std::vector<std::filesystem::path> goldenFolders(const std::filesystem::path& scene);

/// Where a golden is written: `<frame, 4 digits>.png` or `.exr` in the first of those folders.
std::filesystem::path goldenPath(const std::filesystem::path& scene, int64_t frame, PictureFormat format);

/// Where it is read: in the first of them that has it, or else at `goldenPath`.
std::filesystem::path findGolden(const std::filesystem::path& scene, int64_t frame, PictureFormat format,
                                 const ReadScope& scope);

/// What may not be looked at counts, so that its scene fails instead of dropping out.
bool mayExist(const std::filesystem::path& path, const ReadScope& scope);

/// Whether `goldenPath` gives such a path for some scene and frame.
bool looksLikeGolden(const std::filesystem::path& path);

/// A PNG file that records its origin in text chunks. An opaque picture is stored without alpha.
std::string encodeGolden(const Image& image, const Origin& origin);

/// The same as an EXR file, of an `RgbaHalf` frame.
std::string encodeLightGolden(const FrameView& frame, const Origin& origin);

/// Of either. Throws InputError for an EXR file that is damaged.
Origin originOf(std::string_view golden);

}  // namespace wavereel
