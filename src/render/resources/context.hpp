#pragma once

#include "gpu/scratch_pool.hpp"
#include "render/options.hpp"
#include "render/resources/device_assets.hpp"
#include "render/resources/loop_alarms.hpp"

namespace wavereel {

/// What all frames share. Any thread may use the device and the pipelines; the rest is for the one that is recording.
struct RenderContext {
    explicit RenderContext(const RendererOptions& options)
        : device(options.device),
          tunedForSoftware(options.tuning == Tuning::Auto ? device.info().kind == DeviceKind::Cpu
                                                          : options.tuning == Tuning::Software),
          split(options.split.value_or(tunedForSoftware ? 0 : 1)) {}

    gpu::Device device;
    const bool tunedForSoftware;
    const int split;  ///< As in the options.
    gpu::Pipelines pipelines{device};
    gpu::ScratchPool scratch{device};
    DeviceAssets assets{device};

    bool checksLoops() const { return tunedForSoftware && cutsLoopsShort(device.info()); }

    /// An image to be read texel by texel.
    gpu::SampledImage fetched(VkImageView view) {
        return {view, pipelines.sampler({.linear = false, .mipmaps = false})};
    }
};

}  // namespace wavereel
