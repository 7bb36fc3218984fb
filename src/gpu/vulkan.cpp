#include "gpu/vulkan.hpp"

#include <fmt/format.h>

#include "core/error.hpp"

namespace wavereel::gpu {
namespace {

std::string explain(VkResult result) {
    switch (result) {
        case VK_ERROR_OUT_OF_HOST_MEMORY:
        case VK_ERROR_OUT_OF_DEVICE_MEMORY:
            return fmt::format(
                "out of {} memory; lower the picture's size, the shadow resolution or the textures' size",
                result == VK_ERROR_OUT_OF_HOST_MEMORY ? "host" : "device");
        case VK_ERROR_DEVICE_LOST:
            return "the device was lost: its driver reset it, or gave up on work that took too long. Finished frames "
                   "and segments are kept, so run the same command again to resume. If it happens again, add "
                   "--split 10 for shorter submissions, look for a shader's loop that never ends, or choose another "
                   "device with --device";
        case VK_ERROR_TOO_MANY_OBJECTS:
            return "the driver allows no more objects; close other programs that use the device";
        case VK_ERROR_LAYER_NOT_PRESENT: return "WAVEREEL_VALIDATE needs the package vulkan-validationlayers";
        default: return fmt::format("the driver failed with VkResult {}", static_cast<int>(result));
    }
}

}  // namespace

void check(VkResult result, std::string_view attempt) {
    if (result < VK_SUCCESS) throw MachineError(fmt::format("{}: {}", attempt, explain(result)));
}

void memoryBarrier(VkCommandBuffer buffer, const Access& before, const Access& after) {
    const VkMemoryBarrier2 barrier{
        VK_STRUCTURE_TYPE_MEMORY_BARRIER_2, nullptr, before.stages, before.access, after.stages, after.access};
    const VkDependencyInfo dependency{
        .sType = VK_STRUCTURE_TYPE_DEPENDENCY_INFO, .memoryBarrierCount = 1, .pMemoryBarriers = &barrier};
    vkCmdPipelineBarrier2(buffer, &dependency);
}

}  // namespace wavereel::gpu
