#include "gpu/buffer.hpp"

#include <algorithm>

namespace wavereel::gpu {

Buffer::Buffer(const Device& device, VkDeviceSize size, Memory kind, std::string_view purpose) {
    device.require(shortfall("maxBufferSize", size, device.physical().v13.maxBufferSize), purpose);
    const VkBufferCreateInfo info{.sType = VK_STRUCTURE_TYPE_BUFFER_CREATE_INFO,
                                  .size = size,
                                  .usage = VK_BUFFER_USAGE_TRANSFER_SRC_BIT | VK_BUFFER_USAGE_TRANSFER_DST_BIT |
                                           VK_BUFFER_USAGE_UNIFORM_BUFFER_BIT | VK_BUFFER_USAGE_STORAGE_BUFFER_BIT |
                                           VK_BUFFER_USAGE_INDEX_BUFFER_BIT | VK_BUFFER_USAGE_VERTEX_BUFFER_BIT |
                                           VK_BUFFER_USAGE_INDIRECT_BUFFER_BIT};
    check(vkCreateBuffer(device.handle(), &info, nullptr, handle_.put(device.handle())), purpose);
    VkMemoryRequirements needs;
    vkGetBufferMemoryRequirements(device.handle(), handle_, &needs);
    memory_ = device.allocate(needs, kind, purpose);
    check(vkBindBufferMemory(device.handle(), handle_, memory_.memory, memory_.offset), purpose);
    whole_ = {.buffer = handle_, .size = size, .mapped = memory_.mapped};
}

Slice Arena::allocate(VkDeviceSize size) {
    constexpr VkDeviceSize alignment = 256;  // The most that Vulkan lets a device ask of a descriptor's offset.
    constexpr VkDeviceSize smallestBuffer = 1 << 20;
    size = std::max<VkDeviceSize>(size, 16);
    while (current_ < buffers_.size() && used_ + size > buffers_[current_].whole().size) {
        ++current_;
        used_ = 0;
    }
    if (current_ == buffers_.size()) {
        // With room to spare, so that a need which creeps up from frame to frame does not allocate each time.
        buffers_.emplace_back(device_, std::max(size + size / 4, smallestBuffer), Memory::Streamed, "a frame's data");
    }
    const Slice slice = buffers_[current_].whole().part(used_, size);
    used_ += (size + alignment - 1) / alignment * alignment;
    return slice;
}

void Arena::reset() {
    while (buffers_.size() > current_ + 1) buffers_.pop_back();
    current_ = 0;
    used_ = 0;
}

}  // namespace wavereel::gpu
