#pragma once

#include <string>
#include <string_view>
#include <vector>

#include <gmock/gmock.h>

#include "assets/asset_cache.hpp"
#include "film/reel.hpp"
#include "render/frame_plan.hpp"
#include "support/temp_folder.hpp"

namespace wavereel::test {

/// Opens reels from files in a folder of its own.
class Reels : public testing::Test {
protected:
    /// `keys` are the members of the file's outer object.
    Reel open(std::string_view keys, const ReelOptions& options = {}) {
        inputs = {};  // Files may change between two readings, though not within one.
        return {folder.write("main.json", "{" + std::string(keys) + "}"), options, assets, inputs, warnings};
    }

    std::string errorOf(std::string_view keys, const ReelOptions& options = {}) {
        try {
            open(keys, options);
        } catch (const InputError& failure) {
            return failure.what();
        }
        return "no error";
    }

    TempFolder folder;
    AssetCache assets;
    InputFiles inputs;
    Diagnostics warnings;
};

/// A WAV file of one second of silence.
inline std::string silentWave() {
    return std::string("RIFF\x64\x1F\0\0WAVEfmt \x10\0\0\0\1\0\1\0\x40\x1F\0\0\x40\x1F\0\0\1\0\x08\0data\x40\x1F\0\0",
                       44) +
           std::string(8000, '\x80');
}

/// The sprites that are pictures or text, as against plain shapes.
inline std::vector<Sprite> picturesIn(const FramePlan& plan) {
    std::vector<Sprite> pictures = plan.sprites;
    std::erase_if(pictures, [](const Sprite& sprite) { return sprite.image->size == Size{1, 1}; });
    return pictures;
}

/// The pixels of an image that are more than half covered: the box around them, and their number.
struct Ink {
    glm::ivec2 low{1 << 20};
    glm::ivec2 high{-1};
    int count = 0;

    int width() const { return high.x - low.x + 1; }
    int height() const { return high.y - low.y + 1; }
};

inline Ink inkOf(const Image& image) {
    Ink ink;
    for (int y = 0; y < image.size.height; ++y) {
        for (int x = 0; x < image.size.width; ++x) {
            if (image.at(x, y)[3] < 128) continue;
            ink = {glm::min(ink.low, {x, y}), glm::max(ink.high, {x, y}), ink.count + 1};
        }
    }
    return ink;
}

}  // namespace wavereel::test
