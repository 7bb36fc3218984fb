// Reads the input as an image file of any format, for its colours, its heights and an EXR's other channels.

#include "assets/image/exr_file.hpp"
#include "assets/image/image_file.hpp"
#include "assets/image/image_header.hpp"
#include "fuzzer.hpp"

void fuzz(std::string_view input) {
    const wavereel::Image image = wavereel::decodeImage(input, "fuzz");
    require(!image.rgba.empty() && image.rgba.size() == 4 * image.size.area());
    const wavereel::HeightField field = wavereel::decodeHeightField(input, "fuzz");
    require(field.heights.size() == image.size.area());
    if (wavereel::imageFormatOf(input) != wavereel::ImageFormat::Exr) return;
    for (const auto& [name, plane] : wavereel::decodeExrChannels(input, "fuzz"))
        require(plane.size() == image.size.area());
}
