#pragma once

#include <vector>

#include "gpu/buffer.hpp"

namespace wavereel::gpu {

/// An image in the `Sampled` use, and how to read it.
struct SampledImage {
    VkImageView view = nullptr;
    VkSampler sampler = nullptr;
};

/// What to put into the bindings of one descriptor set.
class Descriptors {
public:
    Descriptors& uniform(uint32_t binding, const Slice& slice);
    Descriptors& storage(uint32_t binding, const Slice& slice);
    Descriptors& storageImage(uint32_t binding, VkImageView view);

    /// An array's elements are given one after another from the first, and all go into one write: lavapipe 22 ignores
    /// where in an array a pushed write starts.
    Descriptors& sampled(uint32_t binding, const SampledImage& image);

    /// Takes over the bindings of a later write to a set of the same layout.
    void update(const Descriptors& later);
    void clear();

    /// The size of its largest storage buffer.
    VkDeviceSize largestStorage() const;

    /// They point into this object.
    std::vector<VkWriteDescriptorSet> writes(VkDescriptorSet set) const;

private:
    struct Entry {
        uint32_t binding;
        VkDescriptorType type;
        VkDescriptorBufferInfo buffer{};
        uint32_t firstImage = 0;
        uint32_t count = 1;
    };

    Descriptors& addImage(uint32_t binding, VkDescriptorType type, const VkDescriptorImageInfo& image);

    std::vector<Entry> entries_;
    std::vector<VkDescriptorImageInfo> images_;
};

/// Hands out descriptor sets, all of which `reset` takes back.
class DescriptorArena {
public:
    explicit DescriptorArena(const Device& device) : device_(device.handle()) {}

    VkDescriptorSet allocate(VkDescriptorSetLayout layout, const Descriptors& descriptors);
    void reset();

private:
    VkDevice device_;
    std::vector<Owned<VkDescriptorPool, vkDestroyDescriptorPool>> pools_;
    uint32_t allocated_ = 0;
};

}  // namespace wavereel::gpu
