#pragma once

#include "gpu/physical_device.hpp"

// What images ask of a device. Each `lacksFor` names the first thing that the device lacks, and is empty if there is
// none.

namespace wavereel::gpu {

std::string lacksFor(const PhysicalDevice& device, VkFormat format, VkFormatFeatureFlags uses);

/// Its format for each of its uses, its size, and its samples.
std::string lacksFor(const PhysicalDevice& device, const VkImageCreateInfo& image);

}  // namespace wavereel::gpu
