#pragma once

#include <array>
#include <optional>
#include <string>

#include "gpu/vulkan.hpp"

namespace wavereel::gpu {

/// Everything that a device offers or is asked for, as one chain.
struct Features {
    VkPhysicalDeviceVulkan13Features v13{.sType = VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_VULKAN_1_3_FEATURES};
    VkPhysicalDeviceVulkan12Features v12{.sType = VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_VULKAN_1_2_FEATURES, .pNext = &v13};
    VkPhysicalDeviceVulkan11Features v11{.sType = VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_VULKAN_1_1_FEATURES, .pNext = &v12};
    VkPhysicalDeviceFeatures2 all{.sType = VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_FEATURES_2, .pNext = &v11};
    VkPhysicalDeviceFeatures& v10 = all.features;

    Features() = default;
    Features(const Features&) = delete;
    Features& operator=(const Features&) = delete;
};

// Every device must allow these. They are more than Vulkan 1.3 promises, and no more than its Roadmap 2022 profile
// does.
constexpr uint32_t leastTexturesPerStage = 32;
constexpr uint32_t leastUniformBytes = 65536;

/// What a device of Vulkan 1.3 or later offers.
struct PhysicalDevice {
    explicit PhysicalDevice(VkPhysicalDevice device);

    /// The first thing that it lacks of what every frame needs; empty if there is none.
    std::string lacks() const;

    /// With optimal tiling.
    bool offers(VkFormat format, VkFormatFeatureFlags wanted) const;

    VkPhysicalDevice handle;
    Features features;
    VkPhysicalDeviceLimits limits{};
    VkPhysicalDeviceVulkan11Properties v11{.sType = VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_VULKAN_1_1_PROPERTIES};
    VkPhysicalDeviceVulkan13Properties v13{.sType = VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_VULKAN_1_3_PROPERTIES};
    uint32_t maxPushDescriptors = 0;  ///< 0 without the extension.
    VkPhysicalDeviceMemoryProperties memory{};
    std::optional<uint32_t> queueFamily;  ///< One that draws and computes.
    uint32_t timestampBits = 0;           ///< Of that family; 0 if it has no clock.

private:
    std::array<VkFormatFeatureFlags, VK_FORMAT_D32_SFLOAT_S8_UINT + 1> formats_{};
};

/// "LIMIT of at least NEEDED (it has OFFERED)", or empty if what is offered is enough.
std::string shortfall(std::string_view limit, uint64_t needed, uint64_t offered);

/// The first that is not empty, if any.
std::string firstOf(std::initializer_list<std::string> lacks);

}  // namespace wavereel::gpu
