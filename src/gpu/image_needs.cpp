#include "gpu/image_needs.hpp"

#include <algorithm>

#include <fmt/format.h>

namespace wavereel::gpu {
namespace {

struct FormatUse {
    VkFormatFeatureFlags feature;
    VkImageUsageFlags usage;
    const char* name;
};

constexpr FormatUse formatUses[] = {
    {VK_FORMAT_FEATURE_SAMPLED_IMAGE_BIT, VK_IMAGE_USAGE_SAMPLED_BIT, "sampling of"},
    {VK_FORMAT_FEATURE_SAMPLED_IMAGE_FILTER_LINEAR_BIT, 0, "linear filtering of"},
    {VK_FORMAT_FEATURE_STORAGE_IMAGE_BIT, VK_IMAGE_USAGE_STORAGE_BIT, "storage images of"},
    {VK_FORMAT_FEATURE_COLOR_ATTACHMENT_BIT, VK_IMAGE_USAGE_COLOR_ATTACHMENT_BIT, "colour attachments of"},
    {VK_FORMAT_FEATURE_COLOR_ATTACHMENT_BLEND_BIT, 0, "blending into"},
    {VK_FORMAT_FEATURE_DEPTH_STENCIL_ATTACHMENT_BIT, VK_IMAGE_USAGE_DEPTH_STENCIL_ATTACHMENT_BIT,
     "depth attachments of"},
    {VK_FORMAT_FEATURE_TRANSFER_DST_BIT, VK_IMAGE_USAGE_TRANSFER_DST_BIT, "copying into"},
};

std::string formatName(VkFormat format) {
    switch (format) {
        case VK_FORMAT_R8G8B8A8_UNORM: return "R8G8B8A8_UNORM";
        case VK_FORMAT_R8G8B8A8_SRGB: return "R8G8B8A8_SRGB";
        case VK_FORMAT_R16G16B16A16_UNORM: return "R16G16B16A16_UNORM";
        case VK_FORMAT_R16G16B16A16_SFLOAT: return "R16G16B16A16_SFLOAT";
        case VK_FORMAT_R32_SFLOAT: return "R32_SFLOAT";
        case VK_FORMAT_R32G32B32A32_SFLOAT: return "R32G32B32A32_SFLOAT";
        case VK_FORMAT_D32_SFLOAT: return "D32_SFLOAT";
        case VK_FORMAT_D24_UNORM_S8_UINT: return "D24_UNORM_S8_UINT";
        default: return fmt::format("VkFormat {}", static_cast<int>(format));
    }
}

std::string lacksForSize(const VkPhysicalDeviceLimits& limits, const VkImageCreateInfo& image) {
    const auto [width, height, depth] = image.extent;
    const uint32_t side = std::max({width, height, depth});
    if (image.imageType == VK_IMAGE_TYPE_3D) return shortfall("maxImageDimension3D", side, limits.maxImageDimension3D);
    if ((image.flags & VK_IMAGE_CREATE_CUBE_COMPATIBLE_BIT) != 0)
        return shortfall("maxImageDimensionCube", side, limits.maxImageDimensionCube);
    // A viewport may always be as large as a framebuffer.
    const bool drawnInto =
        (image.usage & (VK_IMAGE_USAGE_COLOR_ATTACHMENT_BIT | VK_IMAGE_USAGE_DEPTH_STENCIL_ATTACHMENT_BIT)) != 0;
    return firstOf({shortfall("maxImageDimension2D", side, limits.maxImageDimension2D),
                    shortfall("maxImageArrayLayers", image.arrayLayers, limits.maxImageArrayLayers),
                    shortfall("maxFramebufferWidth", drawnInto ? width : 0, limits.maxFramebufferWidth),
                    shortfall("maxFramebufferHeight", drawnInto ? height : 0, limits.maxFramebufferHeight)});
}

}  // namespace

std::string lacksFor(const PhysicalDevice& device, VkFormat format, VkFormatFeatureFlags uses) {
    for (const FormatUse& use : formatUses) {
        if (!device.offers(format, uses & use.feature)) return fmt::format("{} {}", use.name, formatName(format));
    }
    return "";
}

std::string lacksFor(const PhysicalDevice& device, const VkImageCreateInfo& image) {
    VkFormatFeatureFlags uses = 0;
    for (const FormatUse& use : formatUses) uses |= (image.usage & use.usage) != 0 ? use.feature : 0;
    std::string lacks = firstOf({lacksFor(device, image.format, uses), lacksForSize(device.limits, image)});
    if (!lacks.empty()) return lacks;

    VkImageFormatProperties most{};
    const VkResult result = vkGetPhysicalDeviceImageFormatProperties(device.handle, image.format, image.imageType,
                                                                     image.tiling, image.usage, image.flags, &most);
    if (result != VK_ERROR_FORMAT_NOT_SUPPORTED) check(result, "asking what images the device takes");
    const bool fits = image.extent.width <= most.maxExtent.width && image.extent.height <= most.maxExtent.height &&
                      image.extent.depth <= most.maxExtent.depth && image.mipLevels <= most.maxMipLevels &&
                      image.arrayLayers <= most.maxArrayLayers;
    if (!fits) return fmt::format("an image of {} with this size and these uses", formatName(image.format));
    if ((most.sampleCounts & image.samples) != 0) return "";
    return fmt::format("{} samples a pixel in {}", static_cast<int>(image.samples), formatName(image.format));
}

}  // namespace wavereel::gpu
