#pragma once

#include <vector>

#include "gpu/device_info.hpp"
#include "gpu/vulkan.hpp"

namespace wavereel::gpu {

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
