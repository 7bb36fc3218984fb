#include "gpu/memory.hpp"

#include <algorithm>
#include <bit>
#include <utility>

#include <fmt/format.h>

#include "core/error.hpp"

namespace wavereel::gpu {
namespace {

/// The properties to look for: the best, then what will do. Every device has coherent memory for buffers.
std::array<VkMemoryPropertyFlags, 2> preferences(Memory kind) {
    constexpr VkMemoryPropertyFlags host = VK_MEMORY_PROPERTY_HOST_VISIBLE_BIT | VK_MEMORY_PROPERTY_HOST_COHERENT_BIT;
    switch (kind) {
        case Memory::Device: return {VK_MEMORY_PROPERTY_DEVICE_LOCAL_BIT, 0};
        case Memory::Streamed: return {host | VK_MEMORY_PROPERTY_DEVICE_LOCAL_BIT, host};
        case Memory::Readback: return {host | VK_MEMORY_PROPERTY_HOST_CACHED_BIT, host};
        case Memory::Staging: break;
    }
    return {host, host};
}

/// Memory with any further property needs a feature or usage that we do not ask for.
constexpr VkMemoryPropertyFlags plainProperties =
    VK_MEMORY_PROPERTY_DEVICE_LOCAL_BIT | VK_MEMORY_PROPERTY_HOST_VISIBLE_BIT | VK_MEMORY_PROPERTY_HOST_COHERENT_BIT |
    VK_MEMORY_PROPERTY_HOST_CACHED_BIT;

}  // namespace

struct Allocator::Block {
    explicit Block(std::atomic<uint32_t>& blocks) : count(blocks), number(++blocks) {}
    Block(const Block&) = delete;
    Block& operator=(const Block&) = delete;
    ~Block() { --count; }

    std::atomic<uint32_t>& count;
    uint32_t number;
    Owned<VkDeviceMemory, vkFreeMemory> memory;
    void* mapped = nullptr;
    VkDeviceSize used = 0;
};

Allocation Allocator::allocate(const VkMemoryRequirements& needs, Memory kind, std::string_view purpose) {
    constexpr VkDeviceSize sharedBytes = 16 << 20;
    constexpr VkDeviceSize largestSpare = 48 << 20;  // A 4K picture with its mipmaps.
    const bool hasManyLeft = blockCount_ < physical_.limits.maxMemoryAllocationCount / 2;
    if (!hasManyLeft) dropSpares();
    std::shared_ptr<Block> block;
    VkDeviceSize offset = 0;
    if (hasManyLeft && needs.size <= largestSpare) {
        block = reusableBlock(needs, kind, purpose);
    } else if (needs.size > sharedBytes / 2) {
        block = newBlock(needs, kind, purpose);
    } else {
        const std::scoped_lock lock(sharedMutex_);
        std::weak_ptr<Block>& latest = shared_[{kind, needs.memoryTypeBits}];
        const VkDeviceSize alignment = std::max(needs.alignment, physical_.limits.bufferImageGranularity);
        block = latest.lock();
        if (block) offset = (block->used + alignment - 1) / alignment * alignment;
        if (!block || offset + needs.size > sharedBytes) {
            latest = block = newBlock({sharedBytes, alignment, needs.memoryTypeBits}, kind, purpose);
            offset = 0;
        }
        block->used = offset + needs.size;
    }
    return {block, block->memory, offset,
            kind == Memory::Device ? nullptr : static_cast<std::byte*>(block->mapped) + offset};
}

std::shared_ptr<Allocator::Block> Allocator::reusableBlock(VkMemoryRequirements needs, Memory kind,
                                                           std::string_view purpose) {
    // Eight sizes an octave, so that a picture which grows a little still fits.
    const VkDeviceSize step = std::max<VkDeviceSize>(std::bit_floor(needs.size) / 8, 4096);
    needs.size = (needs.size + step - 1) / step * step;
    Spare own{kind, needs.memoryTypeBits, needs.size};
    {
        const std::scoped_lock lock(sparesMutex_);
        const auto found = std::ranges::find_if(spares_, [&](const Spare& spare) {
            return spare.kind == own.kind && spare.types == own.types && spare.size == own.size;
        });
        if (found != spares_.end()) {
            own.block = std::move(found->block);
            spares_.erase(found);
        }
    }
    if (!own.block) own.block = newBlock(needs, kind, purpose);
    Block* const block = own.block.get();
    return {block, [this, own](Block*) mutable { keep(std::move(own)); }};
}

void Allocator::keep(Spare spare) {
    constexpr size_t mostSpares = 64;
    constexpr VkDeviceSize mostSpareBytes = 192 << 20;
    const std::scoped_lock lock(sparesMutex_);
    spares_.push_back(std::move(spare));
    VkDeviceSize bytes = 0;
    for (const Spare& each : spares_) bytes += each.size;
    for (; spares_.size() > mostSpares || bytes > mostSpareBytes; spares_.pop_front()) bytes -= spares_.front().size;
}

/// False if there were none.
bool Allocator::dropSpares() {
    const std::scoped_lock lock(sparesMutex_);
    return !std::exchange(spares_, {}).empty();
}

std::shared_ptr<Allocator::Block> Allocator::newBlock(const VkMemoryRequirements& needs, Memory kind,
                                                      std::string_view purpose) {
    const auto attempt = [&] { return fmt::format("allocating {} MB for {}", needs.size >> 20, purpose); };
    auto block = std::make_shared<Block>(blockCount_);
    const std::string lacks =
        firstOf({shortfall("maxMemoryAllocationSize", needs.size, physical_.v11.maxMemoryAllocationSize),
                 shortfall("maxMemoryAllocationCount", block->number, physical_.limits.maxMemoryAllocationCount)});
    if (!lacks.empty()) {
        throw MachineError(
            fmt::format("{}: out of device memory, for want of {}; lower the picture's size or the "
                        "scene's, or choose another device with --device",
                        attempt(), lacks));
    }

    const VkPhysicalDeviceMemoryProperties& offered = physical_.memory;
    VkResult result = VK_ERROR_OUT_OF_DEVICE_MEMORY;
    for (const VkMemoryPropertyFlags flags : preferences(kind)) {
        for (uint32_t index = 0; index < offered.memoryTypeCount; ++index) {
            const auto [properties, heap] = offered.memoryTypes[index];
            if ((needs.memoryTypeBits >> index & 1) == 0 || (properties & flags) != flags) continue;
            if ((properties & ~plainProperties) != 0 || needs.size > offered.memoryHeaps[heap].size) continue;
            const VkMemoryAllocateInfo info{.sType = VK_STRUCTURE_TYPE_MEMORY_ALLOCATE_INFO,
                                            .allocationSize = needs.size,
                                            .memoryTypeIndex = index};
            VkDeviceMemory memory = nullptr;
            result = vkAllocateMemory(device_, &info, nullptr, &memory);
            if (result != VK_SUCCESS && dropSpares()) result = vkAllocateMemory(device_, &info, nullptr, &memory);
            if (result != VK_SUCCESS) continue;
            *block->memory.put(device_) = memory;
            if (kind != Memory::Device)
                check(vkMapMemory(device_, memory, 0, VK_WHOLE_SIZE, 0, &block->mapped), purpose);
            return block;
        }
    }
    check(result, attempt());
    return nullptr;
}

}  // namespace wavereel::gpu
