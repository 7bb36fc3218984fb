#include "gpu/descriptors.hpp"

#include <algorithm>
#include <array>
#include <span>

namespace wavereel::gpu {

Descriptors& Descriptors::uniform(uint32_t binding, const Slice& slice) {
    entries_.push_back({binding, VK_DESCRIPTOR_TYPE_UNIFORM_BUFFER, {slice.buffer, slice.offset, slice.size}});
    return *this;
}

Descriptors& Descriptors::storage(uint32_t binding, const Slice& slice) {
    entries_.push_back({binding, VK_DESCRIPTOR_TYPE_STORAGE_BUFFER, {slice.buffer, slice.offset, slice.size}});
    return *this;
}

Descriptors& Descriptors::storageImage(uint32_t binding, VkImageView view) {
    return addImage(binding, VK_DESCRIPTOR_TYPE_STORAGE_IMAGE, {nullptr, view, VK_IMAGE_LAYOUT_GENERAL});
}

Descriptors& Descriptors::sampled(uint32_t binding, const SampledImage& image) {
    return addImage(binding, VK_DESCRIPTOR_TYPE_COMBINED_IMAGE_SAMPLER,
                    {image.sampler, image.view, VK_IMAGE_LAYOUT_SHADER_READ_ONLY_OPTIMAL});
}

Descriptors& Descriptors::addImage(uint32_t binding, VkDescriptorType type, const VkDescriptorImageInfo& image) {
    if (!entries_.empty() && entries_.back().binding == binding) {
        ++entries_.back().count;
    } else {
        entries_.push_back({.binding = binding, .type = type, .firstImage = static_cast<uint32_t>(images_.size())});
    }
    images_.push_back(image);
    return *this;
}

void Descriptors::update(const Descriptors& later) {
    for (const Entry& entry : later.entries_) {
        auto own = std::ranges::find(entries_, entry.binding, &Entry::binding);
        const bool holdsImages = entry.buffer.buffer == nullptr;
        if (own == entries_.end()) {
            own = entries_.insert(own, entry);
            own->firstImage = static_cast<uint32_t>(images_.size());
            if (holdsImages) images_.resize(images_.size() + entry.count);
        }
        own->buffer = entry.buffer;
        if (holdsImages)
            std::ranges::copy(std::span(later.images_).subspan(entry.firstImage, own->count),
                              &images_[own->firstImage]);
    }
}

void Descriptors::clear() {
    entries_.clear();
    images_.clear();
}

VkDeviceSize Descriptors::largestStorage() const {
    VkDeviceSize largest = 0;
    for (const Entry& entry : entries_) {
        if (entry.type == VK_DESCRIPTOR_TYPE_STORAGE_BUFFER) largest = std::max(largest, entry.buffer.range);
    }
    return largest;
}

std::vector<VkWriteDescriptorSet> Descriptors::writes(VkDescriptorSet set) const {
    std::vector<VkWriteDescriptorSet> all;
    all.reserve(entries_.size());
    for (const Entry& entry : entries_) {
        all.push_back({.sType = VK_STRUCTURE_TYPE_WRITE_DESCRIPTOR_SET,
                       .dstSet = set,
                       .dstBinding = entry.binding,
                       .descriptorCount = entry.count,
                       .descriptorType = entry.type,
                       .pImageInfo = images_.data() + entry.firstImage,
                       .pBufferInfo = &entry.buffer});
    }
    return all;
}

VkDescriptorSet DescriptorArena::allocate(VkDescriptorSetLayout layout, const Descriptors& descriptors) {
    constexpr uint32_t setsPerPool = 16;
    if (allocated_ / setsPerPool == pools_.size()) {
        constexpr std::array sizes{VkDescriptorPoolSize{VK_DESCRIPTOR_TYPE_UNIFORM_BUFFER, 16 * setsPerPool},
                                   VkDescriptorPoolSize{VK_DESCRIPTOR_TYPE_COMBINED_IMAGE_SAMPLER, 32 * setsPerPool}};
        const VkDescriptorPoolCreateInfo info{.sType = VK_STRUCTURE_TYPE_DESCRIPTOR_POOL_CREATE_INFO,
                                              .maxSets = setsPerPool,
                                              .poolSizeCount = sizes.size(),
                                              .pPoolSizes = sizes.data()};
        Owned<VkDescriptorPool, vkDestroyDescriptorPool> pool;
        check(vkCreateDescriptorPool(device_, &info, nullptr, pool.put(device_)), "creating a descriptor pool");
        pools_.push_back(std::move(pool));
    }
    const VkDescriptorSetAllocateInfo info{.sType = VK_STRUCTURE_TYPE_DESCRIPTOR_SET_ALLOCATE_INFO,
                                           .descriptorPool = pools_[allocated_++ / setsPerPool],
                                           .descriptorSetCount = 1,
                                           .pSetLayouts = &layout};
    VkDescriptorSet set = nullptr;
    check(vkAllocateDescriptorSets(device_, &info, &set), "allocating a descriptor set");
    const std::vector<VkWriteDescriptorSet> writes = descriptors.writes(set);
    vkUpdateDescriptorSets(device_, static_cast<uint32_t>(writes.size()), writes.data(), 0, nullptr);
    return set;
}

void DescriptorArena::reset() {
    for (VkDescriptorPool pool : pools_) vkResetDescriptorPool(device_, pool, 0);
    allocated_ = 0;
}

}  // namespace wavereel::gpu
