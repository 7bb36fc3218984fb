#include "gpu/image.hpp"

#include <fmt/format.h>

#include "gpu/image_needs.hpp"

namespace wavereel::gpu {
namespace {

VkFormat rawFormat(VkFormat format) {
    if (format == VK_FORMAT_R32_SFLOAT) return VK_FORMAT_R32_UINT;
    return format == VK_FORMAT_R8G8B8A8_SRGB ? VK_FORMAT_R8G8B8A8_UNORM : format;
}

VkImageViewType viewType(ImageShape shape) {
    if (shape == ImageShape::Flat) return VK_IMAGE_VIEW_TYPE_2D;
    if (shape == ImageShape::Volume) return VK_IMAGE_VIEW_TYPE_3D;
    return shape == ImageShape::Array ? VK_IMAGE_VIEW_TYPE_2D_ARRAY : VK_IMAGE_VIEW_TYPE_CUBE;
}

}  // namespace

bool hasStencil(VkFormat format) {
    return format == VK_FORMAT_D32_SFLOAT_S8_UINT || format == VK_FORMAT_D24_UNORM_S8_UINT;
}

DeviceImage::DeviceImage(const Device& device, ImageSpec spec) : device_(device.handle()), spec_(std::move(spec)) {
    // Storage takes no sRGB format, and atomics take no float, so such an image is made raw and viewed as asked.
    const bool storage = (spec_.usage & VK_IMAGE_USAGE_STORAGE_BIT) != 0;
    VkImageCreateFlags flags = spec_.shape == ImageShape::Cube ? VK_IMAGE_CREATE_CUBE_COMPATIBLE_BIT : 0;
    if (rawFormat(spec_.format) != spec_.format) flags |= VK_IMAGE_CREATE_MUTABLE_FORMAT_BIT;
    const VkImageCreateInfo info{
        .sType = VK_STRUCTURE_TYPE_IMAGE_CREATE_INFO,
        .flags = flags,
        .imageType = spec_.shape == ImageShape::Volume ? VK_IMAGE_TYPE_3D : VK_IMAGE_TYPE_2D,
        .format = storage ? rawFormat(spec_.format) : spec_.format,
        .extent = {static_cast<uint32_t>(spec_.width), static_cast<uint32_t>(spec_.height), spec_.depth()},
        .mipLevels = static_cast<uint32_t>(spec_.levels),
        .arrayLayers = spec_.arrayLayers(),
        .samples = static_cast<VkSampleCountFlagBits>(spec_.samples),
        .usage = spec_.usage};
    device.require(lacksFor(device.physical(), info), fmt::format("{} ({}x{})", spec_.name, spec_.width, spec_.height));
    check(vkCreateImage(device_, &info, nullptr, handle_.put(device_)), "creating " + spec_.name);
    VkMemoryRequirements needs;
    vkGetImageMemoryRequirements(device_, handle_, &needs);
    memory_ = device.allocate(needs, Memory::Device, spec_.name);
    check(vkBindImageMemory(device_, handle_, memory_.memory, memory_.offset), "creating " + spec_.name);
}

VkImageSubresourceRange DeviceImage::everything() const {
    VkImageAspectFlags aspects = VK_IMAGE_ASPECT_COLOR_BIT;
    if (spec_.format == VK_FORMAT_D32_SFLOAT) aspects = VK_IMAGE_ASPECT_DEPTH_BIT;
    if (hasStencil(spec_.format)) aspects = VK_IMAGE_ASPECT_DEPTH_BIT | VK_IMAGE_ASPECT_STENCIL_BIT;
    return {aspects, 0, static_cast<uint32_t>(spec_.levels), 0, spec_.arrayLayers()};
}

VkImageView DeviceImage::view() {
    VkImageSubresourceRange range = everything();
    range.aspectMask &= ~VkImageAspectFlags{VK_IMAGE_ASPECT_STENCIL_BIT};
    return viewOf(spec_.format, viewType(spec_.shape), range);
}

VkImageView DeviceImage::rawView() {
    return spec_.format == VK_FORMAT_R8G8B8A8_SRGB
               ? viewOf(rawFormat(spec_.format), viewType(spec_.shape), everything())
               : view();
}

VkImageView DeviceImage::bitsView() {
    return viewOf(VK_FORMAT_R32_UINT, VK_IMAGE_VIEW_TYPE_2D_ARRAY, everything());
}

VkImageView DeviceImage::attachment(int layer) {
    return viewOf(spec_.format, VK_IMAGE_VIEW_TYPE_2D,
                  {everything().aspectMask, 0, 1, static_cast<uint32_t>(layer), 1});
}

VkImageView DeviceImage::viewOf(VkFormat format, VkImageViewType type, const VkImageSubresourceRange& range) {
    auto& view = views_[{format, type, range.aspectMask, range.levelCount, range.baseArrayLayer}];
    if (view != nullptr) return view;
    const VkImageViewUsageCreateInfo withoutStorage{.sType = VK_STRUCTURE_TYPE_IMAGE_VIEW_USAGE_CREATE_INFO,
                                                    .usage = spec_.usage & ~VK_IMAGE_USAGE_STORAGE_BIT};
    const VkImageViewCreateInfo info{.sType = VK_STRUCTURE_TYPE_IMAGE_VIEW_CREATE_INFO,
                                     .pNext = format == VK_FORMAT_R8G8B8A8_SRGB ? &withoutStorage : nullptr,
                                     .image = handle_,
                                     .viewType = type,
                                     .format = format,
                                     .subresourceRange = range};
    check(vkCreateImageView(device_, &info, nullptr, view.put(device_)), "viewing " + spec_.name);
    return view;
}

}  // namespace wavereel::gpu
