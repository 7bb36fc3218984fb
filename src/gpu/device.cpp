#include "gpu/device.hpp"

#include <fmt/format.h>

#include "core/error.hpp"
#include "gpu/program_needs.hpp"

namespace wavereel::gpu {
namespace {

VkDevice openDevice(const PhysicalDevice& physical, const std::string& name) {
    const Features& offered = physical.features;
    Features enabled;
    enableShaderFeatures(offered, enabled);
    for (const auto feature :
         {&VkPhysicalDeviceFeatures::fillModeNonSolid, &VkPhysicalDeviceFeatures::depthClamp,
          &VkPhysicalDeviceFeatures::fullDrawIndexUint32, &VkPhysicalDeviceFeatures::vertexPipelineStoresAndAtomics,
          &VkPhysicalDeviceFeatures::fragmentStoresAndAtomics}) {
        enabled.v10.*feature = offered.v10.*feature;
    }
    // Every device of Vulkan 1.3 has these.
    enabled.v13.dynamicRendering = VK_TRUE;
    enabled.v13.synchronization2 = VK_TRUE;
    enabled.v13.maintenance4 = VK_TRUE;
    enabled.v13.shaderDemoteToHelperInvocation = VK_TRUE;
    enabled.v13.shaderTerminateInvocation = VK_TRUE;

    const float priority = 1;
    const VkDeviceQueueCreateInfo queue{.sType = VK_STRUCTURE_TYPE_DEVICE_QUEUE_CREATE_INFO,
                                        .queueFamilyIndex = physical.queueFamily.value(),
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
    check(vkCreateDevice(physical.handle, &create, nullptr, &device), "opening " + name);
    return device;
}

}  // namespace

Device::Device(std::string_view wanted)
    : info_(chooseDevice(instance_.describeDevices(), wanted)),
      physical_(instance_.device(info_.index)),
      handle_(openDevice(physical_, info_.name)),
      allocator_(physical_, handle()) {
    vkGetDeviceQueue(handle(), physical_.queueFamily.value(), 0, &queue_);
    pushDescriptors_ =
        reinterpret_cast<PFN_vkCmdPushDescriptorSetKHR>(vkGetDeviceProcAddr(handle(), "vkCmdPushDescriptorSetKHR"));
}

void Device::require(const std::string& lacks, std::string_view user) const {
    if (lacks.empty()) return;
    throw MachineError(
        fmt::format("{} needs what \"{}\" lacks: {}; do without it, or choose another device with --device", user,
                    info_.name, lacks));
}

void Device::checkQueue(VkResult result, std::string_view attempt) const {
    VkResult none = VK_SUCCESS;
    if (result < VK_SUCCESS) failure_.compare_exchange_strong(none, result);
    check(failure_, attempt);
}

}  // namespace wavereel::gpu
