#include "gpu/instance.hpp"

#include <algorithm>
#include <cstdio>
#include <cstdlib>

#include <fmt/format.h>

#include "core/error.hpp"
#include "gpu/physical_device.hpp"

namespace wavereel::gpu {
namespace {

constexpr const char* noDriver =
    "no Vulkan driver was found; install mesa-vulkan-drivers, which also renders without a GPU, or your GPU's driver";

VKAPI_ATTR VkBool32 VKAPI_CALL abortWithMessage(VkDebugUtilsMessageSeverityFlagBitsEXT /*severity*/,
                                                VkDebugUtilsMessageTypeFlagsEXT /*type*/,
                                                const VkDebugUtilsMessengerCallbackDataEXT* data, void* /*user*/) {
    // Our own bug, like a failed assertion; an exception could not pass through the driver.
    std::fprintf(stderr, "Vulkan validation: %s\n", data->pMessage);
    std::abort();
}

DeviceKind kindOf(VkPhysicalDeviceType type) {
    switch (type) {
        case VK_PHYSICAL_DEVICE_TYPE_DISCRETE_GPU: return DeviceKind::Discrete;
        case VK_PHYSICAL_DEVICE_TYPE_INTEGRATED_GPU: return DeviceKind::Integrated;
        case VK_PHYSICAL_DEVICE_TYPE_CPU: return DeviceKind::Cpu;
        default: return DeviceKind::Virtual;
    }
}

DeviceInfo describe(VkPhysicalDevice device, int index) {
    VkPhysicalDeviceProperties properties;
    vkGetPhysicalDeviceProperties(device, &properties);
    DeviceInfo info{.index = index, .name = properties.deviceName, .kind = kindOf(properties.deviceType)};
    if (properties.apiVersion < VK_API_VERSION_1_3) {
        info.lacks = "Vulkan 1.3";
        return info;
    }
    VkPhysicalDeviceDriverProperties driver{.sType = VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_DRIVER_PROPERTIES};
    VkPhysicalDeviceProperties2 chain{.sType = VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_PROPERTIES_2, .pNext = &driver};
    vkGetPhysicalDeviceProperties2(device, &chain);
    info.driver = fmt::format("{} {}", driver.driverName, driver.driverInfo);
    info.lacks = PhysicalDevice(device).lacks();
    return info;
}

}  // namespace

Instance::Instance() {
    const char* setting = std::getenv("WAVEREEL_VALIDATE");
    const bool validate = setting != nullptr && std::string_view(setting) == "1";

    const VkApplicationInfo application{
        .sType = VK_STRUCTURE_TYPE_APPLICATION_INFO, .pApplicationName = "wavereel", .apiVersion = VK_API_VERSION_1_3};
    const char* layer = "VK_LAYER_KHRONOS_validation";
    const char* extensions[] = {VK_EXT_DEBUG_UTILS_EXTENSION_NAME, VK_EXT_VALIDATION_FEATURES_EXTENSION_NAME};
    const VkValidationFeatureEnableEXT synchronization = VK_VALIDATION_FEATURE_ENABLE_SYNCHRONIZATION_VALIDATION_EXT;
    const VkValidationFeaturesEXT validation{.sType = VK_STRUCTURE_TYPE_VALIDATION_FEATURES_EXT,
                                             .enabledValidationFeatureCount = 1,
                                             .pEnabledValidationFeatures = &synchronization};
    const VkInstanceCreateInfo info{.sType = VK_STRUCTURE_TYPE_INSTANCE_CREATE_INFO,
                                    .pNext = validate ? &validation : nullptr,
                                    .pApplicationInfo = &application,
                                    .enabledLayerCount = validate ? 1u : 0u,
                                    .ppEnabledLayerNames = &layer,
                                    .enabledExtensionCount = validate ? 2u : 0u,
                                    .ppEnabledExtensionNames = extensions};
    const VkResult result = vkCreateInstance(&info, nullptr, &handle_);
    if (result == VK_ERROR_INCOMPATIBLE_DRIVER || result == VK_ERROR_INITIALIZATION_FAILED)
        throw MachineError(noDriver);
    check(result, "starting Vulkan");

    devices_ = enumerate<VkPhysicalDevice>(vkEnumeratePhysicalDevices, handle_);
    if (devices_.empty()) {
        vkDestroyInstance(handle_, nullptr);
        throw MachineError(noDriver);
    }
    if (!validate) return;
    const VkDebugUtilsMessengerCreateInfoEXT listener{.sType = VK_STRUCTURE_TYPE_DEBUG_UTILS_MESSENGER_CREATE_INFO_EXT,
                                                      .messageSeverity = VK_DEBUG_UTILS_MESSAGE_SEVERITY_ERROR_BIT_EXT,
                                                      .messageType = VK_DEBUG_UTILS_MESSAGE_TYPE_VALIDATION_BIT_EXT,
                                                      .pfnUserCallback = abortWithMessage};
    const auto create = reinterpret_cast<PFN_vkCreateDebugUtilsMessengerEXT>(
        vkGetInstanceProcAddr(handle_, "vkCreateDebugUtilsMessengerEXT"));
    check(create(handle_, &listener, nullptr, &messenger_), "listening to the validation layer");
}

Instance::~Instance() {
    if (messenger_ != nullptr) {
        reinterpret_cast<PFN_vkDestroyDebugUtilsMessengerEXT>(
            vkGetInstanceProcAddr(handle_, "vkDestroyDebugUtilsMessengerEXT"))(handle_, messenger_, nullptr);
    }
    vkDestroyInstance(handle_, nullptr);
}

std::vector<DeviceInfo> Instance::describeDevices() const {
    std::vector<DeviceInfo> infos;
    infos.reserve(devices_.size());
    for (VkPhysicalDevice device : devices_) infos.push_back(describe(device, static_cast<int>(infos.size())));
    return infos;
}

}  // namespace wavereel::gpu
