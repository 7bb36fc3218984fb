#pragma once

#include <map>
#include <memory>

#include "gpu/commands.hpp"

namespace wavereel::gpu {

/// Images and buffers that live on the device from frame to frame, without their content. All frames in flight share
/// them: they run on one queue, so barriers keep them apart. What has not been asked for lately is freed.
class ScratchPool {
public:
    explicit ScratchPool(const Device& device) : device_(device) {}

    /// The same spec, name included, gives the same image.
    DeviceImage& image(Commands& commands, const ImageSpec& spec);

    /// The same name gives the same buffer, unless it has to grow.
    Slice buffer(Commands& commands, const std::string& name, VkDeviceSize bytes);

    void nextFrame();

private:
    template <typename Resource>
    struct Entry {
        std::shared_ptr<Resource> resource;
        int64_t lastFrame = 0;
    };

    const Device& device_;
    std::map<ImageSpec, Entry<DeviceImage>> images_;
    std::map<std::string, Entry<Buffer>> buffers_;
    int64_t frame_ = 0;
};

}  // namespace wavereel::gpu
