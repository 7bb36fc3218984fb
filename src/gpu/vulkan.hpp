#pragma once

#include <string_view>
#include <utility>
#include <vector>

#include <vulkan/vulkan_core.h>

namespace wavereel::gpu {

/// Throws MachineError, saying what was being attempted and what the user can do, unless `result` is a success.
void check(VkResult result, std::string_view attempt);

/// Owns one handle that belongs to a device.
template <typename Handle, auto Destroy>
class Owned {
public:
    Owned() = default;
    Owned(Owned&& other) noexcept : device_(other.device_), handle_(std::exchange(other.handle_, nullptr)) {}
    Owned& operator=(Owned&& other) noexcept {
        std::swap(device_, other.device_);
        std::swap(handle_, other.handle_);
        return *this;
    }
    ~Owned() {
        if (handle_ != nullptr) Destroy(device_, handle_, nullptr);
    }

    /// Where a `vkCreate...` call is to store the handle. There must be none yet.
    Handle* put(VkDevice device) {
        device_ = device;
        return &handle_;
    }

    operator Handle() const { return handle_; }

private:
    VkDevice device_ = nullptr;
    Handle handle_ = nullptr;
};

/// Vulkan's two-call idiom: asks `function(arguments..., &count, items)` how many there are, then for them.
template <typename Item, typename Function, typename... Arguments>
std::vector<Item> enumerate(Function function, Arguments... arguments) {
    uint32_t count = 0;
    function(arguments..., &count, nullptr);
    std::vector<Item> items(count);
    function(arguments..., &count, items.data());
    items.resize(count);
    return items;
}

/// One side of a barrier.
struct Access {
    VkPipelineStageFlags2 stages;
    VkAccessFlags2 access;
    VkImageLayout layout;
};

void memoryBarrier(VkCommandBuffer buffer, const Access& before, const Access& after);

}  // namespace wavereel::gpu
