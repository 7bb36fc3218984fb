#pragma once

#include <map>
#include <memory>

#include "gpu/commands.hpp"
#include "gpu/provenance.hpp"

namespace wavereel::gpu {

/// Images and buffers that live on the device from frame to frame. All frames in flight share them:
/// they run on one queue, so barriers keep them apart. What has not been asked for lately is freed.
class ScratchPool {
public:
    explicit ScratchPool(const Device& device) : device_(device) {}

    /// The same spec, name included, gives the same image.
    DeviceImage& image(Commands& commands, const ImageSpec& spec);

    /// The same name gives the same buffer, unless it has to grow.
    Slice buffer(Commands& commands, const std::string& name, VkDeviceSize bytes);

    /// Calls `fill`, unless the last call under this name had the same provenance. The caller must have asked in this
    /// frame for all that `fill` writes, and nothing else may write it. All other content is undefined in a new frame.
    void refresh(const std::string& name, const std::optional<Provenance>& provenance,
                 const std::function<void()>& fill);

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
    std::map<std::string, Entry<Provenance>> contents_;
    int64_t frame_ = 0;
};

}  // namespace wavereel::gpu
