#include "regression/report/golden.hpp"

#include <vector>

#include <fmt/format.h>

#include "media/picture/png.hpp"

namespace wavereel {

namespace fs = std::filesystem;

fs::path goldenFolder(const fs::path& scene) {
    return scene.parent_path() / "golden" / scene.stem();
}

fs::path goldenPath(const fs::path& scene, int64_t frame) {
    return goldenFolder(scene) / fmt::format("{:04}.png", frame);
}

bool looksLikeGolden(const fs::path& path) {
    return path.extension() == ".png" && path.stem().string().find_first_not_of("0123456789") == std::string::npos &&
           path.parent_path().parent_path().filename() == "golden";
}

std::string encodeGolden(const Image& image, const Origin& origin) {
    const PngText text{{"Software", "wavereel"}, {"Device", origin.device}, {"Driver", origin.driver}};
    std::vector<uint8_t> rgb(image.size.area() * 3);
    for (size_t pixel = 0; pixel < image.size.area(); ++pixel) {
        if (image.rgba[pixel * 4 + 3] != 255) return encodePng(image.view(), text);
        for (size_t c = 0; c < 3; ++c) rgb[pixel * 3 + c] = image.rgba[pixel * 4 + c];
    }
    return encodePng({image.size, PixelFormat::Rgb, rgb}, text);
}

Origin originOf(std::string_view png) {
    PngText text = readPngText(png);
    return {.device = text["Device"], .driver = text["Driver"]};
}

}  // namespace wavereel
