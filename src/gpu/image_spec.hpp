#pragma once

#include <compare>
#include <string>

#include "core/image.hpp"
#include "gpu/vulkan.hpp"

namespace wavereel::gpu {

/// A volume's `layers` are its depth, and it has one level.
enum class ImageShape { Flat, Array, Cube, Volume };

struct ImageSpec {
    std::string name;
    int width = 1;
    int height = 1;
    VkFormat format = VK_FORMAT_R8G8B8A8_UNORM;
    VkImageUsageFlags usage = VK_IMAGE_USAGE_SAMPLED_BIT | VK_IMAGE_USAGE_TRANSFER_DST_BIT;
    int samples = 1;
    int levels = 1;
    int layers = 1;
    ImageShape shape = ImageShape::Flat;

    Size size() const { return {width, height}; }
    uint32_t depth() const { return shape == ImageShape::Volume ? layers : 1; }
    uint32_t arrayLayers() const { return shape == ImageShape::Volume ? 1 : layers; }
    auto operator<=>(const ImageSpec&) const = default;
};

}  // namespace wavereel::gpu
