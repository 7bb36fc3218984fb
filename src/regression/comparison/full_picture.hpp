#pragma once

// Pictures with more than 8 bits, brought before the rule that judges those of 8.

#include <string>
#include <string_view>
#include <vector>

#include <glm/vec3.hpp>

#include "assets/image/exr_file.hpp"
#include "media/picture/deep_image.hpp"
#include "regression/comparison/comparison.hpp"

namespace wavereel {

enum class BitDepth { Eight, Full };

inline BitDepth bitDepthFor(const CompareOptions& options) {
    return options.tolerance == 0 ? BitDepth::Full : BitDepth::Eight;
}

/// All but `image` may be empty.
struct FullPicture {
    Image image;
    std::vector<glm::vec3> light;  ///< Of a high-dynamic-range file.

    // These only with `BitDepth::Full`.
    DeepImage deep;        ///< Of integers with more bits than `image` holds.
    ExrChannels channels;  ///< Of an EXR file.
};

/// Of an image file, but for `deep`. Throws InputError, quoting `name`.
FullPicture decodeFullPicture(std::string_view bytes, const std::string& name, BitDepth depth);

/// A comparison, and the two images that it was made of.
struct ComparedViews {
    Comparison comparison;
    Image a;
    Image b;
};

/// With a tolerance of 0, any bit that differs counts as at least one level. Otherwise, if both can hold light above 1,
/// they are also judged ever darker, until nothing is clipped, and the worst verdict stands. Throws as `compare` does.
ComparedViews comparePictures(FullPicture a, FullPicture b, const CompareOptions& options);

bool isWorse(const Comparison& one, const Comparison& other);

}  // namespace wavereel
