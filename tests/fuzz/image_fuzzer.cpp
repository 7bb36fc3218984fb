// Reads the input as an image file of any format, for its colours and for its heights.

#include "assets/image/image_file.hpp"
#include "fuzzer.hpp"

void fuzz(std::string_view input) {
    const wavereel::Image image = wavereel::decodeImage(input, "fuzz");
    require(!image.rgba.empty() && image.rgba.size() == 4 * image.size.area());
    const wavereel::HeightField field = wavereel::decodeHeightField(input, "fuzz");
    require(field.heights.size() == image.size.area());
}
