#pragma once

#include <array>
#include <compare>
#include <map>
#include <string_view>
#include <tuple>
#include <vector>

#include "core/hash.hpp"
#include "gpu/vulkan.hpp"

// Pipelines as plain data. Nothing here needs a device.

namespace wavereel::gpu {

constexpr VkShaderStageFlags everyStage =
    VkShaderStageFlags{VK_SHADER_STAGE_ALL_GRAPHICS} | VK_SHADER_STAGE_COMPUTE_BIT;

struct Binding {
    uint32_t index = 0;
    VkDescriptorType type = VK_DESCRIPTOR_TYPE_UNIFORM_BUFFER;
    uint32_t count = 1;
    VkShaderStageFlags stages = everyStage;

    auto operator<=>(const Binding&) const = default;
};

/// One attribute. Its location and its vertex buffer binding are its place in the list.
struct VertexInput {
    VkFormat format = VK_FORMAT_R32G32B32_SFLOAT;
    VkVertexInputRate rate = VK_VERTEX_INPUT_RATE_VERTEX;
};

/// Its entry point is "main".
struct ShaderStage {
    VkShaderStageFlagBits kind = VK_SHADER_STAGE_VERTEX_BIT;
    std::string_view spirv;  ///< Aligned to four bytes.
    Hash hash;               ///< Tells the code from any other.
    /// The user's shader that it was compiled from, with all its own calls inlined. Empty for our own code.
    std::string_view shaderName;
};

/// The stages of a pipeline, and what they are fed: descriptor sets, of which the last is pushed; vertex attributes;
/// and 128 bytes of push constants.
class Program {
public:
    Program(std::vector<ShaderStage> stageList, std::vector<std::vector<Binding>> setList,
            std::vector<VertexInput> inputList = {});

    bool tessellates() const;

    const std::vector<ShaderStage> stages;
    const std::vector<std::vector<Binding>> sets;
    const std::vector<VertexInput> inputs;
    const Hash hash;  ///< Of all the above.
};

/// Specialisation constants, by their ids.
using Constants = std::array<uint32_t, 32>;

struct BlendState {
    VkBlendFactor source = VK_BLEND_FACTOR_ONE;
    VkBlendFactor target = VK_BLEND_FACTOR_ZERO;
    VkBlendFactor sourceAlpha = VK_BLEND_FACTOR_ONE;
    VkBlendFactor targetAlpha = VK_BLEND_FACTOR_ZERO;
    VkBlendOp operation = VK_BLEND_OP_ADD;
    VkBlendOp alphaOperation = VK_BLEND_OP_ADD;
    VkColorComponentFlags channels = 0xF;

    auto operator<=>(const BlendState&) const = default;
    bool isOn() const { return *this != BlendState{.channels = channels}; }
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

    auto operator<=>(const StencilState&) const = default;
};

/// What a pipeline fixes of how triangle lists are drawn. Depth is reversed.
struct RenderState {
    VkCullModeFlags cull = VK_CULL_MODE_NONE;
    bool mirrored = false;  ///< Front faces run counter-clockwise.
    bool wireframe = false;
    bool depthClamp = false;
    VkCompareOp depthTest = VK_COMPARE_OP_GREATER_OR_EQUAL;
    bool depthWrite = true;
    StencilState frontStencil;
    StencilState backStencil;
    BlendState blend;
    bool alphaToCoverage = false;

    bool usesStencil() const { return frontStencil != StencilState{} || backStencil != StencilState{}; }
    auto operator<=>(const RenderState&) const = default;
};

/// What each draw sets for itself, since a scene may animate it through any number of values.
struct DynamicState {
    float depthBiasSlope = 0;
    float depthBiasUnits = 0;
    uint32_t stencilReference = 0;
    uint32_t stencilReadMask = 0xFF;
    uint32_t stencilWriteMask = 0xFF;

    bool operator==(const DynamicState&) const = default;
};

/// The formats of what is being drawn into; undefined where there is no such attachment.
struct TargetFormats {
    VkFormat color = VK_FORMAT_UNDEFINED;
    VkFormat depth = VK_FORMAT_UNDEFINED;
    int samples = 1;

    auto operator<=>(const TargetFormats&) const = default;
};

/// A compute program needs no targets and no state.
struct PipelineSpec {
    const Program* program = nullptr;
    Constants constants{};
    TargetFormats targets;
    RenderState state;

    using Key = std::tuple<Hash, Constants, TargetFormats, RenderState>;
    Key key() const { return {program->hash, constants, targets, state}; }
};

/// Pipelines that will be asked for, each once.
struct PipelineList {
    std::map<PipelineSpec::Key, PipelineSpec> specs;

    void add(const PipelineSpec& spec) { specs.try_emplace(spec.key(), spec); }
};

struct SamplerSpec {
    bool linear = true;  ///< Between texels and between levels.
    VkSamplerAddressMode wrapU = VK_SAMPLER_ADDRESS_MODE_CLAMP_TO_EDGE;
    VkSamplerAddressMode wrapV = VK_SAMPLER_ADDRESS_MODE_CLAMP_TO_EDGE;
    bool mipmaps = true;
    bool anisotropic = false;  ///< Programs see to that themselves, with several lookups.

    auto operator<=>(const SamplerSpec&) const = default;
};

}  // namespace wavereel::gpu
