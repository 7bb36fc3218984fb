// Reads the input as an image file of any format, for its colours, its heights and an EXR's other channels.

#include <algorithm>

#include "assets/file_signature.hpp"
#include "assets/image/exr_file.hpp"
#include "assets/image/image_file.hpp"
#include "assets/image/image_header.hpp"
#include "core/limits.hpp"
#include "fuzzer.hpp"

namespace {

/// A few bytes make a valid EXR of gigabytes, since its windows and tiles need not be filled.
bool hasLargeExrArea(std::string_view input) {
    using namespace std::string_view_literals;
    for (const std::string_view type : {"box2i\0"sv, "tiledesc\0"sv}) {
        for (size_t at = 0; (at = input.find(type, at)) != std::string_view::npos; ++at) {
            const auto field = [&](size_t index) -> int64_t {
                const size_t place = at + type.size() + 4 + 4 * index;
                return static_cast<int32_t>(wavereel::numberAt(input, place, 4, wavereel::ByteOrder::Little));
            };
            const int64_t side =
                type[0] == 'b' ? std::max(field(2) - field(0), field(3) - field(1)) : std::max(field(0), field(1));
            if (side > 1024 && side <= wavereel::limits::textureSide) return true;
        }
    }
    return false;
}

}  // namespace

void fuzz(std::string_view input) {
    const bool isExr = wavereel::imageFormatOf(input) == wavereel::ImageFormat::Exr;
    if (isExr && hasLargeExrArea(input)) return;
    const wavereel::Image image = wavereel::decodeImage(input, "fuzz");
    require(!image.rgba.empty() && image.rgba.size() == 4 * image.size.area());
    const wavereel::HeightField field = wavereel::decodeHeightField(input, "fuzz");
    require(field.heights.size() == image.size.area());
    if (!isExr) return;
    for (const auto& [name, plane] : wavereel::decodeExrChannels(input, "fuzz"))
        require(plane.size() == image.size.area());
}
