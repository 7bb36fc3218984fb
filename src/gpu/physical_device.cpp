#include "gpu/physical_device.hpp"

#include <algorithm>

#include <fmt/format.h>

namespace wavereel::gpu {

PhysicalDevice::PhysicalDevice(VkPhysicalDevice device) : handle(device) {
    vkGetPhysicalDeviceFeatures2(device, &features.all);
    vkGetPhysicalDeviceMemoryProperties(device, &memory);

    const bool pushes = std::ranges::any_of(
        enumerate<VkExtensionProperties>(vkEnumerateDeviceExtensionProperties, device, nullptr),
        [](const auto& each) { return std::string_view(each.extensionName) == VK_KHR_PUSH_DESCRIPTOR_EXTENSION_NAME; });
    VkPhysicalDevicePushDescriptorPropertiesKHR push{
        .sType = VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_PUSH_DESCRIPTOR_PROPERTIES_KHR};
    VkPhysicalDeviceProperties2 properties{.sType = VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_PROPERTIES_2, .pNext = &v11};
    v11.pNext = &v13;
    if (pushes) v13.pNext = &push;
    vkGetPhysicalDeviceProperties2(device, &properties);
    v13.pNext = nullptr;
    limits = properties.properties.limits;
    maxPushDescriptors = push.maxPushDescriptors;

    const auto families = enumerate<VkQueueFamilyProperties>(vkGetPhysicalDeviceQueueFamilyProperties, device);
    constexpr VkQueueFlags needed = VK_QUEUE_GRAPHICS_BIT | VK_QUEUE_COMPUTE_BIT;
    for (uint32_t family = 0; family < families.size() && !queueFamily; ++family) {
        if ((families[family].queueFlags & needed) != needed) continue;
        queueFamily = family;
        timestampBits = families[family].timestampValidBits;
    }

    for (size_t format = 1; format < formats_.size(); ++format) {
        VkFormatProperties uses;
        vkGetPhysicalDeviceFormatProperties(device, static_cast<VkFormat>(format), &uses);
        formats_[format] = uses.optimalTilingFeatures;
    }
}

std::string PhysicalDevice::lacks() const {
    if (!queueFamily) return "a queue for graphics and compute";
    if (maxPushDescriptors == 0) return VK_KHR_PUSH_DESCRIPTOR_EXTENSION_NAME;
    if (features.v12.storageBuffer8BitAccess == VK_FALSE) return "storageBuffer8BitAccess";
    if (limits.standardSampleLocations == VK_FALSE) return "standardSampleLocations";
    return firstOf(
        {shortfall("maxPerStageDescriptorSamplers", leastTexturesPerStage, limits.maxPerStageDescriptorSamplers),
         shortfall("maxPerStageDescriptorSampledImages", leastTexturesPerStage,
                   limits.maxPerStageDescriptorSampledImages),
         shortfall("maxUniformBufferRange", leastUniformBytes, limits.maxUniformBufferRange)});
}

bool PhysicalDevice::offers(VkFormat format, VkFormatFeatureFlags wanted) const {
    return (formats_.at(format) & wanted) == wanted;
}

std::string shortfall(std::string_view limit, uint64_t needed, uint64_t offered) {
    return needed <= offered ? "" : fmt::format("{} of at least {} (it has {})", limit, needed, offered);
}

std::string firstOf(std::initializer_list<std::string> lacks) {
    const auto* found = std::ranges::find_if_not(lacks, &std::string::empty);
    return found == lacks.end() ? "" : *found;
}

}  // namespace wavereel::gpu
