#pragma once

#include <compare>
#include <future>
#include <map>
#include <vector>

#include "gpu/device.hpp"

namespace wavereel::gpu {

struct Binding {
    uint32_t index = 0;
    VkDescriptorType type = VK_DESCRIPTOR_TYPE_UNIFORM_BUFFER;
    uint32_t count = 1;
    VkShaderStageFlags stages = VK_SHADER_STAGE_VERTEX_BIT | VK_SHADER_STAGE_FRAGMENT_BIT | VK_SHADER_STAGE_COMPUTE_BIT;

    auto operator<=>(const Binding&) const = default;
};

/// A pipeline's descriptor sets, of which the last is pushed, and 128 bytes of push constants for all stages.
struct Layout {
    VkPipelineLayout handle = nullptr;
    std::vector<VkDescriptorSetLayout> sets;

    auto operator<=>(const Layout&) const = default;
};

/// One attribute in a vertex buffer binding of its own, numbered by its place in the list.
struct VertexInput {
    uint32_t location = 0;
    VkFormat format = VK_FORMAT_R32G32B32_SFLOAT;
    uint32_t stride = 0;
    bool perInstance = false;

    auto operator<=>(const VertexInput&) const = default;
};

struct BlendState {
    VkBlendFactor source = VK_BLEND_FACTOR_ONE;
    VkBlendFactor target = VK_BLEND_FACTOR_ZERO;
    VkBlendFactor sourceAlpha = VK_BLEND_FACTOR_ONE;
    VkBlendFactor targetAlpha = VK_BLEND_FACTOR_ZERO;
    VkBlendOp operation = VK_BLEND_OP_ADD;
    VkBlendOp alphaOperation = VK_BLEND_OP_ADD;
    VkColorComponentFlags channels = 0xF;

    auto operator<=>(const BlendState&) const = default;
};

/// Premultiplied "over".
constexpr BlendState blendOver{VK_BLEND_FACTOR_ONE, VK_BLEND_FACTOR_ONE_MINUS_SRC_ALPHA, VK_BLEND_FACTOR_ONE,
                               VK_BLEND_FACTOR_ONE_MINUS_SRC_ALPHA};

/// As it stands, it passes every fragment and changes nothing.
struct StencilState {
    VkCompareOp compare = VK_COMPARE_OP_ALWAYS;
    VkStencilOp pass = VK_STENCIL_OP_KEEP;
    VkStencilOp fail = VK_STENCIL_OP_KEEP;
    VkStencilOp depthFail = VK_STENCIL_OP_KEEP;
    uint32_t reference = 0;
    uint32_t readMask = 0xFF;
    uint32_t writeMask = 0xFF;

    auto operator<=>(const StencilState&) const = default;
};

/// The formats of what is being drawn into; undefined where there is no such attachment.
struct TargetFormats {
    VkFormat color = VK_FORMAT_UNDEFINED;
    VkFormat depth = VK_FORMAT_UNDEFINED;
    int samples = 1;

    auto operator<=>(const TargetFormats&) const = default;
};

/// Triangle lists, with reversed depth. Every entry point is "main".
struct GraphicsSpec {
    VkPipelineLayout layout = nullptr;
    VkShaderModule vertex = nullptr;
    VkShaderModule fragment = nullptr;  ///< May be null.
    std::vector<uint32_t> constants;    ///< Specialisation constants, by their ids.
    std::vector<VertexInput> inputs;
    TargetFormats targets;

    VkCullModeFlags cull = VK_CULL_MODE_NONE;
    bool mirrored = false;  ///< Front faces run counter-clockwise.
    bool wireframe = false;
    bool depthClamp = false;
    VkCompareOp depthTest = VK_COMPARE_OP_GREATER_OR_EQUAL;
    bool depthWrite = true;
    float depthBiasSlope = 0;
    float depthBiasUnits = 0;
    StencilState frontStencil;
    StencilState backStencil;
    BlendState blend;
    bool alphaToCoverage = false;

    auto operator<=>(const GraphicsSpec&) const = default;
};

struct ComputeSpec {
    VkPipelineLayout layout = nullptr;
    VkShaderModule shader = nullptr;
    std::vector<uint32_t> constants;

    auto operator<=>(const ComputeSpec&) const = default;
};

struct SamplerSpec {
    bool linear = true;  ///< Between texels and between levels.
    VkSamplerAddressMode wrapU = VK_SAMPLER_ADDRESS_MODE_CLAMP_TO_EDGE;
    VkSamplerAddressMode wrapV = VK_SAMPLER_ADDRESS_MODE_CLAMP_TO_EDGE;
    bool mipmaps = true;

    auto operator<=>(const SamplerSpec&) const = default;
};

/// Makes each immutable object when it is first asked for, and keeps it.
class Pipelines {
public:
    explicit Pipelines(const Device& device) : device_(device.handle()) {}

    /// The code must be aligned to four bytes. Looking it up costs a hash, so keep the handle.
    VkShaderModule shader(std::string_view spirv);

    const Layout& layout(const std::vector<std::vector<Binding>>& sets);
    VkPipeline graphics(const GraphicsSpec& spec);
    VkPipeline compute(const ComputeSpec& spec);

    /// Starts compiling on another thread what `compute` will be asked for.
    void prepare(const ComputeSpec& spec);

    VkSampler sampler(const SamplerSpec& spec);

private:
    using OwnedPipeline = Owned<VkPipeline, vkDestroyPipeline>;
    struct OwnedLayout {
        Owned<VkPipelineLayout, vkDestroyPipelineLayout> handle;
        Layout layout;
    };

    VkDescriptorSetLayout setLayout(const std::vector<Binding>& bindings, bool pushed);

    VkDevice device_;
    std::map<std::pair<uint64_t, uint64_t>, Owned<VkShaderModule, vkDestroyShaderModule>> shaders_;
    std::map<std::pair<std::vector<Binding>, bool>, Owned<VkDescriptorSetLayout, vkDestroyDescriptorSetLayout>> sets_;
    std::map<std::vector<std::vector<Binding>>, OwnedLayout> layouts_;
    std::map<GraphicsSpec, OwnedPipeline> graphics_;
    std::map<ComputeSpec, OwnedPipeline> compute_;
    std::map<ComputeSpec, std::future<OwnedPipeline>> preparing_;  // After the shaders and layouts that they read.
    std::map<SamplerSpec, Owned<VkSampler, vkDestroySampler>> samplers_;
};

}  // namespace wavereel::gpu
