#pragma once

#include "gpu/instance.hpp"
#include "gpu/memory.hpp"

namespace wavereel::gpu {

/// One logical device with one queue. Everything made from it must be destroyed first.
/// Each feature that the renderer has a use for is on if it is offered.
class Device {
public:
    /// `wanted` is as `chooseDevice` reads it.
    explicit Device(std::string_view wanted);

    VkDevice handle() const { return handle_.get(); }
    VkQueue queue() const { return queue_; }

    const DeviceInfo& info() const { return info_; }
    const PhysicalDevice& physical() const { return physical_; }
    const VkPhysicalDeviceLimits& limits() const { return physical_.limits; }

    /// Unless `lacks` is empty, throws MachineError to say that `user` needs it.
    void require(const std::string& lacks, std::string_view user) const;

    Allocation allocate(const VkMemoryRequirements& needs, Memory kind, std::string_view purpose) const {
        return allocator_.allocate(needs, kind, purpose);
    }

    /// As `check`, for a call that runs commands or waits for them. Later work builds on earlier work, so once any has
    /// failed, on any thread, this always throws.
    void checkQueue(VkResult result, std::string_view attempt) const;
    bool hasFailed() const { return failure_ != VK_SUCCESS; }

    PFN_vkCmdPushDescriptorSetKHR pushDescriptors() const { return pushDescriptors_; }

private:
    struct Destroy {
        void operator()(VkDevice device) const { vkDestroyDevice(device, nullptr); }
    };

    Instance instance_;
    DeviceInfo info_;
    PhysicalDevice physical_;
    std::unique_ptr<VkDevice_T, Destroy> handle_;
    mutable Allocator allocator_;
    VkQueue queue_ = nullptr;
    PFN_vkCmdPushDescriptorSetKHR pushDescriptors_ = nullptr;
    mutable std::atomic<VkResult> failure_ = VK_SUCCESS;
};

}  // namespace wavereel::gpu
