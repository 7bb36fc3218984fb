#pragma once

#include <atomic>
#include <deque>
#include <map>
#include <memory>
#include <mutex>

#include "gpu/physical_device.hpp"

namespace wavereel::gpu {

/// Who reads and writes some memory.
enum class Memory {
    Device,
    Staging,   ///< The host writes it, and the device copies it once.
    Streamed,  ///< The host writes it, and shaders read it many times.
    Readback,  ///< The device writes it, and the host reads it through its caches.
};

/// Room for one buffer or image.
struct Allocation {
    std::shared_ptr<const void> block;  ///< Keeps the memory alive.
    VkDeviceMemory memory = nullptr;
    VkDeviceSize offset = 0;
    std::byte* mapped = nullptr;  ///< Coherent; null for `Memory::Device`.
};

/// Gives each resource memory of its own. A few small blocks are kept when their resources go, since a video or a
/// moving curve wants the like in every frame. A device may allow as few as 4,096 allocations, so once half of those
/// are taken, small resources share blocks. Any thread may call it.
class Allocator {
public:
    Allocator(const PhysicalDevice& physical, VkDevice device) : physical_(physical), device_(device) {}

    /// Throws MachineError, naming `purpose`, if there is no room.
    Allocation allocate(const VkMemoryRequirements& needs, Memory kind, std::string_view purpose);

private:
    struct Block;

    struct Spare {
        Memory kind = Memory::Device;
        uint32_t types = 0;
        VkDeviceSize size = 0;
        std::shared_ptr<Block> block;
    };

    std::shared_ptr<Block> reusableBlock(VkMemoryRequirements needs, Memory kind, std::string_view purpose);
    void keep(Spare spare);
    bool dropSpares();
    std::shared_ptr<Block> newBlock(const VkMemoryRequirements& needs, Memory kind, std::string_view purpose);

    const PhysicalDevice& physical_;
    VkDevice device_;
    std::atomic<uint32_t> blockCount_ = 0;
    std::mutex sharedMutex_;
    std::map<std::pair<Memory, uint32_t>, std::weak_ptr<Block>> shared_;  ///< By kind, and the types that will do.
    std::mutex sparesMutex_;
    std::deque<Spare> spares_;  ///< The oldest first.
};

}  // namespace wavereel::gpu
