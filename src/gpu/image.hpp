#pragma once

#include <map>
#include <tuple>

#include "gpu/device.hpp"
#include "gpu/image_spec.hpp"

namespace wavereel::gpu {

/// What an image is about to be used for. `Commands::use` turns a change of use into a barrier.
enum class Use { None, ColorTarget, DepthTarget, Sampled, Storage, CopySource, CopyTarget, CopyWithin };

/// An image with its memory and views. It remembers its last use, in the order in which commands are recorded.
class DeviceImage {
public:
    /// Throws MachineError, naming the format or limit, if the device takes no such image.
    DeviceImage(const Device& device, ImageSpec spec);

    const ImageSpec& spec() const { return spec_; }
    VkImage handle() const { return handle_; }
    VkImageSubresourceRange everything() const;

    /// All levels and layers, in the image's own format and shape. Of a depth and stencil image, the depth.
    VkImageView view();

    /// As `view`, but with an sRGB image's bytes as they are. Storage needs this one.
    VkImageView rawView();

    /// An image of single floats as an array of layers of their bits, for atomics.
    VkImageView bitsView();

    /// The first level of one layer, to draw into.
    VkImageView attachment(int layer = 0);

private:
    friend class Commands;

    VkImageView viewOf(VkFormat format, VkImageViewType type, const VkImageSubresourceRange& range);

    VkDevice device_;
    ImageSpec spec_;
    Allocation memory_;
    Owned<VkImage, vkDestroyImage> handle_;
    using ViewKey = std::tuple<VkFormat, VkImageViewType, VkImageAspectFlags, uint32_t, uint32_t>;
    std::map<ViewKey, Owned<VkImageView, vkDestroyImageView>> views_;
    Use use_ = Use::None;
};

bool hasStencil(VkFormat format);

}  // namespace wavereel::gpu
