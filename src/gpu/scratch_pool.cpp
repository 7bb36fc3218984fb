#include "gpu/scratch_pool.hpp"

namespace wavereel::gpu {

DeviceImage& ScratchPool::image(Commands& commands, const ImageSpec& spec) {
    Entry<DeviceImage>& entry = images_[spec];
    if (!entry.resource) entry.resource = std::make_shared<DeviceImage>(device_, spec);
    entry.lastFrame = frame_;
    commands.keep(entry.resource);
    return *entry.resource;
}

Slice ScratchPool::buffer(Commands& commands, const std::string& name, VkDeviceSize bytes) {
    Entry<Buffer>& entry = buffers_[name];
    if (!entry.resource || entry.resource->whole().size < bytes) {
        // One that has grown gets room to spare, so that a need which creeps up does not allocate in every frame.
        const VkDeviceSize roomy =
            std::min(bytes + bytes / 4, std::max(bytes, device_.physical().v11.maxMemoryAllocationSize / 2));
        entry.resource = std::make_shared<Buffer>(device_, entry.resource ? roomy : bytes, Memory::Device, name);
    }
    entry.lastFrame = frame_;
    commands.keep(entry.resource);
    return entry.resource->whole().part(0, bytes);
}

void ScratchPool::refresh(const std::string& name, const std::optional<Provenance>& provenance,
                          const std::function<void()>& fill) {
    Entry<Provenance>& entry = contents_[name];
    entry.lastFrame = frame_;
    if (provenance && entry.resource && entry.resource->hash == provenance->hash) return;
    entry.resource = nullptr;  // `fill` may throw.
    fill();
    if (provenance) entry.resource = std::make_shared<Provenance>(*provenance);
}

void ScratchPool::nextFrame() {
    // Longer than a round of all the threads that may be drawing different shots.
    constexpr int64_t idleFrames = 64;
    ++frame_;
    const auto idle = [&](const auto& item) { return frame_ - item.second.lastFrame > idleFrames; };
    std::erase_if(images_, idle);
    std::erase_if(buffers_, idle);
    std::erase_if(contents_, idle);
}

}  // namespace wavereel::gpu
