#pragma once

#include <memory>

#include "gpu/instance.hpp"

namespace wavereel::gpu {

/// Who reads and writes some memory.
enum class Memory {
    Device,
    Staging,   ///< The host writes it, and the device copies it once.
    Streamed,  ///< The host writes it, and shaders read it many times.
    Readback,  ///< The device writes it, and the host reads it through its caches.
};

using OwnedMemory = Owned<VkDeviceMemory, vkFreeMemory>;

/// One logical device with one queue. Everything made from it must be destroyed first.
class Device {
public:
    /// `wanted` is as `chooseDevice` reads it.
    explicit Device(std::string_view wanted);

    VkDevice handle() const { return handle_.get(); }
    VkQueue queue() const { return queue_; }
    uint32_t queueFamily() const { return queueFamily_; }

    const DeviceInfo& info() const { return info_; }
    const VkPhysicalDeviceLimits& limits() const { return limits_; }
    bool hasAtomics64() const { return hasAtomics64_; }

    /// Memory that the host can see is coherent. `purpose` goes into the message if there is no room.
    OwnedMemory allocate(const VkMemoryRequirements& needs, Memory kind, std::string_view purpose) const;

    PFN_vkCmdPushDescriptorSetKHR pushDescriptors() const { return pushDescriptors_; }

private:
    struct Destroy {
        void operator()(VkDevice device) const { vkDestroyDevice(device, nullptr); }
    };

    Instance instance_;
    DeviceInfo info_;
    VkPhysicalDeviceLimits limits_{};
    VkPhysicalDeviceMemoryProperties memory_{};
    bool hasAtomics64_ = false;
    std::unique_ptr<VkDevice_T, Destroy> handle_;
    uint32_t queueFamily_ = 0;
    VkQueue queue_ = nullptr;
    PFN_vkCmdPushDescriptorSetKHR pushDescriptors_ = nullptr;
};

}  // namespace wavereel::gpu
