#pragma once

#include <vector>

#include "gpu/device_info.hpp"
#include "gpu/vulkan.hpp"

namespace wavereel::gpu {

/// Everything that a device offers or is asked for, as one chain.
struct Features {
    VkPhysicalDeviceVulkan13Features v13{.sType = VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_VULKAN_1_3_FEATURES};
    VkPhysicalDeviceVulkan12Features v12{.sType = VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_VULKAN_1_2_FEATURES, .pNext = &v13};
    VkPhysicalDeviceFeatures2 all{.sType = VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_FEATURES_2, .pNext = &v12};

    Features() = default;
    explicit Features(VkPhysicalDevice device) { vkGetPhysicalDeviceFeatures2(device, &all); }
    Features(const Features&) = delete;
    Features& operator=(const Features&) = delete;
};

/// The Vulkan loader and the devices that it finds; there is at least one.
/// With WAVEREEL_VALIDATE=1 in the environment, any complaint of the validation layer ends the process.
class Instance {
public:
    Instance();
    ~Instance();
    Instance(const Instance&) = delete;
    Instance& operator=(const Instance&) = delete;

    std::vector<DeviceInfo> describeDevices() const;
    VkPhysicalDevice device(int index) const { return devices_.at(index); }

private:
    VkInstance handle_ = nullptr;
    VkDebugUtilsMessengerEXT messenger_ = nullptr;
    std::vector<VkPhysicalDevice> devices_;
};

}  // namespace wavereel::gpu
