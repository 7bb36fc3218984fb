// A Vulkan layer that passes the device off as a lesser one. FAKE_DEVICE holds settings, as in "gpu=1 depthClamp=0":
//
//   FEATURE=0, LIMIT=N  Reports that. Turning such a feature on, or passing maxMemoryAllocationCount, fails.
//   formatN=BITS        Takes these VkFormatFeatureFlags from VkFormat N.
//   samples=BITS        The only sample counts that images may have.
//   timestampValidBits=N
//   gpu=1, h100=1       A discrete GPU; one with that card's name.
//   lostAt=N            Loses the device at submission N, which itself seems to succeed unless atOnce=1.
//   silently=1          That submission's commands are dropped, and no wait reports the loss.
//
// It serves one instance and one device.

#include <atomic>
#include <cstdio>
#include <cstdlib>
#include <map>
#include <optional>
#include <sstream>
#include <string>

#include <vulkan/vk_layer.h>

namespace {

std::optional<uint64_t> setting(const std::string& name) {
    const char* text = std::getenv("FAKE_DEVICE");
    std::istringstream words(text == nullptr ? "" : text);
    for (std::string word; words >> word;) {
        if (word.starts_with(name + '=')) return std::stoull(word.substr(name.size() + 1));
    }
    return std::nullopt;
}

/// Whether that changed it.
template <class Number>
bool apply(const char* name, Number& value) {
    const Number before = value;
    value = static_cast<Number>(setting(name).value_or(value));
    return value != before;
}

template <class Structure, class Link>
Structure* inChain(Link* first, VkStructureType type) {
    auto* link = static_cast<VkBaseOutStructure*>(const_cast<void*>(static_cast<const void*>(first)));
    while (link != nullptr && link->sType != type) link = link->pNext;
    return reinterpret_cast<Structure*>(link);
}

VkInstance instance = nullptr;
VkDevice device = nullptr;
PFN_vkGetInstanceProcAddr nextInstanceFunction = nullptr;
PFN_vkGetDeviceProcAddr nextDeviceFunction = nullptr;
std::atomic<uint64_t> submissions = 0;
std::atomic<uint64_t> allocations = 0;
std::atomic<bool> lost = false;

/// The loader's answers to later questions would lead back to this layer.
std::map<std::string, PFN_vkVoidFunction> nextFunctions;

// NOLINTBEGIN(bugprone-macro-parentheses): the arguments name members and functions.
#define APPLY(structure, member) apply(#member, (structure).member)
#define NEXT(name) reinterpret_cast<PFN_##name>(nextFunctions.at(#name))
#define NEXT_OF_DEVICE(name) reinterpret_cast<PFN_##name>(nextDeviceFunction(device, #name))
// NOLINTEND(bugprone-macro-parentheses)

/// Whether any was on.
bool hideFeatures(VkPhysicalDeviceFeatures2& all) {
    auto& v12 = *inChain<VkPhysicalDeviceVulkan12Features>(&all, VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_VULKAN_1_2_FEATURES);
    int hidden = 0;
    for (const bool changed :
         {APPLY(all.features, shaderFloat64), APPLY(all.features, shaderInt64),
          APPLY(all.features, shaderImageGatherExtended), APPLY(all.features, fillModeNonSolid),
          APPLY(all.features, depthClamp), APPLY(all.features, shaderStorageImageWriteWithoutFormat),
          APPLY(v12, shaderBufferInt64Atomics), APPLY(v12, storageBuffer8BitAccess)}) {
        hidden += changed ? 1 : 0;
    }
    return hidden > 0;
}

void changeProperties(VkPhysicalDeviceProperties& properties) {
    if (setting("gpu")) properties.deviceType = VK_PHYSICAL_DEVICE_TYPE_DISCRETE_GPU;
    std::snprintf(properties.deviceName, sizeof properties.deviceName, setting("h100") ? "NVIDIA H100" : "Fake");
    VkPhysicalDeviceLimits& limits = properties.limits;
    APPLY(limits, maxImageDimension2D);
    APPLY(limits, maxFramebufferWidth);
    APPLY(limits, maxFramebufferHeight);
    APPLY(limits, maxUniformBufferRange);
    APPLY(limits, maxStorageBufferRange);
    APPLY(limits, maxMemoryAllocationCount);
    APPLY(limits, maxPerStageDescriptorSamplers);
    APPLY(limits, maxPerStageDescriptorStorageBuffers);
    APPLY(limits, maxVertexOutputComponents);
    APPLY(limits, maxFragmentInputComponents);
    APPLY(limits, maxComputeSharedMemorySize);
    APPLY(limits, maxComputeWorkGroupInvocations);
    APPLY(limits, maxTexelGatherOffset);
    APPLY(limits, maxDrawIndexedIndexValue);
}

void getFeatures(VkPhysicalDevice physical, VkPhysicalDeviceFeatures2* all) {
    NEXT(vkGetPhysicalDeviceFeatures2)(physical, all);
    if (inChain<void>(all, VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_VULKAN_1_2_FEATURES) != nullptr) hideFeatures(*all);
}

void getProperties(VkPhysicalDevice physical, VkPhysicalDeviceProperties* properties) {
    NEXT(vkGetPhysicalDeviceProperties)(physical, properties);
    changeProperties(*properties);
}

void getProperties2(VkPhysicalDevice physical, VkPhysicalDeviceProperties2* all) {
    NEXT(vkGetPhysicalDeviceProperties2)(physical, all);
    changeProperties(all->properties);
    if (auto* v11 =
            inChain<VkPhysicalDeviceVulkan11Properties>(all, VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_VULKAN_1_1_PROPERTIES))
        APPLY(*v11, maxMemoryAllocationSize);
}

void getQueueFamilies(VkPhysicalDevice physical, uint32_t* count, VkQueueFamilyProperties* families) {
    NEXT(vkGetPhysicalDeviceQueueFamilyProperties)(physical, count, families);
    if (families != nullptr) APPLY(*families, timestampValidBits);
}

void getFormat(VkPhysicalDevice physical, VkFormat format, VkFormatProperties* uses) {
    NEXT(vkGetPhysicalDeviceFormatProperties)(physical, format, uses);
    uses->optimalTilingFeatures &= ~setting("format" + std::to_string(format)).value_or(0);
}

VkResult getImageFormat(VkPhysicalDevice physical, VkFormat format, VkImageType type, VkImageTiling tiling,
                        VkImageUsageFlags usage, VkImageCreateFlags flags, VkImageFormatProperties* most) {
    const VkResult result =
        NEXT(vkGetPhysicalDeviceImageFormatProperties)(physical, format, type, tiling, usage, flags, most);
    apply("samples", most->sampleCounts);
    return result;
}

VkResult allocateMemory(VkDevice owner, const VkMemoryAllocateInfo* info, const VkAllocationCallbacks* host,
                        VkDeviceMemory* memory) {
    if (allocations >= setting("maxMemoryAllocationCount").value_or(UINT64_MAX)) return VK_ERROR_TOO_MANY_OBJECTS;
    ++allocations;
    return NEXT_OF_DEVICE(vkAllocateMemory)(owner, info, host, memory);
}

void freeMemory(VkDevice owner, VkDeviceMemory memory, const VkAllocationCallbacks* host) {
    --allocations;
    NEXT_OF_DEVICE(vkFreeMemory)(owner, memory, host);
}

/// The real device still finishes all that it is given, so that layers on either side find nothing in use afterwards.
VkResult submit(VkQueue queue, uint32_t count, const VkSubmitInfo* batches, VkFence fence) {
    const bool losesNow = ++submissions == setting("lostAt");
    if (lost || (losesNow && setting("atOnce"))) {
        lost = true;
        return VK_ERROR_DEVICE_LOST;
    }
    lost = losesNow;
    return NEXT_OF_DEVICE(vkQueueSubmit)(queue, lost && setting("silently") ? 0 : count, batches, fence);
}

VkResult waitForFences(VkDevice owner, uint32_t count, const VkFence* fences, VkBool32 all, uint64_t timeout) {
    const VkResult result = NEXT_OF_DEVICE(vkWaitForFences)(owner, count, fences, all, timeout);
    return lost && !setting("silently") ? VK_ERROR_DEVICE_LOST : result;
}

/// Takes this layer's link off the loader's list.
template <class Info>
auto takeLink(const void* chain, VkStructureType type) {
    auto* info = inChain<Info>(chain, type);
    while (info->function != VK_LAYER_LINK_INFO) info = inChain<Info>(info->pNext, type);
    auto* link = info->u.pLayerInfo;
    info->u.pLayerInfo = link->pNext;
    return link;
}

VkResult createDevice(VkPhysicalDevice physical, const VkDeviceCreateInfo* info, const VkAllocationCallbacks* host,
                      VkDevice* made) {
    if (hideFeatures(*inChain<VkPhysicalDeviceFeatures2>(info, VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_FEATURES_2)))
        return VK_ERROR_FEATURE_NOT_PRESENT;
    nextDeviceFunction =
        takeLink<VkLayerDeviceCreateInfo>(info, VK_STRUCTURE_TYPE_LOADER_DEVICE_CREATE_INFO)->pfnNextGetDeviceProcAddr;
    const VkResult result = NEXT(vkCreateDevice)(physical, info, host, made);
    device = *made;
    return result;
}

template <class Function>
PFN_vkVoidFunction untyped(Function* function) {
    return reinterpret_cast<PFN_vkVoidFunction>(function);
}

const std::map<std::string, PFN_vkVoidFunction> instanceFunctions{
    {"vkGetPhysicalDeviceFeatures2", untyped(getFeatures)},
    {"vkGetPhysicalDeviceProperties", untyped(getProperties)},
    {"vkGetPhysicalDeviceProperties2", untyped(getProperties2)},
    {"vkGetPhysicalDeviceQueueFamilyProperties", untyped(getQueueFamilies)},
    {"vkGetPhysicalDeviceFormatProperties", untyped(getFormat)},
    {"vkGetPhysicalDeviceImageFormatProperties", untyped(getImageFormat)},
    {"vkCreateDevice", untyped(createDevice)}};

VkResult createInstance(const VkInstanceCreateInfo* info, const VkAllocationCallbacks* host, VkInstance* made) {
    nextInstanceFunction = takeLink<VkLayerInstanceCreateInfo>(info, VK_STRUCTURE_TYPE_LOADER_INSTANCE_CREATE_INFO)
                               ->pfnNextGetInstanceProcAddr;
    const VkResult result =
        reinterpret_cast<PFN_vkCreateInstance>(nextInstanceFunction(nullptr, "vkCreateInstance"))(info, host, made);
    if (result != VK_SUCCESS) return result;
    instance = *made;
    for (const auto& [name, ours] : instanceFunctions)
        nextFunctions[name] = nextInstanceFunction(instance, name.c_str());
    return result;
}

PFN_vkVoidFunction deviceFunction(VkDevice owner, const char* name) {
    const std::map<std::string, PFN_vkVoidFunction> ours{{"vkGetDeviceProcAddr", untyped(deviceFunction)},
                                                         {"vkAllocateMemory", untyped(allocateMemory)},
                                                         {"vkFreeMemory", untyped(freeMemory)},
                                                         {"vkQueueSubmit", untyped(submit)},
                                                         {"vkWaitForFences", untyped(waitForFences)}};
    return ours.contains(name) ? ours.at(name) : nextDeviceFunction(owner, name);
}

PFN_vkVoidFunction instanceFunction(VkInstance owner, const char* name) {
    if (std::string(name) == "vkGetInstanceProcAddr") return untyped(instanceFunction);
    if (std::string(name) == "vkCreateInstance") return untyped(createInstance);
    if (instanceFunctions.contains(name)) return instanceFunctions.at(name);
    return nextInstanceFunction == nullptr ? nullptr : nextInstanceFunction(owner, name);
}

}  // namespace

// NOLINTNEXTLINE(readability-inconsistent-declaration-parameter-name): the header's names are not in our style.
extern "C" VkResult vkNegotiateLoaderLayerInterfaceVersion(VkNegotiateLayerInterface* layer) {
    layer->loaderLayerInterfaceVersion = 2;
    layer->pfnGetInstanceProcAddr = instanceFunction;
    layer->pfnGetDeviceProcAddr = deviceFunction;
    layer->pfnGetPhysicalDeviceProcAddr = nullptr;
    return VK_SUCCESS;
}
