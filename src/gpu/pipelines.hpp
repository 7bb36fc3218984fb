#pragma once

#include "core/once_map.hpp"
#include "gpu/device.hpp"
#include "gpu/pipeline_spec.hpp"

namespace wavereel::gpu {

struct Pipeline {
    Owned<VkPipeline, vkDestroyPipeline> handle;
    VkPipelineBindPoint point = VK_PIPELINE_BIND_POINT_GRAPHICS;
    VkPipelineLayout layout = nullptr;
    uint32_t pushedSet = 0;
};

/// Makes each immutable object once, and keeps it. Any thread may call anything.
class Pipelines {
public:
    explicit Pipelines(const Device& device) : owner_(device), device_(device.handle()) {}

    /// Makes those that are new, side by side, and returns when all are ready.
    /// Throws MachineError, naming the shader and the feature or limit, for one that the device cannot run.
    void prepare(const PipelineList& list);

    /// Makes it on the spot if it was not prepared.
    const Pipeline& get(const PipelineSpec& spec);

    size_t count() const { return pipelines_.size(); }
    size_t unpreparedCount() const { return unprepared_; }

    VkDescriptorSetLayout setLayout(const std::vector<Binding>& bindings, bool pushed = false);
    VkSampler sampler(const SamplerSpec& spec);

private:
    Pipeline create(const PipelineSpec& spec);
    VkShaderModule shader(const ShaderStage& stage);
    VkPipelineLayout layout(const std::vector<std::vector<Binding>>& sets);

    const Device& owner_;
    VkDevice device_;
    OnceMap<Hash, Owned<VkShaderModule, vkDestroyShaderModule>> shaders_;
    OnceMap<std::pair<std::vector<Binding>, bool>, Owned<VkDescriptorSetLayout, vkDestroyDescriptorSetLayout>> sets_;
    OnceMap<std::vector<std::vector<Binding>>, Owned<VkPipelineLayout, vkDestroyPipelineLayout>> layouts_;
    OnceMap<PipelineSpec::Key, Pipeline> pipelines_;
    OnceMap<SamplerSpec, Owned<VkSampler, vkDestroySampler>> samplers_;
    std::atomic<size_t> unprepared_ = 0;
};

}  // namespace wavereel::gpu
