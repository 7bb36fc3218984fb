#include "regression/report/golden.hpp"

#include <vector>

#include <fmt/format.h>

#include "assets/image/exr_file.hpp"
#include "assets/image/image_header.hpp"
#include "media/picture/exr.hpp"
#include "media/picture/png.hpp"
#include "regression/report/checkout.hpp"
#include "scene/importing/import.hpp"
#include "unity/project/folders.hpp"

namespace wavereel {
namespace {

namespace fs = std::filesystem;

constexpr std::string_view goldenName = "golden";
constexpr std::string_view unimportedGoldenName = "golden~";  ///< Unity passes over such a folder.

fs::path goldenFileName(int64_t frame, PictureFormat format) {
    return fmt::format("{:04}.{}", frame, format == PictureFormat::Exr ? "exr" : "png");
}

PngText textOfOrigin(const Origin& origin) {
    return {{"Software", "wavereel"}, {"Device", origin.device}, {"Driver", origin.driver}};
}

/// For a package by itself, and for a checkout of only a part of a project, no place outside Unity's reach is left.
fs::path assetGoldenFolder(const fs::path& scene) {
    const fs::path root = unity::projectRootOf(scene);
    fs::path top = root.empty() ? unity::packageOf(scene) : root;
    if (!root.empty() && !gitTreeAround(root)) {
        top = gitTreeAround((root / unity::pathWithin(root, scene)).parent_path()).value_or(root);
    }
    const fs::path folder = top / (top == root ? goldenName : unimportedGoldenName) / unity::pathWithin(top, scene);
    return scene.is_absolute() ? folder : folder.lexically_proximate(fs::current_path());
}

}  // namespace

bool isUnityAsset(const fs::path& scene) {
    // Other kinds of project have a folder "Assets" too.
    return unity::isImported(scene) && (importing::isUnityFile(scene) || !unity::packageOf(scene).empty() ||
                                        unity::isProjectRoot(unity::projectRootOf(scene)));
}

std::vector<fs::path> goldenFolders(const fs::path& scene) {
    const fs::path beside = scene.parent_path() / goldenName / scene.stem();
    if (!isUnityAsset(scene)) return {beside};
    if (importing::isUnityFile(scene)) return {assetGoldenFolder(scene)};
    return {assetGoldenFolder(scene), beside};
}

fs::path goldenPath(const fs::path& scene, int64_t frame, PictureFormat format) {
    return goldenFolders(scene).front() / goldenFileName(frame, format);
}

fs::path findGolden(const fs::path& scene, int64_t frame, PictureFormat format, const ReadScope& scope) {
    for (const fs::path& folder : goldenFolders(scene)) {
        if (fs::path golden = folder / goldenFileName(frame, format); mayExist(golden, scope)) return golden;
    }
    return goldenPath(scene, frame, format);
}

bool mayExist(const fs::path& path, const ReadScope& scope) {
    std::error_code unknown;
    return !scope.allows(path) || fs::status(path, unknown).type() != fs::file_type::not_found;
}

bool looksLikeGolden(const fs::path& path) {
    if ((path.extension() != ".png" && path.extension() != ".exr") ||
        path.stem().string().find_first_not_of("0123456789") != std::string::npos) {
        return false;
    }
    const fs::path scene = path.parent_path();
    if (scene.parent_path().filename() == goldenName) return true;
    for (fs::path above = scene.parent_path(); scene.has_extension() && above.has_relative_path();
         above = above.parent_path()) {
        std::error_code unknown;
        if (above.filename() == unimportedGoldenName) return true;
        if (above.filename() == goldenName && fs::exists(above.parent_path() / "Assets", unknown)) return true;
    }
    return false;
}

std::string encodeGolden(const Image& image, const Origin& origin) {
    const PngText text = textOfOrigin(origin);
    std::vector<uint8_t> rgb(image.size.area() * 3);
    for (size_t pixel = 0; pixel < image.size.area(); ++pixel) {
        if (image.rgba[pixel * 4 + 3] != 255) return encodePng(image.view(), text);
        for (size_t c = 0; c < 3; ++c) rgb[pixel * 3 + c] = image.rgba[pixel * 4 + c];
    }
    return encodePng({image.size, PixelFormat::Rgb, rgb}, text);
}

std::string encodeLightGolden(const FrameView& frame, const Origin& origin) {
    return encodeExr(frame, {.text = textOfOrigin(origin)});
}

Origin originOf(std::string_view golden) {
    PngText text = imageFormatOf(golden) == ImageFormat::Exr ? readExrText(golden, "a golden") : readPngText(golden);
    return {.device = text["Device"], .driver = text["Driver"]};
}

}  // namespace wavereel
