#pragma once

#include <cstddef>

#include "gpu/device.hpp"

namespace wavereel::gpu {

/// A range of a buffer that somebody else owns.
struct Slice {
    VkBuffer buffer = nullptr;
    VkDeviceSize offset = 0;
    VkDeviceSize size = 0;
    std::byte* mapped = nullptr;  ///< Its first byte, if the host can see it.

    Slice part(VkDeviceSize start, VkDeviceSize length) const {
        return {buffer, offset + start, length, mapped == nullptr ? nullptr : mapped + start};
    }
};

/// A buffer for any use, whose memory stays mapped if the host can see it.
class Buffer {
public:
    Buffer(const Device& device, VkDeviceSize size, Memory kind, std::string_view purpose);

    const Slice& whole() const { return whole_; }

private:
    Allocation memory_;  // Declared first, so freed last.
    Owned<VkBuffer, vkDestroyBuffer> handle_;
    Slice whole_;
};

/// Hands out slices of host-written buffers, all of which `reset` takes back.
class Arena {
public:
    explicit Arena(const Device& device) : device_(device) {}

    /// Aligned for any use.
    Slice allocate(VkDeviceSize size);

    /// Keeps the buffers that were used since the last reset, and frees the rest.
    void reset();

private:
    const Device& device_;
    std::vector<Buffer> buffers_;
    size_t current_ = 0;
    VkDeviceSize used_ = 0;  ///< Of the current buffer.
};

}  // namespace wavereel::gpu
