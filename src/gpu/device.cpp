#include "gpu/device.hpp"

#include <array>

#include <fmt/core.h>

#include "core/error.hpp"

namespace wavereel::gpu {
namespace {

uint32_t findQueueFamily(VkPhysicalDevice device) {
    const auto families = enumerate<VkQueueFamilyProperties>(vkGetPhysicalDeviceQueueFamilyProperties, device);
    constexpr VkQueueFlags needed = VK_QUEUE_GRAPHICS_BIT | VK_QUEUE_COMPUTE_BIT;
    for (uint32_t family = 0; family < families.size(); ++family) {
        if ((families[family].queueFlags & needed) == needed) return family;
    }
    throw MachineError("the device cannot draw; choose another with --device");
}

/// The properties to look for: the best, then what will do.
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

}  // namespace

Device::Device(std::string_view wanted) : info_(chooseDevice(instance_.describeDevices(), wanted)) {
    VkPhysicalDevice physical = instance_.device(info_.index);
    VkPhysicalDeviceProperties properties;
    vkGetPhysicalDeviceProperties(physical, &properties);
    limits_ = properties.limits;
    vkGetPhysicalDeviceMemoryProperties(physical, &memory_);
    queueFamily_ = findQueueFamily(physical);

    const Features offered(physical);
    hasAtomics64_ = offered.all.features.shaderInt64 == VK_TRUE && offered.v12.shaderBufferInt64Atomics == VK_TRUE;
    Features enabled;
    enabled.all.features.fillModeNonSolid = VK_TRUE;
    enabled.all.features.shaderStorageImageWriteWithoutFormat = VK_TRUE;
    enabled.all.features.shaderInt64 = offered.all.features.shaderInt64;
    enabled.all.features.depthClamp = offered.all.features.depthClamp;
    enabled.all.features.shaderClipDistance = offered.all.features.shaderClipDistance;
    enabled.all.features.vertexPipelineStoresAndAtomics = offered.all.features.vertexPipelineStoresAndAtomics;
    enabled.all.features.fragmentStoresAndAtomics = offered.all.features.fragmentStoresAndAtomics;
    enabled.v12.shaderBufferInt64Atomics = offered.v12.shaderBufferInt64Atomics;
    enabled.v12.storageBuffer8BitAccess = VK_TRUE;
    enabled.v13.dynamicRendering = VK_TRUE;
    enabled.v13.synchronization2 = VK_TRUE;
    enabled.v13.maintenance4 = VK_TRUE;
    enabled.v13.shaderDemoteToHelperInvocation = VK_TRUE;
    enabled.v13.shaderTerminateInvocation = VK_TRUE;

    const float priority = 1;
    const VkDeviceQueueCreateInfo queue{.sType = VK_STRUCTURE_TYPE_DEVICE_QUEUE_CREATE_INFO,
                                        .queueFamilyIndex = queueFamily_,
                                        .queueCount = 1,
                                        .pQueuePriorities = &priority};
    const char* extension = VK_KHR_PUSH_DESCRIPTOR_EXTENSION_NAME;
    const VkDeviceCreateInfo create{.sType = VK_STRUCTURE_TYPE_DEVICE_CREATE_INFO,
                                    .pNext = &enabled.all,
                                    .queueCreateInfoCount = 1,
                                    .pQueueCreateInfos = &queue,
                                    .enabledExtensionCount = 1,
                                    .ppEnabledExtensionNames = &extension};
    VkDevice device = nullptr;
    check(vkCreateDevice(physical, &create, nullptr, &device), "opening " + info_.name);
    handle_.reset(device);
    vkGetDeviceQueue(device, queueFamily_, 0, &queue_);
    pushDescriptors_ =
        reinterpret_cast<PFN_vkCmdPushDescriptorSetKHR>(vkGetDeviceProcAddr(device, "vkCmdPushDescriptorSetKHR"));
}

OwnedMemory Device::allocate(const VkMemoryRequirements& needs, Memory kind, std::string_view purpose) const {
    VkResult result = VK_ERROR_OUT_OF_DEVICE_MEMORY;
    for (const VkMemoryPropertyFlags flags : preferences(kind)) {
        for (uint32_t index = 0; index < memory_.memoryTypeCount; ++index) {
            const VkMemoryType& type = memory_.memoryTypes[index];
            if ((needs.memoryTypeBits >> index & 1) == 0 || (type.propertyFlags & flags) != flags) continue;
            if (needs.size > memory_.memoryHeaps[type.heapIndex].size) continue;
            const VkMemoryAllocateInfo info{.sType = VK_STRUCTURE_TYPE_MEMORY_ALLOCATE_INFO,
                                            .allocationSize = needs.size,
                                            .memoryTypeIndex = index};
            OwnedMemory memory;
            result = vkAllocateMemory(handle(), &info, nullptr, memory.put(handle()));
            if (result == VK_SUCCESS) return memory;
        }
    }
    check(result, fmt::format("allocating {} MB for {}", needs.size >> 20, purpose));
    return {};
}

}  // namespace wavereel::gpu
