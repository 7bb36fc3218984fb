#pragma once

#include <map>

#include "gpu/scratch_pool.hpp"
#include "render/device_assets.hpp"
#include "render/shaderlab/loop_guard.hpp"

namespace wavereel {

/// What the passes share from frame to frame. One thread uses it at a time.
class RenderContext {
public:
    explicit RenderContext(std::string_view wantedDevice) : device(wantedDevice) {}

    gpu::Device device;
    gpu::Pipelines pipelines{device};
    gpu::ScratchPool scratch{device};
    DeviceAssets assets{device};
    LoopGuard loops{device.info(), pipelines};

    /// One of the modules that src/render/CMakeLists.txt embeds. The name must be a literal.
    VkShaderModule shader(std::string_view name);

    /// Binds such a module as a compute pipeline.
    void bindKernel(gpu::Commands& commands, std::string_view name, const gpu::Layout& layout,
                    std::vector<uint32_t> constants = {});

    /// An image to be read texel by texel.
    gpu::SampledImage fetched(VkImageView view) {
        return {view, pipelines.sampler({.linear = false, .mipmaps = false})};
    }

private:
    std::map<std::string_view, VkShaderModule> shaders_;
};

}  // namespace wavereel
